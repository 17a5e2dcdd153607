"""The agents that give the model the whole say."""

from contextlib import closing
from itertools import pairwise

import pytest
from helpers import Scripted, adventure, by_hand, house_data, new_player, play_out

from agent.models.asker import Asker, Options
from agent.policies import make_policy
from agent.policies.chat import first_shown

WALKTHROUGH = ["xyzzy", "", "GET BRASS KEY", "n. n then N", "Open the chest.", "pick pearl up"]


def chat(player, steps, reply="look", **options):
    model = Scripted(reply)
    asker = Asker(model, options=Options(**options))
    policy = make_policy("chat", 0, asker)
    for _ in range(steps):
        player.step(policy, asker)
    return [request.messages for request in model.requests]


@pytest.mark.parametrize("agent", ["direct", "chat"])
def test_a_model_that_knows_the_walkthrough_keeps_its_whole_score(story, agent):
    player, replies = new_player("boathouse", text_only=True), iter(WALKTHROUGH)
    with closing(player.session.game):
        assert play_out(player, agent, Scripted(lambda _: next(replies)), steps=6) == "won"
    turns = player.session.turns
    assert [turn.decision.command for turn in turns[1:]] == WALKTHROUGH
    assert turns[-1].observation.score == 15


def test_a_command_past_the_limit_falls_back():
    player = new_player()
    play_out(player, "chat", Scripted("x" * 501), steps=1)
    assert player.session.turns[-1].decision.decided_by == "fallback"


@pytest.mark.parametrize("text_only", [False, True])
def test_direct_sees_what_it_read_and_then_forgets_it(text_only):
    note = f"The word is plum. {'And so on. ' * 100}Knock twice."
    world = house_data() | {"items": {"Key": {"text": note}}}
    replies = iter(["east", "read key", "look", "look"])
    model = Scripted(lambda _: next(replies))
    play_out(new_player(adventure(world), text_only=text_only), "direct", model, steps=4)
    seen = ["word is plum" in x.text and "Knock twice" in x.text for x in model.requests]
    assert seen == [False, False, True, False]
    assert len({x.messages[:-1] for x in model.requests}) == 1
    assert all(len(x.messages[-1].content) < 1500 for x in model.requests)


def test_chat_is_shown_the_transcript_whoever_played_it():
    player = new_player()
    by_hand(player, "e")
    player.session.restart()
    texts = [turn.observation.text for turn in player.session.turns]
    system, *turns = chat(player, 2, "Sure! I'll go west.")[-1]
    assert system.role == "system" and "Find the Scroll" in system.content
    assert [(x.role, x.content) for x in turns] == [
        ("user", texts[0]),
        ("assistant", "e"),
        ("user", f"{texts[1]}\n\n{texts[2]}"),
        ("assistant", "go west"),
        ("user", player.session.turns[3].observation.text),
    ]


@pytest.mark.parametrize("history", [0, 1, 3])
def test_history_is_the_number_of_earlier_turns(history):
    shown = [
        sum(x.role == "assistant" for x in call) for call in chat(new_player(), 6, history=history)
    ]
    assert shown == [min(step, history) for step in range(6)]


def test_a_long_window_moves_seldom_and_never_shows_too_many():
    starts = [first_shown(turns, 20) for turns in range(101)]
    assert {turns - start for turns, start in enumerate(starts[20:], 20)} == set(range(16, 21))
    assert sum(a != b for a, b in pairwise(starts)) == 16
