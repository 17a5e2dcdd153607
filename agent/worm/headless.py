"""The autopilot alone, in simulated time."""

import time
from dataclasses import dataclass

from agent.worm.aims import Intent, Mode
from agent.worm.helm import Helm
from engine.worm.bodies import TICKS


@dataclass(frozen=True)
class Outing:
    score: int
    alive: bool
    seconds_survived: float
    wall_seconds: float
    kills: int
    mean_distance: float
    """To the nearest rival's head."""


def fly(mode: Mode, seconds: float, seed: int) -> Outing:
    started, helm = time.perf_counter(), Helm(seed)
    helm.intent, helm.running = Intent(mode), True
    arena, total = helm.arena, 0.0
    while arena.alive and arena.ticks < seconds * TICKS:
        helm.tick()
        total += min(arena.player.distance(rival.x, rival.y) for rival in arena.rivals)
    wall, distance = time.perf_counter() - started, total / max(1, arena.ticks)
    return Outing(arena.player.score, arena.alive, arena.ticks / TICKS, wall, arena.kills, distance)
