import asyncio
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import httpx
from fastmcp import Client
from helpers import eventually
from pages import PHONE, expect_in_view, hud, press, type_in
from playwright.sync_api import expect
from speech import record

from agent.worm.tools import NAMES


def open_worm(page):
    page.get_by_role("tab", name="Worm").click()
    expect(hud(page, "headline")).to_have_text("You are the gold worm")
    return page


def tell(page, *orders):
    type_in(page, *orders, label="Tell the guide")


def test_keys_pointer_chat_and_pausing_when_hidden(site, visit):
    page = open_worm(visit(site))
    for words in ("You are the gold worm", "Eat the green pellets", "or a click"):
        expect(hud(page, "banner").get_by_text(words)).to_be_visible()
    assert not re.search(r"nobody|Steered by|Tap to", page.locator("#worm").inner_text())
    legend = page.get_by_role("list", name="What Senses draws")
    expect(legend).to_be_hidden()
    press(page, "Senses")
    expect(legend).to_contain_text("Free space")

    switch = page.get_by_role("switch", name="Autopilot")
    for intent in ("off", "eat"):
        switch.click()
        expect(hud(page, "intent")).to_have_text(intent)
        expect(switch).to_be_checked(checked=intent == "eat")
    tell(page, "left 999")
    expect(page.locator(".chat p").last).to_contain_text(
        "I can't turn left 999 degrees. A turn is more than 0 and at most 360 degrees."
    )
    page.keyboard.press("Escape")

    page.keyboard.down("ArrowLeft")
    expect(hud(page, "steerer")).to_have_text("you")
    page.keyboard.up("ArrowLeft")
    page.keyboard.press("r")
    page.keyboard.press("Enter")
    expect(hud(page, "steerer")).to_have_text("autopilot")
    page.locator("canvas").hover(position={"x": 50, "y": 400})
    page.mouse.down()
    expect(hud(page, "steerer")).to_have_text("you")
    page.mouse.up()
    page.get_by_label("Tell the guide").press_sequentially("restart, then pause and avoid")
    page.keyboard.press("Enter")
    expect(page.locator(".chat p").last).to_contain_text("Say yes or no.")
    tell(page, "yes")
    expect(hud(page, "intent")).to_have_text("avoid")
    calls = page.locator(".chat > div").last.locator("code")
    expect(calls).to_have_text(["Start()", "Pause()", "ExecuteIntent(avoid)"])
    expect(page.locator(".chat p").last).to_contain_text("I'll restart, then pause, then avoid.")
    expect(calls.first).to_be_hidden()
    page.get_by_text("Call and senses").last.click()
    expect(page.get_by_text("paused, autopilot on avoid")).to_be_in_viewport()
    tell(page, "wait 1 second, then survive")
    expect(hud(page, "intent")).to_have_text("survive")
    expect(hud(page, "banner")).to_be_hidden()
    page.get_by_role("tab", name="Explorer").click()
    status = f"{site}/api/worm/Status?session={page.locator('#worm-session').text_content()}"
    for _ in range(100):
        page.wait_for_timeout(100)
        senses = httpx.post(status, json={}, trust_env=False).json()["senses"]
        if not senses.startswith("running"):
            break
    assert senses.startswith("paused")


def test_a_timed_order_ends_despite_keys_and_a_reload_and_a_missing_microphone_says_why(
    site, visit
):
    page = open_worm(visit(site))
    music = page.get_by_role("button", name="Music")
    tell(page, "music off for 0.2 seconds, then score")
    expect(page.locator(".chat p").last).to_contain_text("The score is 0")
    expect(music).to_have_attribute("aria-pressed", "false")
    press(page, "hunt for 10 seconds")
    expect(hud(page, "countdowns")).to_contain_text("Hunt")
    tell(page, "never mind")
    expect(hud(page, "intent")).to_have_text("eat")
    tell(page, "avoid for 2 seconds")
    expect(page.locator(".chat")).to_contain_text("I'll avoid for 2 seconds.")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowLeft")
    page.reload()
    expect(hud(page, "guide")).to_have_text("Wren")  # The first frame has come.
    expect(hud(page, "intent")).to_have_text("eat")
    expect(hud(page, "countdowns")).to_be_empty()

    press(page, "Microphone")
    expect(page.locator(".chat")).to_contain_text("or type your orders")
    page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false})")
    press(page, "Microphone")
    expect(page.locator(".chat")).to_contain_text("--https")


