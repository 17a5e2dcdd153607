"""The live seats, shared by the page and the API, and the host's model."""

import re
import secrets
import threading
import time
from dataclasses import replace
from pathlib import Path

from agent.models.settings import NO_MODEL, ModelSettings, Status
from engine.catalog import open_game
from engine.errors import BadInput
from engine.folders import home
from engine.session import Session
from engine.story.game import Story
from ui.autosaves import Autosaves
from ui.benchmarks import Benchmarks
from ui.seat import Seat
from ui.worm_room import WormRooms

STATUS_SECONDS = 2.0
IDLE_SECONDS = 1800
STORY_IDLE_SECONDS = 120


def is_id(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{16}", text) is not None


class NoSuchSession(BadInput):
    pass


class Lobby:
    def __init__(self, model: ModelSettings | None = None) -> None:
        self.model = model or ModelSettings()
        self.benchmarks = Benchmarks()
        self.worms = WormRooms()
        self._seats: dict[str, Seat] = {}
        self._lock = threading.RLock()
        self._statuses: dict[ModelSettings, tuple[float, Status]] = {}
        self._autosaves = Autosaves(home() / "sessions")

    def open(self, session: Session, id: str | None = None) -> Seat:
        """The id is the only key to a seat, so it can't be guessed."""
        seat = Seat(id or secrets.token_hex(8), session)
        self._autosaves.follow(seat)
        with self._lock:
            return self._seats.setdefault(seat.id, seat)

    def find(self, id: str) -> Seat:
        """A live seat, or one brought back from its autosave."""
        seat = self._seats.get(id)
        if seat is None:
            session = self._autosaves.restore(id) if is_id(id) else None
            if session is None:
                raise NoSuchSession("There is no such session. Start one with /api/reset.")
            seat = self.open(session, id)
            seat.notice = "Your game was restored from where you left it."
        seat.used_at = time.monotonic()
        return seat

    def resume(self, id: object, game: str | Path) -> Seat:
        """The seat that a browser remembers, or else a new one at `game`."""
        if not isinstance(id, str) or not is_id(id):
            return self.open(Session(open_game(game)))
        try:
            return self.find(id)
        except NoSuchSession:
            return self.open(Session(open_game(game)), id)
        except BadInput as error:
            seat = self.open(Session(open_game(game)), id)
            seat.notice = f"Your last game could not be restored. {error}"
            return seat

    def tend(self) -> None:
        """Housekeeping, to be called about once a second."""
        self._autosaves.flush()
        now = time.monotonic()
        for seat in list(self._seats.values()):
            idle = 0 if seat.running or seat.watch else now - seat.used_at
            if idle > IDLE_SECONDS:
                self._evict(seat)
            elif idle > STORY_IDLE_SECONDS and isinstance(seat.session.game, Story):
                seat.close()  # Its interpreter is started again at the next command.

    def _evict(self, seat: Seat) -> None:
        """It comes back from its autosave if its visitor does."""
        self._autosaves.flush(now=True)
        with self._lock:
            self._seats.pop(seat.id, None)
        seat.close()

    def close(self) -> None:
        self._autosaves.flush(now=True)
        self.benchmarks.close()
        for seat in list(self._seats.values()):
            seat.close()

    def status(self, model: ModelSettings) -> Status:
        """Briefly remembered, so that a room full of pages asks the server only once."""
        now = time.monotonic()
        fresh = {k: v for k, v in list(self._statuses.items()) if now - v[0] < STATUS_SECONDS}
        if model not in fresh:
            fresh[model] = now, model.status()
        self._statuses = fresh
        return fresh[model][1]

    def at_hand(self, model: ModelSettings | None = None) -> ModelSettings:
        """`model` if it is ready, else no model. Without one: the host's, or any installed."""
        wanted = model or self.model
        if not wanted.wanted:
            return wanted
        status = self.status(wanted)
        if status.ready:
            return wanted
        others = [] if model else [name for name in status.installed if "embed" not in name]
        return replace(wanted, name=others[0] if others else NO_MODEL)
