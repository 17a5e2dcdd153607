import itertools
import json
from types import SimpleNamespace

import pytest
from helpers import eventually, fake_server, live_game
from model_server import FAULT, both_apis, flags_for, lamplight, model_server, settings_for

from agent.models import health
from agent.models.asker import EMPTY
from agent.models.base import ModelError, ModelTimeout, TooLong, Unreachable
from agent.models.providers import streams
from agent.models.providers.ollama import OllamaModel
from evaluation.store import read_episodes

FAULTS = {"error500": FAULT, "streamerror": FAULT, "empty": EMPTY, "hang": "no reply within"}


def flags(server, provider, name):
    return [
        *flags_for(server, provider),
        "--model",
        name,
        "--deadline",
        0.1 if name == "hang" else 20,
    ]


@both_apis
@pytest.mark.parametrize("name", FAULTS)
def test_doctor_and_eval_give_the_servers_words(provider, name, tmp_path):
    with model_server(name) as server:
        said = lamplight("doctor", *flags(server, provider, name))[1]
        assert f"{name} is failing" in said and FAULTS[name] in said and "is ready" not in said

        sweep = ["-g", "house", "-a", "planner", "-a", "hybrid", "-o", tmp_path]
        status, _, err = lamplight("eval", *sweep, *flags(server, provider, name))
        assert status == 2 and FAULTS[name] in err
        assert "hybrid" not in [x["agent"] for x in read_episodes(tmp_path).values()]

        server.mended = True
        said = lamplight("doctor", *flags_for(server, provider))[1]
        assert f"{name} is ready. It answered in" in said


def test_a_failing_model_stops_no_other_player_and_is_played_on_resume(tmp_path):
    with model_server("error500", "good") as server:
        sweep = ["eval", "-g", "house", "-a", "direct", "-a", "planner", "-n", 6, "-t", 2, "--json"]
        sweep += ["--model", "good", *flags(server, "ollama", "error500"), "-o", tmp_path]
        status, out, _ = lamplight(*sweep)
        result = json.loads(out)
        assert status == 2 and result["partial"]
        assert {row["model"] for row in result["summary"]} == {"good", "none"}
        failed = [episode for episode in result["episodes"] if episode["model"] == "error500"]
        assert [(each["normalized"], FAULT in each["status"]) for each in failed] == [
            (None, True)
        ] * 2
        # Four tries and our own check, and none for its second episode.
        assert [chat.model for chat in server.chats] == ["error500"] * 5 + ["good"] * 12
        assert "no score: error500 is failing" in (tmp_path / "report.html").read_text()
        server.mended = True
        status, out, _ = lamplight(*sweep)
        assert status == 0 and len(server.chats) == 5 + 12 + 12
        assert [episode["status"] for episode in json.loads(out)["episodes"]] == ["ok"] * 6
        assert not list(tmp_path.glob("interrupted/*"))


def test_a_model_that_is_missing_stops_no_other_player(tmp_path):
    with model_server("good") as server:
        sweep = ["eval", "-g", "house", "-a", "direct", "-n", 2, "-o", tmp_path, "--model", "good"]
        status, _, err = lamplight(*sweep, *flags(server, "ollama", "absent"))
        assert status == 2 and "absent isn't installed" in err
        assert [episode["model"] for episode in read_episodes(tmp_path).values()] == ["good"]
        server.models.append("absent")
        assert lamplight(*sweep, *flags(server, "ollama", "absent"))[0] == 0


def failing_at(monkeypatch, calls, error):
    """Has these calls of an Ollama, counted from 1, raise the error."""
    complete, count = OllamaModel.complete, itertools.count(1)

    def complete_or_fail(model, request):
        if next(count) in calls:
            raise error
        return complete(model, request)

    monkeypatch.setattr(OllamaModel, "complete", complete_or_fail)


