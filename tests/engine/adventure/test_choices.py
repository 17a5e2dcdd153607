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
    items: [locker, vase, apple, helmet, gloves, coin, newspaper, big bun, little bun, big nut]
    passages: {north: Hold}
  Hold: {}
items:
  locker: {contains: [tin]}
  helmet: {wearable: true}
  gloves: {wearable: true}
  coin: {hidden: true}
  key: {}
  newspaper: {text: Old news.}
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
  - {on: type anything, then: {lose: true}}
  - {on: give pliers to Tom, then: {lose: true}}
  - {on: jump into roots, then: {lose: true}}
  - {on: hug Ann, then: She beams.}
  - {on: hug Tom, then: {lose: true}}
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
        ("push red, actually green", ["push green button"]),
        ("type 1878, no 1887", ["type 1887"]),
        ("pick up the vase, no wait, the apple", ["take apple"]),
        ("give the ring to Tom, I mean Ann", ["give gold ring to Ann"]),
        ("take the tin after opening the locker", ["open locker", "take tin"]),
        ("take the tin but first open the locker", ["open locker", "take tin"]),
        ("type 1887 on the keypad", ["type 1887"]),
        ("enter the code|1887", ["type 1887"]),
        ("enter the hold", ["go north"]),
        ("x Ann|hug her", ["examine Ann", "hug Ann"]),
        ("is the locker open?", ["examine locker"]),
        ("take the paper", ["take newspaper"]),
        ("take the small bun", ["take little bun"]),
        ("take bun|the big one please", ["take big bun"]),
        ("I want push green button", ["push green button"]),
        ("say goodbye to Tom and go north", ["talk goodbye to Tom", "go north"]),
        ("what am I carrying", ["inventory"]),
        ("ask Ann about the key then go north", ["talk Ann about the key", "go north"]),
        ("take vase and bun|little", ["take little bun"]),
        ("open the locker door", ["open locker"]),
        ("open the locker, take the tin and close it", ["open locker", "take tin", "close locker"]),
        ("open locker|return the pliers to the locker", ["open locker", "put pliers in locker"]),
        ("open locker|put the oil back in the locker", ["open locker", "put oil in locker"]),
        ("type it in|1887", ["type 1887"]),
        ("try on the helmet", ["wear helmet"]),
        ("leave the red button alone and push the green", ["push green button"]),
        ("x red button|push the other one", ["examine red button", "push green button"]),
        ("take vase, wait, go north", ["take vase", "wait", "go north"]),
        ("take vase and drop oil, I mean the pliers", ["take vase", "drop pliers"]),
        ("open locker|put oil in it, I mean the pliers", ["open locker", "put pliers in locker"]),
        ("ask Ann about oil and light", ["talk Ann about oil and light"]),
        ("what does the newspaper say?", ["read newspaper"]),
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
        "give pliers to Ann",
        "show pliers to Tom",
        "dont take the helmet",
        "hug him",
        "type the code|never mind",
        "type|I don't know",
        "push the red button? no way",
        "jump across the roots",
        "leap over the roots",
        "jump by the roots",
        "take the small nut",
        "push the red button only if the green one doesn't work",
        "examine the sword and the vase, then push the red button",
    ],
)
def test_these_gain_and_lose_nothing(start, line):
    game = start.copy()
    *_, seen = map(game.step, line.split("|"))
    assert (seen.outcome, seen.score) == ("playing", 0)
    assert seen.inventory == ("gold ring", "pliers", "oil")


@pytest.mark.parametrize(
    "line",
    [
        "why don't you give me the key",
        "I don't want tea, just the key",
        "I don't need anything except the key",
        "I don't want to leave without the key",
    ],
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


def test_an_exception_may_come_after_the_place(start):
    game = start.copy()
    game.step("open locker")
    assert game.step("put all in the locker except the ring and the oil").inventory == (
        "gold ring",
        "oil",
    )


def test_words_that_are_no_name_are_not_called_absent(start):
    assert start.copy().step("drink it if it is safe").text.startswith("I can't tell what you mean")


def test_a_missing_gift_is_named_without_its_receiver(start):
    assert start.copy().step("give Tom some water").text.startswith("You see no water here.")


def test_a_deed_on_a_characters_topic_is_no_speech(start):
    game = start.copy()
    game.step("ask Ann for the key")
    assert game.step("polish the little key").text == "Nothing happens."


def test_all_apart_from_one_thing_is_taken(start):
    held = start.copy().step("take everything apart from the vase").inventory
    assert "apple" in held
    assert "vase" not in held


def test_a_name_or_a_password_may_have_words_that_mean_more_elsewhere():
    game = adventure("""
start: Bed
goal: {done: told}
rooms: {Bed: {items: [forget me not, pill]}}
rules: [{on: say the raven said nevermore, then: {set: told}}]
""")
    assert game.step("take forget me not and pill").inventory == ("forget me not", "pill")
    assert game.step("the raven said nevermore").outcome == "won"
