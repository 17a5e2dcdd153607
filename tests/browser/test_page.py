import json
import re
import threading

import httpx
from helpers import fake_ollama, free_port, served
from pages import (
    PHONE,
    another_tab,
    choose_agent,
    expect_game,
    expect_in_view,
    expect_picked,
    expect_room,
    expect_steps,
    expect_win,
    full_speed,
    more,
    panel,
    pick,
    press,
    set_pace,
    type_in,
)
from playwright.sync_api import expect
from relay import relay

from ui.page.views.maps import WIDTH


def test_step_then_auto_play_to_the_win_with_a_real_model(site, visit):
    page = visit(site)
    expect(page.locator("#model-status")).to_contain_text("is ready")
    choose_agent(page, "direct")
    press(page, "Step")
    spent = re.compile(r"[1-9]\d+ tokens")
    expect(page.locator(".log .spent")).to_contain_text(spent, timeout=90_000)
    expect(page.locator("pre.prompt")).to_contain_text("goal: Find the Scroll")
    choose_agent(page, "hybrid")
    full_speed(page)
    press(page, "Auto-play")
    expect_win(page)
    expect(panel(page, "items")).to_contain_text("Treasure")
    for room in page.locator(".atlas .spot").all():
        assert room.evaluate("(x) => x.querySelector('text').getBBox().width") < WIDTH - 8
    for part in (".controls", ".place", ".main-stage", ".lists"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    with more(page), page.expect_download() as download:
        page.get_by_role("link", name="Download trace").click()
    assert json.loads(download.value.path().read_text().splitlines()[-1])["score"] == 2
    press(page, "Reset")
    expect_steps(page, 0)


def test_on_a_phone_the_thinking_the_answer_and_the_win_are_in_view(site, visit):
    page = visit(site, **PHONE, reduced_motion="reduce")
    answer, line = panel(page, "answer"), page.get_by_label("Command", exact=True)
    stage = page.locator("#board .main-stage")
    expect_in_view(page.get_by_text("A small local model plays games"), stage)
    assert stage.bounding_box()["height"] > 0.45 * PHONE["height"]
    press(page, "go east")
    press(page, "take Key")
    expect(panel(page, "items").locator(".node b")).to_have_text(["Key"])
    type_in(page, "undo")
    expect(page.locator(".log li").first).to_contain_text("undo")
    expect(page.locator(".correction")).to_have_count(0)
    press(page, "take Key")
    page.locator(".atlas").scroll_into_view_if_needed()
    type_in(page, "north", "n", "help", "<img src=x onerror=boom()>")
    expect(answer).to_contain_text("<img src=x")
    expect(page.locator(".log .loop")).to_have_count(2)
    expect(page.locator(".log .correction").first).to_contain_text("<img src=x")
    expect_steps(page, 4)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(line).to_have_value("help")

    choose_agent(page, "planner")
    set_pace(page, speed=20, limit=77)
    page.reload()
    expect_room(page, "Kitchen")
    expect_picked(page, "Agent", "planner")
    with more(page) as menu:
        expect(menu.get_by_label("Speed")).to_have_value("20")
        expect(menu.get_by_label("Step limit")).to_have_value("77")
    for _ in range(3):
        press(page, "Recall an earlier line")
    expect(line).to_have_value("n")
    press(page, "Send")
    expect(answer).to_contain_text("you need Lantern")
    expect_in_view(answer, line, page.locator("#run"))

    press(page, "Auto-play")
    expect_win(page)
    expect_in_view(page.locator(".ending h2"), panel(page, "outcome"), page.locator("#run"))
    for part in map(page.locator, (".lists", ".journal")):
        part.evaluate("(x) => x.scrollIntoView({block: 'center'})")
        expect(answer).to_be_visible()
        part.evaluate("(x) => x.scrollIntoView({block: 'end'})")
        expect_in_view(answer, page.locator("#run"), part.locator("> :last-child"))
    facts = panel(page, "goal").inner_text()
    type_in(page, "south")
    expect(answer).to_contain_text("The game is over")
    assert panel(page, "goal").inner_text() == facts
    page.set_viewport_size({"width": 844, "height": 340})
    expect_in_view(answer, line, page.locator("#run"))


def test_two_visitors_play_at_once_and_the_step_limit_holds(site, visit):
    one, two = visit(site), visit(site, **PHONE)
    choose_agent(one, "planner")
    set_pace(one, speed=1, limit=12)
    press(one, "Auto-play")
    type_in(two, "west")
    second_tab = another_tab(one, site)
    one.bring_to_front()
    set_pace(one, speed="")
    set_pace(one, speed=8)
    expect_room(two, "Garden")
    expect(panel(one, "notice")).to_contain_text("limit of 12")
    expect(one.locator(".toast-body")).to_have_count(0)
    for tab in (one, second_tab):
        expect_steps(tab, 12)
        expect(tab.locator("#board .busy")).to_have_count(0)
    expect_steps(two, 1)
    assert two.evaluate("document.documentElement.scrollWidth") <= 390


def test_watch_follows_the_api_after_a_reload_and_a_dropped_connection(site, visit):
    def post(route, **body):
        httpx.post(f"{site}/api/{route}", json={"session": session, **body}, trust_env=False)

    with relay(site) as (url, drop_connections):
        page = visit(url)
        session = page.locator("#session-id").text_content()
        with more(page) as menu:
            menu.get_by_label("Watch").check()
        for upset, command, room in (
            (lambda: None, "south", "Hallway"),
            (page.reload, "east", "Study"),
            (drop_connections, "west", "Hallway"),
        ):
            upset()
            page.wait_for_selector("#session-id", state="attached")
            post("action", command=command)
            expect_room(page, room)
        post("reset", game="wreck")
        expect_room(page, "Dive Boat")
        expect_game(page, "wreck")
        expect_picked(page, "Agent", "hybrid")
        page.close()


def test_ollama_is_noticed_when_it_comes_up_and_stop_or_a_new_choice_works_in_mid_call(visit):
    port, asked, release = free_port(), threading.Event(), threading.Event()

    def hang(_):
        asked.set()
        release.wait(120)
        return "north"

    with served("--deadline", "100", env={"OLLAMA_HOST": f"127.0.0.1:{port}"}) as url:
        page = visit(url)
        expect(page.locator("#model-status")).to_contain_text("Playing with planner")
        expect(page.locator("#model-status code").last).to_have_text("ollama pull llama3.2:3b")
        guest = visit(url, **PHONE, extra_http_headers={"X-Forwarded-For": "192.0.2.7"})
        expect(guest.locator("#model-status")).to_contain_text("The host has no model running")
        expect(guest.locator("#model-status code")).to_have_count(0)
        expect_in_view(guest.locator("#model-status"), guest.locator("#board .main-stage"))
        guest.close()
        with fake_ollama(hang, port):
            expect(page.locator("#model-status")).to_contain_text("fake is ready")
            choose_agent(page, "direct")
            press(page, "Auto-play")
            expect(page.locator("#board .busy")).to_contain_text("thinking")
            assert asked.wait(30)
            press(page, "Stop")
            expect(page.locator("#board .busy")).to_have_count(0)
            type_in(page, "west")
            expect_room(page, "Garden")
            expect_steps(page, 1)

            set_pace(page, limit=2)
            for change, steps in (
                (lambda: choose_agent(page, "planner"), 3),
                (lambda: pick(page, "Model", "none"), 5),
            ):
                choose_agent(page, "direct")
                press(page, "Auto-play")
                expect(page.locator("#board .busy")).to_contain_text("thinking")
                change()
                expect_steps(page, steps)
                expect(panel(page, "notice")).to_contain_text("limit of 2")
            expect(page.locator(".log .by")).to_have_text(["planner"] * 4 + ["person"])
            release.set()
