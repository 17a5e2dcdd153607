"""The MCP server for one game. `mcp` serves the game named by GAME, for FastMCP's own commands."""

import os
from collections.abc import Callable
from functools import cache

from agent.mcp.reports import after_move
from agent.mcp.tools import make_server
from agent.memory import Memory
from agent.runs.player import Player
from engine.catalog import open_game
from engine.game import Decision
from engine.session import Session


class ServedPlayer:
    def __init__(self, player: Player, footer: str = "") -> None:
        self._player = player
        self._footer = footer

    def play(self, action: str) -> str:
        session = self._player.session
        with session.lock:
            if session.over and action.strip().lower() == "restart":
                turn = session.restart()
            else:
                turn = session.play(Decision(action, decided_by="client"))
            return after_move(turn.observation, session.steps) + self._footer

    def read(self, report: Callable[[Memory], str]) -> str:
        with self._player.session.lock:
            return report(self._player.memory) + self._footer


@cache
def _served() -> ServedPlayer:
    return ServedPlayer(Player(Session(open_game(os.environ.get("GAME") or "house"))))


mcp = make_server(lambda _: _served())
