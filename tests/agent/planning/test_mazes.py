"""The planner in worlds of rooms, keys and locks, and behind a way that has been cleared."""

import random

from helpers import DATA, adventure, by_hand, new_player, play_out
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import open_game

WAYS = ["north", "south", "east", "west", "up", "down"]


def bent_maze(seed, size, locks):
    """A tree of rooms whose ways back go in any direction. Each key lies before its lock."""
    chance = random.Random(seed)
    rooms = {"Room 0": {"exits": {}, "items": []}}
    for number in range(1, size):
        name = f"Room {number}"
        parent = chance.choice([room for room in rooms if len(rooms[room]["exits"]) < len(WAYS)])
        free = [way for way in WAYS if way not in rooms[parent]["exits"]]
        rooms[parent]["exits"][chance.choice(free)] = name
        room = {"exits": {chance.choice(WAYS): parent}, "items": []}
        if chance.random() < locks:
            room["needs"] = [f"token{number}"]
            rooms[chance.choice(list(rooms))]["items"].append(f"token{number}")
        rooms[name] = room
    rooms[name]["items"].append("prize")
    goal = chance.choice([{"has": "prize"}, {"at": name}, {"has": "prize", "at": "Room 0"}])
    return adventure({"start": "Room 0", "goal": goal, "rooms": rooms})


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.integers(2, 25), st.sampled_from([0, 0.2, 0.6]))
def test_every_maze_with_no_trap_is_won(seed, size, locks):
    assert play_out(new_player(bent_maze(seed, size, locks)), steps=25 * size) == "won"


def test_sixty_rooms_of_bent_passages_are_won():
    assert play_out(new_player(open_game(DATA / "bent-maze.json")), steps=400) == "won"


def test_a_way_that_was_cleared_elsewhere_is_retried_at_once():
    world = """
start: Yard
goal: {at: Vault}
rooms:
  Yard:
    passages: {west: Shed, north: {to: Vault, when: {done: raised}, else: The grille is down.}}
  Shed: {items: [winch, key, apple]}
  Vault: {}
items: {winch: {fixed: true}}
rules: [{on: heave winch, then: {say: Far off a chain rattles., set: raised}}]
"""
    player = new_player(adventure(world))
    by_hand(player, "north", "west", "take key", "take apple", "examine winch", "heave winch")
    assert play_out(player, steps=8) == "won"
