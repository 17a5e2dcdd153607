"""A waiting line for something that many games share, such as a model."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from agent.models.base import Cancelled, ModelError

MOST_WAITING = 100


class Queue:
    """Lets `at_once` callers in at a time, in the order in which they came.

    A game asks one thing at a time, so none can crowd another out.

    A model server has a queue of its own, but a call's deadline would run out unseen in it.
    """

    def __init__(self, at_once: int = 1) -> None:
        self._at_once = at_once
        self._line: list[object] = []
        self._moved = threading.Condition()

    @property
    def idle(self) -> bool:
        return not self._line

    @property
    def has_room(self) -> bool:
        return len(self._line) < self._at_once

    def ahead_of(self, who: object) -> int:
        """Count those who must finish before `who` begins: 0 if it has its turn, or is absent."""
        with self._moved:
            return max(0, self._line.index(who) + 1 - self._at_once) if who in self._line else 0

    @contextmanager
    def take(self, who: object, cancel: threading.Event | None = None) -> Iterator[None]:
        """Wait for `who`'s turn, and hold it for the `with` block.

        Raises Cancelled if `cancel` is set meanwhile, or ModelError if the line is full.
        """
        with self._moved:
            if len(self._line) > MOST_WAITING:
                raise ModelError(f"{MOST_WAITING} others are waiting for it")
            self._line.append(who)
        try:
            with self._moved:
                while self.ahead_of(who):
                    if cancel is not None and cancel.is_set():
                        raise Cancelled
                    self._moved.wait(0.1)
            yield
        finally:
            with self._moved:
                self._line.remove(who)
                self._moved.notify_all()
