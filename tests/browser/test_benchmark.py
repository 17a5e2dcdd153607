import json
import re
import zipfile

from helpers import DATA
from model_server import model_server
from pages import PHONE, another_tab, expect_in_view, expect_room, panel, pick, press, type_in
from playwright.sync_api import expect

WORLD = """title: {}
start: Yard
goal: {{has: Gem}}
rooms:
  Yard: {{exits: {{n: Den}}}}
  Den: {{items: Gem}}
"""


def box(page, name):
    return page.get_by_role("combobox", name=name)


def add(page, name, *options):
    for option in options:
        pick(page, name, option)
        box(page, name).blur()


def remove(page, *names):
    for name in names:
        page.locator("#bench-who .token", has_text=name).locator(".token-remove").click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def download(page):
    with page.expect_download() as started:
        page.get_by_role("link", name="Download").click()
    report = zipfile.ZipFile(started.value.path()).read("report.html").decode()
    return started.value.suggested_filename, report


def open_trace(page, file):
    with page.expect_file_chooser() as chooser:
        press(page, "Open a trace")
    chooser.value.set_files(file)


def test_the_first_run_gives_a_verdict_and_its_episodes_are_replayed(site, visit):
    page = visit(site, "Benchmark", **PHONE)
    expect(page.locator("#bench-who .token").first).to_have_text("The Old House (house)")
    for field, usual, refusals in (
        ("Trials", "2", {"0": "from 1 to 75", "1e9": "at most 75", "": "from 1 to 75"}),
        ("Step limit", "100", {"2.5": "a whole number"}),
    ):
        number = page.get_by_role("spinbutton", name=field)
        for value, words in refusals.items():
            number.fill(value)
            expect(panel(page, "plan")).to_have_text(re.compile(f"^{field} .*{words}"))
        number.fill(usual)
    expect(panel(page, "plan")).to_have_text("2 players × 4 games × 2 trials")
    expect_in_view(button(page, "Run"))
    for name in ("Cancel", "Delete", "Previous", "Next"):
        expect(button(page, name)).to_have_count(0)
    for name in ("Your benchmarks", "Episode"):
        expect(box(page, name)).to_have_count(0)

    press(page, "Run")
    verdict = panel(page, "results").locator("section").first
    expect(verdict.locator("h2")).to_have_text("planner beat random.", timeout=60_000)
    expect(verdict).to_contain_text("Over 4 games, the lead's 95% interval is +")
    expect_in_view(verdict.locator("h2"), page.locator(".ranks:visible"))
    expect(panel(page, "results").locator("th", has_text="95% interval")).to_have_count(1)
    expect(button(page, "Cancel")).to_have_count(0)
    name, report = download(page)
    assert name == "lamplight-results.zip" and "Partial" not in report
    assert report.index("planner beat random.") < report.index("<table")

    page.locator(".ranks span").first.evaluate("x => x.textContent = 'long-name'.repeat(12)")
    assert page.locator(".ranks .track").first.bounding_box()["width"] > 250

    press(page, "Replay an episode")
    page.get_by_role("option", name="house, planner, seed 0: score 2 of 2").click()
    expect(page.locator("#replay .room h2")).to_have_text("Hall")
    expect(button(page, "Previous")).to_be_disabled()
    for name, steps in (("Next", 1), ("Next", 2), ("Previous", 1)):
        press(page, name)
        expect(panel(page, "goal")).to_contain_text(f"Steps {steps}")
    expect_in_view(button(page, "Previous"), button(page, "Next"))
    page.get_by_label("range slider for Moment").press("End")
    expect(button(page, "Next")).to_be_disabled()
    expect(page.locator("#replay .verdict")).to_have_text("Won")
    box(page, "Episode").press("Tab")
    expect(page.get_by_role("option")).to_have_count(0)
    open_trace(page, DATA / "boathouse.inf")
    expect(panel(page, "trace-notice")).to_contain_text("Can't open boathouse.inf. Line 1")
    expect_in_view(panel(page, "trace-notice"))
    expect(page.locator("#replay .verdict")).to_have_text("Won")  # Neither has rewound it.

    open_trace(page, trace := next((DATA / "formats/results-1/traces").iterdir()))
    expect(page.locator("#replay .verdict")).to_have_count(0)
    expect(box(page, "Episode")).to_have_value(trace.name)


