"""The live games, shared by the page, the API and MCP, and when each is put away."""

import secrets
import threading
import time
import weakref
from collections.abc import Callable
from pathlib import Path

from agent.models.settings import ModelSettings
from engine import saves
from engine.catalog import open_game
from engine.errors import BadInput, Busy
from engine.folders import home
from engine.session import Session
from engine.story import process
from ui.sessions.autosaves import Autosaves, is_id
from ui.sessions.benchmarks import Benchmarks
from ui.sessions.live_game import Seat
from ui.sessions.models import Models
from ui.worm.rooms import WormRooms

MOST_SESSIONS = 2000
IDLE_SECONDS = 600
"""A session counts as open for this long after its last use."""
IN_MEMORY = 100
"""Beyond so many, the longest unused go to disk sooner."""
STORY_IDLE_SECONDS = 60
WARM_STORIES = process.MOST_RUNNING - 16
"""Beyond so many, the longest unused give up their interpreters sooner."""


class NoSuchSession(BadInput):
    pass


class Lobby:
    def __init__(
        self, model: ModelSettings | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock = clock
        self._autosaves = Autosaves(home() / "sessions")
        self.models = Models(model)
        self.benchmarks = Benchmarks()
        self.worms = WormRooms(self.models, self._autosaves, clock)
        self._used: dict[str, float] = {}
        """When each open session was last used, the longest ago first."""
        self._held: dict[str, Seat] = {}
        # A page or a call may still hold a seat that was put away. It must stay the only one.
        self._seats: weakref.WeakValueDictionary[str, Seat] = weakref.WeakValueDictionary()
        self._lock = threading.RLock()

    def open(self, start: Callable[[], Session], id: str | None = None) -> Seat:
        """The id is the only key to a seat, so it can't be guessed."""
        if len(self._used) >= MOST_SESSIONS:
            raise Busy(
                f"{MOST_SESSIONS:,} sessions are open, which is the limit. "
                "Use one that you have, or try again in a few minutes."
            )
        seat = self._seat(id or secrets.token_hex(8), start())
        seat.bus.emit("changed")
        return seat

    def find(self, id: str) -> Seat:
        """A live seat, or one brought back from its autosave."""
        if seat := self._seats.get(id):
            return self._use(seat)
        saved = self._autosaves.read(id) if is_id(id) else None
        if saved is None:
            raise NoSuchSession("There is no such session. Start one with /api/reset.")
        seat = self._seat(id, saves.restore(saved))
        if seat.session.steps:
            seat.notice = "Your game was restored from where you left it. Play on when you like."
        return seat

    def resume(self, id: object, game: str | Path) -> Seat:
        """The seat that a browser remembers, or else a new one at `game`."""
        known, notice = str(id) if is_id(id) else None, ""
        try:
            return self.find(known or "")
        except NoSuchSession:
            pass
        except Busy:
            raise  # The save is sound, and must not be replaced.
        except BadInput as error:
            notice = f"Your last game could not be restored, so here is a new one. {error}"
        seat = self.open(lambda: Session(open_game(game)), known)
        seat.notice = notice
        return seat

    def _seat(self, id: str, session: Session) -> Seat:
        new = Seat(id, session, self.models)
        new.bus.on("changed", lambda _: self._autosaves.mark(id, new.dump))
        with self._lock:
            seat = self._use(self._seats.setdefault(id, new))
        if seat is not new:
            new.rest()
        return seat

    def _use(self, seat: Seat) -> Seat:
        with self._lock:
            self._used.pop(seat.id, None)
            self._used[seat.id] = self._clock()
            self._held[seat.id] = seat
        return seat

    def tend(self) -> None:
        """Housekeeping, to be called several times a second."""
        self._autosaves.tend()
        self.worms.tend()
        now = self._clock()
        with self._lock:
            for seat in [seat for seat in self._held.values() if seat.busy]:
                self._use(seat)
            held = sorted(self._held.values(), key=lambda seat: -self._used[seat.id])
            idle = {seat: now - self._used[seat.id] for seat in held if not seat.busy}
            leaving = [x for i, x in enumerate(idle) if i >= IN_MEMORY or idle[x] > IDLE_SECONDS]
            for seat in leaving:
                del self._held[seat.id]
            while self._used and now - next(iter(self._used.values())) > IDLE_SECONDS:
                del self._used[next(iter(self._used))]
        stories = [seat for seat in held if seat.has_interpreter]
        for rank, seat in enumerate(stories):
            if seat in idle and (rank >= WARM_STORIES or idle[seat] > STORY_IDLE_SECONDS):
                seat.rest()
        for seat in leaving:
            self._autosaves.save(seat.id)
            seat.rest()
        if not stories:
            process.dismiss_spare()

    def close(self) -> None:
        seats = list(self._seats.values())
        for seat in seats:
            seat.stop()
        self.benchmarks.close()
        self.worms.tend()
        self._autosaves.save_all()
        for seat in seats:
            seat.rest()
        process.dismiss_spare()
