import json

from pages import (
    PHONE,
    choose_agent,
    choose_game,
    expect_game,
    expect_in_view,
    expect_room,
    expect_steps,
    expect_win,
    load_save,
    open_gallery,
    panel,
    press,
    set_pace,
    type_in,
    upload,
    use_menu,
)
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=boom()>"
WORLD = f"""title: Mine
start: {MARKUP}
goal: {{has: Gem}}
rooms:
  {MARKUP}: {{exits: {{n: Den}}}}
  Den: {{items: Gem}}
"""


def test_upload_mend_play_and_download_a_private_world(site, visit):
    page = visit(site, "Worlds", **PHONE)
    expect(panel(page, "report")).to_contain_text("Winnable in 5 steps")
    expect(page.locator("#editor")).to_be_in_viewport(ratio=0.99)
    expect_in_view(page.locator(".purpose"), page.get_by_role("button", name="Play", exact=True))
    one_line = json.dumps({"start": "Den", "goal": {"at": "Den"}, "intro": "Long ago. " * 50})
    upload(page, one_line.encode())
    expect(page.locator("#editor")).to_contain_text("Long ago.")
    assert page.locator("#editor").bounding_box()["height"] < PHONE["height"]
    upload(page, WORLD.replace("n: Den", "n: Dem").encode("utf-16"))
    expect(page.locator(".problems")).to_contain_text("mine.yaml, line 5")
    upload(page, WORLD.encode("utf-16"))
    expect(page.locator(".walkthrough li")).to_have_text(["go north", "take Gem"])
    expect_in_view(
        page.locator(".walkthrough"), page.get_by_role("button", name="Play", exact=True)
    )
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.path().read_text().strip() == WORLD.strip()
    press(page, "Play")
    expect_room(page, MARKUP)
    expect(panel(page, "goal")).to_contain_text("Par 2")
    press(page, "Auto-play")
    expect_win(page)
    other = visit(site)
    open_gallery(other)
    expect(other.locator(".gallery")).not_to_contain_text("yours")


def test_a_thousand_generated_rooms_stay_readable(site, visit):
    page = visit(site, "Worlds")
    page.get_by_text("New world", exact=True).click()
    page.locator("#maze-form").get_by_label("Rooms").fill("1000")
    press(page, "Generate")
    expect(page.locator(".plan .spot")).to_have_count(1000)
    plan, start = page.locator(".plan"), page.locator(".plan .current")
    whole = "(x) => x.scrollWidth <= x.clientWidth && x.scrollHeight <= x.clientHeight"
    assert not plan.evaluate(whole)
    near = start.bounding_box()["width"]
    press(page, "Zoom out")
    assert start.bounding_box()["width"] < near * 0.7
    expect(start).to_be_in_viewport()
    press(page, "Overview")
    assert plan.evaluate(whole)
    start.click()
    assert start.bounding_box()["width"] > near * 0.9
    expect(start).to_be_in_viewport(ratio=1)
    press(page, "Play")
    expect(panel(page, "rooms")).to_contain_text("992 more")
    expect(page.locator(".lists")).to_be_in_viewport(ratio=1)


def test_menus_close_and_meddling_shows_a_correction(site, visit):
    page = visit(site)
    choose_agent(page, "planner")
    type_in(page, "e", "w")
    expect_steps(page, 2)
    opened = page.locator(".menu[open] > summary")
    for close in (lambda: page.keyboard.press("Escape"), page.locator(".brand").click):
        for name in ("More", "Settings"):
            page.get_by_text(name, exact=True).press("Enter")
            expect(opened).to_have_text([name])
        close()
        expect(opened).to_have_count(0)
    page.get_by_text("Meddle", exact=True).click()
    expect_in_view(page.locator(".meddle .card"), page.locator(".side"))
    page.get_by_label("Item to move").select_option("Key")
    page.get_by_label("Room to move it to").select_option("Bathroom")
    press(page, "Move")
    expect(panel(page, "notice")).to_contain_text("You moved Key to Bathroom")
    page.get_by_label("Exit", exact=True).select_option(label="Hall: south")
    press(page, "Block or clear")
    expect(panel(page, "notice")).to_contain_text("You blocked")
    set_pace(page, speed=20, limit=80)
    press(page, "Auto-play")
    expect(page.locator(".log")).to_contain_text("I thought Key lay in Kitchen")
    expect_win(page)


def test_saves_in_the_browser_and_as_a_file(site, visit):
    page = visit(site)
    type_in(page, "e")
    expect_room(page, "Kitchen")
    use_menu(page, "Save in this browser")
    expect(panel(page, "notice")).to_contain_text("Saved in this browser")
    with page.expect_download() as download:
        use_menu(page, "Save as a file")
    assert download.value.suggested_filename == "house-save.json"
    choose_game(page, "wreck")
    expect_room(page, "Dive Boat")
    use_menu(page, "Load from this browser")
    expect_room(page, "Kitchen")
    expect_game(page, "house")

    other, saved = visit(site), download.value.path().read_bytes()
    for data, notice, room in ((saved[:500], "damaged", "Hall"), (saved, "Loaded", "Kitchen")):
        load_save(other, data)
        expect(panel(other, "notice")).to_contain_text(notice)
        expect_room(other, room)

    other.get_by_role("tab", name="Lighthouse").click()
    expect(panel(other, "bar")).to_contain_text("Shore")
    load_save(other, saved)
    expect(panel(other, "bar")).to_contain_text("Kitchen")


def test_a_reload_keeps_the_game_the_tab_and_the_draft_and_a_late_answer_keeps_the_tab(site, visit):
    page = visit(site)
    type_in(page, "s")
    expect_room(page, "Hallway")
    page.get_by_role("tab", name="Worlds").click()
    expect(panel(page, "report")).to_contain_text("Winnable in 5 steps")
    upload(page, WORLD.encode("utf-16"))
    expect(panel(page, "report")).to_contain_text("Winnable in 2 steps")
    page.reload()
    expect(panel(page, "report")).to_contain_text("Winnable in 2 steps")
    page.get_by_role("tab", name="Explorer").click()
    expect_room(page, "Hallway")

    # The page has acted on an answer once it has called this.
    page.evaluate("""() => {
      const follow = lamplight.followToTab;
      lamplight.followToTab = (tab) => (follow(tab), (window.answered = tab));
    }""")
    held, benchmark = [], page.get_by_role("tab", name="Benchmark")
    for button, tab in (("Terminal", "lighthouse"), ("Play", "explorer")):
        page.get_by_role("tab", name="Worlds").click()
        page.route("**/queue/join*", lambda route: held.append(route))
        press(page, button)
        benchmark.click()
        page.unroute("**/queue/join*")  # This lets the held requests go.
        page.wait_for_function("tab => window.answered === tab", arg=tab)
        expect(benchmark).to_have_attribute("aria-selected", "true")
    page.evaluate("lamplight.returnToTab()")  # As when the page finishes loading after a click.
    expect(benchmark).to_have_attribute("aria-selected", "true")
    page.get_by_role("tab", name="Lighthouse").click()
    expect(panel(page, "bar")).to_contain_text(MARKUP)
