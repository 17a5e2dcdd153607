"""Counts a search's work, and stops the search when it is told to or has done enough."""

import math
import time
from collections.abc import Callable

_POLL_SECONDS = 0.01


class SearchStopped(Exception):
    """A search was told to stop, or has done all the work that it was allowed."""


class Meter:
    """The work done so far, in moves played."""

    def __init__(
        self, should_stop: Callable[[], bool] | None = None, most: float = math.inf
    ) -> None:
        self._should_stop, self._most = should_stop, most
        self._next_poll = 0.0
        self.work = 0

    def spend(self, work: int = 0) -> None:
        """Count some work that is about to be done. Raises Stopped if it shouldn't be."""
        self.work += work
        if self.work > self._most:
            raise SearchStopped
        if self._should_stop and (now := time.monotonic()) >= self._next_poll:
            if self._should_stop():
                self._most = -1
                raise SearchStopped
            self._next_poll = now + _POLL_SECONDS

    def allow(self, work: int) -> None:
        """Allow this much more work and no more, whether or not the search was told to stop."""
        self._should_stop, self._most = None, self.work + work
