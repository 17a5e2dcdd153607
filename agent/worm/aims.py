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
    """What the autopilot is trying to do, and to what."""

    mode: Mode = "eat"
    target: Target | None = None
    id: int | None = None
    heading: float = 0.0
    """For the target `bearing`: the heading to keep."""
    clearance: float = 12.0
    """The gap in px that it tries to keep from every body."""


def aim(senses: Senses, intent: Intent) -> tuple[float, float]:
    """Return the bearing that the intent wants, and the weight to give it.

    If the intent's target has gone, its mode alone decides.
    """
    chosen = [
        sighting for sighting in (*senses.pellets, *senses.rivals) if sighting.id == intent.id
    ]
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
    """Aim at the pellet that is cheapest to reach.

    Turning costs more as the worm grows, because a long worm that winds about walls itself in.
    """

    def inside_the_turn(pellet: Sighting) -> bool:
        return pellet.distance < 2 * TURN_RADIUS * abs(math.sin(pellet.bearing)) - 10

    def cost(pellet: Sighting) -> float:
        turning = (1.5 + senses.score / 10) * TURN_RADIUS * abs(pellet.bearing)
        sector = round(pellet.bearing / math.tau * SECTORS) % SECTORS
        walled = senses.polar[sector] < min(pellet.distance + 90, FEEL)
        place = cmath.rect(pellet.distance, pellet.bearing)
        contested = any(
            abs(cmath.rect(rival.distance, rival.bearing) - place) < 150 for rival in senses.rivals
        )
        drawbacks = [inside_the_turn(pellet), walled, contested].count(True)
        return pellet.distance + turning + 300 * drawbacks

    best = min(pellets, key=cost, default=None)
    return (0.0, 0.3) if best is None or inside_the_turn(best) else (best.bearing, 1.0)


def _prey(rivals: list[Sighting]) -> tuple[float, float]:
    """Aim at the first point just ahead of a rival that the worm can reach before it does."""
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
    """Aim at the bearing that leaves the rivals furthest off a moment from now."""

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
