"""What one turn showed. What a game reports has odds of 1; what is read from prose has less."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from agent.perception.command import Command
from agent.perception.notes import Note, notes_in
from agent.perception.statements import Statements, statements_in
from engine.game import Correction, Observation, Outcome


@dataclass(frozen=True, kw_only=True, slots=True)
class View:
    """The place that the player is in."""

    key: str
    """An identifier that tells it from other places of the same name."""
    name: str
    description: str = ""
    """Its description, or empty unless this turn gave one."""
    known: bool = True
    """False if the player can't tell where this is, as in the dark."""
    dark: bool = False
    exits: tuple[str, ...] = ()
    ways: Mapping[str, float] = field(default_factory=dict)
    """The odds that each direction named is an exit."""
    things: Mapping[str, float] = field(default_factory=dict)
    """All that is taken to lie here, each with its odds."""
    scenery: Mapping[str, float] = field(default_factory=dict)
    """Other nouns, each with the odds that the game knows it."""
    fixtures: tuple[str, ...] = ()
    closed: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    more_ways: float = 0
    """How far to expect exits that nothing has named, from 0 to 1."""
    reported: bool = False
    """Whether the game listed the things here and those carried, so that the lists are complete.

    False if they were read from prose, which may have left things out.
    """
    signposts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each lower-case sentence of this turn's prose that names likely exits, with those exits."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Percept:
    """All that perception made of one turn."""

    text: str
    view: View
    statements: Statements = field(default_factory=Statements)
    notes: tuple[Note, ...] = ()
    opening: bool = False
    command: Command | None = None
    """What was typed, or None if the world changed by itself."""
    meant: Command | None = None
    """The command as the game understood it."""
    correction: Correction | None = None
    unknown_words: tuple[str, ...] = ()
    unheard: bool = False
    """A walk was refused as words that the game doesn't follow."""
    bare: bool = False
    """A walk was typed with no "go"."""
    changed: bool = False
    """The answer tells of a change in the world."""
    fatal: float = 0
    """The odds that the command lost the game."""
    inventory: Mapping[str, float] = field(default_factory=dict)
    score: int | None = None
    max_score: int | None = None
    outcome: Outcome = "playing"
    goal: str | None = None
    goal_items: tuple[str, ...] = ()
    goal_room: str | None = None
    rewound: Mapping[str, Mapping[str, float]] | None = None
    """After an undo or a restore, what lay in each place that had been seen by then."""


_POINTS = re.compile(r"\n\n\[Your score has gone [^\]]*\]$")
"""A world's announcement of points, which says nothing that the score doesn't."""


def perceive(seen: Observation, command: Command | None, **read: Any) -> Percept:
    """A percept from what a reader has `read`, with the parts that are the same for all readers."""
    view, refusal = read["view"], read["correction"]
    told = _POINTS.sub("", seen.text) if view.reported else seen.text
    # The game's own name for a thing is the one to file notes under. Speech has no such name.
    named = command if command and command.stem in ("talk", "ask") else read.get("meant")
    return Percept(
        notes=tuple(notes_in(told, named, refusal, view.name, view.description, view.people)),
        text=seen.text,
        statements=statements_in(told, command, refusal is not None),
        command=command,
        score=seen.score,
        max_score=seen.max_score,
        outcome=seen.outcome,
        goal=seen.goal,
        goal_items=seen.goal_items,
        goal_room=seen.goal_room,
        **read,
    )


@dataclass(slots=True)
class Exit:
    """A way out of a place, and where it is believed to lead."""

    to: str | None = None
    """The key of the place beyond, or None if that isn't known."""
    walked: bool = False
    """Whether it has been taken. Until then `to` is assumed from having come the opposite way."""
    command: Command | None = None
    """What takes it, such as "enter window", if it is no direction."""
    surprises: int = 0
    """How often it led somewhere other than before."""


@dataclass(slots=True, eq=False)
class Scene:
    """As much of a remembered place as it takes to know it again."""

    key: str
    name: str
    description: str = ""
    exits: dict[str, Exit] = field(default_factory=dict)
    things: tuple[str, ...] = ()
    scenery: dict[str, float] = field(default_factory=dict)
    people: tuple[str, ...] = ()
    visits: int = 0


class Expectations(Protocol):
    """What was believed before this turn. A reader only consults it."""

    @property
    def here(self) -> Scene: ...

    @property
    def places(self) -> Mapping[str, Scene]: ...

    @property
    def inventory(self) -> tuple[str, ...]: ...


class ObservationReader(Protocol):
    """Makes percepts of one kind of observation. `suits` says whether a game is of that kind."""

    def suits(self, opening: Observation) -> bool: ...

    def read(
        self, command: Command | None, seen: Observation, expected: Expectations, opening: bool
    ) -> Percept: ...
