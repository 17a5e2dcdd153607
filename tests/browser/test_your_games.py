"""No game or benchmark goes until its visitor deletes it."""

from helpers import served
from pages import PHONE, choose_game, expect_game, expect_in_view, expect_room, press, type_in
from playwright.sync_api import expect


def open_list(page):
    page.locator("[data-your-games] summary:visible").click()
    return page.locator(".your-games li:visible")


def test_earlier_games_are_listed_taken_up_again_and_deleted(visit):
    with served("--model", "none") as url:
        page = visit(url)
        page.on("dialog", lambda dialog: dialog.accept())
        type_in(page, "east")
        expect_room(page, "Kitchen")
        choose_game(page, "bakery")
        expect_room(page, "Shop")
        expect(open_list(page)).to_contain_text(["1 step · score 0 of 2"])
        press(page, "Go back to house")
        expect_room(page, "Kitchen")
        expect_game(page, "house")
        press(page, "Reset")
        expect_room(page, "Hall")
        games = open_list(page)
        press(page, "Delete house")
        expect(games).to_have_count(0)

        page.get_by_role("tab", name="Benchmark").click()
        page.get_by_role("spinbutton", name="Step limit").fill("2")
        press(page, "Run")
        expect(page.locator("#benchmark .ranks").first).to_be_visible(timeout=90_000)
        press(page, "Delete")
        expect(page.get_by_role("combobox", name="Your benchmarks")).to_have_count(0)
        expect(page.locator("#benchmark .ranks")).to_have_count(0)

        phone = visit(url, "Lighthouse", **PHONE)
        transcript = phone.get_by_role("log", name="Transcript")
        type_in(phone, "take lantern", label="Your move")
        expect(transcript).to_contain_text("Taken: lantern")
        press(phone, "Menu")
        press(phone, "New game")
        expect(transcript).not_to_contain_text("Taken: lantern")
        press(phone, "Menu")
        expect_in_view(open_list(phone).first)
        press(phone, "Go back to lighthouse")
        expect(transcript).to_contain_text("Taken: lantern")
