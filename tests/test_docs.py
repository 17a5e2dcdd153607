"""The manual agrees with the product."""

import re
import shlex

import pytest
import typer
from guessers import BAKERY, kind_of, reply_to
from helpers import ROOT, fake_ollama, served
from pages import choose_agent, expect_room, expect_win, full_speed, panel, press, type_in
from playwright.sync_api import expect

from ui.cli import app

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_script_is_there(page):
    text = page.read_text()
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)
    assert [
        x
        for x in re.findall(r"(?:scripts|benchmarks)/[\w/-]+\.\w+", text)
        if not (ROOT / x).exists()
    ] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name}) |" not in readme] == []


def test_every_example_command_parses():
    text = "".join(page.read_text() for page in PAGES).replace("\\\n", "")
    lines = re.findall(r"^ *lamplight (.*?)(?: < \S+)?$", text, re.MULTILINE)
    assert len(lines) > 15
    for line in lines:
        command, words = typer.main.get_command(app), shlex.split(line, comments=True)
        while words and words[0] in getattr(command, "commands", ()):
            command = command.commands[words.pop(0)]
        assert command.name, line
        command.make_context(command.name, words)


@pytest.fixture
def stage():
    def reply(body):
        question = body["messages"][-1]["content"]
        return reply_to(question, BAKERY) if kind_of(question) else "west"

    with fake_ollama(reply) as host, served(env={"OLLAMA_HOST": host}) as url:
        yield url


def test_the_demo_goes_as_its_script_says(stage, visit):
    page = visit(stage)
    expect(page.locator("#model-status")).to_contain_text("is ready")
    type_in(page, "east", "take key")
    expect(panel(page, "rooms").locator(".current b")).to_have_text("Kitchen")
    expect(panel(page, "items")).to_have_text(re.compile("Head.*Key.*None"))
    expect(panel(page, "exits")).to_contain_text("north ★")
    expect(panel(page, "map").locator(".spot")).to_have_count(2)
    type_in(page, "north", "north")
    expect(page.locator(".log .loop")).to_contain_text("has failed twice here")
    expect(panel(page, "exits")).to_contain_text("north ✕")
    choose_agent(page, "direct")
    press(page, "Step")
    prompt = re.compile("correction.*Lantern.*hint", re.DOTALL | re.IGNORECASE)
    expect(page.locator("pre.prompt")).to_contain_text(prompt)

    choose_agent(page, "hybrid")
    full_speed(page)
    press(page, "Auto-play")
    expect_win(page)
    expect(page.locator(".log .event", has_text="Unlocked Cellar")).to_have_count(1)

    expect(page.locator("#board .puzzles")).to_be_hidden()
    page.get_by_role("button", name="Watch next: The Dragon Under the Bakery").click()
    expect(panel(page, "goal")).to_contain_text("Get the oven lit")
    expect_win(page)
    expect(panel(page, "ending")).to_contain_text(re.compile(r"The model decided \d"))
    chain = page.locator("#board .asked.worked", has_text="Which one?")
    expect(chain).to_contain_text(re.compile("recipe card.*It is <plain>. → white chain ✓"))
    expect(page.locator("#board .puzzles .odds.worked", has_text="honey")).to_contain_text("50%")

    page.get_by_role("tab", name="Worlds").click()
    expect(panel(page, "report")).to_contain_text("Winnable")
    press(page, "Play")
    expect_room(page, "Lawn")
    press(page, "Auto-play")
    expect_win(page)
