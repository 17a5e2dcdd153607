"""The course's `games.zork_env`, over the game that Lamplight is scoring."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .episode import GAME, SCRATCH, note
from .frotz import Frotz

__all__ = [
    "GameState",
    "TextAdventureEnv",
    "ZorkEnvironment",
    "discover_games",
    "get_default_games_dir",
    "list_available_games",
]


@dataclass
class GameState:
    observation: str
    score: int
    max_score: int
    moves: int
    done: bool
    reward: int
    inventory: list[str]
    location: str

    def __getattribute__(self, name: str) -> Any:
        """Record `inventory` and `location` as help only when read, as every state has them."""
        if name in ("inventory", "location"):
            note(name)
        return super().__getattribute__(name)


def get_default_games_dir() -> Path:
    return SCRATCH


def discover_games(games_dir: object = None) -> dict[str, Path]:
    return {GAME.lower(): next(SCRATCH.glob("*.z?"), SCRATCH / GAME)}


def list_available_games(games_dir: object = None) -> list[str]:
    return list(discover_games())


class TextAdventureEnv:
    """The course's environment class, with the same methods, playing Lamplight's game."""

    def __init__(self, game: object = GAME, games_dir: object = None) -> None:
        """Open the episode's game, whatever `game` says: servers often have a name written in."""
        self.game = GAME
        self.env = Frotz()
        self._history: list[tuple[str, str]] = []

    @property
    def game_path(self) -> Path:
        note("story file")
        return discover_games()[GAME.lower()]

    def reset(self) -> GameState:
        self._history = []
        self.env.reset()
        return self._state(0)

    def step(self, action: str) -> GameState:
        text, reward, _, _ = self.env.step(action)
        self._history.append((action, text))
        return self._state(reward)

    def get_history(self) -> list[tuple[str, str]]:
        return list(self._history)

    def save_state(self) -> Any:
        return self.env.get_state()

    def load_state(self, state: Any) -> None:
        self.env.set_state(state)

    def __getattr__(self, name: str) -> Any:
        """Pass other names on to Jericho's interface, which covers what students add themselves."""
        if name == "env":
            raise AttributeError(name)
        return getattr(self.env, name)

    def _state(self, reward: int) -> GameState:
        now, (place, carried) = self.env.moment, self.env.whereabouts()
        inventory = [str(thing) for thing in carried]
        return GameState(
            now.text, now.score, now.max_score, now.moves, now.done, reward, inventory, str(place)
        )


ZorkEnvironment = TextAdventureEnv
