import threading

import pytest
from helpers import Scripted, adventure, by_hand, cases, house_data, new_player, play_out

import agent
from agent.models.asker import Asker
from agent.models.base import Cancelled, ModelTimeout
from agent.models.prompts import built_in
from agent.models.replies import find_command
from agent.policies import make_policy
from agent.policies.state_prompt import state_values
from engine import Decision


def too_slow(_):
    raise ModelTimeout("no reply within 1 s")


def state_prompt(memory):
    return built_in()["direct"].messages(state_values(memory))[-1].content


def deciders(player):
    return [turn.decision.decided_by for turn in player.session.turns[1:]]


@pytest.mark.parametrize("seed", range(20))
def test_the_house_is_won_with_no_call_of_the_model(seed):
    assert play_out(new_player(), seed=seed) == "won"
    model, player = Scripted(too_slow), new_player()
    assert play_out(player, "hybrid", model, seed=seed) == "won"
    assert set(deciders(player)) == {"planner"} and not model.requests


def test_a_model_that_keeps_timing_out_is_rested():
    model = Scripted(too_slow)
    play_out(new_player(), "direct", model)
    assert len(model.requests) == 2


def test_direct_plays_the_reply_or_looks():
    replies, player = iter(["Sure! I'd go **east**.", "I have no idea."]), new_player()
    play_out(player, "direct", Scripted(lambda _: next(replies)), steps=2)
    assert [turn.decision.command for turn in player.session.turns[1:]] == ["go east", "look"]
    assert deciders(player) == ["model", "fallback"]


@pytest.mark.parametrize(
    "case",
    [
        *cases("action-replies.jsonl"),
        {"reply": "I cannot go north.", "command": None},
        {"reply": "go north or go south", "command": None},
        {"reply": "The best move is: go west because it is new", "command": "go west"},
        {"reply": "```\ntake the lamp\n```", "command": "take lamp"},
    ],
)
def test_replies(case):
    assert find_command(case["reply"]) == case["command"]


def test_an_unvisited_room_cannot_change_the_prompt():
    changed = house_data()
    changed["rooms"]["Bedroom"] |= {"description": "Secret.", "items": ["Gem"], "needs": ["Key"]}
    players = [new_player(adventure(world)) for world in (house_data(), changed)]
    for player in players:
        by_hand(player, "e", "w")
    assert state_prompt(players[0].memory) == state_prompt(players[1].memory)


def test_the_prompt_has_the_state_and_a_hint_after_two_failures():
    player = new_player()
    by_hand(player, "e")
    first = state_prompt(player.memory)
    assert "room: Kitchen - Copper pans" in first and "exits: west, north*" in first
    by_hand(player, "w", "e", "n")
    assert "hint:" not in state_prompt(player.memory)
    by_hand(player, "go north")
    assert state_prompt(player.memory).splitlines() == [
        "goal: Find the Scroll and the Treasure",
        "inventory: none",
        "room: Kitchen",
        "correction: Cellar is locked: you need Lantern.",
        'hint: "go north" failed twice here. Do something else.',
        "exits: west, north (shut)",
        "frontier: west",
        "you can take: Key",
    ]


def test_prompts_stay_small():
    player, sizes = new_player(), []
    player.session.bus.on("turn_played", lambda _: sizes.append(len(state_prompt(player.memory))))
    play_out(player, "random", steps=500)
    assert 0 < max(sizes) < 1500


def test_the_agent_learns_from_a_persons_moves():
    player = new_player()
    by_hand(player, "e", "take key", "n")
    decision = player.step(make_policy("planner", 0, None)).decision
    assert decision.command == "go west" and decision.reason.startswith("Cellar needs Lantern.")
    assert play_out(player) == "won"
    assert sum(entry.correction is not None for entry in player.log) == 1


def test_an_answer_overtaken_by_a_person_is_not_played():
    player = new_player()

    def think(_):
        person = threading.Thread(target=by_hand, args=(player, "w"))
        person.start()
        person.join()
        return "go north"

    asker = Asker(Scripted(think))
    with pytest.raises(Cancelled):
        player.step(make_policy("direct", 0, asker), asker)
    assert (player.session.steps, player.memory.here.name) == (1, "Garden")


def test_a_policy_of_ones_own():
    class Pacer:
        def decide(self, observation, memory):
            return Decision(f"go {observation.exits[0]}", "The first exit.")

    result = agent.run("house", Pacer(), steps=5)
    assert (result.agent, result.steps, result.rooms, result.won) == ("Pacer", 5, 2, False)
