"""The editor never loses a draft, and its report is always about the text beside it."""

import json
import threading

import pytest
from helpers import DATA, fake_ollama, free_port, served
from pages import another_tab, expect_in_view, expect_room, panel, pick, press, type_in, upload
from playwright.sync_api import expect
from themes import Author

MINE = "title: Mine\nstart: Den\ngoal: {has: gem}\nrooms: {Den: {items: gem}}"
FILL_STORAGE = """() => {
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try { localStorage.setItem(size, "x".repeat(size)); } catch {}
  }
}"""


def editor(page):
    return page.locator("#editor .cm-content")


def write(page, text):
    editor(page).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def expect_draft(page, words, report):
    expect(editor(page)).to_contain_text(words)
    expect(panel(page, "report")).to_contain_text(report, use_inner_text=True)


def new_world(page, choice):
    page.get_by_text("New world", exact=True).click()
    press(page, choice)


def another_editor(page, url):
    other = another_tab(page, url)
    other.get_by_role("tab", name="Worlds").click()
    return other


@pytest.fixture(scope="module")
def may_describe():
    return threading.Event()


@pytest.fixture(scope="module")
def questions():
    return []


@pytest.fixture(scope="module")
def studio(may_describe, questions):
    author = Author()

    def reply(body):
        question = body["messages"][-1]["content"]
        questions.append(question)
        if "the Scene" in question:
            may_describe.wait(60)
        return author(question)

    with fake_ollama(reply) as host, served("--deadline", "60", env={"OLLAMA_HOST": host}) as url:
        yield url


def test_a_draft_outlasts_its_tab_another_tab_the_server_and_a_new_password(visit):
    port = free_port()
    with served(port=port) as url:
        first = visit(url, "Worlds")
        expect_draft(first, "Potting Shed", "Winnable in 5 steps")
        waiting = another_tab(first, url)
    expect(first.get_by_text("Connection to the server was lost").first).to_be_visible()
    write(first, MINE)
    expect(first.locator("#drafts")).to_contain_text("Saved in this browser")
    first.close()
    with served("--password", "wick", port=port):
        type_in(waiting, "wick", label="Type the password that your host gave you.")
        expect_room(waiting, "Hall")
        waiting.close()
        second, third = another_editor(first, url), another_editor(first, url)
        for page, title in ((second, "Second"), (third, "Third")):
            expect_draft(page, "title: Mine", "Winnable in 1 step")
            write(page, MINE.replace("Mine", title))
            expect(page.locator("#drafts")).to_contain_text("Saved in this browser")
        second.close()
        third.get_by_label("Earlier drafts").select_option(index=1)
        expect(editor(third)).to_contain_text("title: Second")
        third.close()


