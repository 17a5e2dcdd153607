"""The warnings on a file that loads, and the advice on names that were written as one."""

import pytest
from helpers import ROOT

from engine.adventure.loading.problems import WorldError
from engine.adventure.solver.proofreading import proofread

WORLD = """start: Barn
goal: {at: Loft}
counters: {eggs: 2}
rooms:
  Loft: {items: [rake, cap, bin]}
  Barn:
    passages: {up: Loft}
"""
LINE = WORLD.count("\n") + 1
THINGS = "\nitems: {cap: {wearable: true}, bin: {container: true}}"


def rule(text):
    return f"rules: [{{{text}}}]{THINGS}"


def person(text):
    return f"characters: {{Bo: {{room: Barn, {text}}}}}"


def warnings(more, world=WORLD):
    return proofread((world + more).encode(), "w.yaml")[1]


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("    items: hay, pail", "write `[hay, pail]`"),
        ("    items: hay; pail", "write `[hay, pail]`"),
        ("    items:\n      - hay, pail", "write `[hay, pail]`"),
        ('carrying: "hay,pail"', "write `[hay, pail]`"),
        ('items: {rake: {aliases: "tool, fork"}}', "write `[tool, fork]`"),
        (person('topics: {hay: {words: "straw, feed"}}'), "write `[straw, feed]`"),
        (person("lines: [Well, well. Who is it?]"), '`["Well, well. Who is it?"]`'),
        (person("lines: [Hm., Sit down, Jo.]"), '`["Sit down, Jo."]`'),
        (person("topics: {hay: {lines: [Dry, I hope]}}"), '`["Dry, I hope"]`'),
        ("    description: You have {egg} eggs.", 'Did you mean "{eggs}"?'),
        (person('lines: "Just {Eggs} left."'), 'Did you mean "{eggs}"?'),
        ("intro: It is {hour} now.", "Add it under counters"),
        ("title: The {eggs} eggs", "the title shows no counter"),
        ("    description: [Dim., {when: {has: cap}, text: Warm.}]", "no `when` last"),
        (
            "    description: [{when: {has: cap}, text: A}, {when: {has: [cap, rake]}, text: B}]",
            "narrower `when` first",
        ),
        ("    description: [{when: {has: cap}, text: Warm.}, Dim, and cold.]", "with a comma"),
        ("clock: {3: Soon., 4: Now.}\nturn_limit: 4", "turn 4 is never shown"),
        ("clock: {0: Dawn.}", "the first turn is 1"),
        (rule("on: jump, then: {lose: true}") + "\nendings: {lost: Late.}", "`end: lost`"),
        (rule("on: get rake, then: You pick up the old rake."), "`after: get rake`"),
        (rule("on: take rake, then: {score: 1}"), '"rake" isn\'t taken'),
        (rule("on: wear cap, then: {say: You put it on., set: warm}"), "`after: wear cap`"),
        (rule("on: open bin, then: You slowly open the bin."), "isn't opened"),
    ],
)
def test_a_doubtful_line_is_named_with_its_fix(more, words):
    (warning,) = warnings(more)
    line = LINE + ("\n      - " in more)
    assert warning.startswith(f"w.yaml, line {line}, at ") and words in warning


@pytest.mark.parametrize(
    "more",
    [
        '    items: ["hay, damp"]',
        "    items: 1,000 nails",
        "    items: salt and pepper",
        "    items: hay, damp\nitems: {'hay, damp': Musty.}",
        "    scenery: {words: [{when: {has: cap}, text: Clear.}, Faint.]}",
        "    description: You have {eggs} eggs and {score} points. A face is drawn, {^_^}.",
        "    description: [{when: {has: [cap, rake]}, text: B}, {when: {has: cap}, text: A}, C]",
        person("lines: [Hello, Go away]"),
        person("lines: [Hello., Go away.]"),
        person('lines: ["Well", "well."]'),
        "characters:\n  Bo:\n    room: Barn\n    lines: Well, well.",
        "messages: {taken: 'You have {thing}.'}",
        "clock: {900: Late.}",
        rule("on: take rake, then: {say: You take the rake., give: rake}"),
        rule("on: take rake, then: You take the rake but put it back."),
        rule("on: take rake, then: You take one look and leave it."),
        rule("on: take rake, when: {has: cap}, else: Too high."),
        rule("after: take rake, then: You take the rake."),
    ],
)
def test_a_sound_line_gets_no_warning(more):
    assert warnings(more) == ()


def test_a_name_with_a_comma_stays_one_name():
    spec, _ = proofread(f"{WORLD}    items: hay, damp".encode(), "w.yaml")
    assert spec.rooms["Barn"].items == ("hay, damp",)


def test_the_shipped_worlds_get_no_warning():
    paths = [*ROOT.glob("worlds/*.*"), *ROOT.glob("worlds/*/dev-*.yaml")]
    assert len(paths) > 10
    assert [found for path in paths for found in proofread(path.read_bytes(), path.name)[1]] == []


@pytest.mark.parametrize(
    ("more", "advice"),
    [
        (rule("on: sing, then: La., when: {has: rake or cap}"), "[{has: rake}, {has: cap}]`"),
        (rule("on: sing, then: La., if: {at: Barn/Loft}"), "`any_of: [{at: Barn}, {at: Loft}]`"),
        (rule("on: sing, then: La., when: {has: rake and cap}"), "a list: `[rake, cap]`"),
        (rule("on: sing, then: La., when: {has: not rake}"), "Write `lacks: rake`."),
        (rule("on: sing, then: {give: 'rake, cap'}"), "a list: `[rake, cap]`"),
        ("    needs: rake or cap", "`needs` takes no choice"),
        ("    items: hay, pail\n    needs: pail", "write `[hay, pail]` there"),
        ("    description: [Dim, and cold.]", "write it without [ ]"),
    ],
)
def test_names_written_as_one_get_advice_that_fits(more, advice):
    with pytest.raises(WorldError) as caught:
        warnings(more)
    (problem,) = caught.value.problems
    assert advice in problem.suggestion
