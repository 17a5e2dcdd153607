"""What the Lighthouse tab draws while a line is being answered."""

from helpers import live_game
from model_server import model_server, settings_for

from ui.page.tabs import lighthouse


def test_a_line_is_drawn_once_at_every_change():
    frames = []
    with model_server("able", reply=lambda *_: '{"say": "Foul night."}') as server:
        live, _registry = live_game("lighthouse", settings_for(server, "ollama", "able"))
        live.command("n", None)
        live.bus.on("changed", lambda _: frames.append(lighthouse._draw(live)["transcript"]))
        live.command("talk hello", None)
    assert "speech busy" in frames[0] and "speech busy" not in frames[-1]
    assert {frame.count("talk hello") for frame in frames} == {1}
