"""A kill, a full disk, a second server and a greedy visitor lose nobody's game."""

import gc
import json
import logging
import os
import random
import resource
import shutil
import sqlite3
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

import httpx
import pytest
from fastapi.testclient import TestClient
from guessers import BAKERY, reply_to
from helpers import DATA, LAMPLIGHT, by_hand, eventually, free_port, house_data, process, refused
from model_server import model_server, settings_for

from agent.models.base import Cancelled
from agent.models.settings import ModelSettings
from engine import saves
from engine.adventure.play import meddling
from engine.story.process import Interpreter
from engine.worm.arena import Arena
from ui.server.application import tune_collector
from ui.sessions import registry as registries
from ui.sessions import state
from ui.sessions.live_game import LiveGame
from ui.sessions.live_worm import LiveWorm
from ui.sessions.registry import Registry
from ui.sessions.store import database, games

FORMATS = DATA / "formats"
ID = "a" * 16


def server(model=None):
    return Registry(model or ModelSettings("none"))


def moves(registry, id):
    return [turn.decision.command for turn in registry.find(LiveGame, id).session.turns[1:]]


def play(registry, id, *commands):
    by_hand(registry.find(LiveGame, id).player, *commands)


def query(folder, statement):
    with closing(sqlite3.connect(folder / "games.sqlite")) as connection, connection:
        return connection.execute(statement).fetchall()


def start(http, *commands, **body):
    id = http.post("/api/reset", json=body).json()["session"]
    for command in commands:
        http.post("/api/action", json={"session": id, "command": command}).raise_for_status()
    return id


def listed(http, id):
    return http.get(f"/api/games?session={id}").json()


def test_every_move_that_was_answered_outlasts_a_kill(registry):
    port, answered = free_port(), {}
    url = f"http://127.0.0.1:{port}"
    command = [*LAMPLIGHT, "serve", "--model", "none", "--port", str(port)]
    with process(command, f"{url}/game") as app, httpx.Client(base_url=url) as http:
        for number in range(20):
            commands = [*["e", "w"] * (number % 5), "s"]
            answered[start(http, *commands)] = commands
        app.kill()
    assert {id: moves(registry, id) for id in answered} == answered


@pytest.mark.parametrize("game", ["house", "lighthouse", "cloak", "clocktower", "boathouse"])
def test_a_stored_game_is_the_game_that_was_played(registry, story, game):
    live, chance = registry.resume(None, game), random.Random(game)
    typed = ["undo", "undo", "drop all", "take all", "n. s", "say hello", "save", "restore"]
    for step in range(60):
        if live.session.over or step == 40:
            live.session.restart()
        elif step == 10 and game == "house":
            meddling.move_item(live.session, "Soap", "Hall")
        elif chance.random() < 0.3:
            live.command(chance.choice(typed), None)
        else:
            live.step("planner", None)
        if step % 15 == 14:
            live.command("look", None)
            back = (other := server()).find(LiveGame, live.id)
            assert back.session.capabilities.capture() == live.session.capabilities.capture()
            assert state.lists(back.player)[1].name == state.lists(live.player)[1].name
            assert [entry.turn.observation for entry in back.player.log] == [
                turn.observation for turn in live.session.turns
            ]
            assert [replace(entry, turn=None) for entry in back.player.log] == [
                replace(entry, turn=None) for entry in live.player.log
            ]
            other.close()


@pytest.mark.parametrize("game", ["house", "boathouse"])
def test_a_late_step_stores_no_more_than_an_early_one(registry, story, tmp_path, game):
    play(registry, registry.resume(None, game).id, *["n", "s"] * 150)
    sizes = [size for (size,) in query(tmp_path, "SELECT length(data) FROM turns ORDER BY number")]
    assert len(sizes) == 299 and max(sizes[-20:]) < 1.1 * max(sizes[:20])


def test_a_visit_with_no_move_is_not_stored_and_still_outlasts_an_idle_spell(
    app, registry, clock, tmp_path
):
    id, worm = start(TestClient(app), game="wreck", seed=7), registry.resume_worm(None).id
    clock.now += registries.IDLE_SECONDS + 1
    registry.tend()
    gc.collect()
    session = registry.find(LiveGame, id).session
    assert (session.game.name, session.seed, registry.find(LiveWorm, worm).id) == ("wreck", 7, worm)
    tables = ("sessions", "games", "worms")
    assert [query(tmp_path, f"SELECT * FROM {table}") for table in tables] == [[], [], []]


