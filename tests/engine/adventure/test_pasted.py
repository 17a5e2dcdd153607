"""Worlds as they come from a chat, a web page or a word processor."""

import json

import pytest
import yaml
from helpers import DATA

from engine.adventure.loading.loader import load
from engine.adventure.loading.problems import WorldError
from engine.catalog import open_game

CLEAN = """start: Hall
goal: {text: Find it, has: gem}
rooms:
  Hall:
    exits: {north: Den}  # the only way
  Den:
    items:
      - gem
"""
JSON = json.dumps(yaml.safe_load(CLEAN), indent=2)
PASTES = {
    "talk": f"Sure! Here it is:\n\n```yaml\n{CLEAN}```\n\nGoal: find the gem. Enjoy!",
    "json": f"Here:\n```json\n{JSON}\n```\nEnjoy!",
    "one line": f"Here:\n```\n{json.dumps(yaml.safe_load(CLEAN))}\n```",
    "braces": "```\n{start: Hall, goal: {text: Find it, has: gem},\n"
    "rooms: {Hall: {exits: {north: Den}}, Den: {items: gem}}}\n```",
    "other blocks": f"```sh\nls\n```\nThen:\n~~~ YAML\n{CLEAN}~~~\n```\nlamplight check it\n```",
    "in a list": "1. Save:\n"
    + "".join(f"   {line}\n" for line in f"```yaml\n{CLEAN}```".splitlines())
    + "2. Play.",
    "never closed": f"Here:\n```yaml\n{CLEAN}",
    "never opened": f"{CLEAN}```\nEnjoy!",
    "closed on the last line": f"```yaml\n{CLEAN.rstrip()}```\n",
    "every space": CLEAN.replace(" ", "\xa0").replace("Find\xa0", "Find "),
    "every other space": CLEAN.replace("  ", "\xa0 ").replace("\n", "\u202f\n\u200b"),
    "json spaces": JSON.replace("  ", "\xa0\xa0").replace(": ", "\xa0:\xa0"),
    "both": f"Here:\n```yaml\n{CLEAN}```".replace("  ", "\u2003\u2003"),
}


def problems(text):
    with pytest.raises(WorldError) as caught:
        load(text if isinstance(text, bytes) else text.encode(), "w.txt")
    return caught.value.problems


@pytest.mark.parametrize("text", PASTES.values(), ids=PASTES)
def test_a_paste_loads_and_its_faults_keep_their_lines(text):
    assert load(text.encode(), "w.txt") == load(CLEAN.encode(), "w.yaml")
    faulty = text.replace("Den", "Dem", 1)
    line = faulty[: faulty.index("Dem")].count("\n") + 1
    assert [(x.line, x.suggestion) for x in problems(faulty)] == [(line, 'Did you mean "Den"?')]


@pytest.mark.parametrize("file", ["nbsp.yaml", "from_a_chat.txt"])
def test_pasted_files_play(file):
    game = open_game(DATA / "pasted" / file)
    assert "It’s cold. “Brr.”" in game.observe().text
    assert [game.step(x) for x in ("take key", "n", "take crème brûlée")][-1].outcome == "won"


def test_fences_and_no_break_spaces_in_a_description_are_kept():
    text = CLEAN + "    description: |\n      ```\n      goal: 10\xa0km\xa0!\n      ```\n"
    for paste in (text, f"Here:\n```yaml\n{text}```"):
        assert load(paste.encode(), "w").rooms["Den"].description == "```\ngoal: 10\xa0km\xa0!\n```"


def test_a_second_block_of_the_world_is_never_dropped_unseen():
    (problem,) = problems(f"```yaml\n{CLEAN}```\nAnd add:\n```yaml\nturn_limit: 3\n```")
    assert "Several code blocks" in problem.cause and "lines 1 and 12" in problem.cause


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\x00", "a PDF file"),
        (rb"{\rtf1\ansi start: Hall\par}", "an RTF"),
        (b"PK\x03\x04\x14\x00", "a Word document"),
    ],
)
def test_a_document_is_named(data, kind):
    assert kind in problems(data)[0].cause


def test_each_text_cut_by_a_comma_gets_advice_to_add_quotes():
    cut = "items:\n  gem: {description: A smäll, rusty key., text: Red, green, blue}\n"
    first, second = problems(CLEAN + cut)
    assert (first.line, second.line) == (10, 10)
    assert 'quotes around the whole text, as in "A smäll, rusty key."' in first.suggestion
    sound = 'items:\n  gem: {text: Grün, aliases: , description: "A small, rusty key."}\n'
    assert load((CLEAN + sound).encode(), "w").items["gem"].description == "A small, rusty key."
