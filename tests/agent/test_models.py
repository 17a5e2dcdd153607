import json
import threading
import time

import pytest
from helpers import SMALL_MODEL, cli, fake_ollama, fake_server

from agent.models.base import Cancelled, Listed, Message, ModelError, ModelTimeout, Request
from agent.models.providers.ollama import OllamaModel

HELLO = (Message("user", "hello"),)


def trickle():
    for _ in range(600):
        yield '{"message": {"role": "assistant", "content": "a"}}\n'
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (404, {"error": "not found"}, "has no model m"),
        (503, {"error": "busy"}, "refused: busy"),
        (200, "<html>", "is not Ollama"),
        (200, "[1]", "is not Ollama"),
        (200, {"message": {"role": "assistant"}}, "broke off"),
    ],
)
def test_a_broken_server_gives_a_plain_error(status, body, words):
    with fake_server(lambda *_: (status, body)) as url, pytest.raises(ModelError, match=words):
        OllamaModel("m", url).complete(Request(HELLO))


def test_the_deadline_and_cancel_end_a_trickling_reply():
    with fake_server(lambda *_: (200, trickle())) as url:
        with pytest.raises(ModelTimeout):
            OllamaModel("m", url).complete(Request(HELLO, deadline=0.3))
        cancel = threading.Event()
        with pytest.raises(Cancelled):
            OllamaModel("m", url).complete(
                Request(HELLO, cancel=cancel, on_text=lambda _: cancel.set())
            )


def test_a_call_is_one_short_cool_turn_that_ignores_proxies(monkeypatch):
    bodies = []
    with fake_ollama(lambda body: bodies.append(body) or "go north") as url:
        monkeypatch.setenv("HTTP_PROXY", url + "/proxy")
        assert OllamaModel("fake", url).installed() == [Listed("fake")]
        assert OllamaModel("fake", url).complete(Request(HELLO)).text == "go north"
    assert bodies[0]["think"] is False and "context" not in bodies[0]
    assert bodies[0]["options"].items() >= {"num_predict": 20, "temperature": 0.2}.items()


def test_hybrid_plays_through_real_ollama(ollama):
    done = cli("run", "-g", "bakery", "-n", 20, "--model", SMALL_MODEL, "--json", env=ollama)
    result = json.loads(done.stdout)
    assert "fallback" not in result["decided_by"] and result["prompt_tokens"] > 100


def test_direct_asks_real_ollama_at_every_step(ollama):
    done = cli("run", "-a", "direct", "-n", 3, "--model", SMALL_MODEL, "--json", env=ollama)
    assert json.loads(done.stdout)["model_calls"] == 3


def test_doctor_says_how_to_mend_each_fault(ollama):
    assert "ollama serve" in cli("doctor").stdout
    missing = cli("doctor", env=ollama).stdout
    assert "ollama pull llama3.2:3b" in missing and "ollama serve" not in missing
    assert f"{SMALL_MODEL} is ready" in cli("doctor", "--model", SMALL_MODEL, env=ollama).stdout
