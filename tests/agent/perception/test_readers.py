import pytest
from helpers import by_hand, new_player


@pytest.mark.parametrize("text_only", [False, True])
def test_a_file_world_gives_a_percept_whose_odds_are_1(text_only):
    player = new_player(text_only=text_only)
    by_hand(player, "w", "take apple", "e", "e")
    percept = player.memory.latest
    assert (percept.view.things, percept.inventory) == ({"Key": 1}, {"Apple": 1})
    assert (percept.view.ways, percept.view.more_ways) == ({"west": 1, "north": 1}, 0)
