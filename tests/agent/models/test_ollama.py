import json
import os
import re
import subprocess
import threading
import time

import gguf
import numpy as np
import pytest
from helpers import SMALL_MODEL, cli, fake_ollama, fake_server
from model_server import assert_gives_odds, both_apis, lamplight

from agent.models.base import Cancelled, Listed, Message, ModelError, ModelTimeout, Request
from agent.models.providers import PROVIDERS
from agent.models.providers.ollama import OllamaModel
from agent.models.settings import ModelSettings, endpoint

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


@pytest.mark.parametrize("host", ["127.0.0.1:{}", ":{}", "0.0.0.0:{}", "http://localhost:{}/"])
def test_ollama_host_is_read_as_people_set_it(host, monkeypatch):
    with fake_ollama(str) as url:
        monkeypatch.setenv("OLLAMA_HOST", host.format(url.rpartition(":")[2]))
        assert OllamaModel("fake").installed() == [Listed("fake")]


@both_apis
def test_real_ollama_reads_a_long_prompt_whole(ollama, provider, monkeypatch):
    # Small contexts stand in for the usual ones, which take a minute to fill.
    contexts = {}
    monkeypatch.setattr("agent.models.context.SMALLEST_CONTEXT", 256)
    monkeypatch.setattr("agent.models.providers.ollama.USUAL_CONTEXT", 256)
    monkeypatch.setattr("agent.models.providers.ollama._CONTEXTS", contexts)
    url = endpoint(ollama["OLLAMA_HOST"])
    asker = ModelSettings(SMALL_MODEL, base_url=url, provider=provider).asker()
    turn = [Message("user", "1 2 3 4 5 6 7 8 9 0 " * 14), Message("assistant", "on")]
    call = asker.chat([Message("system", "Count."), *turn * 2, *HELLO], max_tokens=1, temperature=0)
    assert (call.fault, call.dropped_turns) == ("", 0) and call.prompt_tokens > 560
    assert list(contexts.values()) == [1024]


@both_apis
def test_real_ollama_gives_the_odds_of_its_first_words(ollama, provider):
    url = endpoint(ollama["OLLAMA_HOST"])
    assert_gives_odds(ModelSettings(SMALL_MODEL, base_url=url, provider=provider).connect())


def test_hybrid_plays_through_real_ollama(ollama):
    done = cli("run", "-g", "bakery", "-n", 20, "--model", SMALL_MODEL, "--json", env=ollama)
    result = json.loads(done.stdout)
    assert "fallback" not in result["decided_by"] and result["prompt_tokens"] > 100


def test_doctor_says_how_to_mend_each_fault(ollama):
    assert "ollama serve" in cli("doctor").stdout
    missing = cli("doctor", "--model", "llama3.2:3b", env=ollama).stdout
    assert "ollama pull llama3.2:3b" in missing and "ollama serve" not in missing
    found = cli("doctor", "--model", SMALL_MODEL.upper(), env=ollama).stdout
    assert re.search(rf"{SMALL_MODEL} is ready. It answered in \d+\.\d\d s", found)


@both_apis
def test_real_ollama_is_asked_at_every_step_though_its_model_cannot_think(
    ollama, provider, tmp_path
):
    (tmp_path / "short.yaml").write_text("direct: {max_tokens: 4}\nchat: {max_tokens: 4}")
    flags = ["--base-url", ollama["OLLAMA_HOST"], "--provider", provider, "--model", SMALL_MODEL]
    flags += ["--prompts", tmp_path / "short.yaml", "--deadline", 120, "--json"]
    for agent, more in (("direct", ["-n", 2]), ("chat", ["-n", 2]), ("chat", ["-n", 1, "--think"])):
        result = json.loads(lamplight("run", "-a", agent, *more, *flags)[1])
        assert (result["model_calls"], result["failed_calls"]) == (more[1], 0)
        assert result["prompt_tokens"] > 50 and result["output_tokens"] <= 4 * more[1]
        assert bool(result["model_digest"]) == (provider == "ollama")


@pytest.fixture
def unloadable(ollama, tmp_path):
    """A model that real Ollama lists and can't load: its file has a header and no weights."""
    writer = gguf.GGUFWriter(tmp_path / "hollow.gguf", "llama")
    writer.add_block_count(1)
    writer.add_tensor("output_norm.weight", np.zeros(32, np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    (tmp_path / "Modelfile").write_text("FROM hollow.gguf")
    options = {"env": os.environ | ollama, "cwd": tmp_path, "check": True, "capture_output": True}
    subprocess.run(["ollama", "create", "hollow"], **options)
    yield "hollow"
    subprocess.run(["ollama", "rm", "hollow"], **options)


def test_a_model_that_real_ollama_cannot_load_is_failing(ollama, unloadable, tmp_path):
    for provider in PROVIDERS:
        flags = ["--base-url", ollama["OLLAMA_HOST"], "--provider", provider, "--model", unloadable]
        assert re.search("hollow is failing: .*load", lamplight("doctor", *flags)[1])
        status, _, err = lamplight("eval", "-g", "house", "-o", tmp_path / provider, *flags)
        assert status == 2 and re.search("hollow is failing: .*load", err)
