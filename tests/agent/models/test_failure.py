import json

import pytest
from helpers import eventually, live_game
from model_server import FAULT, both_apis, flags_for, lamplight, model_server, settings_for

from agent.evaluation.store import read_episodes
from agent.models import health
from agent.models.asker import EMPTY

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


def test_eval_stops_early_keeps_what_had_finished_and_resumes(tmp_path):
    with model_server("able", "error500") as server:
        sweep = ["eval", "-g", "house", "-a", "direct", "-n", 6, "-o", tmp_path, "--json"]
        sweep += ["--model", "able", *flags(server, "ollama", "error500")]
        status, out, _ = lamplight(*sweep)
        assert status == 2 and [x["model"] for x in json.loads(out)["episodes"]] == ["able"]
        assert "able" in (tmp_path / "report.html").read_text() and len(server.chats) == 6 + 3
        server.mended = True
        assert lamplight(*sweep)[0] == 0 and len(server.chats) == 6 + 3 + 6


def test_a_row_that_fell_back_in_part_says_so_in_the_table_and_the_chart(tmp_path):
    def fail_from_now(_):
        server.mended = len(server.chats) < 3
        return "look"

    with model_server("error500", reply=fail_from_now) as server:
        server.mended = True
        sweep = ["-g", "house", "-a", "direct", "-n", 4, "-o", tmp_path]
        status, out, _ = lamplight("eval", *sweep, *flags(server, "ollama", "error500"))
    assert status == 0 and "1/1, 25% of steps" in out
    chart = "<span>direct · error500 (fell back: 1/1, 25% of steps)</span><svg"
    assert chart in (tmp_path / "report.html").read_text()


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
