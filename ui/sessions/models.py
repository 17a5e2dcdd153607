"""The models that visitors share: which one is at hand, whether it works, and whose turn it is."""

import threading
import weakref
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cachetools import LRUCache, TTLCache

from agent.models.asker import Asker, CallInHand
from agent.models.builtin.files import BUILTIN
from agent.models.download import Download
from agent.models.health import Health
from agent.models.queue import Queue
from agent.models.settings import NO_MODEL, ModelSettings, Status

STATUS_SECONDS = 2.0
THOUGHT_SHOWN = 600


class Models:
    def __init__(self, host: ModelSettings | None = None) -> None:
        self._unlimited = host or ModelSettings(named=False)
        self.host = self._unlimited.for_visitors()
        """The host's model. A name given to it reaches no other that leaves the machine."""
        self.download: Download | None = None
        """The latest one, which may have ended."""
        self.on_download: Callable[[Download], None] = lambda download: None
        """Hears of each download as it begins."""
        self._known: TTLCache[ModelSettings, Status] = TTLCache(1000, 60)
        self._fresh: TTLCache[ModelSettings, bool] = TTLCache(1000, STATUS_SECONDS)
        self._health: LRUCache[tuple[str | None, str, str], Health] = LRUCache(200)
        self._queues: weakref.WeakValueDictionary[str | None, Queue] = weakref.WeakValueDictionary()
        self._lock = threading.Lock()

    def choosing(self, chosen: ModelSettings | None, *, at_host: bool) -> ModelSettings:
        """Return the settings from which a page picks. Only the host's own offer every model."""
        return chosen or (self._unlimited if at_host else self.host)

    def listing(self, model: ModelSettings) -> Status:
        """Briefly remembered, so that a room full of pages asks the server only once."""
        with self._lock:
            known = self._known.get(model)
            if known and model in self._fresh:
                return known
            self._fresh[model] = True  # The others make do with the last answer meanwhile.
        status = model.status()
        with self._lock:
            self._known[model], self._fresh[model] = status, True
        return status

    def status(self, chosen: ModelSettings | None = None) -> tuple[ModelSettings, Status]:
        """The model that a visitor gets, and how it is. Unless they chose: the host's, or any."""
        model = chosen or self.host
        status = self.listing(model)
        local = [other.name for other in status.listed if not (other.cloud or other.is_file)]
        if model.wanted and not (status.ready or chosen or model.is_file) and local:
            model = model.called(local[0])
            status = self.listing(model)
        if status.download == BUILTIN and not status.ready:
            status = self._without_builtin(status)
        model = model.as_listed(status)
        return model, self._health_of(model).status(status) if status.ready else status

    def at_hand(self, chosen: ModelSettings | None = None) -> ModelSettings:
        """The visitor's model if it is there and answers, else no model."""
        model = chosen or self.host
        if model.wanted:
            model, status = self.status(chosen)
            return model if status.ready else model.called(NO_MODEL)
        return model

    def asker(self, model: ModelSettings, seed: int | None = None, **more: Any) -> Asker:
        """An Asker that takes turns with every other game. `more` are its keyword arguments."""
        with self._lock:
            queue = self._queues.setdefault(model.base_url, Queue())
        health = self._health_of(model)

        def hear(fault: str) -> None:
            if fault:  # The whole server may have gone, which is other news than a failing model.
                with self._lock:
                    self._fresh.clear()
            health.hear(fault)

        return model.asker(seed, queue, health.habits, on_outcome=hear, **more)

    def missing(self) -> str:
        """The name of the host's model, if that is missing and can be downloaded."""
        return self.listing(self.host).download

    def start_download(self) -> None:
        """Download the host's model, if it is missing. No other name can be asked for."""
        name = self.missing()
        with self._lock:
            if not name or (self.download and self.download.running):
                return
            self.download = Download(self.host.called(name))
        self.on_download(self.download)

    def fetch_builtin_if_needed(self) -> None:
        """Begin to download the built-in model, unless the host has or named another."""
        if self.missing() == BUILTIN:
            self.start_download()

    def cancel_download(self) -> None:
        if self.download:
            self.download.cancel()
            self.download.wait(5)

    def _without_builtin(self, status: Status) -> Status:
        """The page has a button where a terminal has advice."""
        if self.download and not (self.download.fault or self.download.cancelled):
            return replace(status, message="The model takes over when it has arrived.", commands=())
        if status.commands:
            return replace(status, message="There is no model yet. To use Ollama's, run:")
        return status

    def _health_of(self, model: ModelSettings) -> Health:
        key = model.base_url, model.key, model.name.removesuffix(":latest")
        with self._lock:
            if key not in self._health:
                self._health[key] = Health(model)
            return self._health[key]


def call_in_hand(asker: Asker | None) -> CallInHand | None:
    """The call that the asker is waiting for, unless that has been cancelled."""
    call = asker.call_in_hand if asker else None
    cancelled = call and call.request.cancel and call.request.cancel.is_set()
    return None if cancelled else call


def activity(asker: Asker | None) -> str:
    """What a visitor is told while their game asks the model."""
    if asker is None or call_in_hand(asker) is None:
        return ""
    if ahead := asker.ahead:
        return f"Waiting for the model, {ahead} ahead of you"
    return "The model is thinking"


def thought(asker: Asker | None, length: int = THOUGHT_SHOWN) -> str:
    """The end of what the model has thought so far."""
    call = call_in_hand(asker)
    text = " ".join(call.thought.split()) if call else ""
    return text if len(text) <= length else f"…{text[-length:]}"
