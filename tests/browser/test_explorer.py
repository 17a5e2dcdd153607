"""The gallery and the stage, as a first-time visitor meets them."""

import json
import threading
from contextlib import contextmanager

import pytest
from helpers import eventually, fake_ollama, fake_server, served
from pages import (
    PHONE,
    another_tab,
    choose_game,
    expect_game,
    expect_in_view,
    expect_picked,
    expect_room,
    expect_steps,
    open_file,
    open_gallery,
    panel,
    press,
    set_pace,
    type_in,
    use_menu,
)
from playwright.sync_api import expect

LONG_ROOM = {
    "title": "A <b>Long</b> Room",
    "intro": "It goes on.",
    "start": "Nave",
    "goal": {"has": "Gem"},
    "rooms": {
        "Nave": {"description": "Pillar after pillar. " * 90, "exits": {"n": "Apse"}},
        "Apse": {"items": "Gem"},
    },
}
PARTS = "#board :is(.controls, .strip, .place, .posed, .answered, .decided, .lists)"


@pytest.fixture(scope="module")
def app(own_machine, tmp_path_factory):
    """An app with a games folder of its own, whose model answers at each release of the gate."""
    gate, games = threading.Semaphore(0), tmp_path_factory.mktemp("games")
    (games / "long.json").write_text(json.dumps(LONG_ROOM))
    (games / "broken.yaml").write_text("rooms: [")

    def generate(body):
        if "frontier" in body["prompt"]:
            gate.acquire(timeout=120)
        return "go east"

    with fake_ollama(generate) as host, fake_server(lambda *_: (200, b"not it")) as collection:
        env = {
            "OLLAMA_HOST": host,
            "LAMPLIGHT_GAMES": str(games),
            "LAMPLIGHT_COLLECTION": collection,
        }
        with served("--model", "fake", env=env) as url:
            yield url, gate, games
            gate.release(10)


@contextmanager
def held_back(page, pattern):
    """The page's next request of this kind goes out only at the end of the block."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    yield
    eventually(lambda: page.wait_for_timeout(1) or held)
    held.pop().continue_()


def places(page):
    return [part.bounding_box() for part in page.locator(PARTS).all()]


def test_the_stage_holds_still_and_the_gallery_brings_each_game_with_its_settings(app, visit):
    url, gate, games = app
    page = visit(url)
    expect(page.get_by_text("Model", exact=True)).to_be_visible()
    expect(page.get_by_role("option", name="planner: code alone")).to_be_attached()
    for part in (".inspector", ".costs", "#session-id", '[name="watch"]'):
        expect(page.locator(f"#board {part}")).to_be_hidden()
    expect(panel(page, "goal")).to_contain_text("Par 16 (the shortest win)")
    assert page.locator(".brand p").bounding_box()["height"] < 40
    at_rest = places(page)

    press(page, "Auto-play")
    expect(panel(page, "question")).to_contain_text("room: Hall")
    expect(panel(page, "activity")).to_contain_text("The model is thinking")
    assert places(page) == at_rest
    gate.release()
    expect(panel(page, "outcome")).to_contain_text("Kitchen")
    expect(panel(page, "activity")).to_contain_text("The model is thinking")
    # The model is reading the next question, and the answer before it is still there to be read.
    expect(panel(page, "reply")).to_have_text("go east")
    expect(panel(page, "question")).to_contain_text("room: Hall")
    press(page, "Stop")
    set_pace(page, limit=20001)
    press(page, "Auto-play")
    expect(panel(page, "notice")).to_contain_text("from 1 to 20,000")
    assert places(page) == at_rest
    with page.expect_download() as download:
        use_menu(page, "Save as a file")

    choose_game(page, "bakery")
    expect_room(page, "Shop")
    expect_picked(page, "Agent", "hybrid")
    expect(page.locator('#board [name="limit"]')).to_have_value("100")
    open_gallery(page)
    page.locator('[data-game="broken"]').click()
    expect(panel(page, "notice")).to_contain_text("broken.yaml")
    expect_game(page, "bakery")
    expect(page.locator('#board [name="limit"]')).to_have_value("100")

    # The gallery's list comes late, and with a new game. What the visitor did meanwhile stands.
    tile, news = page.locator('[data-game="long"]'), page.locator("[data-gallery-news]")
    with held_back(page, "**/api/gallery"):
        open_gallery(page)
        expect(tile).to_have_text("A <b>Long</b> RoomIt goes on.")
        page.get_by_label("Story to fetch").select_option("lostpig")
        press(page, "Fetch")
        expect(news).to_contain_text("lostpig.z8 has the wrong checksum")
        tile.focus()
        (games / "added.json").write_text(json.dumps(LONG_ROOM))
    expect(page.locator('[data-game="added"]')).to_be_visible()
    expect(tile).to_be_focused()
    expect_picked(page, "Story to fetch", "lostpig")
    expect(news).to_contain_text("lostpig.z8 has the wrong checksum")
    tile.click()
    expect_room(page, "Nave")
    expect_in_view(panel(page, "exits"), panel(page, "inventory"), page.locator("#board .lists"))

    save = download.value.path().read_bytes()
    open_file(page, {"name": "s.json", "mimeType": "text/plain", "buffer": save})
    expect_room(page, "Kitchen")
    expect_picked(page, "Agent", "direct")


def test_a_late_answer_undoes_nothing_and_a_stale_tab_plays_nothing(app, visit):
    url, *_ = app
    page = visit(url, **PHONE)
    page.get_by_role("button", name="east").evaluate(
        "(exit) => [1, 2].forEach((detail) =>"
        " exit.dispatchEvent(new MouseEvent('click', {detail, bubbles: true})))"
    )
    expect_room(page, "Kitchen")
    with held_back(page, "**/api/save?*"):
        use_menu(page, "Save in this browser")
        page.keyboard.press("Escape")
        use_menu(page, "Load from this browser")
    expect(panel(page, "notice")).to_have_text("Loaded.")
    expect_steps(page, 1)

    other = another_tab(page, url)
    open_gallery(other)
    # Both in one go, so that the answer can't come between them.
    other.locator('[data-game="bakery"]').evaluate("""(tile) => {
      tile.click();
      const agent = document.querySelector('#board [name="agent"]');
      agent.value = "random";
      agent.dispatchEvent(new Event("input"));
    }""")
    expect_room(other, "Shop")
    expect_picked(other, "Agent", "random")
    expect(other.locator('#board [name="limit"]')).to_have_value("100")

    type_in(page, "north")
    expect(panel(page, "notice")).to_contain_text("changed to bakery, so that wasn't played")
    expect_steps(page, 0)

    page.get_by_role("button", name="Hint").evaluate("(button) => button.click()")
    expect(panel(page, "solver").locator("li")).to_have_count(1)
    expect_in_view(panel(page, "solver").locator("h3"))
    assert panel(page, "solver").evaluate("(card) => card.scrollHeight <= card.clientHeight")
