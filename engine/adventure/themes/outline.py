"""A map and a chain of puzzles, with no words yet. Rooms are numbers, and 0 is the start."""

import random
from dataclasses import dataclass
from itertools import cycle
from typing import Literal, get_args

from engine.adventure.grid import STEPS, grow
from engine.errors import BadInput

MIN_ROOMS, USUAL_ROOMS, MAX_ROOMS = 4, 5, 20
MIN_GATES = 2
Kind = Literal["key", "obstacle", "password"]


@dataclass(frozen=True)
class Gate:
    """A puzzle that bars the way from `room` to `beyond`."""

    kind: Kind
    room: int
    way: str
    beyond: int
    source: int
    """Where its key, tool or clue lies."""
    boxed: bool
    """Whether the key, tool or clue lies in a container."""


@dataclass(frozen=True)
class Outline:
    """The map of a world and the gates on it."""

    exits: tuple[dict[str, int], ...]
    """Each room's exits, as direction to room. The prize is in the last room."""
    gates: tuple[Gate, ...]
    """In the order in which they open."""


def outline(rooms: int, gates: int | None, seed: int) -> Outline:
    """Make a random map with a chain of gates.

    What opens a gate lies behind the gate before it, and never behind its own.
    """
    if not MIN_ROOMS <= rooms <= MAX_ROOMS:
        raise BadInput(f"A world from a theme has from {MIN_ROOMS} to {MAX_ROOMS} rooms.")
    gates = 3 + rooms // 6 if gates is None else gates
    if not MIN_GATES <= gates < rooms:
        raise BadInput(
            f"A world of {rooms} rooms from a theme can have from {MIN_GATES} to {rooms - 1} locks."
        )
    chance = random.Random(seed)
    cells, children = grow(rooms, chance)
    parents = {child: room for room in range(rooms) for child in children[room]}
    barred = [*sorted(chance.sample(range(1, rooms - 1), gates - 1)), rooms - 1]
    # A zone is what lies behind one gate. A room's number is always higher than its parent's.
    zones = [0]
    for room in range(1, rooms):
        zones.append(room if room in barred else zones[parents[room]])

    exits: list[dict[str, int]] = [{} for _ in range(rooms)]
    for (x, y), room in cells.items():
        for way, (dx, dy) in STEPS.items():
            other = cells.get((x + dx, y + dy))
            if other is not None and (
                zones[other] == zones[room] or other in children[room] or room in children[other]
            ):
                exits[room][way] = other

    kinds = cycle(chance.sample(get_args(Kind), len(get_args(Kind))))
    boxed = chance.sample(barred, 1 + gates // 4)
    chain: list[Gate] = []
    for before, beyond in zip([0, *barred], barred, strict=False):
        room = parents[beyond]
        way = next(way for way, other in exits[room].items() if other == beyond)
        opened = [candidate for candidate in range(beyond) if zones[candidate] == before]
        source = chance.choice([candidate for candidate in opened if candidate != room] or opened)
        kind = next(kinds)
        if kind == "password" and any((gate.kind, gate.room) == (kind, room) for gate in chain):
            kind = next(kinds)  # Format 1 has one character to a room.
        chain.append(Gate(kind, room, way, beyond, source, beyond in boxed))
    return Outline(tuple(exits), tuple(chain))
