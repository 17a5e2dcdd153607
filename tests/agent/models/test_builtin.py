"""The provider that runs a GGUF file, with a real model."""

import json
import os
import shutil
import signal
import stat
import subprocess
import threading
from pathlib import Path

import httpx
import psutil
import pytest
from helpers import LAMPLIGHT, cli, eventually, new_player, process
from model_server import assert_gives_odds, lamplight

import agent
from agent.models.base import Cancelled, Message, ModelError, Request
from agent.models.builtin.runner import runner
from agent.models.settings import ModelSettings
from agent.policies import make_policy
from ui.sessions.models import Models

HELLO = (Message("user", "Say hello."),)
STORY = (Message("user", "Write a very long story."),)


@pytest.fixture
def settings(small_gguf):
    yield ModelSettings().named_by_host(str(small_gguf))
    runner().close()


def test_it_answers_by_its_seed_in_pieces_and_in_a_schema(settings):
    model, heard = settings.connect(), []
    reply = model.complete(
        Request((Message("user", "What is the capital of France?"),), 12, None, 0)
    )
    assert "Paris" in reply.text and reply.prompt_tokens > 8 and reply.output_tokens > 1
    stories = [
        model.complete(Request(STORY, 12, temperature=1.5, seed=seed, on_text=heard.append))
        for seed in (1, 1, 1, 2)
    ]
    assert stories[1].text == stories[2].text != stories[3].text and stories[0].cut_off
    assert len(heard) > 12 and heard[-1] == stories[3].text
    schema = {"type": "object", "properties": {"way": {"enum": ["up"]}}, "required": ["way"]}
    schema["additionalProperties"] = False
    assert json.loads(model.complete(Request(HELLO, 40, schema)).text) == {"way": "up"}
    assert_gives_odds(model)


def test_stop_and_a_crash_cost_no_game(settings):
    asker, player = settings.asker(0), new_player()
    policy = make_policy("direct", 0, asker)
    player.step(policy, asker)
    first, cancel = runner().process.pid, threading.Event()
    with pytest.raises(Cancelled):
        asker.model.complete(Request(STORY, 2000, cancel=cancel, on_text=lambda _: cancel.set()))
    assert asker.model.complete(Request(HELLO, 2)).text and runner().process.pid == first
    with pytest.raises(ModelError, match="its process stopped"):
        asker.model.complete(Request(STORY, 2000, on_text=lambda _: os.kill(first, signal.SIGKILL)))
    player.step(policy, asker)
    assert [call.fault for call in player.calls()] == ["", ""] and runner().process.pid != first


def test_it_answers_nobody_else(settings):
    settings.connect().warm_up()
    listeners = psutil.Process(runner().process.pid).net_connections("all")
    assert {listener.family.name for listener in listeners} == {"AF_UNIX"}
    socket = Path(next(listener.laddr for listener in listeners if listener.laddr))
    assert stat.S_IMODE(socket.parent.stat().st_mode) == 0o700
    with httpx.Client(transport=httpx.HTTPTransport(uds=str(socket))) as stranger:
        assert stranger.post("http://model/completion", json={"prompt": "a"}).status_code == 401


def test_a_long_prompt_gets_a_larger_context(settings, monkeypatch):
    monkeypatch.setattr("agent.models.builtin.runner.USUAL_CONTEXT", 256)
    long = (Message("user", "1 2 3 4 5 6 7 8 9 0 " * 15),)
    assert settings.connect().complete(Request(long, 1)).prompt_tokens > 300
    assert runner().process.context == 512


def test_it_ends_with_the_app_even_after_a_kill(small_gguf):
    command = [*LAMPLIGHT, "run", "-a", "chat", "-n", "9999", "-v", "--model", small_gguf]
    with process(command, stdout=subprocess.PIPE) as app:
        assert app.stdout.readline().startswith(b"1. ")
        (child,) = psutil.Process(app.pid).children()
        socket = Path(next(x.laddr for x in child.net_connections("unix") if x.laddr))
        app.kill()
    eventually(lambda: not socket.parent.exists())
    eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)


def test_with_no_name_the_built_in_model_plays_offline(small_gguf, tmp_path):
    shutil.copy(small_gguf, tmp_path / "SmolLM3-3B.gguf")
    done = cli("run", "-a", "direct", "-n", 2, "--json", env={"LAMPLIGHT_MODELS": str(tmp_path)})
    result = json.loads(done.stdout)
    assert (result["model"], result["model_calls"], result["failed_calls"]) == ("builtin", 2, 0)
    assert "the built-in model, is ready" in done.stderr and result["model_digest"]


def test_eval_and_python_take_a_file(settings, small_gguf, tmp_path):
    sweep = ["eval", "-g", "house", "-a", "chat", "-n", 1, "-o", tmp_path, "--json"]
    (episode,) = json.loads(lamplight(*sweep, "--model", small_gguf)[1])["episodes"]
    assert (episode["model"], episode["failed_calls"]) == ("small.gguf", 0)
    assert agent.run("house", "chat", steps=1, model=str(small_gguf)).output_tokens > 0


def test_a_file_that_is_no_model_is_named(tmp_path):
    (tmp_path / "page.gguf").write_text("<html>")
    (tmp_path / "cut.gguf").write_bytes(b"GGUF\x03\0\0\0")
    for name, words in (("gone", "Can't read the model"), ("page", "is not a GGUF file")):
        status, _, err = lamplight("run", "--model", tmp_path / f"{name}.gguf")
        assert status == 2 and words in err
    said = lamplight("doctor", "--model", tmp_path / "cut.gguf")[1]
    assert "cut.gguf is failing: it can't be loaded: " in said and "Traceback" not in said


@pytest.mark.parametrize("name", ["{}/private.gguf", "../private.gguf"])
def test_a_visitor_can_name_no_path(name, tmp_path, monkeypatch):
    monkeypatch.setenv("LAMPLIGHT_MODELS", str(tmp_path / "models"))
    (tmp_path / "models").mkdir()
    for file in ("private.gguf", "models/kept.gguf"):
        (tmp_path / file).write_bytes(b"GGUF")
    models = Models()
    status = models.status(models.host.called(name.format(tmp_path)))[1]
    assert not status.ready and status.installed == ["kept.gguf"]
