"""What earlier releases offered still works. The stored formats are tested beside their readers."""

import json

import pytest
from helpers import DATA
from surface import surface

import agent
from engine import Decision, open_game


@pytest.fixture(scope="module")
def present():
    return surface()


@pytest.mark.parametrize("release", sorted(DATA.glob("surface-*.json")), ids=lambda x: x.stem)
def test_no_released_name_is_gone(release, present):
    for part, names in json.loads(release.read_text()).items():
        assert names and sorted(set(names) - set(present[part])) == []


def test_a_policy_sees_the_public_parts_of_memory():
    seen = []

    class Scripted:
        def decide(self, observation, memory):
            here = memory.here
            exits = {way: exit.to for way, exit in here.exits.items()}
            place = (here.name, here.description[:6], here.things, here.visits, exits)
            seen.append((*place, here.unexplored(), memory.inventory, list(memory.places)))
            return Decision(("east", "take key", "look")[len(seen) - 1])

    assert agent.run("house", Scripted(), steps=3).decided_by == {"planner": 3}
    kitchen = {"west": "Hall", "north": None}
    assert seen[1:] == [
        ("Kitchen", "Copper", ("Key",), 1, kitchen, ["north"], (), ["Hall", "Kitchen"]),
        ("Kitchen", "Copper", (), 1, kitchen, ["north"], ("Key",), ["Hall", "Kitchen"]),
    ]


def test_a_game_plays_through_its_protocol():
    game = open_game("house")
    assert (game.name, game.reset(3).room) == ("house", "Hall")
    assert game.step("e").command == "go east" and game.observe().objects == ("Key",)
    assert game.step("north").correction.needs == ("Lantern",)
    assert game.fresh().observe().room == "Hall"
    game.close()
