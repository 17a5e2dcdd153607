"""The guide's nine tools. The model's menu, OpenAPI and MCP all come from these declarations."""

import math
from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from pydantic import Field, ValidationError

from agent.worm.aims import Intent, Mode, Target
from agent.worm.helm import Helm
from engine.tools import Call, Rejection, Ruling, Toolbox
from engine.words import listing
from engine.worm.arena import Arena
from engine.worm.bodies import TURN_RATE
from engine.worm.senses import sense

Side = Literal["left", "right"]
NAMES = (
    *("Start", "Pause", "Resume", "Turn", "HoldTurn", "ExecuteIntent"),
    *("SetAutopilot", "Status", "EnableMusic"),
)
MOST_DEGREES, MOST_HELD_SECONDS, MOST_CLEARANCE = 360, 5, 150
ARGUMENT_RULES = {
    "direction": "The direction is left or right.",
    "degrees": f"A turn is more than 0 and at most {MOST_DEGREES} degrees.",
    "seconds": f"A turn is held for more than 0 and at most {MOST_HELD_SECONDS} seconds.",
    "intent": f"The intent is {listing(get_args(Mode), 'or')}.",
    "target": f"The target is {listing(get_args(Target), 'or')}.",
    "target_id": "The target_id is the whole number that a pellet or a rival has.",
    "bearing": "A bearing is from -180 to 180 degrees.",
    "min_clearance": f"The clearance is from 0 to {MOST_CLEARANCE} px.",
    "enabled": "Give enabled as true or false.",
}
"""What each argument must be. It is said in place of the validator's message."""


class WormTools:
    """The tools that steer one worm. Each tool's docstring is the description that clients see."""

    def __init__(self, helm: Helm) -> None:
        self._helm = helm
        self.box = Toolbox(getattr(self, name) for name in NAMES)
        self.allowed: tuple[str, ...] = NAMES
        self._paused: Arena | None = None

    def call(self, call: Call) -> Ruling:
        if call.name not in self.allowed:
            return Ruling(call, False, f"This guide may not use {call.name}.")
        try:
            self.box.arguments(call.name).model_validate(call.args)
        except ValidationError as error:
            faulty = [next(iter(fault["loc"]), "") for fault in error.errors()]
            return Ruling(call, False, self.advice(call.name, faulty))
        with self._helm.lock:
            return self.box.call(call)

    def advice(self, tool: str, faulty: Iterable[object]) -> str:
        """Say what the `faulty` arguments must be, or which ones the tool takes if it lacks one."""
        known = list(self.box.arguments(tool).model_fields)
        takes = f"{tool} takes only {listing(known)}." if known else f"{tool} takes no arguments."
        rules = (ARGUMENT_RULES[str(name)] if name in known else takes for name in faulty)
        return " ".join(dict.fromkeys(rules))

    def Start(self) -> str:
        """Start a new game."""
        self._helm.restart()
        return self.Status()

    def Pause(self) -> str:
        """Pause the game."""
        self._helm.running, self._paused = False, self._helm.arena
        return self.Status()

    def Resume(self) -> str | Rejection:
        """Carry on with a paused game."""
        if not self._helm.arena.alive:
            return Rejection("The worm is dead. Say restart for a new game.")
        self._helm.running = True
        return self.Status()

    def Turn(
        self, direction: Side, degrees: Annotated[float, Field(gt=0, le=MOST_DEGREES)] = 60
    ) -> str | Rejection:
        """Turn by an angle."""
        return self._turn(direction, degrees)

    def HoldTurn(
        self, direction: Side, seconds: Annotated[float, Field(gt=0, le=MOST_HELD_SECONDS)] = 1
    ) -> str | Rejection:
        """Keep turning for a time."""
        return self._turn(direction, math.degrees(TURN_RATE) * seconds, seconds)

    def ExecuteIntent(
        self,
        intent: Mode,
        target: Target | None = None,
        target_id: int | None = None,
        bearing: Annotated[float, Field(ge=-180, le=180)] = 0,
        min_clearance: Annotated[float, Field(ge=0, le=MOST_CLEARANCE)] = Intent.clearance,
    ) -> str | Rejection:
        """Give the autopilot an intent. A bearing is in degrees, positive to the right."""
        helm, senses = self._helm, sense(self._helm.arena)
        if target in ("pellet", "rival"):
            seen = [
                sighting.id
                for sighting in (senses.pellets if target == "pellet" else senses.rivals)
            ]
            if target_id is not None and target_id not in seen:
                return Rejection(f"There is no {target} {target_id} in sight.")
            target_id = next(iter(seen), None) if target_id is None else target_id
        elif target_id is not None:
            return Rejection("A target_id needs the target pellet or rival.")
        heading = senses.heading + math.radians(bearing)
        helm.intent = Intent(intent, target, target_id, heading, min_clearance)
        helm.autopilot = True
        self._wake()
        return self.Status()

    def SetAutopilot(self, enabled: bool) -> str:
        """Switch the autopilot on or off."""
        self._helm.autopilot = enabled
        return self.Status()

    def Status(self) -> str:
        """Report what the worm senses."""
        helm = self._helm
        if not helm.arena.alive:
            state = "dead"
        elif helm.running:
            state = "running"
        else:
            state = "paused"
        pilot = f"autopilot on {helm.intent.mode}" if helm.autopilot else "autopilot off"
        return f"{state}, {pilot}, {sense(helm.arena).in_words()}"

    def EnableMusic(self, enabled: bool) -> str:
        """Switch the music on or off."""
        self._helm.music = enabled
        return self.Status()

    def _wake(self) -> None:
        """Start a game that hasn't begun yet, unless the Pause tool has paused it."""
        arena = self._helm.arena
        if arena.ticks == 0 and arena is not self._paused:
            self._helm.play()

    def _turn(
        self, direction: Side, degrees: float, seconds: float | None = None
    ) -> str | Rejection:
        if self._helm.person_steering:
            return Rejection("The person is steering.")
        if not self._helm.arena.alive:
            return Rejection("The worm is dead. Say restart for a new game.")
        self._helm.guide_turn(degrees if direction == "right" else -degrees, seconds)
        self._wake()
        return self.Status()
