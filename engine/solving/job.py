"""The process of one job. It reads a pickled Order, and writes Reports until it is done.

Later messages are walkthroughs to go on from. It stops when its standard input closes.
"""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from engine.errors import BadInput
from engine.processes import collect_less_often
from engine.solving.messages import BestSoFar, Channel, Order
from engine.solving.solution import FoundCommand
from engine.solving.stories import search_story
from engine.solving.worlds import search_world

SEARCHES: dict[str, Callable[[Order, Channel], None]] = {
    "story": search_story,
    "world": search_world,
}
"""How each kind of game is searched, by its name in `engine.catalog.KINDS`."""


class _Pipes:
    def __init__(self) -> None:
        self.stopped_at: float | None = None
        self._inbox = SimpleQueue[tuple[FoundCommand, ...]]()
        threading.Thread(target=self._listen, daemon=True).start()

    def received(self) -> list[tuple[FoundCommand, ...]]:
        return [self._inbox.get() for _ in range(self._inbox.qsize())]

    def send(self, report: BestSoFar | BadInput) -> None:
        with suppress(BrokenPipeError):  # The solver is gone, and `_listen` has seen that too.
            sys.stdout.buffer.write(pickle.dumps(report))
            sys.stdout.buffer.flush()

    def _listen(self) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._inbox.put(pickle.load(sys.stdin.buffer))
        self.stopped_at = time.time()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the solver, which then says stop.
    collect_less_often()
    order: Order = pickle.load(sys.stdin.buffer)
    if sys.platform != "win32":
        os.nice(order.niceness)
    pipes = _Pipes()
    try:
        SEARCHES[order.captured["kind"]](order, pipes)
    except BadInput as error:
        pipes.send(error)
    os._exit(0)  # Python can't end in the usual way while a thread reads standard input.


if __name__ == "__main__":
    main()
