"""Work on a live game that takes a while, and that a page follows as it goes."""

import threading
from collections.abc import Callable
from typing import Protocol

from agent.models.base import Cancelled
from engine.errors import BadInput
from engine.events import EventBus


class Watched(Protocol):
    """The live game that a task works on."""

    bus: EventBus

    def report(self, error: BadInput) -> None:
        """Tell the visitor why something was refused."""


class Task:
    """Runs `work(cancel)` in a thread of its own, and emits `changed` on the game's bus at its end.

    A refusal becomes the game's notice. Any other error is kept in `error`, for the page to raise.
    """

    def __init__(
        self,
        game: Watched,
        work: Callable[[threading.Event], object],
        on_page_closed: Callable[[], object] | None = None,
    ) -> None:
        """Unless `on_page_closed` says what to do instead, closing the page cancels the task."""
        self.cancel = threading.Event()
        self.ended = False
        self.error: Exception | None = None
        self.on_page_closed = on_page_closed or self.cancel.set
        self._game, self._work = game, work

    def start(self) -> "Task":
        threading.Thread(target=self.run, daemon=True).start()
        return self

    def run(self) -> None:
        """Do the work in the caller's thread."""
        try:
            self._work(self.cancel)
        except Cancelled:
            pass
        except BadInput as error:
            self._game.report(error)
        except Exception as error:
            self.error = error
        finally:
            self.ended = True
            self._game.bus.emit("changed")
