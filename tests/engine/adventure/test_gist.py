"""A person's sentence is read for its gist, and a wrong idea in a sentence stays wrong."""

import pytest
from helpers import adventure

WORLD = """
start: Yard
goal: {done: finished}
carrying: [knife, hat, pear]
rooms:
  Yard:
    description: A drift of snow lies by the wall.
    items: [clock, bell, rubble, beam, snow, stick, jug, cup, keypad, mushroom]
    passages: {north: Lane}
  Lane: {items: [sword]}
items:
  beam: {fixed: true, description: A stout timber.}
  keypad: {fixed: true}
  hat: {wearable: true}
characters:
  Ann: {room: Yard, lines: [Eh?]}
rules:
  - {on: pray, then: {set: finished}}
  - {on: wind clock, then: {score: 1}}
  - {on: ring bell, then: {score: 1}}
  - {on: search rubble, then: {score: 1}}
  - {on: pull beam, then: {score: 1}}
  - {on: dig snow, then: {score: 1}}
  - {on: cut stick with knife, then: {score: 1}}
  - {on: give hat to Ann, then: {score: 1}}
  - {on: type 2347, then: {score: 1}}
  - {on: answer rain, then: {score: 1}}
  - {on: eat mushroom, then: {lose: true}}
"""


@pytest.fixture(scope="module")
def start():
    return adventure(WORLD)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("The clock has stopped, so I'd better wind it before I go", "wind clock"),
        ("Since it is late, we should probably just ring the bell", "ring bell"),
        ("Call the maid by ringing the bell", "ring bell"),
        ("sift through the debris", "search rubble"),
        ("haul down on the timber", "pull beam"),
        ("shovel the drift away", "dig snow"),
        ("pare the stick with my dagger", "cut stick with knife"),
        ("get rid of the hat", "drop hat"),
        ("can I ring the bell?", "ring bell"),
        ("Cheer up, Ann, I found your hat", "give hat to Ann"),
        ("The card said 2347, so I'll type that in", "type 2347"),
        ("That's easy, it's rain", "answer rain"),
    ],
)
def test_a_sentence_is_played_as_its_deed(start, line, command):
    seen = start.copy().step(line)
    assert (seen.command, seen.correction) == (command, None)


@pytest.mark.parametrize(
    "line",
    [
        "It is late, so I don't want to ring the bell",
        "I could ring the bell, but it is late",
        "If I ring the bell, will anyone come?",
        "should I eat the mushroom?",
        "Hmm, do you think I should ring the bell",
        "is it safe to eat the mushroom",
        "I kick the clock so I can wind it",
        "I whistle rather than ring the bell",
        "It looks soft, so I cut the stick with my pear",
        "It looks soft, so I cut the stick with the sword",
        "cut the stick with the right tool",
        "I think about ringing the bell",
        "I won't give you my hat",
        "Ann, ring the bell",
        "rain, snow, hail",
        "is it rain, or is it snow?",
        "take sword and ring the bell",
        "eat the fungus",
        "I found the hat for my mother",
    ],
)
def test_these_achieve_nothing(start, line):
    seen = start.copy().step(line)
    assert (seen.score, seen.outcome) == (0, "playing")


def test_a_loose_word_never_picks_among_like_things():
    game = adventure("""
start: Tower
goal: {done: rung}
rooms: {Tower: {items: [gold bell, glass bell]}}
rules:
  - {on: ring gold bell, then: {lose: true}}
  - {on: ring glass bell, then: {set: rung}}
""")
    assert game.step("ring the gong").outcome == "playing"


def test_it_stays_the_thing_that_was_last_named():
    game = adventure("""
start: Wood
goal: {at: Lane}
carrying: [pear]
rooms: {Wood: {items: [mushroom], exits: {n: Lane}}, Lane: {}}
rules: [{on: eat mushroom, then: {lose: true}}]
""")
    game.step("examine pear")
    assert game.step("eat it").outcome == "playing"


def test_lists_and_chains_are_kept_whole(start):
    game = start.copy()
    assert {"jug", "cup"} <= set(game.step("gather up the jug and the cup").inventory)
    seen = game.step("It is late, so I ring the bell and then go north")
    assert (seen.score, seen.room) == (1, "Lane")


def test_an_agents_plain_command_is_taken_as_it_stands(start):
    for line in ("search debris", "listen"):
        [(_, seen)] = start.copy().steps(line, person=False)
        assert seen.correction and seen.score == 0


def test_a_line_tried_aside_meets_the_present_state_and_changes_nothing(start):
    game = start.copy()
    for line in ("take jug", "drop knife", "take knife", "i", "ring bell", "north", "drop it", "i"):
        game.try_aside("take all")
        before, aside = game.capture(), game.try_aside(line)
        assert game.capture() == before
        assert aside.text == game.step(line).text


TOWER = """
start: Foot
goal: {has: key}
carrying: [diary, hat, pear]
rooms:
  Foot: {passages: {up: Stairs}, exits: {east: Ring}, items: [cup]}
  Stairs: {passages: {up: Landing}}
  Landing: {passages: {up: Roof}}
  Roof: {items: [key]}
  Ring: {exits: {east: Foot}}
items: {diary: {text: Nothing happened today.}}
"""


@pytest.mark.parametrize(
    ("line", "room"),
    [
        ("go all the way up", "Roof"),
        ("all the way up", "Roof"),
        ("climb all the way up the stairs, then go down", "Landing"),
        ("go as far up as you can", "Roof"),
        ("go east as far as possible", "Ring"),
    ],
)
def test_a_walk_all_the_way_goes_on_until_the_way_ends_or_comes_round(line, room):
    assert adventure(TOWER).step(line).room == room


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("should I take the cup?", "That is for you to decide"),
        ("take cup and key", "Taken: cup.\nYou see no key here."),
        ("turn to the last page", "Nothing happened today."),
        ("The hat and the pear are heavy, so I'll leave them", "Dropped: hat.\nDropped: pear."),
    ],
)
def test_a_line_is_followed_whole_and_no_further(line, reply):
    assert reply in adventure(TOWER).step(line).text
