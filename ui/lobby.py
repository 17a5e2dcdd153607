"""The live seats, shared by the page and the API, and the host's model."""

import secrets
import threading
import time
from dataclasses import replace

from agent.models.settings import NO_MODEL, ModelSettings, Status
from engine.errors import BadInput
from engine.session import Session
from ui.seat import Seat

STATUS_SECONDS = 2.0


class NoSuchSession(BadInput):
    pass


class Lobby:
    def __init__(self, model: ModelSettings | None = None) -> None:
        self.model = model or ModelSettings()
        self._seats: dict[str, Seat] = {}
        self._lock = threading.Lock()
        self._statuses: dict[ModelSettings, tuple[float, Status]] = {}

    def open(self, session: Session) -> Seat:
        """The id is the only key to a seat, so it can't be guessed."""
        seat = Seat(secrets.token_hex(8), session)
        with self._lock:
            self._seats[seat.id] = seat
        return seat

    def find(self, id: str) -> Seat:
        with self._lock:
            seat = self._seats.get(id)
        if seat is None:
            raise NoSuchSession("There is no such session. Start one with /api/reset.")
        seat.used_at = time.monotonic()
        return seat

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
