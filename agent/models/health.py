"""Whether a listed model answers, from the calls that games make and from checks in between."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from agent.models.base import ModelError
from agent.models.habits import Habits
from agent.models.settings import ModelSettings, Status

CHECK_SECONDS = 3.0
NEWS_SECONDS = 60.0


class Health:
    """It begins by loading the model. While the model fails, asking for its status checks it."""

    def __init__(self, model: ModelSettings) -> None:
        self._model = model
        self.habits = Habits()
        self._fault = ""
        self._checked = time.monotonic()
        self._back_until = 0.0
        self._answered = False
        self._lock = threading.Lock()
        self._loading = _in_background(self._load)
        self._loaded_by = time.monotonic() + (model.deadline or math.inf)
        self._checking: threading.Thread | None = None

    def hear(self, fault: str) -> None:
        """How a call went: why it failed, or nothing."""
        with self._lock:
            if self._fault and not fault:
                self._back_until = time.monotonic() + NEWS_SECONDS
            self._fault, self._checked = fault, time.monotonic()
            self._answered = self._answered or not fault

    def status(self, listed: Status) -> Status:
        now = time.monotonic()
        with self._lock:
            overdue = self._loading.is_alive() and now > self._loaded_by and not self._answered
            if overdue and not self._fault:
                self._fault = f"it hasn't loaded within {self._model.deadline:g} s"
            if self._fault:
                idle = self._checking is None or not self._checking.is_alive()
                if idle and now - self._checked > CHECK_SECONDS:
                    self._checking = _in_background(lambda: self.hear(self._model.check()))
                return replace(listed, ready=False, message=self._model.failing(self._fault))
        if now < self._back_until:
            return replace(listed, message=f"The model is back: {listed.message}")
        return listed

    def _load(self) -> None:
        try:
            self._model.connect().warm_up()
        except ModelError as error:
            self.hear(str(error))


def _in_background(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