def test_whatever_replaces_a_draft_can_be_undone(studio, visit):
    page = visit(studio, "Worlds")
    expect_draft(page, "Potting Shed", "Winnable in 5 steps")
    expect_in_view(page.locator(".purpose"), page.get_by_role("button", name="Play", exact=True))
    expect(page.locator("#editor")).to_be_in_viewport(ratio=0.99)
    assert page.locator("#editor").bounding_box()["height"] > 400
    for choice in ("The Old House", "Generate", "Write from theme", "Upload"):
        expect(page.get_by_role("button", name=choice)).to_be_hidden()
    write(page, MINE)
    for name, data, cause in (
        ("w.pdf", b"%PDF-1.4\n1 0 obj", "a PDF file"),
        ("w.yaml", rb"{\rtf1 start: Den\par}", "an RTF"),
        ("w.json", b"abc\0\1", "not text"),
    ):
        upload(page, data, name)
        expect(panel(page, "news")).to_contain_text(cause)
        expect(editor(page)).to_contain_text("title: Mine")
    page.get_by_text("New world", exact=True).click()
    expect_in_view(page.locator("#new-world .card"))
    page.get_by_label("Locks").fill("20")
    press(page, "Generate")
    expect(panel(page, "news")).to_contain_text("from 0 to 19 locks")
    expect_draft(page, "title: Mine", "Winnable in 1 step")
    expect(page.get_by_label("Earlier drafts")).to_be_hidden()

    def by_keyboard():
        page.get_by_text("New world", exact=True).press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")

    def maze():
        page.get_by_text("New world", exact=True).click()
        locks = page.get_by_label("Locks")
        locks.fill("3")
        locks.press("Enter")

    for replace, words in (
        (by_keyboard, "Potting Shed"),
        (maze, "Maze 1"),
        (lambda: upload(page, (DATA / "pasted" / "from_a_chat.txt").read_bytes()), "Café Noël"),
    ):
        replace()
        expect_draft(page, words, " steps")
        press(page, "Undo")
        expect_draft(page, "title: Mine", "Winnable in 1 step")

    for title in ("The Potting Shed", "The Old House", "The Potting Shed"):
        new_world(page, title)
        expect(editor(page)).to_contain_text(title)
    page.reload()
    drafts = page.get_by_label("Earlier drafts")
    expect(drafts.locator("option")).to_contain_text(["Earlier drafts", "", "Mine", "Café Noël"])
    expect(drafts.locator("option")).to_have_count(4)
    drafts.select_option(index=2)
    expect_draft(page, "title: Mine", "Winnable in 1 step")

    # A browser that is full says so, and asks before a draft goes.
    page.evaluate(FILL_STORAGE)
    write(page, MINE.replace("Mine", "Unsaved" + " and long" * 200))
    expect(page.locator("#drafts")).to_contain_text("no room")
    with page.expect_event("dialog") as asked:
        new_world(page, "Generate")
    asked.value.dismiss()
    expect_draft(page, "title: Unsaved", "Winnable in 1 step")
    assert page.evaluate("localStorage['lamplight-draft']") == MINE


def test_no_undo_and_no_count_takes_a_draft_away(studio, visit):
    old = [{"text": f"title: Old {number}\n" + "#" * 90_000, "at": 0} for number in range(25)]
    kept = {"lamplight-draft": MINE, "lamplight-earlier-drafts": json.dumps(old)}
    page = visit(studio)
    page.evaluate("(kept) => void Object.assign(localStorage, kept)", kept)
    page.get_by_role("tab", name="Worlds").click()
    expect_draft(page, "title: Mine", "Winnable in 1 step")
    drafts = page.get_by_label("Earlier drafts").locator("option")
    expect(drafts).to_have_count(1 + len(old))
    editor(page).press("ControlOrMeta+z")
    editor(page).press("ControlOrMeta+End")
    page.keyboard.insert_text(" # more")
    page.wait_for_function("mine => localStorage['lamplight-draft'] === mine", arg=f"{MINE} # more")

    upload(page, MINE.replace("Mine", "Uploaded").encode())
    expect(editor(page)).to_contain_text("title: Uploaded")
    editor(page).press("ControlOrMeta+z")
    expect(drafts).to_contain_text(["Earlier drafts", "Uploaded", "Mine", "Old 0", "Old 24"])
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Delete a draft").select_option(index=3)
    expect(drafts).to_have_count(27)
    expect(drafts.filter(has_text="Old 0")).to_have_count(0)


