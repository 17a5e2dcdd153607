"""A point that the search has reached, and how it got there."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.game import Outcome
from engine.story.search.snapshots import Snapshot

KEY = "space"
"""The command that answers a pause."""


class Accomplishment(NamedTuple):
    """Something that has been brought about."""

    kind: Literal["place", "held", "points", "award", "moved", "attribute", "deed", "event"]
    """A `deed` changed only variables, and is known by the gist of its reply. `points` are known by
    their room and thing, and an `award` by its room, command and amount."""
    subject: int
    detail: int = 0


class ObjectPlace(NamedTuple):
    """Where the player is, by the numbers of objects."""

    room: int
    holder: int
    """The room again, or a chair or a boat in it."""
    shown: int
    """What the status line names, which in the dark may be another object."""

    @property
    def fact(self) -> Accomplishment:
        return Accomplishment("place", self.holder, self.shown)


class Move(NamedTuple):
    """One line of a walkthrough."""

    command: str
    thing: str = ""
    """What it is done to."""


@dataclass(frozen=True, eq=False, slots=True)
class Position:
    snapshot: Snapshot
    parent: "Position | None"
    moves: tuple[Move, ...]
    """Those since the parent."""
    length: int
    """How many moves lead here from the start."""
    score: int
    place: ObjectPlace
    held: frozenset[int]
    facts: frozenset[Accomplishment]
    """All that has been brought about on the way here."""
    outcome: Outcome = "playing"

    def line(self) -> list["Position"]:
        """The positions from the start to this one."""
        backwards = [self]
        while backwards[-1].parent:
            backwards.append(backwards[-1].parent)
        return backwards[::-1]

    def walkthrough(self) -> list[Move]:
        return [move for position in self.line() for move in position.moves]
