"""Odd and slow models: their tags, their roles, their contexts and their silences."""

import json
import time

import pytest
from helpers import fake_server, new_player
from model_server import WRAPPINGS, both_apis, flags_for, lamplight, model_server, settings_for

from agent.models import waiting
from agent.models.asker import Asker
from agent.models.base import Message, ModelTimeout, Request
from agent.models.providers.ollama import OllamaModel
from agent.models.thinking import split_thought
from agent.runs.episode import play

PAGE = "You are in a long hall with doors on both sides. " * 20
"""About 245 tokens, as the stand-in counts them."""


@pytest.fixture(scope="module")
def server():
    with model_server(*WRAPPINGS, "nosystem", "alternate") as server:
        yield server


@both_apis
@pytest.mark.parametrize("name", [*WRAPPINGS, "nosystem", "alternate"])
def test_only_the_answer_is_played_or_spoken(server, provider, name):
    settings, player = settings_for(server, provider, name), new_player()
    play(player, "chat", settings, 2)
    assert [turn.decision.command for turn in player.session.turns[1:]] == ["go east"] * 2

    for warmed in (False, True):
        asker, heard = settings.asker(), []
        if warmed:
            asker.warm_up((Message("user", "Hi"),), streamed=True).join()
        call = asker.ask("chat", {"goal": None, "text": "Hall"}, on_text=heard.append)
        assert call.reply == "go east" and all("go east".startswith(text) for text in heard)
        assert heard


@both_apis
def test_a_stop_sequence_within_an_unmarked_thought_gives_no_answer_away(server, provider):
    asker = settings_for(server, provider, "closeonly").asker()
    call = asker.chat([Message("user", "Hi")], max_tokens=500, temperature=0, stop=(",",))
    assert call.reply == "go east"


@pytest.mark.parametrize(
    "text", ["say <hello>", "put [red] ball in box", "a < b", '{"action": "go <north>"}', "n. e"]
)
def test_ordinary_brackets_are_left_alone(text):
    assert split_thought(text) == ("", text)


def long_talk(server, provider, name):
    asker = settings_for(server, provider, name).asker()
    turns = [(f"{number}. {PAGE}", "look") for number in range(40)]
    values = {"goal": "Win", "text": "The last room."}
    return [asker.ask("chat", values, history=turns[:count]) for count in range(10, 41)]


@pytest.mark.parametrize("name", ["smallctx", "truncates"])
@pytest.mark.parametrize("provider", ["ollama", "openai"])
def test_ollama_is_asked_for_the_context_that_a_long_talk_needs(provider, name):
    with model_server(name) as server:
        server.admits_to_ollama = True
        calls = long_talk(server, provider, name)
    assert {(call.fault, call.dropped_turns) for call in calls} == {("", 0)}
    assert all(chat.size <= chat.context for chat in server.chats)
    assert {chat.context for chat in server.chats} == {4096, 8192, 16_384}


@pytest.mark.parametrize("name", ["smallctx", "truncates"])
def test_where_the_context_is_fixed_old_turns_are_dropped_and_recorded(name):
    with model_server(name) as server:
        calls = long_talk(server, "openai", name)
    assert not any(call.fault for call in calls) and len(server.chats) <= len(calls) + 2
    assert calls[0].dropped_turns == 0 and calls[-1].dropped_turns >= 24
    sent = server.chats[-1]
    assert sent.size <= 4096 and "Your goal: Win" in sent.messages[0]["content"]
    assert sent.messages[1]["content"].startswith(f"{calls[-1].dropped_turns}. ")


@pytest.mark.parametrize(("name", "words"), [("smallctx", "exceeds"), ("truncates", "read only")])
def test_one_message_that_cannot_fit_fails_and_says_why(name, words):
    with model_server(name) as server:
        asker = settings_for(server, "openai", name).asker()
        call = asker.chat([Message("user", PAGE * 20)], max_tokens=5, temperature=0)
    assert words in call.fault and not call.reply


def test_run_says_that_turns_were_dropped(tmp_path):
    (tmp_path / "long.yaml").write_text(json.dumps({"chat": "{text} " + PAGE * 5}))
    with model_server("smallctx") as server:
        flags = ["-a", "chat", "-n", 6, "--prompts", tmp_path / "long.yaml", "--json"]
        _, out, err = lamplight("run", *flags, *flags_for(server, "openai"))
    assert json.loads(out)["shortened_calls"] == 3 and "dropped from 3 of 6 calls" in err


def words(count, then_silence=False):
    for _ in range(count):
        yield '{"message": {"content": "a"}}\n'
        time.sleep(0.05)
    time.sleep(5 if then_silence else 0)
    yield '{"message": {}, "done": true}\n'


def test_with_no_deadline_a_call_goes_on_while_the_server_writes(monkeypatch):
    monkeypatch.setattr(waiting, "LONGEST_SILENCE", 1)
    request = Request((Message("user", "Hi"),))
    with fake_server(lambda *_: (200, words(30))) as url:
        assert OllamaModel("m", url).complete(request).text == "a" * 30
        call = Asker(OllamaModel("m", url), 0.3).ask("check", {})
        assert call.fault == "no reply within 0.3 s"
        monkeypatch.setattr(waiting, "LONGEST_CALL", 0.3)
        with pytest.raises(ModelTimeout, match="no reply within"):
            OllamaModel("m", url).complete(request)


def test_a_server_that_falls_silent_is_given_up(monkeypatch):
    monkeypatch.setattr(waiting, "LONGEST_SILENCE", 0.2)
    with fake_server(lambda *_: (200, words(1, then_silence=True))) as url:
        assert "silent" in Asker(OllamaModel("m", url)).ask("check", {}).fault
