"""The stage and the costs show a call with the step that it decided."""

import re

import pytest
from guessers import Guesser, kind_of
from helpers import by_hand, new_player, play_out

from agent.models.base import Completion
from agent.runs import saved_games
from agent.runs.player import Player
from engine import saves
from ui.page.views import costs, log, stage


class Counting(Guesser):
    """Each call costs 100 tokens."""

    def complete(self, request):
        reply = super().complete(request)
        return Completion(reply.text, 90, 10, reply.cut_off, tokens=reply.tokens)


@pytest.fixture(scope="module")
def played():
    def eager(question):
        return "push pull search" if kind_of(question) == "deed" else "none"

    player = new_player("spring")
    play_out(player, "hybrid", Counting(eager), steps=38)
    return player


def test_a_call_is_charged_once_and_to_the_step_that_it_decided(played):
    charged = costs.charged_calls(played.log)
    assert sorted(id(call) for calls in charged for call in calls) == sorted(
        map(id, played.calls())
    )
    late = [
        (entry, calls)
        for entry, calls in zip(played.log, charged, strict=True)
        if entry.basis and entry.basis.asked_at < entry.step and entry.basis.is_first_use
    ]
    assert late and all(entry.basis.call in calls for entry, calls in late)
    by_model = [entry for entry in played.log[1:] if entry.turn.decision.decided_by == "model"]
    assert all(entry.basis for entry in by_model)
    priced = r'class="by (\w+)">\w+</span><span class="spent">\d'
    assert set(re.findall(priced, log.reasoning(played.log))) == {"model"}


def test_the_stage_shows_the_question_behind_a_step_also_after_a_load(played):
    loaded = Player(saves.resume(saved_games.read(saved_games.dump(played).encode())))
    index, basis = next(
        (index, entry.basis)
        for index, entry in enumerate(played.log)
        if entry.basis and entry.basis.asked_at < entry.step
    )
    del loaded.log[index + 1 :]
    shown = stage.stage(loaded)
    assert basis.idea.answer.question.evidence[:20] in shown["question"].replace("&#x27;", "'")
    assert shown["call-cost"].startswith(f"step {basis.asked_at} · 100 tokens")


@pytest.mark.parametrize("taking_back", ["undo", "restart"])
def test_a_move_that_is_taken_back_is_no_correction(taking_back):
    player = new_player()
    by_hand(player, "east", "take key", taking_back)
    assert [entry.correction for entry in player.log] == [None] * 4
