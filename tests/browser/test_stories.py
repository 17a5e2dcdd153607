from pages import expect_room, expect_steps, panel, pick, press, type_in
from playwright.sync_api import expect


def test_an_uploaded_story_grows_its_chains_and_shows_reacts_thoughts(site, story, visit):
    page = visit(site)
    page.get_by_text("Open a file").click()
    page.get_by_label("Story or world file").set_input_files(story)
    expect_room(page, "Lawn")
    type_in(page, "take all", "n", "n")
    expect(panel(page, "rooms").locator("b")).to_have_text(["Lawn", "Path", "Path (2)"])
    expect(panel(page, "items").locator("b")).to_have_text(["brass key"])
    expect(page.locator(".atlas .spot")).to_have_count(3)
    pick(page, "Agent", "react")
    press(page, "Step")
    expect_steps(page, 4)
    expect(page.locator("pre.prompt").last).to_contain_text("play_action")
