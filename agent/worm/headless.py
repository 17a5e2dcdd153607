"""The worm with no picture, in simulated time."""

import time
from dataclasses import dataclass

from agent.worm.aims import Intent, Mode
from agent.worm.guide import Guide, GuideLine
from agent.worm.guide_file import GuideFile, built_in_guide
from agent.worm.helm import Helm
from engine.tools import Call
from engine.worm.bodies import TICKS


@dataclass(frozen=True)
class Outing:
    """The result of one run of the worm."""

    score: int
    alive: bool
    seconds_survived: float
    wall_seconds: float
    kills: int
    mean_distance: float
    """The mean distance to the nearest rival's head, in px."""


class Flight:
    """A game under way, whose clock stands still while the guide reads an order."""

    def __init__(self, helm: Helm, mode: Mode, file: GuideFile | None = None) -> None:
        self.helm = helm
        helm.intent, helm.running = Intent(mode), True
        self.guide = Guide(helm, file or built_in_guide(), self._note)
        self.lines: list[tuple[float, GuideLine]] = []
        """What the guide has said, and at which second."""
        self._ticks = 0

    @property
    def calls(self) -> list[tuple[float, Call]]:
        return [
            (at, ruling.call)
            for at, line in self.lines
            for ruling in line.rulings
            if ruling.applied
        ]

    def run(self, seconds: float, *, finish: bool = False) -> Outing:
        """Play for `seconds`, or with `finish`, for as long as the order has steps left too."""
        started = time.perf_counter()
        helm = self.helm
        distances, moves = 0.0, 0
        end = self._ticks + seconds * TICKS
        while (finish and self.guide.busy) or (self._ticks < end and self._has_more()):
            self._ticks += 1
            self.guide.tick()
            if helm.running:
                me = helm.arena.player
                moves += 1
                distances += min(
                    (me.distance(rival.x, rival.y) for rival in helm.arena.rivals), default=0
                )
        arena, wall = helm.arena, time.perf_counter() - started
        distance = distances / max(1, moves)
        return Outing(
            arena.player.score, arena.alive, arena.ticks / TICKS, wall, arena.kills, distance
        )

    def _has_more(self) -> bool:
        return self.guide.busy or (self.helm.running and self.helm.arena.alive)

    def _note(self, line: GuideLine) -> None:
        self.lines.append((self._ticks / TICKS, line))


def fly(mode: Mode, seconds: float, seed: int) -> Outing:
    return Flight(Helm(seed), mode).run(seconds)
