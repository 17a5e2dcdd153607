"""What the solver gives: its progress, and the walkthrough that it has replayed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.game import Outcome


class FoundCommand(NamedTuple):
    """A command that a search has found."""

    command: str
    thing: str = ""
    """What it acts on. Empty for a walk, and for a verb on its own."""


@dataclass(frozen=True)
class Progress:
    """How far a search has come."""

    seconds: float = 0
    score: int | None = None
    max_score: int | None = None
    tried: int = 0
    """How many commands it has tried."""
    rooms: Mapping[str, str] = field(default_factory=dict)
    """The name of each room that it has reached, by a key."""
    passages: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """Where a command leads from a room, by their keys."""

    def summary(self) -> str:
        """The figures that there are, as in "score 25 of 350, 12 rooms, 8,400 commands tried"."""
        parts = [f"{len(self.rooms)} {'room' if len(self.rooms) == 1 else 'rooms'}"]
        if self.score is not None:
            parts.insert(
                0, f"score {self.score}" + (f" of {self.max_score}" if self.max_score else "")
            )
        return ", ".join([*parts, f"{self.tried:,} commands tried"] if self.tried else parts)


@dataclass(frozen=True)
class SolvedStep:
    """One line of a walkthrough, as the game took it."""

    command: str
    thing: str
    room: str
    """Where it is typed."""
    score: int | None
    """The score after it."""
    walks: bool
    """Whether it names no thing and leads to another room."""


@dataclass(frozen=True, kw_only=True)
class Solution:
    """A walkthrough from where a game stood. Its figures are those of playing it in the game."""

    steps: tuple[SolvedStep, ...]
    first_score: int | None
    score: int | None
    max_score: int | None
    outcome: Outcome
    seconds: float = 0
    tried: int = 0
    history: tuple[tuple[float, int], ...] = ()
    """The second at which the search reached each new best score."""

    @property
    def commands(self) -> list[str]:
        return [step.command for step in self.steps]

    @property
    def won(self) -> bool:
        return self.outcome == "won"

    @property
    def points(self) -> int:
        """What it adds to the score."""
        return (self.score or 0) - (self.first_score or 0)

    def summary(self) -> str:
        """One sentence, such as "Scores 25 of 350 in 12 moves."."""
        if not self.steps:
            return "Nothing was found."
        moves = f"{len(self.steps)} {'move' if len(self.steps) == 1 else 'moves'}"
        score = f"{self.score} of {self.max_score}" if self.max_score else str(self.score)
        if self.won:
            return f"Wins{'' if self.score is None else f' with {score}'} in {moves}."
        if self.points:
            end = "" if self.outcome == "playing" else ", and the game then ends"
            return f"Scores {score} in {moves}{end}."
        if self.outcome != "playing":
            return f"Reaches an ending in {moves}."
        return f"Finds no points, and explores for {moves}."
