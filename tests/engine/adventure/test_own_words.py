"""A right deed works in the player's own words, a wrong one doesn't, and refusals are true."""

import pytest
import yaml
from helpers import DATA, adventure, by_hand, case, new_player, typed

from engine import Decision, open_game
from engine.catalog import WORLDS
from engine.session import Session

LINES = yaml.safe_load((DATA / "own-words.yaml").read_text())
HOUSE = """
title: A Test
start: Hall
goal: {done: finished}
carrying: [spade, gloves, cloak]
rooms:
  Hall:
    description: A shiny bell hangs by the stairs.
    items: [bell, lever, stool, apple, tree, hook, chest, keypad, pot]
    passages: {up: Loft, north: {to: Vault, needs: iron key}}
  Loft: {items: [brass key, iron key, clock]}
  Vault: {}
items:
  gloves: {worn: true}
  hook: {supporter: true}
  chest: {contains: [], needs: brass key}
  stool: {fixed: true}
  keypad: {fixed: true}
  soup: {}
characters:
  Ann: {room: Hall, lines: [Eh?]}
rules:
  - {on: pray, then: {set: finished}}
  - {on: ring bell, then: Rung.}
  - {on: pull lever, when: {wearing: gloves}, then: Pulled.}
  - {on: get on stool, then: Stood.}
  - {on: shake tree, then: Shaken.}
  - {on: dig, when: {has: spade}, then: Dug.}
  - {on: ask Ann about ring, then: Told.}
  - {on: answer clock, then: Answered.}
  - {on: type 2347, then: Typed.}
  - {on: type anything, then: Buzz.}
  - {on: guess 30, then: Guessed.}
  - {on: guess anything, then: Wrong.}
  - {on: cook soup, then: {say: Cooked., give: soup}}
  - {on: polish apple, when: {has: apple}, then: Polished.}
"""


def achieved(game):
    kinds = ("flag", "counter", "lit", "worn", "ending")
    facts = game.world.facts.items()
    return {fact: x for fact, x in facts if fact[0] in kinds and not fact[1].startswith("asked")}


@pytest.mark.parametrize("name", LINES)
def test_right_lines_do_what_the_walkthrough_does_and_wrong_ones_nothing(name):
    game, entries, faults = open_game(WORLDS / "written" / f"{name}.yaml"), dict(LINES[name]), []
    for step in (DATA / "written" / f"{name}.steps").read_text().splitlines():
        before, entry = game.copy(), entries.pop(step, {})
        game.step(step)
        for kind, expected in (("right", game), ("wrong", before)):
            for line in filter(None, entry.get(kind, "").split("|")):
                trial = before.copy()
                trial.step(line)
                if achieved(trial) != achieved(expected):
                    faults.append((kind, line))
    assert (faults, entries) == ([], {})


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ("ring shiny bell|ring the bell with the spade", "Rung."),
        ("pull lever with gloves", "Pulled."),
        ("get on stool|climb onto the stool", "Stood."),
        ("take stool", "The stool can't be taken."),
        ("shake apple tree", "Shaken."),
        ("dig with spade|use spade|dig a hole", "Dug."),
        ("dig with cloak|pull lever with spade", "Nothing happens."),
        ("ask about ring|Ann, where is the ring?", "Told."),
        ("answer clock|ann, clock|tell Ann clock|is it a clock?", "Answered."),
        ("enter code 2347|type twenty-three forty-seven on the keypad", "Typed."),
        ("enter code 2347 then use keypad", "Typed.\n\nNothing happens."),
        ("enter code 1111|type 2347 1111|1111", "Buzz."),
        ("guess 30 marbles|guess thirty", "Guessed."),
        ("guess 29|guess 29 or 30|guess not 30", "Wrong."),
        ("say hello|is it a clock or a bell?|I like your clock", "Ann: “Eh?”"),
        ("cook soup|make some soup", "Cooked.\nYou now have: soup."),
        ("polish apple|rub the apple", "You would have to take the apple first."),
        ("hang up cloak", "You put the cloak on the hook."),
        ("sit down|sit on the floor", "You rest for a moment, and get up again."),
        ("It looks stiff, so I pull the lever|I'm bored now... pull the handlever", "Pulled."),
        ("what if I give the lever a tug?", "Pulled."),
        ("listen", "You hear nothing unexpected."),
        ("smell the apple", "You smell nothing unexpected."),
        ("eat apple", "You think better of eating that."),
        ("north", "The way north is locked, and you lack what opens it."),
        ("open chest", "The chest is locked, and you lack what opens it."),
        ("undo knot|restart bell|score apple", None),
    ],
)
def test_each_kind_of_line_gets_its_true_reply(lines, reply):
    start = adventure(HOUSE)
    start.step("wait")
    for line in lines.split("|"):
        seen = start.copy().step(line)
        assert seen.text == reply if reply else (seen.correction and seen.turn), line


