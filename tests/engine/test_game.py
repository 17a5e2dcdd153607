"""What every kind of game must do, and a user's own class too."""

import json
from contextlib import closing

import pytest
from helpers import live_game

from agent.models.settings import ModelSettings
from agent.runs import episode
from agent.runs.player import Player
from engine import BadInput, Decision, Observation, open_game, saves
from engine.adventure.play.meddling import move_item
from engine.capabilities import Capabilities
from engine.catalog import KINDS, games_in
from engine.events import EventBus
from engine.session import Session
from ui.page.views.board import board
from ui.sessions import state


class Own:
    """No more than the protocol of the first release."""

    def __init__(self, name="own"):
        self.name, self.bus, self.turn = name, EventBus(), 0

    def reset(self, seed=0):
        self.turn = 0
        return self.observe()

    def step(self, command):
        self.turn += 1
        return self.observe()

    def observe(self):
        return Observation(text=f"Cell\nThe clock says {self.turn}.", turn=self.turn)

    def fresh(self):
        return type(self)(self.name)

    def close(self):
        pass


class Added(Own, Capabilities):
    """A new kind, which has only this class and its entry in the table."""

    suffixes = (".clock",)
    recognises = staticmethod(lambda data, suffix: False)

    @classmethod
    def open(cls, data, file):
        return cls(data.decode())

    @classmethod
    def restore(cls, captured, name):
        game = cls(name)
        game.turn = captured["turn"]
        return game

    def capture(self):
        return {"kind": "added", "turn": self.turn}


@pytest.fixture
def game(request, tmp_path, monkeypatch):
    monkeypatch.setitem(KINDS, "added", Added)
    (tmp_path / "cell.clock").write_text("cell")
    samples = {
        "world": lambda: open_game("house"),
        "story": lambda: open_game(request.getfixturevalue("story")),
        "added": lambda: open_game(games_in(tmp_path)["cell"]),
        "own": Own,
    }
    with closing(samples[request.param]()) as opened:
        yield opened


from_files = pytest.mark.parametrize("game", [*KINDS, "added"], indirect=True)
every_game = pytest.mark.parametrize("game", [*KINDS, "added", "own"], indirect=True)


@every_game
def test_it_keeps_the_protocol(game):
    opening = game.reset(1)
    assert opening.text and (opening.outcome, opening.turn) == ("playing", 0)
    moved = game.step("south")
    assert game.observe() == game.observe()
    assert (game.observe().text, game.observe().turn) == (moved.text, 1)
    with closing(game.fresh()) as copy:
        assert (copy.name, copy.reset(1)) == (game.name, opening) and copy.bus is not game.bus
        assert game.observe().turn == 1 and copy.step("south") == moved
    for line in ("", "frobnicate the \0 ünknown", "x" * 400):
        assert game.step(line).outcome == "playing"
    assert game.reset(1) == opening
    game.close()


@every_game
def test_an_agent_can_play_it(game):
    assert episode.play(Player(Session(game)), "planner", ModelSettings("none"), 3).steps == 3


@from_files
def test_a_visitor_can_play_it(game):
    live, _ = live_game(game)
    live.command("look", None)
    live.step("planner", None)
    assert state.full(live.player)["rooms"] and board(live)["log"]
    live.rest()
    assert not live.has_process and live.command("look", None).observation.text


@from_files
def test_a_save_of_it_plays_on_the_same(game):
    session = Session(game)
    session.play(Decision("south"))
    text = saves.dump(session)
    assert KINDS[json.loads(text)["save"]["game"]["kind"]] is type(game)
    twin = saves.restore(text.encode())
    with closing(twin.game):
        assert saves.dump(twin) == text
        assert twin.game.step("north") == game.step("north")


def test_what_a_game_does_not_offer_is_refused_plainly():
    session = Session(Own())
    with pytest.raises(BadInput, match="can't be saved"):
        saves.dump(session)
    with pytest.raises(BadInput, match="can be meddled with"):
        move_item(session, "Key", "Cell")
