import json
import os
import threading

import httpx
from helpers import ROOT, fake_server, served
from pages import PHONE, expect_in_view, panel, press, type_in, use_menu
from playwright.sync_api import expect

NO_STORIES = "Stories aren't installed on the host."


def open_lighthouse(visit, url, **options):
    page = visit(url, "Lighthouse", **options)
    expect(panel(page, "bar")).to_contain_text("Shore")
    return page


def another_game(page):
    page.get_by_text("Another game", exact=True).click()
    return page.locator("#terminal [data-upload]")


def configure(page, url):
    page.get_by_text("Settings", exact=True).click()
    page.get_by_label("Endpoint").fill(url)
    page.get_by_label("Model name").fill("mine")
    press(page, "Apply")


def test_talk_debug_save_end_and_new_game_on_a_phone_with_a_real_model(site, visit):
    page = open_lighthouse(visit, site, **PHONE)
    transcript = panel(page, "transcript")
    assert transcript.bounding_box()["height"] > PHONE["height"] / 2
    press(page, "Menu")  # This leaves less room than the opening needs.
    expect_in_view(page.get_by_label("Debug"), transcript.get_by_text("The Lighthouse Keeper"))
    type_in(page, "take lantern", "n", *["talk about the cellar"] * 3, label="Your move")
    expect(panel(page, "bar")).to_contain_text("Turns left: 35", timeout=90_000)
    expect(page.locator(".speech")).to_have_count(3)
    expect(page.locator(".debug").first).to_be_hidden()
    press(page, "Menu")
    page.get_by_label("Debug").check()
    expect(page.locator(".debug").first).to_contain_text("applied give_item(brass key)")
    use_menu(page, "Save in this browser")
    expect(panel(page, "notice")).to_contain_text("Saved")
    type_in(page, " then ".join(["look"] * 35), label="Your move")
    expect(panel(page, "notice")).to_contain_text("The game is over")
    ending, line = page.get_by_text("*** You have lost ***"), page.get_by_label("Your move")
    expect_in_view(ending, panel(page, "notice"), line, panel(page, "bar"))

    press(page, "New game")
    expect(panel(page, "bar")).to_contain_text("Turns left: 40")
    expect_in_view(transcript.get_by_text("The Lighthouse Keeper"))
    press(page, "Menu")
    use_menu(page, "Load from this browser")
    expect(page.locator(".speech")).to_have_count(3)

    games = another_game(page).get_by_label("Game to play")
    expect(games).to_have_value("lighthouse")
    games.select_option(label="The Girl Who Fetched the Spring (spring)")
    press(page, "Start")
    expect_in_view(transcript.get_by_text("The Girl Who Fetched the Spring"))
    expect(page.get_by_label("Debug")).to_be_hidden()


def test_a_typed_endpoint_streams_and_the_hosts_key_and_advice_stay_the_hosts(
    visit, story, tmp_path
):
    keys, go_on = [], threading.Event()
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['jericho'] = None")
    without_stories = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}

    def chunk(text):
        return f"data: {json.dumps({'choices': [{'delta': {'content': text}}]})}\n\n"

    def stream(prompt):
        calls = [{"name": "give_item", "args": {"item": "logbook"}}] if "Gimme" in prompt else []
        yield chunk(f'{{"tool_calls": {json.dumps(calls)}, "say": "<b>Foul</b> night. And')
        if prompt.startswith("hello"):  # The warm-up's greetings are answered at once.
            go_on.wait(60)
        yield chunk(' cold."}')

    def respond(handler, body):
        keys.append(handler.headers["Authorization"])
        handler.content_type = "text/event-stream" if body else None
        return 200, stream(body["messages"][-1]["content"]) if body else {"data": [{"id": "mine"}]}

    with (
        fake_server(respond) as typed,
        fake_server(lambda *_: (200, {"data": []})) as hosts,
        served(
            "--base-url", hosts, env=without_stories | {"LAMPLIGHT_API_KEY": "host-secret"}
        ) as url,
    ):
        guest = open_lighthouse(visit, url, extra_http_headers={"X-Real-IP": "127.0.0.2"})
        menu = another_game(guest)
        expect(menu.locator(".notice:visible")).to_have_text(NO_STORIES)
        expect(menu.locator("option", has_text=story.stem)).to_have_count(0)
        menu.get_by_label("File to play").set_input_files(story)
        expect(panel(guest, "notice")).to_have_text(NO_STORIES)
        configure(guest, typed)
        expect(guest.locator("#settings")).to_contain_text("Only someone at the host")
        assert keys == []

        page = visit(url)
        configure(page, typed)
        expect(page.locator("#model-status")).to_contain_text("mine is ready")
        page.reload()
        expect(page.locator("#model-status")).to_contain_text("mine is ready")
        page.get_by_role("tab", name="Lighthouse").click()
        type_in(page, "n", "talk hello", label="Your move")
        expect(page.locator(".speech")).to_have_text("Keeper: “<b>Foul</b> night.")
        go_on.set()
        expect(page.locator(".speech")).to_contain_text("And cold.")
        page.get_by_label("Debug").check()
        type_in(page, "talk Gimme", label="Your move")
        expect(page.locator(".debug").last).to_contain_text(
            "REJECTED give_item(logbook): Not earned"
        )
        type_in(page, "ask for the logbook", label="Your move")
        debug = page.locator(".debug").last
        expect(debug).to_contain_text('The player must achieve "lantern brought"')
        debug.get_by_text("Facts given to the model").click()
        expect(debug.get_by_text("Thirty years of weather")).to_be_visible()
        expect(debug).to_contain_text("DROPPED “And cold.” It could seem to accept")
        assert set(keys) == {None} and "host-secret" not in page.content()
        expect(another_game(page).locator(".notice:visible")).to_contain_text("pip install")

        page.get_by_text("Settings", exact=True).click()
        page.get_by_label("Endpoint").fill("")
        press(page, "Apply")
        expect(page.locator("#model-status")).not_to_contain_text("mine")
        expect(page.get_by_label("Model name")).to_have_value("")


def test_other_websites_cannot_drive_the_app(site):
    for headers in ({"Origin": "http://other.example"}, {"Host": "other.example"}):
        answer = httpx.post(f"{site}/api/reset", json={}, headers=headers, trust_env=False)
        assert answer.status_code == 403