def test_no_stray_key_or_tap_restarts(site, browser):
    sent, deaths = [], []

    def relay(socket):
        """Notes what the page sends, and shows it a dead worm once `deaths` has an entry."""
        server = socket.connect_to_server()
        server.on_message(lambda frame: socket.send(json.dumps(json.loads(frame) | dict(deaths))))
        socket.on_message(lambda text: (sent.append(json.loads(text)["action"]), server.send(text)))

    def restarts():
        """The music's switch follows all that the page has sent so far."""
        before = sent.count("music")
        press(page, "Music")
        eventually(lambda: page.wait_for_timeout(1) or sent.count("music") > before)
        return sent.count("restart")

    with browser.new_context(has_touch=True) as context:
        page = context.new_page()
        page.route_web_socket("**/ws/worm*", relay)
        page.goto(site)
        open_worm(page)
        # Its P starts the game, and its next letter shows that this wasn't meant.
        page.locator("canvas").focus()
        page.keyboard.type("please report\n")
        expect(page.locator(".chat")).to_contain_text("Youplease report")
        assert restarts() == 0
        assert [action for action in sent if action in ("pause", "resume")] == ["resume", "pause"]
        for order in ("run away", "turn right", "start over", "pause"):
            page.locator("canvas").focus()
            page.keyboard.type(f"{order}\n")
            expect(page.locator(".chat")).to_contain_text(f"You{order}")
        page.keyboard.press("Escape")
        page.keyboard.press("r")
        expect(hud(page, "banner")).to_contain_text("Restart?")
        page.keyboard.press("Escape")
        page.keyboard.press("Enter")
        deaths.append(("state", "dead"))
        assert restarts() == 0

        expect(hud(page, "banner")).to_contain_text("Ouch")
        page.locator("canvas").tap()
        page.keyboard.type("pr")
        assert restarts() == 0
        page.keyboard.type("r\n")
        press(page, "Restart")
        assert restarts() == 2


def test_a_phone_plays_on_one_screen_and_outside_agents_get_the_tools(site, visit):
    page = open_worm(visit(site, **PHONE))
    expect(page.get_by_text("Tap to steer")).to_be_visible()
    expect(page.locator("#worm kbd:visible")).to_have_count(0)
    assert page.locator("canvas").bounding_box()["height"] > PHONE["height"] / 2
    page.locator("canvas").tap(position={"x": 20, "y": 150})
    expect(hud(page, "banner")).to_be_hidden()
    tell(page, "pause")
    reply = page.locator(".chat p", has_text="I'll pause")
    expect(reply).to_be_in_viewport(ratio=1)
    expect_in_view(
        page.locator(".stage"), page.locator(".worm > .card"), page.locator(".worm .buttons")
    )
    press(page, "Chat")
    expect_in_view(page.locator(".chat .mine"), reply)
    press(page, "More")
    expect_in_view(page.get_by_role("button", name="Microphone"))

    session = page.locator("#worm-session").text_content()
    paths = httpx.get(f"{site}/api/worm/openapi.json", trust_env=False).json()["paths"]
    assert list(paths) == [f"/{name}" for name in NAMES]

    async def order():
        async with Client(f"{site}/mcp/worm?session={session}") as client:
            assert [tool.name for tool in await client.list_tools()] == list(NAMES)
            await client.call_tool("Turn", {"direction": "up"}, raise_on_error=False)
            return (await client.call_tool("ExecuteIntent", {"intent": "hunt"})).content[0].text

    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        assert "autopilot on hunt" in pool.submit(asyncio.run, order()).result()
    expect(hud(page, "intent")).to_have_text("hunt")
    expect(page.locator(".chat")).to_contain_text("Outside agentThe direction is left or right.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_guide_is_edited_kept_exported_and_replaced(site, visit):
    page = open_worm(visit(site))
    editor, news, preview = map(
        page.locator, ("#guide .cm-content", "#guide-news", "#guide-preview")
    )
    mine = "{name: Bo, instructions: Arr., cues: {Sing: [shanty]}}"
    page.get_by_text("Edit the guide").click()
    expect(editor).to_contain_text("name: Wren")
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("name: Bo")
    press(page, "Use this guide")
    expect(news).to_contain_text("at instructions: every guide needs some text")
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(mine)
    press(page, "Use this guide")
    expect(news).to_contain_text("Your guide, Bo, is now in use.")
    expect(news).to_contain_text('"sing" is no call')

    editor.press("ControlOrMeta+End")
    page.keyboard.insert_text(" # unapplied, api_key: hush")
    page.wait_for_function("localStorage['lamplight-guide-draft']?.includes('unapplied')")
    page.reload()
    expect(hud(page, "headline")).to_have_text("You are the gold worm")
    page.get_by_text("Edit the guide").click()
    expect(page.locator("#guide-drafts")).to_contain_text("To apply it")
    editor.press("ControlOrMeta+z")
    mine += " # unapplied, api_key: "
    expect(editor).to_have_text(mine)
    expect(preview).to_contain_text("Arr.")
    with page.expect_download() as download:
        press(page, "Export")
    assert download.value.path().read_text() == mine

    def import_one():
        with page.expect_file_chooser() as chooser:
            press(page, "Import")
        file = {"name": "g.yaml", "mimeType": "text/plain", "buffer": b"instructions: Ahoy."}
        chooser.value.set_files(file)

    for replace, words in (
        (lambda: press(page, "Use the default"), "arcade"),
        (import_one, "Ahoy"),
    ):
        replace()
        for part in (editor, preview):
            expect(part).to_contain_text(words)
        expect(page.get_by_label("Earlier drafts")).to_contain_text("{name: Bo")
        press(page, "Undo")
        for part in (editor, preview):
            expect(part).to_contain_text("Arr.")


def test_a_spoken_order_from_a_fake_microphone(site, playwright, tmp_path):
    record(tmp_path / "order.wav", "turn around")
    flags = [
        "--disable-background-networking",
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={tmp_path / 'order.wav'}",
    ]
    with playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=flags
    ) as browser:
        page = browser.new_page()
        page.goto(site)
        open_worm(page).keyboard.press("Space")
        expect(page.locator(".chat")).to_contain_text("Heardturn around", timeout=40_000)
        expect(page.locator(".chat code").first).to_contain_text("Turn(left, 180)")
