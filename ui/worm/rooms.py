"""The live worm games, and when each is put away."""

import secrets
import threading
from collections.abc import Callable

from engine.errors import BadInput, Busy
from ui.sessions.autosaves import Autosaves, is_id
from ui.sessions.models import Models
from ui.worm.room import WormRoom

MOST_PLAYING = 50
IDLE_ROOMS = 20
"""Beyond so many with no page, the longest unused go to disk sooner."""
IDLE_SECONDS = 600


class WormRooms:
    def __init__(self, models: Models, autosaves: Autosaves, clock: Callable[[], float]) -> None:
        self._models, self._autosaves, self._clock = models, autosaves, clock
        self._rooms: dict[str, WormRoom] = {}
        self._used: dict[str, float] = {}
        self._lock = threading.Lock()

    def open(self, id: object) -> WormRoom:
        """The room that a browser remembers, or else a new one."""
        try:
            return self.find(str(id))
        except BadInput:
            return self._keep(
                WormRoom(str(id) if is_id(id) else secrets.token_hex(8), self._models)
            )

    def find(self, id: str) -> WormRoom:
        """A live room, or one brought back from its autosave."""
        if room := self._rooms.get(id):
            return self._keep(room)
        saved = self._autosaves.read(f"worm-{id}") if is_id(id) else None
        if saved is None:
            raise BadInput("There is no such worm session. Its id is shown in the Worm tab.")
        return self._keep(WormRoom(id, self._models, saved))

    def _keep(self, room: WormRoom) -> WormRoom:
        with self._lock:
            self._used[room.id] = self._clock()
            return self._rooms.setdefault(room.id, room)

    def show(self, id: str, viewer: object) -> WormRoom:
        """Make `viewer` the one connection that runs this room's clock."""
        room = self.find(id)
        with self._lock:
            if (
                not room.viewer
                and sum(bool(x.viewer) for x in self._rooms.values()) >= MOST_PLAYING
            ):
                raise Busy(f"{MOST_PLAYING} worms are in play. Yours starts when one ends.")
            room.viewer = viewer
        return room

    def tend(self) -> None:
        now = self._clock()
        with self._lock:
            for room in self._rooms.values():
                if room.changed():
                    self._autosaves.mark(f"worm-{room.id}", room.dump)
                if room.viewer:
                    self._used[room.id] = now
            idle = sorted(
                (now - self._used[id], id) for id, x in self._rooms.items() if not x.viewer
            )
            for rank, (seconds, id) in enumerate(idle):
                if rank >= IDLE_ROOMS or seconds > IDLE_SECONDS:
                    self._autosaves.save(f"worm-{id}")
                    del self._rooms[id], self._used[id]
