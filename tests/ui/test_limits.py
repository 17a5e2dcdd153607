"""Each limit refuses in plain words, and what is abandoned is released."""

import gc
import json
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from fastapi import FastAPI, WebSocketDisconnect
from fastapi.testclient import TestClient
from helpers import DATA, by_hand, eventually

from agent.models import queue as turns
from agent.models.base import Cancelled, ModelError
from agent.models.settings import ModelSettings
from engine.errors import Busy
from engine.story import process
from ui.server import password, rates
from ui.server.api import add_routes
from ui.sessions import live_game as live
from ui.sessions import registry as registries
from ui.sessions.live_game import LiveGame
from ui.sessions.live_worm import LiveWorm
from ui.sessions.registry import Registry
from ui.worm import websocket as worm_socket


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def registry(clock, tmp_path, monkeypatch):
    monkeypatch.setenv("LAMPLIGHT_HOME", str(tmp_path))
    opened = Registry(ModelSettings("none"), clock)
    yield opened
    opened.close()


@pytest.fixture
def app(registry):
    app = FastAPI()
    add_routes(app, registry)

    @app.websocket("/ws")
    async def worm(socket: worm_socket.WebSocket, session: str):
        await worm_socket.WormSocket(socket).serve(registry, session)

    return app


def refused(answer, status, words):
    return answer.status_code == status and words in answer.json()["error"]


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


def test_the_request_rate_is_counted_for_each_address(app, monkeypatch):
    monkeypatch.setattr(rates, "REQUESTS_A_MINUTE", 2)
    limited = rates.RequestLimits(app)
    one, two = (TestClient(limited, client=(name, 1)) for name in ("one", "two"))
    answers = [one.post("/api/reset", json={}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert refused(answers[2], 429, "2 requests a minute") and answers[2].headers["Retry-After"]
    assert two.post("/api/reset", json={}).status_code == 200


def test_an_upload_is_limited_whether_or_not_it_states_its_length(app, monkeypatch):
    monkeypatch.setattr(rates, "MAX_BYTES", 10**6)
    http, body = TestClient(rates.RequestLimits(app)), b" " * (10**6 + 1)
    assert refused(http.post("/api/load", content=body), 413, "at most 1 MB")
    assert http.post("/api/load", content=iter([body])).status_code == 413


def test_guessing_the_password_locks_out_only_the_guesser(app):
    locked = password.Password(app, "wick")
    guesser, guest = (TestClient(locked, client=(name, 1)) for name in ("one", "two"))
    for _ in range(password.GUESSES_A_MINUTE):
        assert guesser.post("/login", data={"password": "x"}).status_code == 401
    assert refused(guesser.post("/api/reset", json={}, auth=("", "wick")), 429, "Too many wrong")
    assert guest.post("/api/reset", json={}, auth=("", "wick")).status_code == 200


def test_a_browser_stays_in_after_a_restart_but_not_after_a_new_password(app):
    first = TestClient(password.Password(app, "wick"), follow_redirects=False)
    first.post("/login", data={"password": "wick"})
    for word, status in (("wick", 200), ("oil", 401)):
        later = TestClient(password.Password(app, word), cookies=first.cookies)
        assert later.post("/api/reset", json={}).status_code == status


def test_a_cookie_ends_when_it_is_old_or_changed(app, monkeypatch):
    http = TestClient(password.Password(app, "wick"), follow_redirects=False)
    cookie = http.post("/login", data={"password": "wick"}).cookies[password.COOKIE]
    forged = TestClient(http.app, cookies={password.COOKIE: f"x{cookie}"})
    assert [x.post("/api/reset", json={}).status_code for x in (http, forged)] == [200, 401]
    monkeypatch.setattr(password, "MAX_AGE", -1)
    assert http.post("/api/reset", json={}).status_code == 401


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


def test_broken_text_in_the_chat_does_not_stop_the_worm(app, registry):
    room = registry.resume_worm(None)
    room.tell("left \ud83d")
    with TestClient(app).websocket_connect(f"/ws?session={room.id}") as socket:
        assert socket.receive_json()["chat"][0]["text"] == "left ?"


def test_a_flood_of_worm_messages_closes_the_socket(app, registry, monkeypatch):
    monkeypatch.setattr(worm_socket, "MESSAGES_A_SECOND", 0)
    with TestClient(app).websocket_connect(
        f"/ws?session={registry.resume_worm(None).id}"
    ) as socket:
        socket.send_text("{")
        with pytest.raises(WebSocketDisconnect) as closed:
            while True:
                socket.receive_json()
    assert "messages a second" in closed.value.reason


@pytest.mark.parametrize(
    ("change", "words"),
    [({}, "was restored"), ({"check": 0}, "could not be"), ({"format": 2}, "could not be")],
)
def test_the_sample_worm_autosave_opens_and_a_changed_one_is_replaced(
    registry, tmp_path, change, words
):
    saved = json.loads((DATA / "formats" / "worm-1.json").read_text()) | change
    (tmp_path / "sessions").mkdir()
    (tmp_path / "sessions" / f"worm-{'a' * 16}.json").write_text(json.dumps(saved))
    room = registry.find(LiveWorm, "a" * 16)
    assert words in room.frame(False)["notice"] and room.helm.arena.ticks == (0 if change else 30)


def test_turns_at_the_model_go_in_order_and_can_be_given_up(monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAITING", 3)
    line, served, give_up = turns.Queue(), [], threading.Event()

    def ask(who):
        with line.take(who, give_up if who == "b" else None):
            served.append(who)

    with ThreadPoolExecutor(3) as pool:
        with line.take("first"):
            calls = {}
            for place, who in enumerate("abc", 1):
                calls[who] = pool.submit(ask, who)
                eventually(lambda who=who, place=place: line.ahead_of(who) == place)
            with pytest.raises(ModelError, match="3 others are waiting"):
                ask("d")
            give_up.set()
            assert isinstance(calls["b"].exception(30), Cancelled) and line.ahead_of("c") == 2
        ask("first")
    assert served == ["a", "c", "first"]