def test_a_visitor_goes_back_to_any_earlier_game_and_deletes_only_their_own(app, registry):
    http = TestClient(app)
    id, stranger = start(http, "e"), start(http, "w")
    start(http, session=id, game="cloak")
    http.post(f"/api/upload?name=mine.json&session={id}", json=house_data())
    start(http, "look", "look", session=id, game="wreck")
    start(http, session=id, game="cloak")
    assert server().find(LiveGame, id).session.game.name == "cloak"
    kept = listed(http, id)["games"]
    names = [("wreck", 2), ("mine (yours)", 0), ("house", 1)]
    assert [(game["name"], game["steps"]) for game in kept] == names

    house = {"session": id, "id": kept[2]["id"]}
    for route in ("resume", "delete"):
        answer = http.post(f"/api/games/{route}", json=house | {"session": stranger})
        assert refused(answer, 400, "no such game")
    assert http.post("/api/games/resume", json=house).json()["state"]["room"] == "Kitchen"
    play(registry, id, "w")
    assert moves(server(), id) == ["e", "w"]
    assert len(http.post("/api/games/delete", json=house).json()["games"]) == 2
    assert moves(registry, id) == moves(server(), id) == []

    for route in ("resume", "delete"):
        http.post(f"/api/games/{route}", json={"session": id, "id": kept[1]["id"]})
    assert registry.find(LiveGame, id).session.game.name == "house"


@contextmanager
def full_disk():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    logging.disable()  # The log of a test is a file too.
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        logging.disable(logging.NOTSET)


@pytest.mark.parametrize("before", [[], ["e"]])
def test_a_move_that_cannot_be_stored_is_refused_and_not_made(app, registry, before):
    http = TestClient(app)
    id = start(http, *before)
    start(http, "n")
    with full_disk():
        answer = http.post("/api/action", json={"session": id, "command": "w"})
        assert refused(answer, 429, "store of games") and registry.saving_fault
        assert moves(registry, id) == before
    play(registry, id, "look")
    assert moves(server(), id) == [*before, "look"] and not registry.saving_fault


def test_when_the_space_is_used_up_nothing_goes_until_someone_deletes(app, registry, monkeypatch):
    guest = TestClient(app, client=("10.0.0.2", 1))
    host = TestClient(app, "http://127.0.0.1", client=("127.0.0.1", 1))
    id, hosts = start(guest, "e"), start(host, "w")
    big = house_data() | {"intro": random.Random(0).randbytes(9000).hex()}
    greedy = [guest.post("/api/upload?name=w.json", json=big).json()["session"] for _ in range(6)]
    assert listed(host, hosts)["others"] == []
    monkeypatch.setattr(database, "MOST_BYTES", 100_000)
    move = {"session": id, "command": "w"}
    assert refused(guest.post("/api/action", json=move), 429, "delete a game under Your games")
    assert refused(guest.post("/api/upload?name=w.json", json=big), 429, "space for games")
    assert moves(registry, id) == ["e"] and all(listed(guest, each)["games"] for each in greedy)
    assert listed(guest, id)["full"] and listed(guest, id)["others"] == []
    while others := listed(host, hosts)["others"]:
        host.post("/api/games/delete", json={"session": hosts, "id": others[0]["id"]})
    assert guest.post("/api/action", json=move).status_code == 200
    assert moves(server(), id) == ["e", "w"]


def test_one_address_cannot_use_up_the_space_of_all(app, monkeypatch):
    monkeypatch.setattr(games, "MOST_BYTES_EACH", 3000)
    greedy, other = (TestClient(app, client=(f"10.0.0.{n}", 1)) for n in (1, 2))
    answers = [greedy.post("/api/upload?name=w.json", json=house_data()) for _ in range(5)]
    assert answers[0].is_success and refused(answers[-1], 429, "games from your address")
    assert other.post("/api/upload?name=w.json", json=house_data()).is_success


def test_two_servers_hand_a_game_back_and_forth_and_a_stale_move_is_refused(registry):
    other, id = server(), registry.resume(None, "house").id
    for each, command in ((registry, "e"), (other, "w"), (registry, "s"), (other, "n")):
        play(each, id, command)
    stale = registry.find(LiveGame, id)
    play(other, id, "w")
    with pytest.raises(games.Overtaken):
        stale.command("e", None)
    assert moves(server(), id) == moves(registry, id) == ["e", "w", "s", "n", "w"]


