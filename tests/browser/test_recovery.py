"""Things stop in the middle, and every game goes on with a notice."""

import subprocess
import threading
from contextlib import contextmanager

import psutil
import pytest
from helpers import LAMPLIGHT, SMALL_MODEL, fake_ollama, free_port, process, served
from pages import (
    choose_agent,
    choose_game,
    expect_room,
    expect_steps,
    hud,
    panel,
    press,
    set_pace,
    type_in,
    use_menu,
)
from playwright.sync_api import expect

from agent.models.habits import GREETING


@contextmanager
def killed_afterwards(command, url, env):
    with process(command, url, env, stderr=subprocess.DEVNULL) as server:
        yield
        for doomed in [psutil.Process(server.pid), *psutil.Process(server.pid).children()]:
            doomed.kill()


def test_ollama_is_killed_and_restarted_in_mid_run(ollama, visit):
    host = f"127.0.0.1:{free_port()}"
    env = ollama | {"OLLAMA_HOST": host}
    with served("--model", SMALL_MODEL, "--deadline", "100", env=env) as url:
        page = visit(url)
        latest = page.locator(".log .by").first
        with killed_afterwards(["ollama", "serve"], f"http://{host}", env):
            expect(page.locator("#model-status")).to_contain_text("is ready")
            choose_game(page, "wreck")
            choose_agent(page, "direct")
            set_pace(page, speed=1)
            set_pace(page, limit=500)
            press(page, "Auto-play")
            expect(page.locator("pre.prompt")).to_be_visible(timeout=60_000)
        expect(panel(page, "notice")).to_contain_text(f"{SMALL_MODEL} is gone, so planner plays")
        expect(page.locator("#model-status")).to_contain_text("ollama serve")
        expect(latest).to_have_text("planner")
        with killed_afterwards(["ollama", "serve"], f"http://{host}", env):
            expect(panel(page, "notice")).to_contain_text(f"{SMALL_MODEL} is here")
            expect(latest).to_have_text("model", timeout=60_000)


def test_the_app_is_killed_under_open_pages(visit, tmp_path):
    port, env = free_port(), {"LAMPLIGHT_HOME": str(tmp_path)}
    url = f"http://127.0.0.1:{port}"

    with killed_afterwards([*LAMPLIGHT, "serve", "--port", str(port)], url, env):
        explorer, keeper, worm = visit(url), visit(url, "Lighthouse"), visit(url, "Worm")
        type_in(explorer, "go south")
        use_menu(explorer, "Save in this browser")
        expect(panel(explorer, "notice")).to_contain_text("Saved")
        type_in(keeper, "take the lantern", label="Your move")
        expect(hud(worm, "headline")).to_have_text("You are the gold worm")
        press(worm, "Play")
        expect(hud(worm, "steerer")).to_have_text("autopilot")
        type_in(worm, "pause, then avoid", label="Tell the guide")
        expect(hud(worm, "intent")).to_have_text("avoid")
        score = hud(worm, "score").inner_text()
        expect(panel(keeper, "bar")).to_contain_text("Carrying: lantern")
    expect(explorer.get_by_text("Connection to the server was lost").first).to_be_visible()
    use_menu(explorer, "Save as a file")
    expect(panel(explorer, "notice")).to_contain_text("can’t be reached, so nothing was saved")
    with served(port=port, env=env):
        for page in (explorer, keeper):
            expect(panel(page, "notice")).to_contain_text("Your game was restored")
        type_in(explorer, "e")
        expect_room(explorer, "Study")
        expect_steps(explorer, 2)
        expect(panel(keeper, "bar")).to_contain_text("Carrying: lantern")
        expect(hud(worm, "notice")).to_contain_text("Your game was restored")
        expect(hud(worm, "score")).to_have_text(score)
        press(worm, "Play")
        expect(hud(worm, "notice")).to_be_hidden()


@pytest.fixture(scope="module")
def slow(own_machine):
    """An app whose model answers one call for each release of the gate."""
    gate, prompts = threading.Semaphore(0), []

    def generate(body):
        if body["options"]["num_predict"] == 1:  # The keeper's persona, read ahead.
            return "Hm"
        if body["prompt"] == GREETING[0].content:  # Asked once, to learn how its replies start.
            return "Hello"
        prompts.append(body["prompt"])
        gate.acquire(timeout=120)
        return "Foul night." if "Keeper" in body["prompt"] else "east"

    with (
        fake_ollama(generate) as host,
        served("--deadline", "100", env={"OLLAMA_HOST": host}) as url,
    ):
        yield url, gate, prompts
        gate.release(10)


def reopen(page, url):
    context = page.context
    page.close()
    again = context.new_page()
    again.goto(url)
    return again


def test_visitors_see_their_place_and_a_closed_tab_gives_its_turn_up(slow, visit):
    url, gate, prompts = slow
    one, two, three = visit(url), visit(url), visit(url, "Lighthouse")
    type_in(one, "south")
    expect_room(one, "Hallway")
    for page, news in ((one, "The model is thinking"), (two, "1 ahead of you")):
        choose_agent(page, "direct")
        press(page, "Auto-play")
        expect(panel(page, "activity")).to_contain_text(news)
    type_in(three, "n", "talk hello", label="Your move")
    expect(three.locator(".speech")).to_contain_text("Waiting for the model, 2 ahead of you")
    assert len(prompts) == 1

    one = reopen(one, url)
    expect(panel(two, "activity")).to_contain_text("The model is thinking")
    expect(panel(one, "notice")).to_contain_text("The run stopped when its page was closed")
    expect_steps(one, 1)

    gate.release(2)  # The first goes to the call that was dropped.
    expect_room(two, "Kitchen")
    expect(panel(two, "activity")).to_contain_text("1 ahead of you")
    press(two, "Stop")
    three = reopen(three, url)
    three.get_by_role("tab", name="Lighthouse").click()
    expect(three.locator(".speech")).to_contain_text("The model is thinking")
    gate.release()
    expect(three.locator(".speech")).to_contain_text("Foul night.")
