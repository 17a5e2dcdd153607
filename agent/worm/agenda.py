"""The steps of an order that are still to come, carried out as the game's clock ticks."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from agent.worm.aims import Intent
from agent.worm.helm import Helm
from agent.worm.steps import Step
from agent.worm.tools import WormTools
from engine.tools import Call, Ruling
from engine.worm.bodies import TICKS

_TURNS = ("Turn", "HoldTurn")
_PILOTING = ("ExecuteIntent", "SetAutopilot")
_SETTINGS = (_PILOTING, ("Pause", "Resume"), ("EnableMusic",))
"""Groups of tools that change the same setting."""


@dataclass
class Progress:
    """What happened to an order in one instant."""

    rulings: list[Ruling] = field(default_factory=list)
    dropped: list[Step] = field(default_factory=list)
    cause: str = ""
    """Why steps were dropped. It is empty if the last ruling gives the reason."""


class OrderAgenda:
    """The remaining steps of the current order. Its caller must hold the helm's lock."""

    def __init__(self, helm: Helm, tools: WormTools) -> None:
        self._helm = helm
        self._tools = tools
        self._steps: deque[Step] = deque()
        self._planned_at = 0
        self._ticks_left = 0
        self._turned = False
        self._paused = False
        """Whether this order paused the game.

        Its waits then run on, and its turns aren't awaited.
        """

    def __bool__(self) -> bool:
        return bool(self._steps)

    def begin(self, steps: Iterable[Step]) -> Progress:
        self._steps = deque(steps)
        self._planned_at = self._helm.overrides
        self._ticks_left, self._turned, self._paused = 0, False, False
        if self._steps[0].tool in _PILOTING:
            self._helm.end_turn()
        return self._advance()

    def drop(self, cause: str) -> Progress:
        dropped = [step for step in self._steps if step.call]
        self._steps.clear()
        return Progress(dropped=dropped, cause=cause)

    def tick(self) -> Progress:
        if self._planned_at != self._helm.overrides:
            return self.drop("You took over")
        self._ticks_left = max(0, self._ticks_left - 1)
        return self._advance()

    def _advance(self) -> Progress:
        """Carry out steps until one has to wait, one is refused, or none is left."""
        helm = self._helm
        rulings: list[Ruling] = []
        while self._steps:
            turning = self._turned and helm.turning and not self._paused
            if not (self._ticks_left or turning):
                call = self._take()
            elif not helm.arena.alive:
                return Progress(rulings, self.drop("").dropped, "The worm is dead")
            elif helm.running or self._paused:
                break
            else:  # An order that takes time can't be carried out in a game that stands still.
                call = Call("Resume")
            if call:
                rulings.append(self._tools.call(call))
                if not rulings[-1].applied:
                    return Progress(rulings, self.drop("").dropped)
        return Progress(rulings)

    def _take(self) -> Call | None:
        """Start the next step, and return its call if it has one to make."""
        step = self._steps.popleft()
        self._ticks_left, self._turned = round(step.seconds * TICKS), step.tool in _TURNS
        if step.call is None or step.quits not in (None, self._helm.pursuit):
            return None
        if step.tool == "Pause":
            self._paused = True
        elif step.tool in ("Resume", "Start"):
            self._paused = False
        if step.seconds and not self._set_next(step.tool) and (undo := self._undoing(step.call)):
            self._steps.appendleft(Step(undo))
        return step.call

    def _set_next(self, tool: str) -> bool:
        """Say whether the next step changes the same setting as `tool`."""
        following = self._steps[0].tool if self._steps else ""
        return any(tool in tools and following in tools for tools in _SETTINGS)

    def _undoing(self, call: Call) -> Call | None:
        """Return the call that reverses a timed `call`, or None if it changes nothing."""
        helm = self._helm
        if call.name == "ExecuteIntent":
            if not helm.autopilot:
                return Call("SetAutopilot", {"enabled": False})
            gap = helm.intent.clearance
            kept = {} if gap == Intent.clearance else {"min_clearance": gap}
            before = Call(call.name, {"intent": helm.intent.mode, **kept})
            return None if before == call else before
        if call.name in ("Pause", "Resume"):
            return Call("Resume" if call.name == "Pause" else "Pause")
        return Call(call.name, {"enabled": not call.args["enabled"]})
