import json

import httpx
import pytest
from fastapi.testclient import TestClient
from helpers import ROOT, refused

from ui.sessions.live_game import LiveGame


@pytest.fixture
def api(site):
    with httpx.Client(base_url=site, trust_env=False, timeout=60) as client:
        yield client


def test_commands_and_agents_act_on_one_live_session(api):
    session = api.post("/api/reset", json={"game": "house"}).json()["session"]
    moved = api.post("/api/action", json={"session": session, "command": "e"}).json()
    assert moved["events"] == [{"name": "room_entered", "room": "Kitchen", "first": True}]
    api.post("/api/action", json={"session": session, "agent": "planner"})
    state = api.get("/api/state", params={"session": session}).json()["state"]
    assert (state["room"], state["inventory"], state["turn"]) == ("Kitchen", ["Key"], 2)
    assert state["rooms"][1]["objects"] == [] and state["rooms"][9]["needs"] == ["Lantern"]


def test_faults_get_clear_4xx_answers(api):
    session = api.post("/api/reset", json={"game": "house"}).json()["session"]
    for route, body, status, words in [
        ("reset", {"game": str(ROOT / "worlds" / "house.json")}, 400, "no game called"),
        ("reset", {"game": "house", "seed": "x"}, 422, "seed"),
        ("action", {"session": "nobody", "command": "n"}, 404, "no such session"),
        ("action", {"session": session}, 400, "either a command or an agent"),
        ("action", {"session": session, "agent": "../x"}, 400, "no agent"),
        ("action", {"session": session, "command": "x" * 501}, 400, "at most 500"),
    ]:
        answer = api.post(f"/api/{route}", json=body)
        assert answer.status_code == status and words in answer.json()["error"]
    assert api.post("/api/action", content="{").status_code == 422


def test_game_leads_to_the_page(api):
    assert api.get("/game", follow_redirects=True).url.path == "/"


@pytest.mark.parametrize(
    ("route", "body"),
    [("reset", {"game": "\ud83d"}), ("action", {"agent": "\ud83d"}), ("reset", {"\ud83d": 1})],
)
def test_half_of_a_surrogate_pair_is_refused_like_any_bad_name(app, route, body):
    http = TestClient(app, headers={"content-type": "application/json"})
    session = {"session": http.post("/api/reset", json={}).json()["session"]}
    answer = http.post(f"/api/{route}", content=json.dumps(session | body))
    assert answer.status_code in (400, 422) and answer.json()["error"]


def test_a_save_of_another_game_is_refused_when_a_game_is_named(app):
    http = TestClient(app)
    session = http.post("/api/reset", json={"game": "house"}).json()["session"]
    save = http.get(f"/api/save?session={session}").content
    assert refused(http.post("/api/load?game=cloak", content=save), 400, "a save of house")


def test_an_upload_is_marked_as_yours_but_its_faults_name_the_file(app, registry, story):
    http = TestClient(app)
    for name in ("e.yaml", "e.z5"):
        fault = http.post(f"/api/upload?name={name}", content=b"").json()["error"]
        assert name in fault and "yours" not in fault
    for file in (ROOT / "worlds" / "cloak.yaml", story):
        opened = http.post(f"/api/upload?name=v1.2{file.suffix}", content=file.read_bytes())
        live = registry.find(LiveGame, opened.json()["session"])
        assert live.session.game.name == "v1.2 (yours)"