def test_a_phone_shows_no_verdict_but_the_one_on_its_text_and_all_of_a_long_walkthrough(
    studio, visit
):
    page = visit(studio, "Worlds", width=390, height=700)
    expect_draft(page, "Potting Shed", "Winnable in 5 steps")
    verdict, unchecked = page.get_by_text("Winnable in"), page.get_by_text("Not checked yet")
    waiting, problems, held = page.get_by_text("Checking the world"), page.locator(".problems"), []
    page.route("**/queue/join*", lambda route: held.append(route))
    write(page, MINE)
    expect(verdict).to_be_hidden()
    expect(unchecked).to_be_visible()

    # The answer about one text arrives when the editor holds another.
    with page.expect_request(lambda request: "title: Mine" in (request.post_data or "")):
        press(page, "Check")
    expect(waiting).to_be_in_viewport(ratio=1)
    write(page, (DATA / "pasted" / "nbsp.yaml").read_text().replace("h: Kitchen", "h: Kitchn"))
    next(route for route in held if "title: Mine" in route.request.post_data).continue_()
    expect(verdict).to_contain_text("1 step")
    expect(verdict).to_be_hidden()
    page.unroute("**/queue/join*")
    press(page, "Check")
    expect(problems).to_contain_text("line 7")
    expect(problems).to_be_in_viewport(ratio=1)
    expect(waiting).to_have_count(0)
    press(page, "Go to line 7")
    assert "Kitchn" in page.evaluate("getSelection().toString()")

    write(page, (DATA / "pasted" / "from_a_chat.txt").read_text().replace("h: Kitchen", "h: Kit"))
    press(page, "Play")
    expect(problems).to_contain_text("line 10")
    expect(problems).to_be_in_viewport(ratio=1)

    # The guide's pieces make a sound world, and a pause is enough to have it checked.
    press(page, "See the format")
    expect(page.get_by_role("heading", name="The format")).to_be_in_viewport()
    write(page, "\n".join(page.locator("#world-format pre").all_inner_texts()))
    expect(verdict).to_be_visible()
    expect(problems).to_have_count(0)
    press(page, "Format")

    rooms = {f"Room {n}": {"passages": {"east": f"Room {n + 1}"}} for n in range(40)}
    corridor = {"start": "Room 0", "goal": {"at": "Room 40"}, "rooms": rooms | {"Room 40": {}}}
    upload(page, json.dumps(corridor).encode())
    steps, more = page.locator(".walkthrough li:visible"), page.get_by_text("31 more steps")
    expect_in_view(more)
    expect(steps).to_have_count(9)
    more.click()
    expect(steps).to_have_count(40)
    assert page.locator(".walkthrough").evaluate_all(
        "(lists) => lists.map((list) => [list.start, list.scrollHeight - list.clientHeight])"
    ) == [[1, 0], [10, 0]]


def test_a_theme_waits_its_turn_shows_progress_and_outlasts_a_stop_and_a_reload(
    studio, may_describe, questions, visit
):
    page, other = visit(studio, "Worlds"), visit(studio, "Worlds")
    for visitor, news in ((page, "Writing the description of"), (other, "1 ahead of you")):
        expect_draft(visitor, "Potting Shed", "Winnable in 5 steps")
        visitor.get_by_text("New world", exact=True).click()
        type_in(visitor, "a reef <img src=x>", label="Theme")
        expect(panel(visitor, "theme")).to_contain_text(news)
    assert page.locator("#theme progress").evaluate("(bar) => [bar.value, bar.max]") == [7, 12]
    press(page, "Stop")
    expect(panel(page, "theme")).to_contain_text("Stopped")
    expect(panel(other, "theme")).to_contain_text("Writing the description of")
    write(other, MINE)
    expect(other.locator("#drafts")).to_contain_text("Saved in this browser")
    other.reload()
    expect(panel(other, "theme")).to_contain_text("Writing the description of")
    may_describe.set()
    expect_draft(other, "# Theme: a reef <img src=x>", "Winnable")
    expect(other.locator(".plan .spot")).to_have_count(5)
    assert sum("Give a Title" in question for question in questions) == 2
    press(other, "Undo")
    expect(editor(other)).to_contain_text("title: Mine")

    expect(editor(page)).to_contain_text("Potting Shed")
    pick(page, "Model", "none")
    expect(page.locator("#model-status")).to_contain_text("No model is chosen")
    new_world(page, "Write from theme")
    expect(panel(page, "theme")).to_contain_text("A theme needs a model")
    press(page, "Use the plain generator")
    expect_draft(page, "Maze 1", "Winnable")
    expect(panel(page, "theme")).to_have_count(0)
