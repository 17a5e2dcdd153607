import pytest
from helpers import adventure, by_hand, new_player, play_out

from engine.adventure.play import meddling


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("steps", [6, 14])
def test_the_agent_wins_after_meddling(seed, steps):
    player = new_player()
    play_out(player, steps=steps, seed=seed)
    meddling.move_item(player.session, "Lantern", "Garden")
    meddling.move_item(player.session, "Treasure", "Hall")
    meddling.move_item(player.session, "Scroll", "Cellar")
    meddling.toggle_exit(player.session, "Hall", "south")
    assert play_out(player, steps=120, seed=seed) == "won"


def test_a_wrong_belief_is_logged_only_when_the_agent_sees_for_itself():
    player = new_player()
    by_hand(player, "e", "w")
    meddling.move_item(player.session, "Key", "Attic")
    assert player.memory.where["Key"] == "Kitchen" and player.log[-1].correction is None
    by_hand(player, "e")
    assert player.log[-1].correction == "I thought Key lay in Kitchen, but not any more."


def test_the_agent_goes_on_once_a_blocked_exit_is_cleared():
    player = new_player()
    meddling.toggle_exit(player.session, "Hall", "east")
    assert play_out(player, steps=80) == "playing"
    assert "The way east is blocked." in [entry.correction for entry in player.log]
    meddling.toggle_exit(player.session, "Hall", "east")
    assert play_out(player, steps=160) == "won"


def test_the_agent_corrects_an_exit_that_it_only_assumed():
    rooms = {
        "A": {"exits": {"n": "B"}},
        "B": {"exits": {"s": "C"}},
        "C": {"exits": {"w": "A"}, "items": "Gem"},
    }
    player = new_player(adventure({"start": "A", "goal": {"has": "Gem"}, "rooms": rooms}))
    assert play_out(player) == "won"
    assert "I thought south from B led to A, but it leads to C." in [
        x.correction for x in player.log
    ]
