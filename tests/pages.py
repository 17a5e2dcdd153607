"""What a visitor does on the page."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 664, "has_touch": True}
"""The height is what a phone's browser leaves of 844."""
_COVERED_BY = """(part) => {
  const box = part.getBoundingClientRect(), found = new Set();
  for (let x = box.left + 10; x < box.right - 10; x += 8) {
    for (let y = box.top + 4; y < box.bottom - 4; y += 8) {
      const top = document.elementFromPoint(x, y);
      if (!part.contains(top) && !top.contains(part)) found.add(top.outerHTML.slice(0, 100));
    }
  }
  return [...found];
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()


def choose_agent(page, name):
    page.get_by_role("combobox", name="Agent", exact=True).select_option(name)


def open_gallery(page):
    page.locator(".gallery summary").click()
    expect(page.locator('.gallery [data-game="house"]')).to_be_visible()


def choose_game(page, name):
    open_gallery(page)
    page.locator(f'.gallery [data-game="{name}"]').click()
    expect_game(page, name)


def expect_game(page, name):
    expect(page.locator(".gallery [data-name]")).to_have_attribute("data-name", name)


def open_file(page, file):
    open_gallery(page)
    page.get_by_label("World, story or save file").set_input_files(file)


@contextmanager
def more(page):
    """The Explorer's More menu, open for the length of the block."""
    page.locator(".more summary").click()
    yield page.locator(".more .card")
    page.keyboard.press("Escape")


def set_pace(page, speed=None, limit=None):
    with more(page) as menu:
        for label, value in (("Speed", speed), ("Step limit", limit)):
            if value is not None:
                menu.get_by_label(label).fill(str(value))


def type_in(page, *commands, label="Command"):
    for command in commands:
        page.get_by_role("textbox", name=label, exact=True).fill(command)
        page.keyboard.press("Enter")


def upload(page, data, name="mine.yaml"):
    page.get_by_text("New world", exact=True).click()
    with page.expect_file_chooser() as chooser:
        press(page, "Upload")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def full_speed(page):
    set_pace(page, speed=20)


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


def use_menu(page, entry):
    page.locator("summary:visible", has_text="Save and load").click()
    press(page, entry)


def load_save(page, data):
    with page.expect_file_chooser() as chooser:
        use_menu(page, "Load a file")
    chooser.value.set_files({"name": "s.json", "mimeType": "text/plain", "buffer": data})


def expect_picked(page, label, value):
    expect(page.get_by_role("combobox", name=label, exact=True)).to_have_value(value)


def expect_in_view(*parts):
    """Each is wholly on the screen, and nothing lies over it."""
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
        assert part.evaluate(_COVERED_BY) == [], part


def another_tab(page, url):
    other = page.context.new_page()
    other.goto(url)
    other.wait_for_selector("#session-id", state="attached")
    return other
