import re

import pytest
from helpers import ROOT, adventure, house_data

from engine import open_game
from engine.events import ANY

WIN = "s,e,take book,n,take lantern,s,e,take scroll,w,w,n,e,take key,n,n,take treasure".split(",")


def after(*commands):
    game = open_game("house")
    return [game.step(command) for command in commands][-1]


def test_rooms_are_linked_nodes_in_file_order():
    world = open_game("house").world
    assert [room.name for room in world.rooms] == list(house_data()["rooms"])
    hall = world.rooms.head
    assert (hall.next.name, hall.north.name) == ("Kitchen", "Bedroom")
    assert hall.north.east is hall.south and hall.east.west is hall
    assert [r.name for r in world.rooms if r.locked] == ["Library", "Cellar", "Treasure Room"]


def test_inventory_relinks_when_its_head_middle_and_tail_go():
    game = open_game("house")
    for command in ["e", "take key", "w", "w", "take apple", "e", "n", "take map"]:
        game.step(command)
    head = game.world.inventory.head
    game.step("drop apple")
    assert (head.name, head.next.name, head.next.next) == ("Key", "Map", None)
    assert game.step("drop key").inventory == ("Map",)
    game.step("drop map")
    assert game.world.inventory.head is None


def test_a_lock_opens_in_one_step_and_uses_nothing_up():
    seen = after(*WIN)
    assert (seen.outcome, seen.turn, seen.score) == ("won", 16, 2)
    assert {"Book", "Key", "Lantern"} <= set(seen.inventory)


def test_each_change_fires_its_event_once():
    game, names = open_game("house"), []
    game.bus.on(ANY, lambda event: names.append(event.name))
    fired = []
    for command in ["up", *WIN[:7], "drop book", *WIN[7:]]:
        game.step(command)
        fired.append(names[:])
        names.clear()
    assert fired[0] == ["correction_issued"]
    assert fired[1] == ["room_entered"]
    assert fired[3] == ["item_taken", "item_added"]
    assert fired[7] == ["room_unlocked", "room_entered"]
    assert fired[8] == ["item_removed"]
    assert fired[-1] == ["item_taken", "item_added", "goal_completed"]


def test_observations_read_the_live_world():
    game = open_game("house")
    game.updater.move("Soap", ("room", "Hall"))
    assert game.observe().objects == ("Soap",)


@pytest.mark.parametrize("line", ["go east", "E", "east", " Go  to the EAST. ", "eats", "walk e"])
def test_ways_to_walk(line):
    assert (after(line).room, after(line).command) == ("Kitchen", "go east")


@pytest.mark.parametrize(
    "line", ["take key", "GET the Key", "pick up a key", "pick key up", "tkae kye", "take all"]
)
def test_ways_to_take(line):
    assert after("e", line).inventory == ("Key",)


@pytest.mark.parametrize(
    ("commands", "kind", "words"),
    [
        (["up"], "no_exit", "north, east, west, south"),
        (["e", "take soap"], "no_item", "You can see the Key"),
        (["e", "n"], "locked", "you need Lantern"),
        (["e", "open door"], "locked", "you need Lantern"),
        ([*WIN[:12], "n", "n"], "locked", "you need Key."),
        (["drop key"], "no_item", "carrying: nothing"),
        (["dance"], "unknown", "Try go north"),
        ([""], "unknown", "Type a command"),
        (["take"], "unknown", "Take what?"),
    ],
)
def test_a_wrong_belief_gets_a_correction(commands, kind, words):
    correction = after(*commands).correction
    assert correction.kind == kind and words in correction.message


def test_help_and_unknown_input_cost_no_turn():
    assert after("help", "dance", "look").turn == 1


def test_spelling_never_turns_one_item_into_another():
    rooms = {
        "A": {"items": ["Boot", "Key 2", "Red Pen", "Blue Pen"], "exits": {"the arch": "B"}},
        "B": {"items": ["Book"]},
    }
    game = adventure({"start": "A", "goal": {"has": "Book"}, "rooms": rooms})
    assert game.step("take book").inventory == game.step("take key 3").inventory == ()
    assert game.step("take pen").text == "Which do you mean: Red Pen or Blue Pen?"
    assert game.step("go the arch").room == "B"


def test_no_name_from_the_house_is_in_the_logic():
    rooms = house_data()["rooms"]
    names = [*rooms, *(item for room in rooms.values() for item in room.get("items", []))]
    quoted = re.compile(f"[\"']({'|'.join(names)})[\"']")
    sources = [*ROOT.glob("engine/**/*.py"), *ROOT.glob("agent/**/*.py")]
    assert sources and [path for path in sources if quoted.search(path.read_text())] == []


def test_a_part_of_the_goal_that_holds_at_the_start_scores_only_with_the_win():
    wreck = open_game("wreck")
    assert [wreck.step(command).score for command in ("wait", "down", "up")] == [0, 0, 0]
    errand = adventure(house_data() | {"goal": {"has": ["Key"], "at": "Hall"}})
    seen = [errand.step(command) for command in ("wait", "east", "take key", "west")]
    assert [each.score for each in seen] == [0, 0, 1, 2]
    assert (seen[-1].outcome, seen[-1].max_score) == ("won", 2)
