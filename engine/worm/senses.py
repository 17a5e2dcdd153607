"""What the worm can tell. Bearings are radians from straight ahead, positive to the right."""

import math
from dataclasses import dataclass

from engine.worm.arena import Arena
from engine.worm.bodies import RADIUS, wrap

SECTORS = 24
FEEL = 380.0
"""How far off it senses bodies."""
SIGHT = 600.0
"""How far off it senses pellets and heads."""


@dataclass(frozen=True, slots=True)
class Sighting:
    """A pellet or a rival's head, as seen from the player's head."""

    id: int
    bearing: float
    distance: float
    heading: float = 0.0
    """A rival's, relative to the worm's own."""
    speed: float = 0.0


@dataclass(frozen=True)
class Senses:
    """All that the player's worm can tell at one tick."""

    x: float
    y: float
    heading: float
    score: int
    pellets: tuple[Sighting, ...]
    rivals: tuple[Sighting, ...]
    dangers: tuple[tuple[float, float, float], ...]
    """Each piece of body: how far ahead, how far to the right, and seconds until it has gone."""
    polar: tuple[float, ...]
    """The free distance in each sector, clockwise from straight ahead."""

    def in_words(self) -> str:
        def nearest(kind: str, found: tuple[Sighting, ...]) -> str:
            if not found:
                return f"no {kind} in sight"
            degrees = math.degrees(found[0].bearing)
            if abs(degrees) < 25:
                side = "ahead"
            elif abs(degrees) > 140:
                side = "behind"
            else:
                side = "right" if degrees > 0 else "left"
            return f"{kind} {found[0].id} is {found[0].distance:.0f} px {side}"

        return (
            f"score {self.score}, {nearest('pellet', self.pellets)}, "
            f"{nearest('rival', self.rivals)}, {self.polar[0]:.0f} px clear ahead"
        )


def sense(arena: Arena) -> Senses:
    """Work out what the player's worm senses now."""
    me = arena.player
    cos, sin = math.cos(me.heading), math.sin(me.heading)
    owners = {worm.id: worm for worm in (me, *arena.rivals)}
    dangers, polar = [], [FEEL] * SECTORS
    for bead in arena.grid.near(me.x, me.y, FEEL):
        if me.is_neck(bead):
            continue
        dx, dy, owner = bead.x - me.x, bead.y - me.y, owners[bead.owner]
        ahead, right = dx * cos + dy * sin, dy * cos - dx * sin
        dangers.append((ahead, right, (owner.length - owner.travelled + bead.mark) / owner.speed))
        sector = round(math.atan2(right, ahead) / math.tau * SECTORS) % SECTORS
        polar[sector] = min(polar[sector], max(0.0, math.hypot(dx, dy) - RADIUS))
    pellets = [
        Sighting(pellet.id, me.bearing(pellet.x, pellet.y), me.distance(pellet.x, pellet.y))
        for pellet in arena.pellets.values()
    ]
    rivals = [
        Sighting(
            rival.id,
            me.bearing(rival.x, rival.y),
            me.distance(rival.x, rival.y),
            wrap(rival.heading - me.heading),
            rival.speed,
        )
        for rival in arena.rivals
    ]
    return Senses(
        me.x,
        me.y,
        me.heading,
        me.score,
        _seen(pellets),
        _seen(rivals),
        tuple(dangers),
        tuple(polar),
    )


def _seen(found: list[Sighting]) -> tuple[Sighting, ...]:
    """The sightings that are within sight, nearest first."""
    in_sight = [sighting for sighting in found if sighting.distance < SIGHT]
    return tuple(sorted(in_sight, key=lambda sighting: sighting.distance))