def test_of_two_first_moves_on_two_servers_one_is_refused(registry):
    here, there = registry.resume(ID, "house"), server().resume(ID, "house")
    there.command("e", None)
    with pytest.raises(games.Overtaken):
        here.command("w", None)
    assert moves(registry, ID) == ["e"]


def test_a_late_move_in_a_game_that_was_left_does_not_bring_it_back(registry):
    live = registry.resume(ID, "house")
    left = live.player
    live.reset()
    with pytest.raises(Cancelled):
        by_hand(left, "e")
    assert moves(registry, ID) == []


def test_stop_ends_a_clients_step_too():
    with model_server("hang") as ollama, ThreadPoolExecutor(1) as pool:
        live = server(settings_for(ollama, "ollama", "hang")).resume(None, "house")
        step = pool.submit(live.step, "direct", None)
        eventually(live.call_in_hand)
        live.stop()
        assert isinstance(step.exception(30), Cancelled) and live.session.steps == 0


def test_each_client_of_a_shared_session_gets_the_state_after_its_own_move(app, monkeypatch):
    http, full = TestClient(app), state.full
    id = start(http)
    with ThreadPoolExecutor(1) as pool:

        def let_another_in_first(player):
            monkeypatch.setattr(state, "full", full)
            other = pool.submit(http.post, "/api/action", json={"session": id, "command": "help"})
            with suppress(TimeoutError):
                other.result(0.3)
            return full(player)

        for move in ({"command": "e"}, {"agent": "planner"}):
            monkeypatch.setattr(state, "full", let_another_in_first)
            answer = http.post("/api/action", json={"session": id} | move).json()
            assert "Move with go north" not in answer["state"]["text"]
            pool.submit(int).result()


def test_a_story_comes_back_though_its_interpreter_dies_on_the_way(registry, story, monkeypatch):
    id = registry.resume(None, "boathouse").id
    play(registry, id, "take key", "north")
    step, later = Interpreter.step, server()

    def die_once(interpreter, command):
        monkeypatch.setattr(Interpreter, "step", step)
        interpreter.child.kill()
        return step(interpreter, command)

    monkeypatch.setattr(Interpreter, "step", die_once)
    assert later.resume(id, "house").session.game.commands == ["take key", "north"]
    assert Interpreter.step is step
    later.close()


def proposals(live):
    memory, ideas = live.player.memory, live.player.inquiry.ideas
    return [
        (idea.answer.question.subject, idea.answer.reason, idea.guess.words, idea.verdict(memory))
        for idea in ideas
    ]


def test_the_models_work_outlasts_a_restart_a_load_and_a_failure(app, registry):
    knowledge = BAKERY | {"riddle": {"woolly": "Answer: goat"}}

    def reply(chat):
        return reply_to(chat.messages[-1]["content"], knowledge)

    with model_server("able", reply=reply) as ollama:
        first = server(settings_for(ollama, "ollama", "able"))
        live = first.resume(None, "bakery")
        for _ in range(40):
            live.step("hybrid", None)
        made, calls = proposals(live), list(live.player.calls())
        assert {"worked", "failed"} <= {verdict for *_, verdict in made}

        http = TestClient(app)
        loaded = http.post("/api/load", content=http.get(f"/api/save?session={live.id}").content)
        for id in (live.id, loaded.json()["session"]):
            back = server().find(LiveGame, id)
            assert proposals(back) == made and list(back.player.calls()) == calls

        live.step("hybrid", ModelSettings("none"))
        assert proposals(live) == made
        asked = {call.messages for call in calls}
        back = server(first.models.host).find(LiveGame, live.id)
        for _ in range(15):
            back.step("hybrid", None)
        assert asked.isdisjoint(call.messages for call in list(back.player.calls())[len(calls) :])


def test_the_sample_save_keeps_the_models_work(app, registry):
    loaded = TestClient(app).post("/api/load", content=(FORMATS / "save-4.json").read_bytes())
    live = registry.find(LiveGame, loaded.json()["session"])
    assert ("bakehouse door", "It is <plain>.", "mabel", "worked") in proposals(live)
    assert "It is <plain>. Answer: Mabel" in {call.reply for call in live.player.calls()}
    assert any(call.tokens for call in live.player.calls())


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_autosave_of_any_age_is_taken_in_whole_and_played_on(registry, tmp_path, version):
    sample = FORMATS / f"save-{version}.json"
    (tmp_path / "sessions").mkdir()
    os.utime(shutil.copy(sample, tmp_path / "sessions" / f"{ID}.json"), (1e9, 1e9))
    first, saved = server(), saves.restore(sample.read_bytes())
    live = first.find(LiveGame, ID)
    assert live.session.capabilities.capture() == saved.capabilities.capture()
    assert live.session.steps == saved.steps == first.services.games.of(ID)[0]["steps"]
    by_hand(live.player, "drop all", "look")
    assert state.full(server().find(LiveGame, ID).player) == state.full(live.player)
    assert not (tmp_path / "sessions").exists()


