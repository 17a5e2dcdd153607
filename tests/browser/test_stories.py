from pages import (
    choose_agent,
    expect_room,
    expect_steps,
    expect_win,
    open_file,
    panel,
    press,
    type_in,
)
from playwright.sync_api import expect


def test_an_uploaded_story_grows_its_chains_and_shows_reacts_thoughts(site, story, visit):
    page = visit(site)
    open_file(page, story)
    expect_room(page, "Lawn")
    type_in(page, "take all", "n", "n")
    expect(panel(page, "rooms").locator("b")).to_have_text(["Lawn", "Path", "Path (2)"])
    expect(panel(page, "items").locator("b")).to_have_text(["brass key"])
    expect(page.locator(".atlas .spot")).to_have_count(3)
    choose_agent(page, "react")
    press(page, "Step")
    expect_steps(page, 4)
    expect(page.locator("pre.prompt").last).to_contain_text("play_action")


def test_a_story_is_started_by_enter_walked_by_its_buttons_and_undone(site, compiled, visit):
    page = visit(site)

    def open_story(name):
        open_file(page, compiled(name))

    open_story("enter-key")
    expect(panel(page, "activity")).to_contain_text("Waiting for a key")
    type_in(page, "")
    expect_room(page, "Garden")
    open_story("untitled")
    expect_room(page, "Birch wood")
    press(page, "north")
    type_in(page, "north. up")
    expect(page.locator("#board .verdict")).to_have_text("Ended")
    type_in(page, "undo", "undo")
    expect_room(page, "Tall reeds")
    expect(page.locator(".atlas .spot")).to_have_count(3)


def test_a_hint_is_revealed_by_steps_and_the_solvers_walkthrough_is_played(site, story, visit):
    page = visit(site)
    open_file(page, story)
    expect_room(page, "Lawn")
    type_in(page, "take key")
    expect_steps(page, 1)
    press(page, "Hint")
    hints = panel(page, "solver").locator("li")
    expect(hints).to_have_text(["The way on is in Boathouse."])
    press(page, "Which thing?")
    expect(panel(page, "solver")).to_be_focused()
    page.get_by_role("button", name="Show the command").dispatch_event("click", {"detail": 2})
    type_in(page, "look")
    expect_steps(page, 2)
    expect(hints).to_have_count(2)
    press(page, "Show the command")
    expect(hints.last).to_have_text("To get there: north, north, north. Then type: open chest")
    expect_steps(page, 2)
    press(page, "Solve")
    expect(panel(page, "solver")).to_contain_text("Wins with 15 of 15 in 6 moves.")
    expect(panel(page, "solver").locator(".spot")).to_have_count(4)
    press(page, "Hint")
    expect(hints).to_have_count(1)
    press(page, "Close")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as text").click()
    assert download.value.path().read_text().endswith("open chest\ntake pearl\n")
    press(page, "Play it in a new game")
    expect_win(page)
    expect(page.locator(".log .by.solver")).to_have_count(6)
    expect(page.get_by_role("link", name="Download as text")).to_be_visible()
    expect(page.locator(".atlas .spot").first).to_be_visible()
