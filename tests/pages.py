"""What a visitor does on the page."""

import re

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()


def type_in(page, *commands, label="Command"):
    for command in commands:
        page.get_by_role("textbox", name=label, exact=True).fill(command)
        page.keyboard.press("Enter")


def upload(page, data, name="mine.yaml"):
    with page.expect_file_chooser() as chooser:
        press(page, "Upload")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def full_speed(page):
    page.get_by_label("number input for Speed").fill("20")


def panel(page, name):
    return page.locator(f'[data-panel="{name}"]:visible')


def hud(page, name):
    return page.locator(f'[data-hud="{name}"]')


def expect_room(page, name):
    expect(page.locator("#board .room h2")).to_have_text(name)


def expect_steps(page, count):
    expect(panel(page, "goal")).to_contain_text(re.compile(rf"Steps {count}(?!\d)"))


def expect_win(page):
    expect(page.locator("#board .verdict")).to_have_text("Won", timeout=90_000)
