"""One visitor's worm: the helm, the guide, the chat, and the frames that the page draws."""

import secrets
import threading
import time
from collections import deque
from dataclasses import replace
from typing import Any

from agent.models.asker import Asker
from agent.models.settings import NO_MODEL, ModelSettings
from agent.worm.autopilot import PATHS
from agent.worm.guide import Guide
from agent.worm.guide_file import DEFAULT, load_guide
from agent.worm.helm import Helm
from engine.errors import BadInput
from engine.worm.bodies import Worm

MOST_ROOMS = 100
IDLE_SECONDS = 900
VIEW = 1100


class WormRoom:
    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self.helm = Helm(secrets.randbelow(10**6))
        self.guide = Guide(self.helm, load_guide(DEFAULT.read_bytes()))
        self.chat: deque[dict[str, str]] = deque(maxlen=50)
        """Lines that the page hasn't been sent yet."""
        self.viewer: object = None
        """The one connection that runs the clock."""
        self.left_at = time.monotonic()

    def tell(self, message: str, model: ModelSettings | None = None, who: str = "You") -> None:
        model, asker = model or ModelSettings(NO_MODEL), None
        if model.wanted:
            model = replace(model, name=self.guide.file.model.name or model.name)
            asker = Asker(model.connect(), 2 * model.deadline)
        self.chat.append({"who": who, "text": message})
        for line in self.guide.hear(message, asker):
            ruling = line.ruling
            call = f"{ruling.call}{'' if ruling.applied else ' refused'}" if ruling else ""
            self.chat.append(
                {"who": self.guide.file.name, "text": line.text, "call": call, "by": line.by}
            )

    def frame(self, overlay: bool) -> dict[str, Any]:
        helm = self.helm
        with helm.lock:
            arena, me = helm.arena, helm.arena.player
            frame: dict[str, Any] = {
                "tick": arena.ticks,
                "state": "dead" if not arena.alive else "running" if helm.running else "paused",
                "score": me.score,
                "kills": arena.kills,
                "best": helm.best,
                "steerer": helm.steerer,
                "intent": helm.intent.mode if helm.autopilot else "off",
                "music": helm.music,
                "worms": [_drawn(x) for x in (me, *arena.rivals) if me.distance(x.x, x.y) < VIEW],
                "pellets": [[round(x.x), round(x.y), x.id] for x in arena.pellets.values()],
            }
            if overlay and helm.choice:
                senses = helm.senses
                frame["senses"] = {
                    "pose": [senses.x, senses.y, senses.heading],
                    "polar": [round(x) for x in senses.polar],
                    "pellets": [[x.bearing, x.distance, x.id] for x in senses.pellets[:5]],
                    "rivals": [[x.bearing, x.distance, x.id] for x in senses.rivals[:5]],
                    "scores": [round(x, 2) for x in helm.choice.scores],
                    "paths": _PATHS,
                }
            return frame


_PATHS = [[[round(point.real), round(point.imag)] for point in path[::2]] for path in PATHS]


def _drawn(worm: Worm) -> dict[str, Any]:
    body = [round(value, 1) for bead in worm.beads for value in (bead.x, bead.y)]
    return {"id": worm.id, "head": [worm.x, worm.y, worm.heading, worm.speed], "body": body}


class WormRooms:
    def __init__(self) -> None:
        self._rooms: dict[str, WormRoom] = {}
        self._lock = threading.Lock()

    def open(self, id: str | None) -> WormRoom:
        with self._lock:
            if id in self._rooms:
                return self._rooms[id]
            idle = sorted(
                (x for x in self._rooms.values() if not x.viewer), key=lambda x: x.left_at
            )
            for room in idle:
                if len(self._rooms) >= MOST_ROOMS or time.monotonic() - room.left_at > IDLE_SECONDS:
                    del self._rooms[room.id]
            if len(self._rooms) >= MOST_ROOMS:
                raise BadInput(f"{MOST_ROOMS} worms are in play. Try again when one ends.")
            room = WormRoom()
            self._rooms[room.id] = room
            return room

    def find(self, id: str) -> WormRoom:
        if id not in self._rooms:
            raise BadInput("There is no such worm session. Its id is shown in the Worm tab.")
        return self._rooms[id]
