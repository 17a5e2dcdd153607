"""Slips in a world's YAML or JSON: each is forgiven, or named at its line."""

import json
import re

import pytest
import yaml
from helpers import ROOT
from hypothesis import given
from hypothesis import strategies as st

from engine.adventure.loading.loader import load
from engine.adventure.loading.mending import mended
from engine.adventure.loading.problems import WorldError

CLEAN = """title: The Den
start: Hall
goal: {text: "Find it, quickly", has: gem}
rooms:
  Hall:
    description: A hall.
    exits: {north: Den}
  Den:
    description: "It reads: keep out"
    items:
      - gem
      - lever
rules:
  - on: pull lever
    then:
      say: Click.
"""
JSON = json.dumps(yaml.load(CLEAN, yaml.BaseLoader), indent=2)
LINES = CLEAN.splitlines(keepends=True)


def curly(text):
    return re.sub(r'"([^"]*)"', r"“\1”", text)


def numbered(pattern):
    return "".join(pattern.format(number) + line for number, line in enumerate(LINES, start=1))


def spec(text, name="w.yaml"):
    return load(text.encode(), name)


def problems(text, name="w.yaml"):
    with pytest.raises(WorldError) as caught:
        spec(text, name)
    return caught.value.problems


FORGIVEN = {
    "labels": f"yaml\nCopy code\n{CLEAN}",
    "joined labels": f"yamlCopyEdit\n{CLEAN}Copy",
    "labels in a fence": f"```\nyaml\nCopy code\n{CLEAN}```",
    "talk and labels": f"Sure!\n\nTitle: The Den\n\nYAML\nCopy\n{CLEAN}",
    "talk before": f"Sure! Here is your world:\n\n{CLEAN}",
    "heading": f"**The Den**\nHere is a small world for you.\n{CLEAN}",
    "talk after": f"{CLEAN}\nLet me know what you think!\n\nGoal: find the gem.\n1. Go north\n",
    "a note after": f"{CLEAN}\nNote: the lever does nothing.\n",
    "json in talk": f"Here it is:\njson\nCopy code\n{JSON}\nEnjoy!",
    **{f"bullet {mark}": CLEAN.replace("- ", f"{mark} ") for mark in "–—−•*"},
    "bullet and tab": CLEAN.replace("- ", "•\t"),
    "tight hyphens": CLEAN.replace("- ", "-"),
    "curly quotes": curly(CLEAN),
    "curly names": CLEAN.replace("start: Hall", "start: “Hall”").replace("- gem", "- ‘gem’"),
    "curly keys": CLEAN.replace("  Den:", "  “Den”:").replace("{north", "{“north”"),
    "curly throughout": curly(CLEAN.replace("A hall.", '"A hall."')),
    "one curly quote": CLEAN.replace('out"', "out”").replace('"Find', "“Find"),
    "curly json": curly(JSON),
    "tabs": re.sub("(?m)^(  )+", lambda gap: "\t" * (len(gap[0]) // 2), CLEAN),
    "no space after colons": re.sub(r"(?<!reads): ", ":", CLEAN),
    "full-width colons": re.sub(r"(?<!reads): ?", "：", CLEAN),
    "full-width comma": CLEAN.replace("\n      - gem\n      - lever", " [gem，lever]"),
    "unquoted colon": CLEAN.replace('"It reads: keep out"', "It reads: keep out  # a sign"),
    "numbers": numbered("{} "),
    "numbers with stops": numbered("{}. "),
    "numbers from cat": numbered("{:6}\t"),
    "numbers padded": numbered("{:<4}"),
    "numbers with bars": numbered("{:2} | "),
    "quoted message": numbered("> "),
    "indented but for the first line": numbered("    ").lstrip(),
    "first line indented": " " + CLEAN,
}


@pytest.mark.parametrize("text", FORGIVEN.values(), ids=FORGIVEN)
def test_a_slip_with_one_meaning_loads_and_later_faults_keep_their_lines(text):
    assert spec(text, "w.txt") == spec(CLEAN)
    faulty = re.sub(r"(north\W+)Den", r"\1Dem", text)
    line = faulty[: faulty.index("Dem")].count("\n") + 1
    found = [(problem.line, problem.suggestion) for problem in problems(faulty, "w.txt")]
    assert found == [(line, 'Did you mean "Den"?')]


@pytest.mark.parametrize(
    "text",
    [
        "A sign says: don't.",
        "It reads:",
        "Exits: none",
        "*Drip* goes the tap.",
        "@ marks the spot",
        "% is all that it says",
        "`ls` is on the screen",
        "!Danger ahead",
        "& so on",
        "{score} points so far",
        "{score}",
        "[Static] A voice.",
        "Room #3 is cold.",
        "#1 on the list",
        "Press the # key.",
        '"Hello," she says.',
        '"Hello," she says. "Come in."',
        "“Come in.”",
        "“Hello,” she says: “come in.”",
        "他说：你好",
        "50% off @ the bar, *now*, {score}",
    ],
)
def test_text_with_marks_is_kept_whole(text):
    assert spec(CLEAN.replace("A hall.", text)).rooms["Hall"].description == text


def test_comments_dashes_and_long_texts_are_left_alone():
    def description(value):
        return spec(f"yaml\n{CLEAN}".replace(" A hall.", value)).rooms["Hall"].description

    assert description(" A hall. # more later") == description(" A hall. #later") == "A hall."
    assert description("\n      — Who is there?") == "— Who is there?"
    assert description(" |\n      – on:“a: b”\n      Room #3") == "– on:“a: b”\nRoom #3"
    assert description(" A sign\n      that says: no") == "A sign that says: no"


def test_names_of_the_authors_own_may_have_a_number_or_a_tight_colon():
    text = CLEAN.replace("start: Hall", "start: Hall #1st of two").replace(" Den", " Den #2")
    text = text.replace(" {north: Den #2}", "\n      north: Den #2")
    rooms = spec(text.replace("    items:", "    scenery:\n      rug:Red.\n    items:")).rooms
    assert list(rooms) == ["Hall", "Den #2"] and list(rooms["Den #2"].scenery) == ["rug"]


def test_a_whole_game_survives_a_word_processor_and_a_chat():
    clean = (ROOT / "worlds" / "lighthouse.yaml").read_text()
    dashed = re.sub(r"(?m)^( *)- ", r"\1– ", clean)
    assert spec(f"Sure!\nyaml\nCopy code\n{dashed}\nShall I add more rooms?") == spec(clean)


def test_a_paste_that_lost_its_indentation_says_so():
    (problem,) = problems(re.sub("(?m)^ +", "", CLEAN))
    assert (problem.line, problem.cause) == (5, "No line is indented.")


def test_mending_changes_no_shipped_world():
    for path in (ROOT / "worlds").glob("*.yaml"):
        assert spec(mended(path.read_text())) == spec(path.read_text())


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("    exits", "\texits", 7, "indented with a tab"),
        ("    exits", "     exits", 7, "indentation"),
        ("    exits", "   exits", 7, "It has 3 spaces"),
        ("  Den:", "   Den:", 8, "indentation"),
        ("    items", "      items", 10, "indentation"),
        ("      - lever", "     - lever", 12, "indentation"),
        ("    then", "  then", 15, "has no hyphen"),
        ("    exits", "    - exits", 7, "starts with a hyphen"),
        ("    exits", "  exits", 7, 'belongs under "Hall", indent it further'),
        ("    exits: {north: Den}", "  exits:\n      north: Den", 8, 'belongs under "Hall"'),
        ("  Den:", "    Den:", 8, 'belongs beside "Hall", indent it less'),
        ('  Den:\n    description: "It reads: keep out"\n  ', "Den:\n", 8, 'under "rooms"'),
        ("rules:", "  rules:", 13, 'belongs beside "rooms", indent it less'),
        ("  Den:", "  Den", 8, "no key with a colon"),
        ("start: Hall", "start = Hall", 2, "no key with a colon"),
        ("title: The Den", "title The Den", 1, "no key with a colon"),
        ("title: The", "titel:The", 1, "no space after its colon"),
        ("A hall.", "A long\nhall.", 7, "indent it further"),
        ("Click.", "It goes\nclick.", 17, "indent it further"),
        ("Click.", "|\n        It goes.\n\nThen it stops.", 19, "indent it further"),
        ("rules:", "And now the rules.\nrules:", 13, "no part of the world"),
        ("rules:", "13 rules\nrules:", 13, "line numbers"),
        ("rules:", "// the rules\nrules:", 13, "Start it with #"),
        ("A hall.", '"A hall.', 6, 'quote " is never closed'),
        ("Click.", '"Click.', 16, 'quote " is never closed'),
        ("A hall.", "'Tis a hall.", 6, "apostrophe"),
        ("A hall.", "'It's a hall.'", 6, "ends the text early"),
        ("A hall.", '"A "big" hall."', 6, "ends the text early"),
        ("A hall.", r'"C:\games"', 6, "backslash"),
        ("A hall.", '"A hall.",', 6, "A comma follows"),
        ("A hall.", "> A hall.", 6, "Text follows >"),
        ("A hall.", "|\n        A\n      hall.", 8, "less indentation"),
        ("A hall.", "A hall. items: [rug]", 6, "second colon"),
        ("then:\n      say", "then: say", 15, "second colon"),
        ("items:\n      - gem\n      - lever", "items: - gem", 10, "on the next line"),
        ("{north: Den}", "{north: Den", 7, "{ is never closed"),
        ("{north: Den}", "{north: Den]", 7, "closed by ]"),
        ("{north: Den}", "{north: Den}}", 7, "follows the closing bracket"),
        ("{north: Den}", "{north: Den south: Den}", 7, "comma before a new key"),
        ("{north: Den}", "{north: Den,, south: Den}", 7, "nothing before it"),
        ("\n      - gem\n      - lever", " [gem, lever", 10, "[ is never closed"),
        ('quickly"', "quickly", 3, "never closed"),
        ('quickly",', 'quickly"', 3, "no comma"),
        ('"Find it, quickly"', "Quick: find it", 3, "text with a colon"),
        ('"Find it, quickly"', "Find {score} gems", 3, "quotes around the whole text"),
        ('"Find it, quickly"', "Find gem #1", 3, "# starts a comment"),
        ('"Find it, quickly"', "@home", 3, "starts with @"),
        ('"Find it, quickly"', "*Find* it", 3, "starts with *"),
    ],
)
def test_a_mistake_is_named_at_its_line(old, new, line, words):
    found = problems(CLEAN.replace(old, new))
    assert any(problem.line == line and words in str(problem) for problem in found), found
    assert "\t" in new or not re.search(r"\btabs?\b", str(found))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('"The Den",', '"The Den"', 2, "comma is missing"),
        ('"The Den"', "“The Den”", 2, "curly quote"),
        ('"The Den"', '"The Den', 2, "isn't closed"),
        ('"start":', '"start"：', 3, "full-width colon"),
        ('"start"', "start", 3, "double quotes around each key"),
        ("]\n}", "]", 30, "still open"),
    ],
)
def test_a_mistake_in_json_is_named_at_its_line(old, new, line, words):
    (problem,) = problems(JSON.replace(old, new), "w.json")
    assert problem.line == line and words in str(problem)


MARKS = st.sampled_from([*"\t\n :：-–#*&!|>%@\"'“”‘’{}[],\\?\x85\u2028", "", ": ", "- ", "\n  "])


@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 2), MARKS), max_size=4))
def test_any_slips_load_or_give_a_clean_error(slips):
    text = CLEAN
    for position, removed, added in slips:
        text = text[:position] + added + text[position + removed :]
    try:
        assert spec(text).rooms
    except WorldError as error:
        assert all(problem.cause and problem.suggestion for problem in error.problems)
