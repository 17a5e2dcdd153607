"""From an author's draft to a player's phone, and back to the author."""

from helpers import served
from pages import expect_in_view, panel, press, type_in
from playwright.sync_api import expect


def test_a_draft_is_handed_to_a_player_and_its_transcript_read(visit, browser):
    phone = {"viewport": {"width": 390, "height": 664}, "has_touch": True}
    with served("--model", "none") as url, browser.new_context(**phone) as players:
        author = visit(url, "Lighthouse")
        session = author.locator("#terminal-session").inner_text()
        author.get_by_role("tab", name="Worlds").click()
        author.reload()
        press(author, "Terminal")
        expect(panel(author, "bar")).to_contain_text("Lawn")
        expect(author.locator("#terminal-session")).to_have_text(session)
        author.get_by_text("Hand to a player").click()
        author.get_by_role("button", name="Make a link").click()

        player = players.new_page()
        player.goto(author.locator(".links code").inner_text())
        told = player.get_by_text("The author can read all that you type")
        expect(panel(player, "bar")).to_contain_text("Lawn")
        expect_in_view(told, player.get_by_label("Your move"), panel(player, "bar"))
        type_in(player, "<b>frob</b>", "look", label="Your move")
        expect(player.locator(".typed")).to_have_count(2)
        player.reload()
        expect(player.locator(".typed")).to_have_text(["<b>frob</b>", "look"])

        with author.expect_popup() as opened:
            author.get_by_role("link", name="Transcripts").click()
        report = opened.value
        expect(report.locator("#not-understood tbody th")).to_have_text("<b>frob</b>")
        report.get_by_text("Player 1").click()
        expect(report.locator(".typed").last).to_have_text("look")

        author.on("dialog", lambda dialog: dialog.accept())
        author.get_by_role("button", name="Withdraw").click()
        expect(panel(author, "notice")).to_have_text("Withdrawn.")
        type_in(player, "look", label="Your move")
        expect(panel(player, "notice")).to_contain_text("withdrawn")
