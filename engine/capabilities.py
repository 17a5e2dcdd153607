"""What a game may offer beyond `Game`, so that no caller need ask which kind it holds."""

from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.adventure.dialogue.voice import Voice
from engine.adventure.loading.spec import Character
from engine.adventure.play.updater import Updater
from engine.adventure.play.world import World
from engine.changes import StateChange
from engine.errors import BadInput
from engine.game import Game, Observation, Reception

Change = Callable[[World, Updater], str]
"""Alters a world from outside, and says what it did."""

USUAL_VERBS = """take, drop, examine, read, search, look under, look behind, open, close, unlock,
put, give, show, wear, remove, turn on, turn off, push, pull, turn, move, climb, enter, attack,
throw, tie, cut, fill, pour, eat, drink, ask, say, go""".replace("\n", " ").split(", ")


class Aside(NamedTuple):
    """What a game would answer to a line."""

    text: str
    reception: Reception | None = None
    """None where only the text shows it."""


class Capabilities:
    """A game inherits these defaults, and overrides what it has."""

    reports = "unknown"
    """What its observations give an agent besides text and score."""
    takes_empty_line = False
    """Whether an empty line is a move: the Enter key."""
    turns_back = False
    """Whether undo, restore and restart can be typed even when it is over."""
    world: World | None = None
    """The true rooms and things, to be shown to a visitor."""
    characters: Mapping[str, Character] = MappingProxyType({})

    @property
    def has_process(self) -> bool:
        """Whether it holds a child process, which `close` frees and the next step starts again."""
        return False

    @property
    def awaits_key(self) -> bool:
        """Whether the next line is taken as one key, so that even `q` is meant for the game."""
        return False

    def use_benchmark_rules(self) -> None:
        """From now on play as a benchmark does: a death is the end, and no page is served."""

    def require_installed(self) -> None:
        """Raises BadInput if it needs a package that is missing."""

    def first_move(self, line: str) -> str:
        """Where a line can hold several moves, the first alone."""
        return line

    def steps(
        self, line: str, *, person: bool, voice: Voice | None = None
    ) -> Iterator[tuple[str, Observation]] | None:
        """Play a line as one step for each command in it, and yield each command with its answer.

        `voice` speaks for the characters. A game whose lines are always one step gives None, and
        the caller then uses `step`.
        """
        return None

    def try_aside(self, line: str) -> Aside | None:
        """What a line's first command would get, with the game left as it is.

        None if it can't be tried, or is the answer to a question of the game's.
        """
        return None

    def verbs(self) -> list[str]:
        """The verbs that it takes, less any that may be a secret, such as a magic word."""
        return []

    def takes_literally(self, line: str) -> bool:
        """Whether a line is a plain command in words that it knows, so that a refusal is meant."""
        return True

    def meddle(self, change: Change) -> str:
        raise BadInput("Only a world from a file can be meddled with.")

    def capture(self) -> dict[str, Any]:
        """Its whole state as JSON. The key `kind` names the entry of `KINDS` that restores it."""
        raise BadInput("This kind of game can't be saved.")

    def changes(self) -> list[StateChange]:
        """What `capture` would give differently since this was last called.

        The first call may give anything that can change. A game should override this, so that the
        cost of a later call doesn't grow as it is played.
        """
        return [((key,), value) for key, value in self.capture().items()]


def capabilities(game: Game) -> Capabilities:
    """A game that implements only the protocol gets the defaults."""
    return game if isinstance(game, Capabilities) else Capabilities()
