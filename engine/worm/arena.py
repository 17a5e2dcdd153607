"""A seeded simulation in fixed ticks, on an open plain that follows the player."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass

from engine.events import EventBus
from engine.worm.bodies import RADIUS, SPEED, TICKS, TURN_RATE, Grid, Worm

PELLETS = 24
RIVALS = 12
RIVAL_SPEEDS = (100.0, 145.0)
RIVAL_MOST_POINTS = 6
BITE = 18.0
REACTION = 8
"""Ticks between a rival's decisions. It is why one can be cut off."""
FORESIGHT = 7
REMAINS_SECONDS = 12


@dataclass(frozen=True, slots=True)
class Pellet:
    """A piece of food in the arena."""

    id: int
    x: float
    y: float
    until: int | None = None
    """The tick at which a dead rival's remains fade."""


@dataclass(frozen=True)
class ArenaState:
    """All of an arena, as plain data. It grows with the bodies, and not with the game's age."""

    ticks: int
    alive: bool
    kills: int
    player: Worm
    rivals: list[Worm]
    pellets: list[Pellet]
    wants: dict[int, Pellet]
    last_id: int
    random: tuple[int, tuple[int, ...], float | None]


class Arena:
    """The worm's game: the player, its rivals and the pellets.

    Emits `pellet_eaten`, `rival_died` and `worm_died`.
    """

    def __init__(self, seed: int = 0, rivals: int = RIVALS) -> None:
        self.bus = EventBus()
        self.grid = Grid()
        self.ticks = 0
        self.alive = True
        self.kills = 0
        self.pellets: dict[int, Pellet] = {}
        self._random = random.Random(seed)
        self._last_id = 0
        self._range = 480 * math.sqrt(max(rivals, RIVALS) / RIVALS)
        self._wants: dict[int, Pellet] = {}
        self.player = self._hatch(0, 0.0, 0.0, -math.pi / 2, SPEED)
        self.rivals = [self._new_rival(0.6) for _ in range(rivals)]
        self._stock()

    @classmethod
    def after(cls, seed: int, turns: Iterable[float]) -> "Arena":
        """Replay a life from its seed and the player's turns, one for each tick."""
        arena = cls(seed)
        for turn in turns:
            arena.tick(turn)
        return arena

    @classmethod
    def from_state(cls, state: ArenaState) -> "Arena":
        """The arena that `state` was taken from, which then goes on just as that one would."""
        arena = cls(rivals=len(state.rivals))
        arena.ticks, arena.alive, arena.kills = state.ticks, state.alive, state.kills
        arena.player, arena.rivals, arena.grid = state.player, state.rivals, Grid()
        for worm in (state.player, *state.rivals):
            arena.grid.place(worm.beads)
        arena.pellets = {pellet.id: pellet for pellet in state.pellets}
        arena._wants, arena._last_id = state.wants, state.last_id
        arena._random.setstate(state.random)
        return arena

    def state(self) -> ArenaState:
        """It shares the arena's worms, so write it out before the next tick."""
        return ArenaState(
            self.ticks,
            self.alive,
            self.kills,
            self.player,
            self.rivals,
            list(self.pellets.values()),
            self._wants,
            self._last_id,
            self._random.getstate(),
        )

    def tick(self, turn: float) -> None:
        """Advance the game by one tick. `turn` is the player's steering, from -1 to 1."""
        if not self.alive:
            return
        self.ticks += 1
        player = self.player
        player.turn = max(-1.0, min(1.0, turn))
        for rival in self.rivals[self.ticks % REACTION :: REACTION]:
            self._steer(rival)
        worms = (player, *self.rivals)
        for mover in worms:
            self._move(mover, lay=self.ticks % 2 == 0)
        hits = [self.grid.obstacle(worm, worm.x, worm.y, 2 * RADIUS) for worm in worms]
        for index, (rival, hit) in enumerate(zip(self.rivals, hits[1:], strict=True)):
            if hit:
                self._bury(rival, by_player=hit.owner == player.id)
            if hit or player.distance(rival.x, rival.y) > 1.9 * self._range:
                self.grid.clear(rival)
                self._wants.pop(rival.id, None)
                self.rivals[index] = self._new_rival(1.2)
        self._eat()
        if self.ticks % 5 == 0:
            self._stock()
        if hits[0]:
            self.alive = False
            self.bus.emit("worm_died", own_body=hits[0].owner == player.id)

    def _move(self, worm: Worm, *, lay: bool) -> None:
        step = worm.speed / TICKS
        worm.heading += worm.turn * TURN_RATE / TICKS
        worm.x += step * math.cos(worm.heading)
        worm.y += step * math.sin(worm.heading)
        worm.travelled += step
        if lay:
            self.grid.lay(worm)

    def _new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def _hatch(self, id: int, x: float, y: float, heading: float, speed: float) -> Worm:
        """A worm with its whole body laid out behind the head at (x, y)."""
        worm = Worm(id, x, y, heading, speed)
        worm.x -= worm.length * math.cos(heading)
        worm.y -= worm.length * math.sin(heading)
        for tick in range(round(worm.length / speed * TICKS)):
            self._move(worm, lay=tick % 2 == 0)
        return worm

    def _new_rival(self, nearest: float) -> Worm:
        """Hatch a rival, at least `nearest` ranges away from the player.

        It comes in facing the player, mostly from ahead, so that running away isn't enough.
        """
        player, chance = self.player, self._random
        for _ in range(10):
            angle = player.heading + chance.gauss(0, 1.5 if self.ticks else 9)
            reach = self._range * chance.uniform(nearest, 1.5)
            x, y = player.x + reach * math.cos(angle), player.y + reach * math.sin(angle)
            if not next(self.grid.near(x, y, 90), None):
                break
        return self._hatch(self._new_id(), x, y, angle + math.pi, chance.uniform(*RIVAL_SPEEDS))

    def _steer(self, rival: Worm) -> None:
        """Choose a rival's turn: towards its pellet if that way is clear, or else the clearest."""
        want = self._wants.get(rival.id)
        if want is None or want.id not in self.pellets:
            want = self._wants[rival.id] = self._random.choice(list(self.pellets.values()))
        far = self.player.distance(rival.x, rival.y) > self._range
        goal = self.player if far else want
        wish = max(-0.5, min(0.5, rival.bearing(goal.x, goal.y)))
        side, best = math.copysign(1, rival.turn), -1
        for turn in (wish, 0.0, side / 2, -side / 2, side, -side):
            if (clear := self._clear_for(rival, turn)) > best:
                best, rival.turn = clear, turn
            if best == FORESIGHT:
                break

    def _clear_for(self, rival: Worm, turn: float) -> int:
        """For how many fifths of a second this turn is clear, if the player goes straight on."""
        me = self.player
        cos, sin = math.cos(me.heading), math.sin(me.heading)
        x, y, heading = rival.x, rival.y, rival.heading
        for fifth in range(FORESIGHT):
            swing = turn * TURN_RATE / 5 if fifth < 3 else 0.0
            x += rival.speed / 5 * math.cos(heading + swing / 2)
            y += rival.speed / 5 * math.sin(heading + swing / 2)
            heading += swing
            ahead = min(max((x - me.x) * cos + (y - me.y) * sin, 0), SPEED * (fifth + 1.5) / 5)
            in_the_way = math.hypot(me.x + ahead * cos - x, me.y + ahead * sin - y) < 30 + 4 * fifth
            if in_the_way or self.grid.obstacle(rival, x, y, 24 + 3 * fifth):
                return fifth
        return FORESIGHT

    def _bury(self, rival: Worm, *, by_player: bool) -> None:
        """Count a rival's death, and leave pellets where its body lay."""
        if by_player:
            self.kills += 1
        if len(self.pellets) < 4 * PELLETS:
            for bead in list(rival.beads)[::8]:
                self._drop(bead.x, bead.y, self.ticks + REMAINS_SECONDS * TICKS)
        self.bus.emit("rival_died", rival=rival.id, by_player=by_player)

    def _drop(self, x: float, y: float, until: int | None = None) -> None:
        id = self._new_id()
        self.pellets[id] = Pellet(id, x, y, until)

    def _eat(self) -> None:
        player = self.player
        bitten = [
            pellet for pellet in self.pellets.values() if player.distance(pellet.x, pellet.y) < BITE
        ]
        for pellet in bitten:
            del self.pellets[pellet.id]
            player.score += 1
            self.bus.emit("pellet_eaten", pellet=pellet.id)
        for rival in self.rivals:
            want = self._wants.get(rival.id)
            if want and rival.distance(want.x, want.y) < BITE and self.pellets.pop(want.id, None):
                rival.score = min(rival.score + 1, RIVAL_MOST_POINTS)

    def _stock(self) -> None:
        """Remove the pellets that are far off or have faded, and top up the rest."""
        player, chance = self.player, self._random
        self.pellets = {
            id: pellet
            for id, pellet in self.pellets.items()
            if player.distance(pellet.x, pellet.y) < 700
            and (pellet.until is None or pellet.until > self.ticks)
        }
        lasting = sum(1 for pellet in self.pellets.values() if pellet.until is None)
        for _ in range(PELLETS - lasting):
            angle, reach = chance.uniform(0, math.tau), chance.uniform(120, 560)
            self._drop(player.x + reach * math.cos(angle), player.y + reach * math.sin(angle))
