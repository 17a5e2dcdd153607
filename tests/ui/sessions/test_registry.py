"""Each limit refuses in plain words, and what is abandoned is released."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from fastapi.testclient import TestClient
from helpers import by_hand, eventually, refused

from agent.models.settings import ModelSettings
from engine.errors import Busy
from engine.story import process
from ui.sessions import live_game as live
from ui.sessions import registry as registries
from ui.sessions.live_game import LiveGame
from ui.sessions.live_worm import LiveWorm
from ui.sessions.registry import Registry


def test_an_idle_game_frees_its_interpreter_and_comes_back(story):
    now = [0.0]
    registry = Registry(clock=lambda: now[0])
    live = registry.resume(None, "boathouse")
    by_hand(live.player, "take key")
    now[0] += 200
    registry.tend()
    assert live.session.game.interpreter is None and by_hand(live.player, "n").score == 5
    id, gone = live.id, weakref.ref(live)
    del live
    now[0] += 2000
    registry.tend()
    gc.collect()
    assert gone() is None and registry.find(LiveGame, id).player.memory.here.name == "Path"


def test_a_full_registry_refuses_newcomers_until_sessions_go_idle(
    app, registry, clock, monkeypatch
):
    monkeypatch.setattr(registries, "MOST_SESSIONS", 3)
    http = TestClient(app)
    ids = [http.post("/api/reset", json={}).json()["session"] for _ in range(3)]
    assert refused(http.post("/api/reset", json={}), 429, "3 sessions are open")
    assert http.post("/api/action", json={"session": ids[0], "command": "e"}).status_code == 200
    clock.now += registries.IDLE_SECONDS + 1
    registry.tend()
    assert http.post("/api/reset", json={}).status_code == 200
    assert http.get(f"/api/state?session={ids[0]}").json()["state"]["room"] == "Kitchen"


def test_a_game_ends_at_its_step_limit_and_can_be_reset(app, monkeypatch):
    monkeypatch.setattr(live, "MOST_TURNS", 2)
    http = TestClient(app)
    session = {"session": http.post("/api/reset", json={}).json()["session"]}
    moves = [session | {"command": "look"}, session | {"agent": "planner"}]
    assert [http.post("/api/action", json=move).status_code for move in moves] == [200, 200]
    for move in moves:
        assert refused(http.post("/api/action", json=move), 400, "at most 2 steps")
    http.post("/api/reset", json=session)
    assert http.post("/api/action", json=moves[0]).status_code == 200


def test_abandoned_games_leave_memory_and_come_back_whole(registry, monkeypatch):
    monkeypatch.setattr(registries, "IN_MEMORY", 2)
    games = [registry.resume(None, "house") for _ in range(10)]
    by_hand(games[0].player, "e")
    first, left = games[0].id, [weakref.ref(x) for x in games]
    del games
    registry.tend()
    gc.collect()
    assert sum(x() is not None for x in left) == 2
    assert registry.find(LiveGame, first).player.memory.here.name == "Kitchen"


def test_interpreters_are_limited_and_none_outlives_its_use(
    app, registry, clock, story, monkeypatch
):
    process.dismiss_spare()
    gc.collect()
    monkeypatch.setattr(process, "_slots", threading.BoundedSemaphore(1))
    monkeypatch.setattr(process, "PATIENCE", 0)
    http = TestClient(app)
    id = http.post("/api/reset", json={"game": "boathouse"}).json()["session"]
    child = registry.find(LiveGame, id).session.game.interpreter.child.pid
    assert refused(http.post("/api/reset", json={"game": "boathouse"}), 429, "already in play")
    clock.now += registries.STORY_IDLE_SECONDS + 1
    registry.tend()
    registry.tend()
    assert not psutil.pid_exists(child)
    answer = http.post("/api/action", json={"session": id, "command": "take key"})
    assert answer.json()["state"]["score"] == 5


def test_worms_are_limited_stop_with_their_page_and_come_back(app, registry, clock, monkeypatch):
    monkeypatch.setattr(registries, "MOST_WORMS", 1)
    room, other = registry.resume_worm(None), registry.resume_worm(None)
    id = room.id
    with TestClient(app).websocket_connect(f"/ws?session={room.id}") as socket:
        socket.send_json({"action": "resume"})
        while socket.receive_json()["tick"] < 5:
            pass
        with pytest.raises(Busy, match="1 worms are in play"):
            registry.show_worm(other.id, object())
    eventually(lambda: registry.find(LiveWorm, id).viewer is None)
    assert not room.helm.running
    clock.now += registries.IDLE_SECONDS + 1
    registry.tend()
    drawn, left = room.frame(False)["worms"], weakref.ref(room)
    del room, socket
    gc.collect()
    back = registry.find(LiveWorm, id)
    assert back is not left() and back.frame(False)["worms"] == drawn


def test_a_worm_and_a_game_share_the_registry_but_not_an_id_or_a_limit(registry, monkeypatch):
    monkeypatch.setattr(registries, "MOST_SESSIONS", 1)
    worm = registry.resume_worm(None)
    with pytest.raises(registries.NoSuchSession):
        registry.find(LiveGame, worm.id)
    by_hand(registry.resume(worm.id, "house").player, "e")
    assert registry.resume_worm(None) is not worm
    registry.close()
    worm.tell("hunt")
    registry.close()
    later = Registry(ModelSettings("none"))
    assert later.find(LiveWorm, worm.id).helm.intent.mode == "hunt"
    assert later.find(LiveGame, worm.id).session.game.observe().room == "Kitchen"


def test_more_stories_than_interpreters_take_turns_and_none_is_refused(
    registry, story, monkeypatch
):
    process.dismiss_spare()
    gc.collect()
    monkeypatch.setattr(process, "_slots", threading.BoundedSemaphore(1))

    def play(_):
        live = registry.resume(None, "boathouse")
        live.tasks.start_watching()
        by_hand(live.player, "take key", "north")
        return by_hand(live.player, "south").score, live.session.game.commands

    with ThreadPoolExecutor(4) as pool:
        games = [pool.submit(play, index) for index in range(4)]
        eventually(lambda: registry.tend() or all(game.done() for game in games))
    assert [game.result() for game in games] == [(5, ["take key", "north", "south"])] * 4
    registry.close()
