import json
import re
import threading

import httpx
from helpers import fake_ollama, free_port, served
from pages import expect_room, expect_steps, expect_win, full_speed, panel, pick, press, type_in
from playwright.sync_api import expect


def test_step_then_auto_play_to_the_win_with_a_real_model(site, visit):
    page = visit(site)
    expect(page.locator("#model-status")).to_contain_text("is ready")
    pick(page, "Agent", "direct")
    press(page, "Step")
    spent = re.compile(r"[1-9]\d+ tokens")
    expect(page.locator(".log .spent")).to_contain_text(spent, timeout=90_000)
    expect(page.locator("pre.prompt")).to_contain_text("goal: Find the Scroll")
    pick(page, "Agent", "hybrid")
    full_speed(page)
    press(page, "Auto-play")
    expect_win(page)
    expect(panel(page, "items")).to_contain_text("Treasure")
    for part in ("#controls", ".place", ".lists"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download trace").click()
    assert json.loads(download.value.path().read_text().splitlines()[-1])["score"] == 2
    press(page, "Reset")
    expect_steps(page, 0)


def test_manual_play_by_button_and_command_line(site, visit):
    page = visit(site)
    press(page, "go east")
    press(page, "take Key")
    expect(panel(page, "items").locator(".node b")).to_have_text(["Key"])
    type_in(page, "north", "n", "<img src=x onerror=boom()>")
    expect(page.locator(".log .loop")).to_have_count(2)
    expect(page.locator(".log .correction").first).to_contain_text("<img src=x")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(page.get_by_label("Command", exact=True)).to_have_value("n")


def test_two_visitors_play_at_once_and_the_step_limit_holds(site, visit):
    one, two = visit(site), visit(site, width=390, height=844)
    pick(one, "Agent", "planner")
    one.get_by_label("Step limit").fill("12")
    press(one, "Auto-play")
    type_in(two, "west")
    expect_room(two, "Garden")
    expect(panel(one, "notice")).to_contain_text("limit of 12")
    expect_steps(one, 12)
    expect_steps(two, 1)
    assert two.evaluate("document.documentElement.scrollWidth") <= 390


def test_watch_follows_the_api(site, visit):
    page = visit(site)
    page.get_by_label("Watch").check()
    session = page.locator("#session-id").inner_text()
    for command, room in (("south", "Hallway"), ("east", "Study")):
        body = {"session": session, "command": command}
        httpx.post(f"{site}/api/action", json=body, trust_env=False)
        expect_room(page, room)


def test_ollama_is_noticed_when_it_comes_up_and_stop_works_in_mid_call(visit):
    port, asked, release = free_port(), threading.Event(), threading.Event()

    def hang(_):
        asked.set()
        release.wait(120)
        return "north"

    with served("--deadline", "100", env={"OLLAMA_HOST": f"127.0.0.1:{port}"}) as url:
        page = visit(url)
        expect(page.locator("#model-status")).to_contain_text("Playing with planner")
        expect(page.locator("#model-status")).to_contain_text("ollama pull llama3.2:3b")
        with fake_ollama(hang, port):
            expect(page.locator("#model-status")).to_contain_text("fake is ready")
            pick(page, "Agent", "direct")
            press(page, "Auto-play")
            expect(page.locator("#board .busy")).to_contain_text("thinking")
            assert asked.wait(30)
            press(page, "Stop")
            expect(page.locator("#board .busy")).to_have_count(0)
            release.set()
            type_in(page, "west")
            expect_room(page, "Garden")
            expect_steps(page, 1)
