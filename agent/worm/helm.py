"""One worm and who steers it. The person outranks the guide, and the guide the autopilot."""

import math
import threading
from collections.abc import Callable
from typing import Any, Literal

from agent.worm.aims import Intent, Mode
from agent.worm.autopilot import SteeringChoice, choose
from agent.worm.settings import Setting, SettingValue
from engine.worm.arena import RIVALS, Arena
from engine.worm.bodies import TICKS, turn_for
from engine.worm.senses import Senses, sense

Steerer = Literal["person", "guide", "autopilot", "nobody"]
HAND_BACK = TICKS // 2
"""Ticks for which the person keeps the helm after letting go."""


class Helm:
    """Holds one worm's game, and decides at each tick whose steering applies."""

    intent = SettingValue[Intent]()
    autopilot = SettingValue[bool]()
    music = SettingValue[bool]()
    running = SettingValue[bool]()

    def __init__(
        self, seed: int = 0, rivals: int = RIVALS, clock: Callable[[], float] | None = None
    ) -> None:
        """`clock` gives the seconds that orders are timed by. Without it, `tick` keeps the time."""
        self.lock = threading.RLock()
        self._clock = clock
        self._ticks = 0
        self.settings: dict[str, Setting[Any]] = {}
        self.intent = Intent()
        self.autopilot = True
        self.music = False
        self.best = 0
        self.overrides = 0
        """Counts the person's acts. A call that was planned before the latest is dropped."""
        self.seed, self._rivals = seed, rivals
        self._begin()
        self.running = False

    def _begin(self) -> None:
        self.arena = Arena(self.seed, self._rivals)
        self.senses: Senses = sense(self.arena)
        self.choice: SteeringChoice | None = None
        self.steerer: Steerer = "nobody"
        self._key = 0
        self._person_until = 0
        self._course: tuple[Steerer, float] | None = None
        """Who chose the heading that the worm is turning to, and that heading."""
        self._decide_at = 0
        self._held_for: int | None = None
        """The ticks of a held turn that hasn't begun, as in a paused game."""
        self._held_until = math.inf

    @property
    def now(self) -> int:
        """The time in ticks, which runs on through a pause, a death or a restart."""
        return int(self._clock() * TICKS) if self._clock else self._ticks

    def play(self) -> None:
        """Run the game. One that is running for a set time still stops when that is up."""
        if not self.running:
            self.running = True

    def restart(self) -> None:
        with self.lock:
            self.seed += 1
            self._begin()
            self.play()

    def resume(self, seed: int, arena: Arena) -> None:
        """Go on with a life that began with this seed."""
        with self.lock:
            self.seed = seed
            self._begin()
            self.arena = arena

    def override(self) -> None:
        """Note that the person has acted, which ends whatever the guide had under way."""
        with self.lock:
            self.overrides += 1
            self._course = None

    def press(self, key: int) -> None:
        """Set the steering key: -1 or 1 while one is down, and 0 when it comes up."""
        with self.lock:
            if key:
                self.override()
                self.play()
            self._key = key

    def point(self, x: float, y: float) -> None:
        """Steer toward a point, given from the head."""
        with self.lock:
            self.override()
            self.play()
            me = self.arena.player
            self._course = "person", me.heading + me.bearing(me.x + x, me.y + y)

    @property
    def live(self) -> bool:
        """Whether there is a run that a restart would lose."""
        return self.arena.alive and (self.running or self.arena.ticks > 0)

    @property
    def pursuit(self) -> Mode | None:
        return self.intent.mode if self.autopilot else None

    @property
    def person_steering(self) -> bool:
        return bool(self._key) or (self._course is not None and self._course[0] == "person")

    @property
    def turning(self) -> bool:
        return self._course is not None and self._course[0] == "guide"

    def guide_turn(self, degrees: float, seconds: float | None = None) -> None:
        """Turn by `degrees` for the guide, to the right if positive, for at most `seconds`.

        In a paused game turns add up, since the one before has had no time to be made.
        """
        waiting = self._course if self.turning and not self.running else None
        heading = waiting[1] if waiting else self.arena.player.heading
        self._course = "guide", heading + math.radians(degrees)
        self._held_for = round(seconds * TICKS) if seconds and not waiting else None
        self._held_until = math.inf

    def end_turn(self) -> None:
        if self.turning and self.running:
            self._course = None

    def tick(self) -> None:
        with self.lock:
            self._ticks += 1
            if self.turning and self.now >= self._held_until:
                self._course = None
            if self.running and self.arena.alive:
                if self._held_for is not None:
                    self._held_until = self.now + self._held_for
                    self._held_for = None
                self.arena.tick(self._turn())
                self.best = max(self.best, self.arena.player.score)

    def _turn(self) -> float:
        """Decide who steers in this tick, and return how hard to turn."""
        arena, heading = self.arena, self.arena.player.heading
        if self._course and self._course[0] != "autopilot":
            has_arrived = abs(self._course[1] - heading) < 0.01
            if has_arrived:
                self._course = None
        if self.person_steering:
            self._person_until = arena.ticks + HAND_BACK
        if arena.ticks >= self._decide_at:
            self.senses = sense(arena)
            self.choice = choose(self.senses, self.intent)
            self._decide_at = arena.ticks + self.choice.ticks
            if not (self.turning or arena.ticks < self._person_until):
                self._course = ("autopilot", heading + self.choice.turn) if self.autopilot else None
        if self._key or self._course is None:
            self.steerer = "person" if arena.ticks < self._person_until else "nobody"
            return self._key
        self.steerer = self._course[0]
        return turn_for(self._course[1] - heading)
