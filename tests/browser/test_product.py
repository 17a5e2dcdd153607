"""What holds on every tab. `visit` fails a test for any outside request or script error."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import fake_ollama, served
from pages import (
    choose_agent,
    expect_in_view,
    expect_room,
    hud,
    open_gallery,
    panel,
    press,
    type_in,
)
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=boom()>"
WORLD = f"""title: {MARKUP}
start: {MARKUP}
goal: {{has: Gem, text: {MARKUP}}}
rooms:
  {MARKUP}: {{description: {MARKUP}, exits: {{n: Den}}, items: [<img src=y>]}}
  Den: {{items: Gem}}
"""
TOO_SMALL_TO_TOUCH = """() => [...document.querySelectorAll(
    "button, summary, select, a, input:not([type=checkbox]), label:has([type=checkbox])")]
  .filter((x) => x.checkVisibility({visibilityProperty: true}) && !x.closest("[aria-hidden=true]"))
  .filter((x) => Math.min(x.offsetWidth, x.offsetHeight) < 44)
  .map((x) => x.outerHTML.slice(0, 150))"""


@pytest.fixture(scope="module")
def marked(own_machine):
    """An app whose model says nothing but markup."""

    def generate(body):
        if "Keeper" in body["prompt"]:
            return json.dumps({"tool_calls": [], "say": f"Folk say {MARKUP} in these parts."})
        return '"Answer"' if "Reply with the command only" in body["prompt"] else MARKUP

    with fake_ollama(generate) as host, served(env={"OLLAMA_HOST": host}) as url:
        yield url


def tour(page):
    """Uses every tab, and yields the name of each state that is worth a look."""

    def tab(name):
        page.get_by_role("tab", name=name).click()

    open_gallery(page)
    yield "a menu"
    file = {"name": "w.yaml", "mimeType": "text/plain", "buffer": WORLD.encode()}
    page.get_by_label("World, story or save file").set_input_files(file)
    expect_room(page, MARKUP)
    type_in(page, MARKUP, MARKUP)
    expect(page.locator(".log .correction")).to_have_count(2)
    choose_agent(page, "direct")
    press(page, "Step")
    expect(page.locator("pre.reply")).to_have_text(MARKUP)
    expect(page.locator(".log header b").last).to_have_text("Start")
    expect(page.locator(".log header b", has_text=MARKUP).first).to_be_visible()
    yield "Explorer"
    tab("Lighthouse")
    type_in(page, "n", f"talk {MARKUP}", label="Your move")
    expect(page.locator(".typed").last).to_contain_text(MARKUP)
    expect(page.locator(".speech:not(.busy)")).to_contain_text(MARKUP)
    if page.viewport_size["width"] < 700:
        press(page, "Menu")
    page.get_by_label("Debug").check()
    yield "Lighthouse"
    tab("Worm")
    expect(hud(page, "headline")).to_have_text("You are the gold worm")
    type_in(page, f"what is {MARKUP}", label="Tell the guide")
    expect(page.locator(".chat p", has_text=MARKUP)).to_have_count(2)
    page.get_by_text("Edit the guide").click()
    expect(page.locator(".cm-content:visible")).to_contain_text("instructions")
    yield "Worm"
    tab("Worlds")
    expect(panel(page, "report")).to_contain_text("Winnable in 5 steps")
    page.locator(".cm-content:visible").fill(WORLD.replace("n: Den", "n: <img src=z>"))
    press(page, "Check")
    expect(page.locator(".problems")).to_contain_text("<img src=z>")
    yield "a world's faults"
    page.locator(".cm-content:visible").fill(WORLD)
    press(page, "Check")
    expect(panel(page, "report")).to_contain_text(MARKUP)
    yield "Worlds"
    tab("Benchmark")
    expect(panel(page, "progress")).to_contain_text("then press Run")
    page.get_by_label("Trials").fill("1")
    page.get_by_role("spinbutton", name="Step limit").fill("40")
    press(page, "Run")
    expect(panel(page, "results")).to_contain_text("100.0%", timeout=60_000)
    page.get_by_role("combobox", name="Episode").click()
    page.get_by_role("option").first.click()
    expect(page.locator("#replay .room h2")).to_have_text("Hall")
    moment = page.get_by_label("range slider for Moment")
    moment.press("End")
    expect(page.locator("#replay .verdict")).to_have_text("Won")
    page.locator("#replay .atlas").evaluate("(x) => x.scrollIntoView({block: 'center'})")
    expect_in_view(moment, page.locator("#replay .atlas"))
    yield "Benchmark"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 390)])
def test_every_tab_is_offline_accessible_and_shows_markup_as_text(marked, visit, scheme, width):
    page = visit(marked, width=width, color_scheme=scheme, reduced_motion="reduce")
    found = []
    for state in tour(page):
        assert page.locator("img[src=x], img[src=y], img[src=z]").count() == 0, state
        assert page.evaluate("document.documentElement.scrollWidth") <= width, state
        assert width > 390 or page.evaluate(TOO_SMALL_TO_TOUCH) == [], state
        found += [
            (state, fault["id"], node["html"][:200], node["failureSummary"])
            for fault in Axe().run(page).response["violations"]
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]
    assert not found, "\n".join(map(str, found))
