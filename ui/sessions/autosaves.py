"""Keeps each live game on disk, so that it outlasts the server."""

import logging
import re
import threading
import time
from contextlib import suppress
from pathlib import Path

from engine.folders import write_whole
from ui.sessions.live import Live

KEEP_DAYS = 14
KEEP_BYTES = 500_000_000
# Saving may take at most this share of the time, however many games there are and however long.
DUTY = 0.02


def is_id(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch("[0-9a-f]{16}", text) is not None


class Autosaves:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._due: dict[str, Live] = {}
        self._writing = threading.Lock()
        self._rest_until = 0.0
        self._pruned = -float("inf")

    def mark(self, live: Live) -> None:
        """The game has changed. It keeps its place in the line if it is in it already."""
        self._due[live.key] = live

    def read(self, name: str) -> bytes | None:
        try:
            return (self._folder / f"{name}.json").read_bytes()
        except OSError:
            return None

    def tend(self) -> None:
        """Save the game that has waited longest. One at a time, so that no step waits long."""
        started = time.monotonic()
        if started >= self._rest_until:
            for name in list(self._due)[:1]:
                self.save(name)
            self._rest_until = started + min(10, (time.monotonic() - started) / DUTY)
        if started - self._pruned > 600:
            self._pruned = started
            self._prune()

    def save(self, name: str, patience: float = 0) -> None:
        with self._writing:
            if (live := self._due.pop(name, None)) is None:
                return
            try:
                if (text := live.dump(patience)) is None:
                    self.mark(live)
                else:
                    write_whole(self._folder / f"{name}.json", text.encode())
            except (OSError, ValueError) as error:
                logging.getLogger(__name__).warning("A game was not autosaved: %s", error)

    def save_all(self) -> None:
        for name in list(self._due):
            self.save(name, patience=2)

    def _prune(self) -> None:
        with suppress(OSError):
            files = [(path.stat(), path) for path in self._folder.glob("*.json")]
            kept = 0
            for stat, path in sorted(files, key=lambda file: -file[0].st_mtime):
                kept += stat.st_size
                if kept > KEEP_BYTES or time.time() - stat.st_mtime > KEEP_DAYS * 86_400:
                    path.unlink()
