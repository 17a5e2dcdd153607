"""The stage and the costs show a call with the step that it decided."""

import re
import threading

import pytest
from guessers import Guesser, kind_of
from helpers import Scripted, by_hand, new_player, play_out

from agent.characters.voice import ModelVoice
from agent.models.asker import Asker
from agent.models.base import Cancelled, Completion
from agent.policies import make_policy
from agent.runs import saved_games
from agent.runs.player import Player
from engine import saves
from engine.game import Decision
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


def test_a_step_that_was_stopped_leaves_the_stage_to_a_move_by_hand():
    player, stop = new_player("spring"), threading.Event()

    def answer_and_stop(_):
        stop.set()
        return "none"

    asker = Asker(Guesser(answer_and_stop))
    policy = make_policy("hybrid", 0, asker, player.inquiry)
    with pytest.raises(Cancelled):
        for _ in range(20):
            player.step(policy, asker, stop)
    assert player.calls_of_this_step
    by_hand(player, "look")
    assert 'class="by-hand"' in stage.stage(player)["outcome"]


def test_a_characters_unchecked_words_stay_off_the_stage():
    player, voice = new_player("lighthouse"), ModelVoice(Asker(Scripted("You have my gold key.")))
    for line in ("north", "talk how are you tonight?"):
        player.play_typed(Decision(line, decided_by="person"), voice)
    assert "gold key" in player.log[-1].calls[-1].reply
    assert "gold key" not in "".join(stage.stage(player).values())
