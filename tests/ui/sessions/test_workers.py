"""Heavy work runs elsewhere, within its budget, and holds up nobody."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest
from fastapi.testclient import TestClient
from helpers import DATA, eventually, house_data, refused

from agent.models.base import Cancelled
from engine.errors import Busy
from ui.sessions import opening, workers, worm_save
from ui.sessions.live_game import LiveGame
from ui.sessions.workers import Job, OverBudget

ENDLESS = partial(time.sleep, 600)


@pytest.fixture(autouse=True)
def quick_start(monkeypatch):
    monkeypatch.setattr(workers, "_warm_up", int)


def test_a_light_job_passes_heavy_ones_which_wait_their_turn_and_can_be_stopped(
    registry, monkeypatch
):
    monkeypatch.setattr(workers, "AT_ONCE", 1)
    monkeypatch.setattr(workers, "QUICK_SECONDS", 0.2)
    pool, before = workers.Workers(), set(psutil.Process().children())
    first, again, other = Job("greedy"), Job("greedy"), Job("other")
    with ThreadPoolExecutor() as threads:
        try:
            heavy = [threads.submit(pool.run, first, ENDLESS)]
            eventually(lambda: not pool._long.idle)
            heavy += [threads.submit(pool.run, job, ENDLESS) for job in (again, other)]
            eventually(lambda: pool._long.ahead_of(other))
            assert pool.ahead_of(other) == 1
            assert pool.run(Job("light"), os.getpid) != os.getpid()
            monkeypatch.setattr("agent.models.queue.MOST_WAITING", 1)
            with pytest.raises(Busy, match="others are waiting"):
                pool.run(Job("greedy"), os.getpid)
            pool.stop("greedy")
            assert all(isinstance(x.exception(), Cancelled) for x in heavy[:2])
            eventually(lambda: not pool.ahead_of(other))
            assert not heavy[2].done()
        finally:
            pool.stop()
    pool.dismiss(0)
    assert set(psutil.Process().children()) <= before


def test_a_job_is_ended_at_its_budget_or_by_its_own_death_and_the_next_one_runs(
    registry, monkeypatch
):
    run = partial(registry.workers.run, Job("visitor"))
    for work in (partial(bytearray, workers.MOST_BYTES), partial(os._exit, 1)):
        with pytest.raises(OverBudget, match="2 GB of memory"):
            run(work)
    assert run(partial(divmod, 7, 2)) == (3, 1)
    monkeypatch.setattr(workers, "QUICK_SECONDS", 0)
    monkeypatch.setattr(workers, "MOST_SECONDS", 0.1)
    with pytest.raises(OverBudget, match=r"longer than the 0\.1 s"):
        run(ENDLESS)


def test_a_worker_that_is_killed_is_no_fault_of_its_job(monkeypatch):
    pool, ask, kills = workers.Workers(), workers._Worker.ask, [signal.SIGKILL]

    def ask_and_kill(worker, work):
        if work is os.getpid and kills:
            worker._child.send_signal(kills.pop())
        ask(worker, work)

    monkeypatch.setattr(workers._Worker, "ask", ask_and_kill)
    assert pool.run(Job("visitor"), os.getpid) and not kills
    kills += [signal.SIGKILL, signal.SIGTERM]
    with pytest.raises(Busy, match="killed on the server"):
        pool.run(Job("visitor"), os.getpid)
    pool.dismiss(0)


def test_the_server_itself_solves_nothing_and_reads_nothing_large(app, registry, monkeypatch):
    for name in ("solver.search._Solver", "loading.loader._checked"):
        monkeypatch.setattr(f"engine.adventure.{name}", None)
    monkeypatch.setattr(workers, "QUICK_SECONDS", 60)
    http, world = (
        TestClient(app),
        house_data() | {"intro": "Dust lies thick. " * (opening.SMALL_SAVE // 16)},
    )
    upload = partial(http.post, "/api/upload?name=large.json")
    assert refused(upload(json=world | {"start": "Moon"}), 400, "large.json, line 1")
    id = upload(json=world).json()["session"]
    http.post("/api/action", json={"session": id, "command": "e"})
    saved = http.get(f"/api/save?session={id}").content
    assert http.post("/api/load", content=saved).json()["state"]["room"] == "Kitchen"
    assert refused(http.post("/api/load", content=saved[:-1]), 400, "cut short")

    par = registry.find(LiveGame, id).par
    assert par.verdict is None
    par.find(registry.workers, Job(id))
    assert (
        par.verdict.shortest
        and registry.find(LiveGame, upload(json=world).json()["session"]).par.verdict == par.verdict
    )


def test_a_long_life_in_a_worms_autosave_is_lived_again_by_a_worker(registry, monkeypatch):
    monkeypatch.setattr(worm_save, "SHORT_LIFE", 10)
    monkeypatch.setattr("engine.worm.arena.Arena.tick", None)
    data = (DATA / "formats" / "worm-1.json").read_bytes()
    assert worm_save.read_worm(data, registry.workers, Job("worm")).arena.ticks == 30