@pytest.mark.parametrize("command", ["eval", "run"])
@pytest.mark.parametrize("error", [ModelTimeout("too slow"), Unreachable("restarting")])
def test_a_passing_fault_costs_no_step(command, error, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    failing_at(monkeypatch, (1, 2, 4, 5, 6, 7, 8), error)
    with model_server("good") as server:
        game = ["-g", "house", "-a", "chat", "-n", 4, "--json"]
        status, out, _ = lamplight(command, *game, *flags(server, "ollama", "good"))
    (episode,) = json.loads(out).get("episodes", [json.loads(out)])
    assert (status, episode["decided_by"], episode["failed_calls"]) == (0, {"model": 4}, 0)


@pytest.mark.parametrize("error", [ModelTimeout("too slow"), TooLong("too long")])
def test_a_lasting_fault_in_mid_episode_leaves_no_score(error, monkeypatch, tmp_path):
    failing_at(monkeypatch, range(3, 99), error)
    with model_server("good") as server:
        sweep = ["-g", "house", "-a", "chat", "-n", 9, "-o", tmp_path, "--json"]
        status, out, _ = lamplight("eval", *sweep, *flags(server, "ollama", "good"))
    (episode,) = json.loads(out)["episodes"]
    assert (status, episode["best_score"], episode["scored"]) == (2, None, False)
    assert episode["status"] == f"no score: good is failing: {error}."


def test_a_row_that_fell_back_in_part_says_so_in_the_table_and_the_chart(tmp_path):
    replies = iter(["look", "look", "look", "I have no idea."])
    with model_server("good", reply=lambda _: next(replies)) as server:
        sweep = ["-g", "house", "-a", "direct", "-n", 4, "-o", tmp_path]
        status, out, _ = lamplight("eval", *sweep, *flags(server, "ollama", "good"))
    assert status == 0 and "1/1, 25% of steps" in out
    chart = "<span>direct · good (fell back: 1/1, 25% of steps)</span>"
    assert chart in (tmp_path / "report.html").read_text()


@both_apis
@pytest.mark.parametrize("status", [200, 500])
@pytest.mark.parametrize("kind", ["application/json", "text/event-stream"])
@pytest.mark.parametrize("piece", [b"a" * 2**16, b"a" * 2**16 + b"\n"], ids=["line", "lines"])
def test_a_reply_with_no_end_is_given_up(provider, status, kind, piece, monkeypatch):
    monkeypatch.setattr(streams, "MAX_BODY", 2 * streams.MAX_LINE)
    left = []

    def respond(handler, _):
        handler.content_type = kind
        left.append(pieces := itertools.repeat(piece, 1000))
        return status, itertools.chain([b"data: "], pieces)

    with fake_server(respond) as url:
        model = settings_for(SimpleNamespace(url=url), provider, "endless").connect()
        for call in (model.installed, model.warm_up):
            with pytest.raises(ModelError):
                call()
    assert len(left) == 2 and all(next(pieces, None) for pieces in left)


def test_run_plays_on_and_says_why_the_model_failed():
    with model_server("error500") as server:
        status, _, err = lamplight("run", "-a", "chat", "-n", 2, *flags_for(server, "ollama"))
    assert status == 0 and f"failed on 2 of 2 calls: Ollama refused: {FAULT}" in err


@both_apis
@pytest.mark.parametrize("name", FAULTS)
def test_planner_plays_for_a_failing_model_until_it_is_back(provider, name, monkeypatch):
    monkeypatch.setattr(health, "CHECK_SECONDS", 0)
    with model_server(name, "other") as server:
        settings = settings_for(server, provider, name, 0.5 if name == "hang" else 20)
        live, registry = live_game("house", settings)
        models = registry.models

        def decider():
            live.session.restart()
            return live.step("direct", None).decision.decided_by

        eventually(lambda: decider() == "planner")
        status = models.status()[1]
        assert not status.ready and f"{name} is failing" in status.message
        assert FAULTS[name] in status.message or "hasn't loaded" in status.message

        server.mended = True
        server.go_on.set()
        eventually(lambda: decider() == "model")
        assert "back" in models.status()[1].message
