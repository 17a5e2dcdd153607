"""Where each intent wants to go, before danger is weighed."""

import cmath
import math
from dataclasses import dataclass
from typing import Literal

from engine.worm.bodies import SPEED, TURN_RATE, wrap
from engine.worm.senses import FEEL, SECTORS, Senses, Sighting

Mode = Literal["eat", "survive", "hunt", "avoid"]
Target = Literal["nearest_food", "pellet", "rival", "bearing"]
TURN_RADIUS = SPEED / TURN_RATE
LEAD = 50.0
"""How far in front of a rival's head a hunter crosses."""


@dataclass(frozen=True)
class Intent:
    mode: Mode = "eat"
    target: Target | None = None
    id: int | None = None
    heading: float = 0.0
    """For the target `bearing`: the heading to keep."""
    clearance: float = 12.0
    """The gap in px that it tries to keep from every body."""


def aim(senses: Senses, intent: Intent) -> tuple[float, float]:
    """A bearing, and how much it matters. A target that has gone leaves the plain intent."""
    chosen = [x for x in (*senses.pellets, *senses.rivals) if x.id == intent.id]
    if intent.target == "bearing":
        return wrap(intent.heading - senses.heading), 1.0
    if intent.target == "pellet" and chosen:
        return _food(chosen, senses)
    if intent.target == "nearest_food" or intent.mode == "eat":
        return _food(list(senses.pellets), senses)
    if intent.mode == "hunt":
        return _prey(chosen or list(senses.rivals))
    return _away(chosen or list(senses.rivals)) if intent.mode == "avoid" else (0.0, 0.1)


def _food(pellets: list[Sighting], senses: Senses) -> tuple[float, float]:
    """A long worm that winds about walls itself in, so it keeps straighter as it grows."""

    def inside_the_turn(x: Sighting) -> bool:
        return x.distance < 2 * TURN_RADIUS * abs(math.sin(x.bearing)) - 10

    def cost(x: Sighting) -> float:
        turning = (1.5 + senses.score / 10) * TURN_RADIUS * abs(x.bearing)
        walled = senses.polar[round(x.bearing / math.tau * SECTORS) % SECTORS] < min(
            x.distance + 90, FEEL
        )
        contested = any(
            abs(cmath.rect(r.distance, r.bearing) - cmath.rect(x.distance, x.bearing)) < 150
            for r in senses.rivals
        )
        return x.distance + turning + 300 * (inside_the_turn(x) + walled + contested)

    best = min(pellets, key=cost, default=None)
    return (0.0, 0.3) if best is None or inside_the_turn(best) else (best.bearing, 1.0)


def _prey(rivals: list[Sighting]) -> tuple[float, float]:
    """The soonest point just in front of a rival's head that can be reached before it is."""
    for tenths in range(2, 40):
        for rival in rivals:
            run = rival.speed * tenths / 10 + LEAD
            x = rival.distance * math.cos(rival.bearing) + run * math.cos(rival.heading)
            y = rival.distance * math.sin(rival.bearing) + run * math.sin(rival.heading)
            bearing = math.atan2(y, x)
            if math.hypot(x, y) + 0.6 * TURN_RADIUS * abs(bearing) ** 1.5 < SPEED * tenths / 10:
                return bearing, 1.3
    return (rivals[0].bearing, 1.0) if rivals else (0.0, 0.1)


def _away(rivals: list[Sighting]) -> tuple[float, float]:
    """The bearing that leaves the rivals furthest off a moment from now."""

    def crowding(bearing: float) -> float:
        total = 0.0
        for rival in rivals:
            x = rival.distance * math.cos(rival.bearing) + rival.speed * math.cos(rival.heading)
            y = rival.distance * math.sin(rival.bearing) + rival.speed * math.sin(rival.heading)
            total += (
                math.hypot(x - SPEED * math.cos(bearing), y - SPEED * math.sin(bearing)) + 40
            ) ** -3
        return total * (1 + 0.25 * abs(bearing))

    return min((step * math.pi / 8 for step in (0, *range(-7, 8))), key=crowding), 1.0
