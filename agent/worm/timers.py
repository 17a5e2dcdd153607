"""Timed settings. Once begun they need no agenda, so nothing that ends an order can strand one."""

import math
from dataclasses import replace

from agent.worm.aims import Intent
from agent.worm.helm import Helm
from agent.worm.tools import WormTools
from engine.tools import Call, Ruling
from engine.worm.bodies import TICKS

SETS = {
    "ExecuteIntent": ("intent", "autopilot"),
    "SetAutopilot": ("autopilot",),
    "Pause": ("running",),
    "Resume": ("running",),
    "EnableMusic": ("music",),
}
"""The helm's settings that each tool changes."""


class Timers:
    """Begins and ends the holds on a helm's settings. Its caller must hold the helm's lock."""

    def __init__(self, helm: Helm, tools: WormTools) -> None:
        self._helm = helm
        self._tools = tools

    @property
    def pending(self) -> bool:
        return any(setting.holds for setting in self._helm.settings.values())

    def seconds_left(self) -> dict[str, int]:
        """Return how long each timed setting keeps its present value, by the setting's name."""
        now = self._helm.now
        return {
            name: math.ceil((setting.holds[-1].until - now) / TICKS)
            for name, setting in self._helm.settings.items()
            if setting.holds and setting.holds[-1].until > now
        }

    def call_until(self, call: Call, until: int) -> Ruling:
        """Make a call whose changes last until the helm's clock reads `until`."""
        settings = self._helm.settings
        before = dict(settings)
        ruling = self._tools.call(call)
        if ruling.applied:
            for name in SETS[call.name]:
                settings[name] = before[name].held(settings[name].value, until)
        return ruling

    def end(self, now: float, *, watched: bool = True) -> list[Ruling]:
        """End the holds that are due by `now`, and describe what changed as calls.

        No tool is used, since the guide may lack the one that would put a setting back. A pause
        that ends while the game isn't `watched` leaves it paused.
        """
        helm = self._helm
        if not self.pending:
            return []
        intent, autopilot, music, running = helm.intent, helm.autopilot, helm.music, helm.running
        helm.settings = {name: setting.at(now) for name, setting in helm.settings.items()}
        if helm.running and not (running or watched):
            helm.running = False
        calls = []
        # Every intent notes the heading at which it was given, which is no change to tell of.
        if helm.autopilot and replace(helm.intent, heading=intent.heading) != intent:
            calls.append(_call_for(helm.intent))
        elif helm.autopilot != autopilot:
            calls.append(Call("SetAutopilot", {"enabled": helm.autopilot}))
        if helm.music != music:
            calls.append(Call("EnableMusic", {"enabled": helm.music}))
        if helm.running != running and helm.arena.alive:
            calls.append(Call("Resume" if helm.running else "Pause"))
        return [Ruling(call, True, self._tools.Status()) for call in calls]


def _call_for(intent: Intent) -> Call:
    gap = {} if intent.clearance == Intent.clearance else {"min_clearance": intent.clearance}
    return Call("ExecuteIntent", {"intent": intent.mode, **gap})
