"""The warnings on a rule's wordings, and the sound wordings that must get none."""

import pytest
from helpers import ROOT, adventure, typed

from engine.adventure.language.lexicon import KNOWN
from engine.adventure.solver.wordings import dead_wordings
from engine.catalog import load_file
from ui.page import checking

WORLD = """start: Yard
goal: {at: Attic}
counters: {heat: 0}
rooms:
  Yard:
    description: A curtain of ivy hides the well.
    scenery: {water: Cold.}
    items: [bucket, gong, note, cart, crate]
    passages: {north: Forge}
  Forge: {items: [fire, lever], passages: {up: Attic}}
  Attic: {}
  Island: {scenery: {palm: Tall.}}
items:
  fire: {fixed: true, aliases: blaze}
  lever: {fixed: true}
  cart: {fixed: true}
  note: {text: Hello.}
  crate: {container: true, portable: true, open: true, contains: [label]}
  label: {fixed: true}
rules:
  - {on: push cart, then: {move: {cart: Forge}, set: moved}}
"""


def world(*rules):
    return WORLD + "".join(f"  - {{{rule}}}\n" for rule in rules)


def warnings(*rules):
    return dead_wordings(adventure(world(*rules)).spec)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("on: pull leaver", '"leaver", which is no word of this world. Did you mean "lever"?'),
        ("on: [hit gong, hit gong with bukcet]", 'Did you mean "bucket"?'),
        ("on: pull curtian", 'Did you mean "curtain"?'),
        ("on: pull welll", 'Did you mean "well"?'),
        ("on: examine wlel", 'Did you mean "well"?'),
        ("on: go nroth", 'Did you mean "north"?'),
        ("on: pul lever", 'Did you mean "pull"?'),
        ("on: entring Forge", 'Did you mean "entering"?'),
        ("on: any, except: pull leaver", 'Did you mean "lever"?'),
        ("on: pour water on fire", '"water" only in Yard and "fire" only in Forge'),
        ("on: pour water on blaze", '"blaze" is another name for "fire"'),
        ("on: pour sand on fire", '"sand", which is never at hand'),
        ("on: shake palm", '"palm" is never at hand'),
        ("on: pull lever, when: {at: Yard}", "The rule is for Yard"),
        ("on: push lever, when: {not_at: Forge}", "The rule is not for Forge"),
        ("on: push cart, when: {has: gong}", "is hidden. Rule 1 answers it first"),
        ('on: "pull lever, push lever"', "is read as one command"),
        ("on: pull lever or push lever", "is read as one command"),
        ("on: pull/push lever", "is read as one command"),
        ("on: type <code>", "Write `anything`"),
        ("on: go anything", "matches no direction"),
        ("after: pull lever", "Write `on` in place of `after`"),
        ("after: take fire", "Write `on` in place of `after`"),
        ("after: go Forge", "`on: entering ROOM`"),
        ("on: sing, when: {has: gong, lacks: gong}", "opposite things"),
        ("on: sing, when: {at_least: {heat: 3}, at_most: {heat: 2}}", "opposite things"),
    ],
)
def test_a_dead_wording_is_named_with_its_cause(rule, words):
    (warning,) = warnings(f"{rule}, then: {{set: done}}")
    assert words in warning and "rule 2" in warning.lower()


@pytest.mark.parametrize(
    "rule",
    [
        "on: pull ivy",
        "on: [hit gong, hit wheel, hit weal]",
        "on: [ring gong, ring welt]",
        "on: open curtains",
        "on: [say leaver, type bucker, answer fire]",
        "on: turn lever to fine",
        "on: unlock lever with xyzzy",
        "on: cast frotz",
        "on: sing song",
        "on: sift water",
        "on: whittle note",
        "on: [pull lever, pull leaver]",
        "on: [pull lever, pull handle]",
        "on: pour bucket on fire",
        "on: tie cart to lever",
        "on: rub label on fire",
        "on: throw anything at fire",
        'on: "say open, sesame"',
        "on: go west",
        "after: [push cart, take gong, read note, go north, drop anything, examine ivy]",
        "on: sing, when: {exactly: {heat: 2}}",
    ],
)
def test_a_sound_wording_gets_no_warning(rule):
    assert warnings(f"{rule}, then: {{set: done}}") == []


@pytest.mark.parametrize(
    ("earlier", "later", "hider"),
    [
        (["when: {has: gong}"], "when: {has: [gong, note]}", "Rule 2"),
        (["when: {at_least: {heat: 1}}"], "when: {at_least: {heat: 3}}", "Rule 2"),
        (["when: {not_at: Forge}"], "when: {at: Yard}", "Rule 2"),
        (["when: {done: moved}", "when: {not_done: moved}"], "once: true", "One of rules 2 and 3"),
        (["when: {has: [gong, note]}"], "when: {has: gong}", None),
        (["when: {at_least: {heat: 3}}"], "when: {at_least: {heat: 1}}", None),
        (["when: {at: Forge}"], "once: true", None),
        (["once: true"], "when: {has: gong}", None),
    ],
)
def test_a_rule_is_hidden_only_if_earlier_ones_take_every_case(earlier, later, hider):
    found = warnings(*(f"on: sing, {rule}, then: La." for rule in (*earlier, later)))
    assert [warning.partition(" answers")[0] for warning in found] == (
        [f'"sing" (rule {len(earlier) + 2}) is hidden. {hider}'] if hider else []
    )


def test_a_guard_after_a_rule_with_its_condition_still_refuses():
    when = "on: sing, when: {has: gong}"
    assert warnings(f"{when}, then: La.", f"{when}, else: No gong.") == []


@pytest.mark.parametrize("noun", ["note", "crate", "water"])
def test_no_after_that_is_warned_of_fires_in_play(noun):
    verbs = sorted(KNOWN - {"help", "h", "?", "talk"})
    rules = [f'after: "{verb} {noun}", then: Followed.' for verb in verbs]
    game = adventure(world(*rules))
    dead = [
        verb
        for verb, rule in zip(verbs, game.spec.rules[1:], strict=True)
        if dead_wordings(game.spec.model_copy(update={"rules": (rule,)}))
    ]
    assert "pull" in dead and "examine" not in dead
    for verb in dead:
        alone = game.spec.model_copy(update={"rules": (game.spec.rules[verbs.index(verb) + 1],)})
        assert "Followed." not in typed(type(game)(alone, ""), f"{verb} {noun}").text, verb


def test_the_shipped_worlds_get_no_false_warning():
    paths = [*ROOT.glob("worlds/*.*"), *ROOT.glob("worlds/written/dev-*.yaml")]
    warned = {warning.split('"')[1] for path in paths for warning in dead_wordings(load_file(path))}
    assert len(paths) > 10 and warned == set()


def test_the_worlds_tab_shows_the_warning():
    page = checking.check(world("on: pull leaver, then: Clunk."), "w.yaml")
    assert "Winnable" in page and "Did you mean &quot;lever&quot;?" in page
