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


def test_it_learns_from_each_command_of_a_persons_chain_and_nothing_from_undo():
    player = new_player()
    by_hand(player, "s, then go east. take book")
    assert player.session.game.observe().text.count("Exits:") == 2
    commands = [turn.decision.command for turn in player.session.turns[1:]]
    assert commands == ["go south", "go east", "take Book"]
    by_hand(player, "undo", "undo")
    places = player.memory.places.values()
    walked = [(way, x.to) for place in places for way, x in place.exits.items() if x.walked]
    assert walked == [("south", "Hallway"), ("east", "Study")]
    assert (player.memory.here.name, player.memory.inventory) == ("Hallway", ())


def test_a_door_seen_from_its_other_side_has_not_moved():
    player = new_player(open_game(DATA / "formats" / "world-2.yaml"))
    by_hand(player, "lift mat", "take key", "n")
    assert player.memory.correction is None
    assert all("steel door" in place.things for place in player.memory.places.values())
