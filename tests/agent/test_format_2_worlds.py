"""The planner in worlds with doors, darkness, bags and several people."""

import pytest
from helpers import DATA, by_hand, new_player, play_out

from engine import open_game

WORLDS = DATA / "worlds"
either_way = pytest.mark.parametrize("text_only", [False, True])


@either_way
@pytest.mark.parametrize(
    "world",
    [WORLDS / "door.yaml", WORLDS / "two_people.yaml", WORLDS / "dark.yaml", "cloak"],
    ids=lambda x: getattr(x, "stem", x),
)
def test_the_planner_wins(world, text_only):
    players = [new_player(open_game(world), text_only=text_only) for _ in range(3)]
    assert [play_out(x, steps=40, seed=seed) for seed, x in enumerate(players)] == ["won"] * 3


@either_way
def test_it_sees_what_it_starts_with_and_what_the_dark_hides(text_only):
    player = new_player(open_game(WORLDS / "dark.yaml"), text_only=text_only)
    assert player.memory.inventory == ("pouch", "hat")
    by_hand(player, "open pouch", "n")
    assert set(player.memory.inventory) == {"pouch", "iron key", "hat"}
    assert player.memory.latest.view.dark
    by_hand(player, "n")
    assert {"shelf", "glowstone"} <= set(player.memory.here.things)
    by_hand(player, "take glowstone", "light glowstone", "s")
    assert list(player.memory.places) == ["Mouth", "Camp", "Tunnel"]


def test_a_persons_chain_or_undo_teaches_it_no_false_exit():
    player = new_player()
    by_hand(player, "s. e", "undo")
    exits = [
        (way, x.to) for place in player.memory.places.values() for way, x in place.exits.items()
    ]
    assert player.memory.here.name == "Hallway" and [pair for pair in exits if pair[1]] == []