def test_a_wrong_tool_is_not_dropped_to_reach_a_rule():
    rule = {"on": "light candle", "when": {"has": "match"}, "then": {"win": True}}
    world = {"start": "Cell", "goal": "See", "rooms": {"Cell": {}}, "rules": [rule]}
    items = {"carrying": ["candle", "match", "book"], "items": {"candle": {"lit": False}}}
    game = adventure(world | items)
    assert game.step("light candle with book").outcome == "playing"
    assert game.step("light candle with match").outcome == "won"


def test_a_lock_names_a_key_that_has_been_seen():
    game = adventure(HOUSE)
    assert typed(game, "up. down", "open chest").text.endswith("you need the brass key.")
    seen = typed(game, "up. take iron key. down", "north")
    assert seen.text.startswith("You open the way with the iron key.")


def test_what_is_absent_is_no_exit_and_whoever_is_there_is_seen():
    game = typed_in("lighthouse", "n", "take matches")
    assert game.step("pick up key").text == "You see no key here. You can see the Keeper."
    assert game.step("x me").text.startswith("You look much as you always do.")
    assert game.step("out").text == "Which do you mean: south or east?"
    assert typed(game, "south", "out").room == "Keeper's Cottage"


def typed_in(name, *lines):
    typed(game := open_game(name), *lines)
    return game


def test_the_lighthouse_takes_its_own_words():
    game = open_game("lighthouse")
    lines = (
        "pick up the lantern|follow the footprints|hang the lantern on the nail|ask for the logbook"
        "|read the last page|ask about the cellar|take the matches|leave the logbook here|east"
        "|climb down|look behind the thirteenth brick|take the fuse|up|take the oil|up"
        "|climb to the top|pour in the oil|fit the fuse|light the fuse"
    )
    replies = [game.step(line) for line in lines.split("|")]
    assert [seen.text for seen in replies if seen.correction] == []
    assert replies[-1].text.endswith("*** You have won ***\n\nYou scored 1 of 1, in 19 turns.")


def test_a_lone_hook_is_where_a_cloak_is_hung():
    assert typed(open_game("cloak"), "west", "hang up cloak").score == 1


def test_it_is_never_a_thing_that_came_along_in_a_bag():
    rooms = {"Shed": {"items": ["sack", "trowel"]}, "Lane": {}}
    items = {"sack": {"portable": True, "open": True, "contains": ["seed"]}}
    game = adventure({"start": "Shed", "goal": {"at": "Lane"}, "rooms": rooms, "items": items})
    assert typed(game, "take all", "drop it").text == "Which do you mean: sack or trowel?"
    assert game.step("trowel").inventory == ("sack", "seed")


def test_the_title_opens_and_no_stock_done_comes_before_an_ending():
    game = adventure(HOUSE)
    assert game.observe().text.startswith("A Test\n\nGoal: ")
    assert game.step("pray").text == "*** You have won ***\n\nYou scored 1 of 1, in 1 turn."


@pytest.mark.parametrize("text_only", [False, True])
def test_a_person_starts_again_and_an_agent_that_watches_forgets(text_only):
    player = new_player("house", text_only=text_only)
    opening = player.session.turns[0].observation
    seen = by_hand(player, "east", "take key", "start again")
    assert (seen.text, seen.turn, player.session.game.capture()["facts"]) == (opening.text, 0, {})
    assert (player.memory.inventory, player.memory.here.name) == ((), "Hall")
    assert by_hand(player, "undo").inventory == ("Key",)


@pytest.mark.parametrize("who", ["planner", "model", "client"])
def test_nobody_else_gets_a_restart(who):
    session = Session(case("shop"))
    for line in ("take hat", "restart"):
        seen = session.play(Decision(line, decided_by=who)).observation
    assert (seen.text, seen.inventory) == ("Only a person can restart.", ("hat",))


@pytest.mark.parametrize(
    ("lines", "reception"),
    [
        ("frobnicate|take|take key", "not understood"),
        ("take stool|push lever|jump|x apple|x stairs|take moon|west", "stock"),
        ("hello|Ann, nice day", "small talk"),
        ("take apple|ring bell|guess 29|up|look|x chest|score|open chest", "answered"),
    ],
)
def test_how_a_line_was_taken_can_be_told(lines, reception):
    start = adventure(HOUSE.replace("items: [bell,", "items: [red key, blue key, bell,"))
    for line in lines.split("|"):
        (game := start.copy()).step(line)
        assert game.reception == reception, line


def test_an_authors_refusal_is_an_answer():
    game = open_game(WORLDS / "written" / "dev-last-train.yaml")
    for line in ("north", "board train"):
        assert game.step(line).correction and game.reception == "answered"
