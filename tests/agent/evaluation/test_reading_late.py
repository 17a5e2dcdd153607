import json

import pytest

from agent.evaluation import episodes
from agent.evaluation.plan import Plan, gather_games
from agent.runs.episode import make_player
from engine import Decision, open_game


def test_a_story_that_is_read_late_gives_the_same_episode(story, monkeypatch):
    def played():
        (job,) = Plan(gather_games(["boathouse"]), ["random"], steps=60, text_only=True).jobs()
        record, trace, *_ = episodes.run_job(job)
        return [x | {"seconds": 0} for x in (record, *map(json.loads, trace.splitlines()))]

    late = played()
    monkeypatch.setattr(episodes, "USE_NO_MEMORY", ())
    assert late == played() and late[0]["rooms"] > 1 and late[0]["invalid"]


def test_a_turn_is_read_during_the_next_and_a_fault_there_leaves_no_stale_reply(story):
    player = make_player(game := open_game("boathouse"), 0, text_only=True)
    with player.reading_late():
        for command in ("wait", "wait"):
            player.session.play(Decision(command))
        assert player.log[-1].step == 1
    assert player.log[-1].step == 2
    game.meanwhile = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        game.step("wait")
    game.meanwhile = None
    assert game.step("take key").score == 5
    game.close()
