"""Worms, and the grid that finds bodies near a point without looking at the rest."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

TICKS = 30
"""Ticks in a second."""
SPEED = 140.0
RADIUS = 10.0
TURN_RATE = math.pi
"""Radians a second. Angles grow clockwise, as on a canvas, so a positive turn is to the right."""
LENGTH, LENGTH_A_POINT = 240.0, 28.0
NECK = 30.0
"""A head can't bite this much of its own body."""
_CELL = 40.0


class Bead(NamedTuple):
    """One point of a worm's body."""

    x: float
    y: float
    owner: int
    mark: float
    """How far its owner had travelled on laying it."""


@dataclass(slots=True, eq=False)
class Worm:
    """The player or a rival: its head, its motion, and its body as beads from tail to head."""

    id: int
    x: float
    y: float
    heading: float
    speed: float
    score: int = 0
    travelled: float = 0.0
    turn: float = 0.0
    """From -1, hard left, to 1."""
    beads: deque[Bead] = field(default_factory=deque)

    @property
    def length(self) -> float:
        return LENGTH + LENGTH_A_POINT * self.score

    def bearing(self, x: float, y: float) -> float:
        return wrap(math.atan2(y - self.y, x - self.x) - self.heading)

    def distance(self, x: float, y: float) -> float:
        return math.hypot(x - self.x, y - self.y)

    def is_neck(self, bead: Bead) -> bool:
        return bead.owner == self.id and self.travelled - bead.mark < NECK


def wrap(angle: float) -> float:
    """The same angle, between -pi and pi."""
    return (angle + math.pi) % math.tau - math.pi


def turn_for(angle: float) -> float:
    """The turn that comes closest to covering `angle` in one tick."""
    return max(-1.0, min(1.0, angle * TICKS / TURN_RATE))


class Grid:
    """The beads of all the worms, filed by the square cell that each lies in."""

    def __init__(self) -> None:
        self._cells: dict[tuple[float, float], set[Bead]] = {}

    def lay(self, worm: Worm) -> None:
        """Put a bead at the head, and take up those that the tail has passed."""
        worm.beads.append(bead := Bead(worm.x, worm.y, worm.id, worm.travelled))
        self.place([bead])
        while worm.travelled - worm.beads[0].mark > worm.length:
            self._lift(worm.beads.popleft())

    def place(self, beads: Iterable[Bead]) -> None:
        for bead in beads:
            self._cells.setdefault((bead.x // _CELL, bead.y // _CELL), set()).add(bead)

    def clear(self, worm: Worm) -> None:
        while worm.beads:
            self._lift(worm.beads.pop())

    def _lift(self, bead: Bead) -> None:
        cell = bead.x // _CELL, bead.y // _CELL
        self._cells[cell].discard(bead)
        if not self._cells[cell]:
            del self._cells[cell]

    def near(self, x: float, y: float, reach: float) -> Iterator[Bead]:
        rows = range(int((y - reach) // _CELL), int((y + reach) // _CELL) + 1)
        for column in range(int((x - reach) // _CELL), int((x + reach) // _CELL) + 1):
            for row in rows:
                for bead in self._cells.get((column, row), ()):
                    if (bead.x - x) ** 2 + (bead.y - y) ** 2 < reach * reach:
                        yield bead

    def obstacle(self, worm: Worm, x: float, y: float, reach: float) -> Bead | None:
        """A bead within `reach` of the point that this worm would die on, if there is one."""
        return next((bead for bead in self.near(x, y, reach) if not worm.is_neck(bead)), None)
