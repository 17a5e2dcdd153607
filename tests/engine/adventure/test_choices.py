"""A line that names several things, people or deeds does the one that the player meant."""

import pytest
from helpers import adventure

WORLD = """
start: Deck
goal: {done: finished}
carrying: [gold ring, pliers, oil]
rooms:
  Deck:
    scenery: {red button: Red., green button: Green., rug: Frayed., stool: Low., roots: Thick.}
    items: [locker, vase, apple, helmet, gloves, coin]
    passages: {north: Hold}
  Hold: {}
items:
  locker: {contains: [tin]}
  helmet: {wearable: true}
  gloves: {wearable: true}
  coin: {hidden: true}
  key: {}
characters:
  Ann:
    room: Deck
    topics: {key: {lines: [I keep the key.]}}
    gives: {key: {about: key, say: Take it.}}
  Tom: {room: Deck, lines: [Oi.]}
rules:
  - {on: pray, then: {set: finished}}
  - {on: push red button, then: {lose: true}}
  - {on: push green button, then: Doors hum.}
  - {on: cut rug with pliers, then: Snip.}
  - {on: give gold ring to Ann, then: {say: She weeps., consume: gold ring}}
  - {on: give gold ring to Tom, then: {say: He runs off., consume: gold ring}}
  - {on: look under rug, then: {reveal: coin}}
  - {on: stand on stool, then: {score: 1}}
  - {on: type 1887, then: {score: 1}}
  - {on: [use oil, pour oil], then: {consume: oil}}
"""


@pytest.fixture(scope="module")
def start():
    return adventure(WORLD)


@pytest.mark.parametrize(
    ("lines", "commands"),
    [
        ("push the green button instead of the red button", ["push green button"]),
        ("push the green button, not the red one", ["push green button"]),
        ("push the button that isn't red", ["push green button"]),
        ("push any button but the red one", ["push green button"]),
        ("don't push the red button, push the green one", ["push green button"]),
        ("cut the rug instead of the roots with the pliers", ["cut rug with pliers"]),
        ("before I push the red button, open the locker", ["open locker"]),
        ("take the vase before pushing the red button", ["take vase"]),
        ("take the vase without breaking it", ["take vase"]),
        ("after I open the locker, take the tin", ["open locker", "take tin"]),
        ("take the tin after you open the locker", ["open locker", "take tin"]),
        ("give Ann's ring to Tom", ["give gold ring to Tom"]),
        ("give the ring to Ann not Tom", ["give gold ring to Ann"]),
        ("give ring|Tom", ["give gold ring to Tom"]),
        ("give ring|the first one", ["give gold ring to Ann"]),
        ("look under rug|take it", ["look under rug", "take coin"]),
        ("open locker|close it", ["open locker", "close locker"]),
    ],
)
def test_the_deed_that_was_meant_is_played(start, lines, commands):
    game = start.copy()
    turns = [seen for line in lines.split("|") for _, seen in game.steps(line, person=True)]
    assert [seen.command for seen in turns if not seen.correction] == commands


@pytest.mark.parametrize(
    "line",
    [
        "push anything except the red button",
        "push red button. just kidding",
        "don't take the vase, open the locker or push the red button",
        "show the ring to Tom",
        "tell Tom I found the ring",
        "I don't want the key",
        "keep the key, Ann",
        "stand next to the stool",
        "the rug says 1887",
        "light the oil",
        "peel the apple",
    ],
)
def test_these_gain_and_lose_nothing(start, line):
    seen = start.copy().step(line)
    assert (seen.outcome, seen.score) == ("playing", 0)
    assert seen.inventory == ("gold ring", "pliers", "oil")


@pytest.mark.parametrize(
    "line", ["why don't you give me the key", "I don't want tea, just the key"]
)
def test_a_request_may_have_a_not_in_it(start, line):
    assert "key" in start.copy().step(line).inventory


@pytest.mark.parametrize("line", ["take them off", "remove all"])
def test_clothes_come_off_together(start, line):
    game = start.copy()
    game.step("wear helmet and gloves")
    assert game.step(line).text == "You take off the helmet.\nYou take off the gloves."


def test_a_real_word_is_no_slip_for_another(start):
    assert start.copy().step("x rotos").text == "Thick."
    assert start.copy().step("x boots").text.startswith("You see no boots here.")
    assert start.copy().step("snow").text.startswith('I don\'t understand "snow"')


def test_all_apart_from_one_thing_is_taken(start):
    held = start.copy().step("take everything apart from the vase").inventory
    assert "apple" in held
    assert "vase" not in held