def test_what_this_release_cannot_open_is_kept(registry, tmp_path):
    (tmp_path / "sessions").mkdir()
    (tmp_path / "sessions" / f"{ID}.json").write_text('{"lamplight_save": 99}')
    (tmp_path / "sessions" / f"worm-{ID}.json").write_text('{"format": 99}')
    later = server()
    assert "newer release" in later.resume(ID, "house").notice
    assert "could not be" in later.resume_worm(ID).frame(False)["notice"]
    play(later, ID, "e")
    later.resume_worm(ID).tell("hunt")
    assert len(later.services.games.of(ID)) == 2
    assert (b'{"format": 99}',) in query(tmp_path, "SELECT data FROM worms")
    query(tmp_path, "PRAGMA user_version = 99")
    with pytest.raises(database.Unstored, match="newer release"):
        server().find(LiveGame, ID)


def test_the_sample_store_opens(registry, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as connection:
        connection.executescript((FORMATS / "store-1.sql").read_text())
    assert moves(registry, ID) == ["east", "take key", "north"]
    assert registry.find(LiveGame, ID).session.game.observe().inventory == ("Key",)
    worm = registry.find(LiveWorm, ID).helm
    assert (worm.arena.ticks, worm.intent.mode) == (45, "hunt")


@pytest.mark.parametrize(("change", "words"), [({}, "was restored"), ({"check": 0}, "could not")])
def test_a_worms_autosave_is_taken_in(registry, tmp_path, change, words):
    saved = json.loads((FORMATS / "worm-1.json").read_text()) | change
    (tmp_path / "sessions").mkdir()
    (tmp_path / "sessions" / f"worm-{ID}.json").write_text(json.dumps(saved))
    worm = server().find(LiveWorm, ID)
    assert words in worm.frame(False)["notice"] and worm.helm.arena.ticks == (0 if change else 30)


def fly(worm, ticks):
    worm.helm.running = True
    for _ in range(ticks):
        worm.guide.tick()
        worm.announce()
    worm.helm.running = False
    worm.announce()


def test_a_worm_of_any_age_comes_back_and_goes_on_alike(registry):
    worm, day = registry.resume_worm(None), 30 * 3600 * 24
    worm.helm.resume(3, Arena(3))
    worm.helm.arena.ticks = day
    worm.tell("survive")
    fly(worm, 100)
    back = server().find(LiveWorm, worm.id)
    assert back.helm.intent.mode == "survive" and back.helm.arena.ticks == day + 100
    arenas = worm.helm.arena, back.helm.arena
    for arena in arenas * 60:
        arena.tick(0.1)
    assert repr(arenas[0].state()) == repr(arenas[1].state())


def test_two_servers_hand_a_worm_back_and_forth(registry):
    other, worm = server(), registry.resume_worm(None)
    fly(worm, 20)
    other.find(LiveWorm, worm.id).tell("hunt")
    helm = registry.find(LiveWorm, worm.id).helm
    assert (helm.intent.mode, helm.arena.ticks) == ("hunt", 20)


def test_a_worm_that_cannot_be_stored_is_paused_and_kept(registry):
    worm = registry.resume_worm(None)
    fly(worm, 10)
    with full_disk():
        fly(worm, 100)
    ticks = worm.helm.arena.ticks
    assert ticks <= 30 and "paused" in worm.frame(False)["notice"] and worm.busy
    fly(worm, 1)
    assert server().find(LiveWorm, worm.id).helm.arena.ticks == ticks + 1 and not worm.warning


def test_the_servers_collector_frees_games_that_grew_old_in_memory(registry, monkeypatch):
    monkeypatch.setattr(registries, "IN_MEMORY", 0)
    before = gc.get_threshold()
    tune_collector()
    try:
        left = weakref.ref(live := registry.resume(None, "house"))
        gc.collect()
        registry.tend()
        del live
        assert left() is not None
        traffic = [[] for _ in range(150_000)]  # What some hundred visits leave to collect.
        assert traffic and left() is None
    finally:
        gc.unfreeze()
        gc.set_threshold(*before)
