"""However a worker dies, the run goes on, and nobody's file is blamed."""

import multiprocessing

import pytest
from helpers import eventually

from agent.policies import find_agent
from evaluation import pools
from evaluation.plan import EvaluationPlan, gather_games

POLICY = """\
import os, pathlib, signal, threading
from multiprocessing.connection import Connection
from engine import Decision
mark = pathlib.Path(__file__).with_name("mark")
def die():
    os.kill(os.getpid(), signal.SIGKILL)
def send_half_and(then):
    def send(pipe, data):
        os.write(pipe.fileno(), (10**6).to_bytes(4) + b"half")
        mark.touch()
        then()
    Connection._send_bytes = send
class Mortal:
    def decide(self, observation, memory):
        if not mark.exists():
            %s
        return Decision("east")
"""


def jobs(folder, deed, *others):
    (folder / "mortal.py").write_text(POLICY % deed)
    agents = [find_agent(f"{folder / 'mortal.py'}:Mortal"), *others]
    return EvaluationPlan(gather_games(["house"]), agents, steps=1).jobs()


@pytest.mark.parametrize(
    "deed", ["send_half_and(die)", "mark.touch(); os.kill(os.getpid(), signal.SIGTERM)"]
)
def test_the_job_of_a_worker_that_dies_is_played_by_another(tmp_path, deed):
    (finished,) = pools.on_cores(jobs(tmp_path, deed), 2)
    assert (tmp_path / "mark").exists() and finished.record["status"] == "ok"


def test_a_job_whose_workers_all_die_has_no_score_and_stops_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(pools, "TRIES", 1)
    lost, other = (each.record for each in pools.on_cores(jobs(tmp_path, "die()", "random"), 1))
    assert lost["status"].startswith("no score: Its worker process") and lost["normalized"] is None
    assert other["status"] == "ok"


def test_ctrl_c_ends_a_worker_in_the_middle_of_its_result(tmp_path, monkeypatch):
    def interrupt(*_):
        eventually((tmp_path / "mark").exists)
        raise KeyboardInterrupt

    monkeypatch.setattr(pools, "wait", interrupt)
    before = multiprocessing.active_children()
    with pytest.raises(KeyboardInterrupt):
        list(pools.on_cores(jobs(tmp_path, "send_half_and(threading.Event().wait)"), 2))
    assert multiprocessing.active_children() == before