def test_a_benchmark_outlives_its_tab_and_is_cancelled_and_opened_again(site, visit):
    page, other = visit(site, "Benchmark"), visit(site)
    remove(page, "cloak", "wreck", "heron")
    page.get_by_label("Trials").fill("300")
    page.get_by_role("spinbutton", name="Step limit").fill("1000")
    page.get_by_role("button", name="Run", exact=True).dblclick()
    expect(panel(page, "progress")).to_contain_text("of 600 episodes")
    type_in(other, "east")
    expect_room(other, "Kitchen")
    page.get_by_label("Trials").fill("9999")
    press(page, "Run")
    expect(panel(page, "notice")).to_contain_text("Trials can be at most 300")
    page.wait_for_function(
        "was => document.querySelector('#benchmark progress').value > was + 1",
        arg=page.locator("#benchmark progress").evaluate("x => x.value"),
    )
    expect(panel(page, "notice")).to_contain_text("Trials can be at most 300")

    closed, page = page, another_tab(page, site)
    closed.close()
    page.get_by_role("tab", name="Benchmark").click()
    expect(panel(page, "progress")).to_contain_text("of 600 episodes")
    expect(page.get_by_role("button", name="Resume")).to_have_count(0)
    press(page, "Cancel")
    expect(panel(page, "notice")).to_contain_text("Cancelled")
    expect(panel(page, "results")).to_contain_text("Partial: ")
    name, report = download(page)
    assert name == "lamplight-results-partial.zip" and "Partial: " in report

    expect(page.get_by_label("Trials")).to_have_value("9999")
    page.get_by_label("Trials").fill("1")
    page.get_by_role("spinbutton", name="Step limit").fill("40")
    press(page, "Run")
    expect(panel(page, "progress")).to_contain_text("2 of 2 episodes Download", timeout=60_000)
    expect(panel(page, "results")).to_contain_text("This run can't tell planner from random.")
    box(page, "Your benchmarks").click()
    expect(page.get_by_role("option")).to_have_count(2)
    page.get_by_role("option", name="(partial)").click()
    press(page, "Resume")
    expect(panel(page, "notice")).to_have_count(0)
    press(page, "Cancel")
    expect(panel(page, "notice")).to_contain_text("Cancelled")

    other.get_by_role("tab", name="Benchmark").click()
    expect(panel(other, "progress")).to_contain_text("then press Run")


def test_ones_own_worlds_and_a_new_model_are_chosen_kept_and_played(site, visit):
    with model_server("small", reply=lambda _: "north") as server:
        kept = {
            "lamplight-draft": WORLD.format("A/B <i>"),
            "lamplight-settings": json.dumps([["endpoint", server.url], ["model", "small"]]),
        }
        storage = [{"name": name, "value": value} for name, value in kept.items()]
        page = visit(site, storage_state={"origins": [{"origin": site, "localStorage": storage}]})
        session = page.locator("#session-id").text_content()
        opened = page.request.post(
            f"{site}/api/upload?name=shed.yaml&session={session}", data=WORLD.format("Shed")
        )
        assert opened.ok
        page.get_by_role("tab", name="Benchmark").click()
        remove(page, "house", "cloak", "wreck", "heron", "random")
        add(page, "Games", "The Girl Who Fetched the Spring (spring)")
        remove(page, "spring")
        add(page, "Games", "your draft in Worlds", "shed (yours)")
        page.get_by_label("Trials").fill("1")

        server.models.append("late")
        add(page, "Models to compare", "late")
        press(page, "Run")
        expect(panel(page, "notice")).to_contain_text("No chosen agent uses a model")
        add(page, "Agents", "direct")
        page.get_by_role("spinbutton", name="Step limit").fill("2")
        page.get_by_label("Text only").check()
        expect(panel(page, "plan")).to_contain_text("direct will play with late")

        page.reload()
        chosen = ["your draft in Worlds", "shed (yours)", "planner", "direct", "late"]
        expect(page.locator("#bench-who .token")).to_have_text(chosen)
        expect(page.get_by_label("Text only")).to_be_checked()
        expect(page.locator("#model-status")).to_contain_text("small is ready")
        press(page, "Run")
        games = page.get_by_role("region", name="Score by game")
        expect(games).to_contain_text("A-B <i> (your draft)", timeout=60_000)
        expect(games).to_contain_text(re.compile(r"direct · late.*shed \(yours\)", re.DOTALL))
        assert "late" in {chat.model for chat in server.chats}

        server.models.remove("late")
        expect(page.locator("#bench-who .token").last).to_have_text("late (not available)")
