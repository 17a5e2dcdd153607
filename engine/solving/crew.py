"""The processes of a search's jobs, seen from the solver."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from engine.errors import BadInput, Busy
from engine.solving.messages import BestSoFar, Order
from engine.solving.solution import FoundCommand

ROOT = Path(__file__).parents[2]


class Crew:
    """Starts a job for each order. `close` ends those that are left."""

    def __init__(self, orders: Sequence[Order]) -> None:
        self._news = SimpleQueue[tuple[int, BestSoFar | BadInput | None]]()
        self._jobs: dict[int, subprocess.Popen[bytes]] = {}
        self._outboxes: list[SimpleQueue[object]] = []
        self._readers: list[threading.Thread] = []
        # A job that is killed can't clear up after itself.
        self._scratch = tempfile.TemporaryDirectory(prefix="lamplight-", ignore_cleanup_errors=True)
        self.at_work = 0
        try:
            for order in orders:
                self._start(order)
        except OSError as error:
            self.close()
            raise Busy(f"The solver could not start: {error.strerror}. Try again.") from error

    def hear(self, seconds: float) -> tuple[int, BestSoFar] | None:
        """The next report and its job's number, if one comes so soon. Raises a job's BadInput."""
        try:
            job, news = self._news.get(timeout=seconds)
        except Empty:
            return None
        if isinstance(news, BadInput):
            raise news
        self.at_work -= news is None
        return None if news is None else (job, news)

    def tell(self, lines: tuple[FoundCommand, ...], *, but: int = -1) -> None:
        """Give the jobs a walkthrough to go on from."""
        for job, outbox in enumerate(self._outboxes):
            if job != but:
                outbox.put(lines)

    def stop(self) -> None:
        """Have each job shorten its best walkthrough, report it and end."""
        for outbox in self._outboxes:
            outbox.put(None)

    def close(self) -> None:
        self.stop()
        for child in self._jobs.values():
            child.kill()
            child.wait()
        for reader in self._readers:
            reader.join()
        self._scratch.cleanup()

    def _start(self, order: Order) -> None:
        self._jobs[order.job] = child = subprocess.Popen(
            [sys.executable, "-m", "engine.solving.job"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=ROOT,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "TMPDIR": self._scratch.name},
        )
        self.at_work += 1
        self._outboxes.append(outbox := SimpleQueue[object]())
        outbox.put(order)
        threading.Thread(target=_write, args=(child, outbox), daemon=True).start()
        self._readers.append(threading.Thread(target=self._read, args=(order.job,), daemon=True))
        self._readers[-1].start()

    def _read(self, job: int) -> None:
        pipe = self._jobs[job].stdout
        assert pipe is not None
        with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                self._news.put((job, pickle.load(pipe)))
        self._news.put((job, None))


def _write(child: "subprocess.Popen[bytes]", outbox: "SimpleQueue[object]") -> None:
    """Send a job its messages, until None closes the pipe."""
    assert child.stdin is not None
    with suppress(OSError), child.stdin:
        for message in iter(outbox.get, None):
            child.stdin.write(pickle.dumps(message))
            child.stdin.flush()
