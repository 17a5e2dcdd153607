"""Timed orders, among all else that can happen, against a plain record of who set what."""

import math
import random
from types import SimpleNamespace

import pytest

from agent.models.settings import ModelSettings
from ui.sessions import live_worm
from ui.sessions.live_worm import LiveWorm
from ui.sessions.registry import Registry
from ui.worm.websocket import WormSocket

ORDERS = {
    "music on": {"music": True},
    "music off": {"music": False},
    "autopilot on": {"autopilot": True},
    "autopilot off": {"autopilot": False},
    "pause": {"running": False},
    "resume": {"running": True},
    **{mode: {"mode": mode, "autopilot": True} for mode in ("eat", "hunt", "avoid")},
}


class Visit:
    """A worm and its page. Each setting should have the newest value whose time isn't up."""

    def __init__(self, registry, clock, seed):
        self.registry, self.clock, self.chance = registry, clock, random.Random(seed)
        self.worm = registry.resume_worm(None)
        self.helm = self.worm.helm
        self.socket = WormSocket(None)
        self.socket._worm = self.worm.viewer = self.worm
        self.record = []
        self.note(mode="eat", autopilot=True, music=False, running=False)
        self.restart()

    def note(self, seconds=math.inf, **settings):
        self.record.append((self.clock.now + seconds, settings))

    def expected(self):
        standing = [settings for until, settings in self.record if until > self.clock.now]
        return {name: value for settings in standing for name, value in settings.items()}

    def actual(self):
        flags = {name: getattr(self.helm, name) for name in ("autopilot", "music", "running")}
        return {"mode": self.helm.intent.mode, **flags}

    def send(self, action, **more):
        self.socket._obey({"action": action, **more})

    def note_play(self):
        if not self.expected()["running"]:
            self.note(running=True)

    def order(self):
        order, seconds = self.chance.choice(list(ORDERS)), self.chance.choice([0, 1, 2, 3, 5, 8])
        self.worm.tell(f"{order} for {seconds} seconds" if seconds else order)
        if self.helm.arena.alive or order != "resume":
            self.note(seconds or math.inf, **ORDERS[order])
        if seconds and "autopilot" in ORDERS[order] and self.helm.arena.alive:
            self.note_play()

    def wait(self):
        self.clock.now += 0.5
        self.worm.guide.tick()

    def keys(self):
        self.send("key", turn=1)
        self.send("key", turn=0)
        self.note_play()

    def button(self):
        name, on = self.chance.choice(["music", "autopilot", "running"]), self.chance.random() < 0.5
        self.send({"running": "resume" if on else "pause"}.get(name, name), on=on)
        self.note(**{name: on})

    def die(self):
        self.helm.arena.alive = False

    def restart(self):
        self.send("restart")
        self.note_play()
        self.worm.guide.tick()

    def never_mind(self):
        self.worm.tell("never mind")
        self.record = [entry for entry in self.record if entry[0] == math.inf]

    def go_away(self):
        """Hide the tab or reload it. No game runs while nobody watches."""
        self.worm.leave()
        for seconds in (self.chance.choice([0, 1, 4]), 0):
            if self.expected()["running"]:
                self.note(running=False)
            self.clock.now += seconds
        self.registry.show_worm(self.worm.id, self.socket)


@pytest.fixture
def timed(clock, monkeypatch):
    monkeypatch.setattr(live_worm, "time", SimpleNamespace(monotonic=clock))


@pytest.mark.usefixtures("timed")
@pytest.mark.parametrize("seed", range(3))
def test_every_timed_order_ends_on_time_and_puts_back_what_was_there(registry, clock, seed):
    visit = Visit(registry, clock, seed)
    rare = [visit.keys, visit.button, visit.die, visit.restart, visit.never_mind, visit.go_away]
    for count in range(400):
        event = visit.chance.choice([*rare, *[visit.order] * 6, *[visit.wait] * 10])
        event()
        assert visit.actual() == visit.expected(), (count, event.__name__, list(visit.worm.chat))


@pytest.mark.usefixtures("timed")
def test_a_timer_keeps_its_worm_in_memory_and_another_server_gets_what_it_puts_back(
    registry, clock
):
    worm = registry.resume_worm(None)
    worm.tell("survive, then hunt for 5 seconds")
    assert worm.busy and worm.countdowns() == [("Hunt", 5)]
    other = Registry(ModelSettings("none"))
    assert other.find(LiveWorm, worm.id).helm.intent.mode == "survive"
    other.close()
    clock.now += 5
    assert not worm.busy
