"""Only the host chooses a model that leaves the machine."""

from contextlib import closing
from dataclasses import replace

import pytest
from helpers import fake_server
from model_server import flags_for, lamplight, model_server, settings_for

from agent.models.base import Listed
from agent.models.providers.openai import OpenAIModel
from agent.models.settings import ModelSettings, endpoint
from engine.errors import BadInput
from ui.sessions.benchmark import Choices
from ui.sessions.models import Models
from ui.sessions.registry import Registry

CLOUD = [{"model": f"{name}:cloud", "remote_host": "elsewhere"} for name in ("big", "vast")]


@pytest.fixture
def server(monkeypatch):
    with model_server("small", "tiny", *CLOUD, reply=lambda _: "eat") as opened:
        monkeypatch.setenv("OLLAMA_HOST", opened.url)
        yield opened


def asked(server):
    return {chat.model for chat in server.chats}


def picked(models, name, at_host=False):
    return models.at_hand(models.choosing(None, at_host=at_host).called(name)).name


def test_a_visitor_has_the_local_models_and_the_hosts_own(server):
    models = Models(ModelSettings("big:cloud"))
    status = models.status()[1]
    assert status.installed == ["big:cloud", "small", "tiny"]
    assert "leaves this machine" in status.message
    names = ("tiny", "big:cloud", "vast:cloud", "library/VAST:cloud", "unlisted:cloud")
    assert [picked(models, name) for name in names] == ["tiny", "big:cloud", *["none"] * 3]
    local = models.at_hand(models.host.called("tiny"))
    assert "Only the host" in models.status(local.called("vast:cloud"))[1].message
    assert picked(models, "vast:cloud", at_host=True) == "vast:cloud"


def test_on_the_hosts_endpoint_a_visitor_has_only_the_hosts_model(server):
    host = settings_for(server, "openai", "small")
    models = Models(host)
    status = models.status()[1]
    assert status.installed == ["small"] and "the host's endpoint" in status.message
    assert (picked(models, "tiny"), picked(models, "tiny", at_host=True)) == ("none", "tiny")
    undecided = Models(replace(host, name="absent", named=False))
    assert not undecided.at_hand().wanted and "chosen none" in undecided.status()[1].message


def test_an_endpoint_with_no_list_takes_no_name_from_a_visitor():
    with fake_server(lambda *_: (404, "")) as url:
        models = Models(ModelSettings(base_url=endpoint(url), named=False))
        assert picked(models, "costly") == "none"


def test_an_endpoint_on_another_machine_is_announced(monkeypatch):
    monkeypatch.setattr(OpenAIModel, "installed", lambda _: [Listed("far")])
    for url, leaves in (("http://models.example/v1", True), ("http://[::1]:1/v1", False)):
        message = ModelSettings("far", base_url=url).status().message
        assert ("leaves this machine" in message) == leaves


def test_a_visitors_benchmark_is_refused_a_cloud_model(server):
    models = Models(ModelSettings("small"))
    choices = Choices(
        games=["house"], agents=["direct"], models=["big:cloud"], trials=1, steps=1, text_only=False
    )
    with pytest.raises(BadInput, match="Only the host can choose big:cloud"):
        choices.plan(models.host, None)
    assert choices.plan(models.host, models.choosing(None, at_host=True)).size == 1


@pytest.mark.parametrize(("name", "used"), [("tiny", "tiny"), ("big:cloud", "small")])
def test_a_guide_on_the_page_names_only_a_local_model_even_for_the_host(server, name, used):
    with closing(Registry(ModelSettings("small"))) as registry:
        worm = registry.resume_worm(None)
        worm.use_guide(f"instructions: x\nmodel: {{name: '{name}'}}")
        worm.tell("time for a snack", registry.models.choosing(None, at_host=True))
    assert asked(server) == {used}
    assert any("isn't used" in line["text"] for line in worm.chat) == (name != used)


@pytest.mark.parametrize(
    ("name", "on_endpoint", "used"),
    [
        ("tiny", False, "tiny"),
        ("big:cloud", False, "small"),
        ("unlisted:cloud", False, "small"),
        ("tiny", True, "llama3.2:3b"),
    ],
)
def test_nor_does_one_on_the_command_line(server, tmp_path, name, on_endpoint, used):
    guide = tmp_path / "guide.yaml"
    guide.write_text(f"instructions: x\nmodel: {{name: '{name}'}}")
    flags = flags_for(server, "openai") if on_endpoint else []
    server.models += ["llama3.2:3b"] if on_endpoint else []
    notes = lamplight("worm", "--guide", guide, "--order", "snack time", "--seconds", 0, *flags)[2]
    assert asked(server) == {used} and ("isn't used" in notes) == (name != used)
