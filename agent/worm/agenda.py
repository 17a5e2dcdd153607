"""The steps of an order that are still to come, carried out as the game's clock ticks."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from agent.worm.helm import Helm
from agent.worm.steps import Step
from agent.worm.timers import SETS, Timers
from agent.worm.tools import WormTools
from engine.tools import Call, Ruling
from engine.worm.bodies import TICKS

_TURNS = ("Turn", "HoldTurn")
_PILOTING = ("ExecuteIntent", "SetAutopilot")
_NEED_NO_MOTION = ("Pause", "EnableMusic")
"""Tools whose time can pass in a game that stands still."""


@dataclass
class OrderProgress:
    """What happened to an order in one instant."""

    rulings: list[Ruling] = field(default_factory=list)
    dropped: list[Step] = field(default_factory=list)
    cause: str = ""
    """Why steps were dropped. It is empty if the last ruling gives the reason."""


class OrderAgenda:
    """The remaining steps of the current order. Its caller must hold the helm's lock."""

    def __init__(self, helm: Helm, tools: WormTools, timers: Timers) -> None:
        self._helm = helm
        self._tools = tools
        self._timers = timers
        self._steps: deque[Step] = deque()
        self._planned_at = 0
        self._step = Step()
        """The step that was started last."""
        self._due = 0
        """When its time is up, by the helm's clock."""
        self._paused = False
        """Whether this order paused the game, with no time set.

        Its waits then run on, and its turns aren't awaited.
        """

    def __bool__(self) -> bool:
        return bool(self._steps)

    def begin(self, steps: Iterable[Step]) -> OrderProgress:
        self._steps = deque(steps)
        self._planned_at = self._helm.overrides
        self._step, self._due, self._paused = Step(), 0, False
        if self._steps[0].tool in _PILOTING:
            self._helm.end_turn()
        return self._advance(self._helm.now)

    def drop(self, cause: str) -> OrderProgress:
        dropped = [step for step in self._steps if step.call]
        self._steps.clear()
        return OrderProgress(dropped=dropped, cause=cause)

    def tick(self) -> OrderProgress:
        """End the timed settings that are due, and go on with the order."""
        now = self._helm.now
        put_back = self._timers.end(now)
        if not self._steps:
            return OrderProgress(put_back)
        if self._planned_at != self._helm.overrides:
            progress = self.drop("You took over")
        elif self._waiting(now) and self._stalled():
            progress = self.drop("The game was paused")
        else:
            progress = self._advance(now)
        # In "hunt for 2 seconds, then avoid", the worm never gets to eat in between.
        set_again = {
            name for ruling in progress.rulings if ruling.applied for name in _sets(ruling)
        }
        progress.rulings[:0] = [ruling for ruling in put_back if not _sets(ruling) & set_again]
        return progress

    def _advance(self, now: int) -> OrderProgress:
        """Carry out steps until one has to wait, one is refused, or none is left."""
        rulings: list[Ruling] = []
        while self._steps:
            if not self._waiting(now):
                ruling = self._take(now)
            elif not self._helm.arena.alive:
                return OrderProgress(rulings, self.drop("").dropped, "The worm is dead")
            elif self._stalled():
                ruling = self._tools.call(Call("Resume"))
            else:
                break
            if ruling:
                rulings.append(ruling)
                if not ruling.applied:
                    return OrderProgress(rulings, self.drop("").dropped)
        return OrderProgress(rulings)

    def _waiting(self, now: int) -> bool:
        """Say whether the last step's time or turn is still to end."""
        turning = self._step.tool in _TURNS and self._helm.turning and not self._paused
        return now < self._due or turning

    def _stalled(self) -> bool:
        """Say whether the last step needs the worm to move, in a game that stands still."""
        needs_motion = not self._paused and self._step.tool not in _NEED_NO_MOTION
        return needs_motion and self._helm.arena.alive and not self._helm.running

    def _take(self, now: int) -> Ruling | None:
        """Start the next step, and make its call if it has one to make."""
        self._step = step = self._steps.popleft()
        self._due = now + round(step.seconds * TICKS)
        if step.call is None or step.quits not in (None, self._helm.pursuit):
            return None
        if step.seconds and step.tool in SETS:
            if not self._steps:  # An empty step, so that the last one is waited for like any other.
                self._steps.append(Step())
            return self._timers.call_until(step.call, self._due)
        if step.tool in ("Pause", "Resume", "Start"):
            self._paused = step.tool == "Pause"
        return self._tools.call(step.call)


def _sets(ruling: Ruling) -> set[str]:
    return set(SETS.get(ruling.call.name, ()))
