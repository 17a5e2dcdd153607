"""The models that visitors share: which one is at hand, and whose turn it is."""

import threading
import time
import weakref
from dataclasses import replace

from agent.models.asker import Asker
from agent.models.queue import Queue
from agent.models.settings import NO_MODEL, ModelSettings, Status

STATUS_SECONDS = 2.0


class Models:
    def __init__(self, host: ModelSettings | None = None) -> None:
        self.host = host or ModelSettings()
        self._statuses: dict[ModelSettings, tuple[float, Status]] = {}
        self._turns: weakref.WeakValueDictionary[str | None, Queue] = weakref.WeakValueDictionary()
        self._lock = threading.Lock()

    def status(self, model: ModelSettings) -> Status:
        """Briefly remembered, so that a room full of pages asks the server only once."""
        now = time.monotonic()
        with self._lock:
            checked, known = self._statuses.get(model, (0.0, None))
            if known and now - checked < STATUS_SECONDS:
                return known
            self._statuses = {k: v for k, v in self._statuses.items() if now - v[0] < 60}
            if known:  # The others make do with the last answer while this one asks.
                self._statuses[model] = now, known
        status = model.status()
        with self._lock:
            self._statuses[model] = time.monotonic(), status
        return status

    def at_hand(self, chosen: ModelSettings | None = None) -> ModelSettings:
        """`chosen` if it is ready, else no model. Without one: the host's, or any installed."""
        wanted = chosen or self.host
        if not wanted.wanted:
            return wanted
        status = self.status(wanted)
        if status.ready:
            return wanted
        others = [] if chosen else [name for name in status.installed if "embed" not in name]
        return replace(wanted, name=others[0] if others else NO_MODEL)

    def asker(self, model: ModelSettings, seed: int | None = None) -> Asker:
        """One that takes turns with every other game on the same server."""
        with self._lock:
            turns = self._turns.setdefault(model.base_url, Queue())
        return Asker(model.connect(), model.deadline, seed, turns)


def activity(asker: Asker | None) -> str:
    """What a visitor is told while their game asks the model."""
    if asker is None or not asker.busy or (asker.cancel and asker.cancel.is_set()):
        return ""
    if ahead := asker.ahead:
        return f"Waiting for the model, {ahead} ahead of you"
    return "The model is thinking"
