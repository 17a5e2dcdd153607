"""What the Lighthouse tab draws while a line is being answered."""

from fastapi.testclient import TestClient
from helpers import ROOT, live_game
from model_server import model_server, settings_for

from ui.page.tabs import lighthouse
from ui.page.views import terminal
from ui.sessions.live_game import PendingLine


def test_a_line_is_drawn_once_at_every_change():
    frames = []
    with model_server("able", reply=lambda *_: '{"say": "Foul night."}') as server:
        live, _registry = live_game("lighthouse", settings_for(server, "ollama", "able"))
        live.command("n", None)
        live.bus.on("changed", lambda _: frames.append(lighthouse._draw(live)["transcript"]))
        live.command("talk hello", None)
    assert "speech busy" in frames[0] and "speech busy" not in frames[-1]
    assert {frame.count("talk hello") for frame in frames} == {1}


def test_only_the_debug_view_has_the_models_thought(monkeypatch):
    live, _registry = live_game("lighthouse")
    live.speaking = PendingLine(1, "talk hello")
    monkeypatch.setattr(live, "thought", lambda: "The key is under the mat")
    assert "under the mat" in terminal.draw(live, debug=True)["transcript"]
    assert "under the mat" not in str(terminal.draw(live, debug=False))


def test_the_lighthouse_comes_back_when_the_visitors_own_game_is_deleted(registry, app):
    http, live = TestClient(app), registry.resume(None, lighthouse.GAME)
    world = (ROOT / "worlds" / "cloak.yaml").read_bytes()
    http.post(f"/api/upload?name=mine.yaml&session={live.id}", content=world)
    assert "Foyer" in lighthouse._draw(live)["bar"]
    http.post("/api/games/delete", json={"session": live.id, "id": live.stored_as})
    assert "Shore" in lighthouse._draw(live)["bar"]
