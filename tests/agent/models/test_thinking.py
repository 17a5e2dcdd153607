import threading

import pytest
from helpers import eventually, new_player
from model_server import THOUGHT, both_apis, model_server, settings_for

from agent.characters.voice import ModelVoice
from agent.models.prompts_file import read_prompts
from agent.runs.episode import play
from agent.worm.headless import Flight
from agent.worm.helm import Helm
from engine import open_game

THINKERS = ("thinker", "inline", "sidechannel", "switch")


@pytest.fixture(scope="module")
def server():
    with model_server(*THINKERS) as server:
        yield server


@both_apis
@pytest.mark.parametrize("name", THINKERS)
def test_agents_keeper_and_guide_hear_every_kind_of_thinker(server, provider, name):
    settings = settings_for(server, provider, name)
    for agent in ("direct", "chat", "react"):
        assert play(new_player(), agent, settings, 1).decided_by == {"model": 1}

    game, keeper, guide = open_game("lighthouse"), settings.asker(), settings.asker()
    game.step("north")
    game.step("say what a storm", ModelVoice(keeper))
    Flight(Helm(1), "eat").guide.hear("do your thing", guide)
    for calls in (keeper.collect(), guide.collect()):
        assert calls and all(x.reply and not x.fault and THOUGHT not in x.reply for x in calls)


@both_apis
def test_thinking_is_off_unless_it_is_asked_for(server, provider):
    for think in (False, True):
        call = settings_for(server, provider, "switch", think=think).asker().ask("check", {})
        assert (call.reply, call.thinking) == ("go east", THOUGHT * think)
        assert server.chats[-1].think == think


@both_apis
def test_a_model_that_cannot_stop_is_asked_twice_only_once(server, provider, tmp_path):
    (tmp_path / "p.yaml").write_text('check: {stop: ["\\n", " east"], max_tokens: 500}')
    prompts = read_prompts(tmp_path / "p.yaml")
    asker = settings_for(server, provider, "thinker", prompts=prompts).asker()
    server.chats.clear()
    assert [asker.ask("check", {}).reply for _ in range(3)] == ["go"] * 3
    assert [chat.stop for chat in server.chats] == [["\n", " east"], [], [], []]


@both_apis
def test_the_thought_is_heard_as_it_comes(provider):
    with model_server("slowthinker") as server:
        asker = settings_for(server, provider, "slowthinker", think=True).asker()
        asking = threading.Thread(target=asker.ask, args=("check", {}))
        asking.start()
        eventually(lambda: asker.call_in_hand and asker.call_in_hand.thought == THOUGHT)
        server.go_on.set()
        asking.join()
    assert [call.reply for call in asker.collect()] == ["go east"] and not asker.call_in_hand
