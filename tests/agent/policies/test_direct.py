"""What `direct`'s prompt shows of the agent's memory."""

import json
import re

import pytest
from helpers import Scripted, adventure, by_hand, new_player, play_out

from agent.policies.state_prompt import state_values
from engine.adventure.solver.generator import generate


def obedient(request):
    """Does just what the system message says, from the last message alone."""
    lines = dict(re.findall(r"^([a-z ]+): (.*)", request.messages[-1].content, re.MULTILINE))
    if "you can take" in lines:
        return f"take {lines['you can take'].split(', ')[0]}"
    return f"go {lines['frontier'].split(', ')[0]}"


@pytest.mark.parametrize("seed", range(10))
def test_the_prompt_holds_all_that_it_takes_to_win(seed):
    player = new_player(adventure(json.dumps(generate(10, 3, seed))))
    assert play_out(player, "direct", Scripted(obedient), steps=60) == "won"


def test_a_lock_leaves_the_frontier_until_its_key_is_held():
    player = new_player()
    by_hand(player, "east", "north")
    values = state_values(player.memory)
    assert (values["exits"], values["frontier"]) == ("west, north (shut)", "west")
    assert values["loose"] == "Key" and "Lantern" in values["correction"]
    by_hand(player, "west", "south", "east", "north", "take lantern", "s", "w", "n", "e")
    values = state_values(player.memory)
    assert (values["exits"], values["frontier"]) == ("west, north", "north")


def test_what_cannot_be_taken_is_not_offered_and_the_goals_room_is_a_frontier():
    rooms = {
        "Porch": {"exits": {"east": "Den"}},
        "Den": {"exits": {"west": "Porch"}, "items": ["gem", "piano"]},
    }
    world = {"start": "Porch", "goal": {"has": "gem", "at": "Porch"}, "rooms": rooms}
    player = new_player(adventure(world | {"items": {"piano": {"fixed": True}}}))
    by_hand(player, "east", "take gem")
    values = state_values(player.memory)
    assert (values["loose"], values["fixed"], values["frontier"]) == (None, "piano", "west")
