"""Keeps each seat's game on disk, so that it outlasts the server."""

import logging
import threading
import time
from contextlib import suppress
from pathlib import Path

from engine import saves
from engine.folders import write_whole
from engine.session import Session
from ui.seat import Seat

KEEP_DAYS = 14
KEEP_BYTES = 500_000_000
# A game may take at most this share of the time to save, however large it grows.
DUTY = 0.05


class Autosaves:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._due: dict[str, Seat] = {}
        self._writing = threading.Lock()
        self._rest_until = 0.0
        self._pruned = -float("inf")

    def follow(self, seat: Seat) -> None:
        seat.bus.on("changed", lambda _: self._due.__setitem__(seat.id, seat))

    def restore(self, id: str) -> Session | None:
        try:
            return saves.restore((self._folder / f"{id}.json").read_bytes())
        except OSError:
            return None

    def flush(self, *, now: bool = False) -> None:
        with self._writing:
            started = time.monotonic()
            if not now and started < self._rest_until:
                return
            for id in list(self._due):
                try:
                    text = saves.dump(self._due.pop(id).session)
                    write_whole(self._folder / f"{id}.json", text.encode())
                except (OSError, ValueError) as error:
                    logging.getLogger(__name__).warning("A game was not autosaved: %s", error)
            if started - self._pruned > 600:
                self._pruned = started
                self._prune()
            self._rest_until = started + (time.monotonic() - started) / DUTY

    def _prune(self) -> None:
        with suppress(OSError):
            files = [(path.stat(), path) for path in self._folder.glob("*.json")]
            kept = 0
            for stat, path in sorted(files, key=lambda file: -file[0].st_mtime):
                kept += stat.st_size
                if kept > KEEP_BYTES or time.time() - stat.st_mtime > KEEP_DAYS * 86_400:
                    path.unlink()
