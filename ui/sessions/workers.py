"""Heavy work, done in child processes so that nobody's game waits for it.

A job begins in the quick line. If it proves long it moves to the long line, so a light job never
waits for a heavy one to end. A visitor has one place at a time, however many jobs they send.

Pebble's pool has timeouts and cancellation, but a task stays in the pool that it was given to. Here
a running job moves to the long line with its process, whose priority is then lowered. Two Pebble
pools would have to begin each long job again, and the lines would still be ours to write.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from agent.models.base import Cancelled, ModelError
from agent.models.queue import Queue
from engine.errors import BadInput, Busy
from engine.processes import collect_less_often, ended_from_outside

AT_ONCE = 2
"""How many jobs run at once in each of the two lines."""
QUICK_SECONDS = 1.0
MOST_SECONDS = 60.0
START_SECONDS = 60.0
MOST_BYTES = 2_000_000_000
IDLE_SECONDS = 50
NICENESS = 10
TRIES = 2

T = TypeVar("T")


class OverBudget(BadInput):
    """A job needs more time or memory than is allowed, so trying it again wouldn't help."""


@dataclass(frozen=True, eq=False)
class Job:
    """One piece of work for a visitor. Setting `cancel` stops it."""

    visitor: str
    cancel: threading.Event = field(default_factory=threading.Event)


class Workers:
    """Runs visitors' heavy jobs in child processes, within limits of time and memory."""

    def __init__(self) -> None:
        self._quick, self._long = Queue(AT_ONCE), Queue(AT_ONCE)
        self._own = weakref.WeakValueDictionary[str, Queue]()
        self._jobs: set[Job] = set()
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()

    def run(self, job: Job, work: Callable[[], T]) -> T:
        """Run `work` in a child process, and return or raise what it does.

        `work` must be picklable. Also raises Cancelled, Busy or OverBudget.
        """
        with self._lock:
            own = self._own.setdefault(job.visitor, Queue())
            self._jobs.add(job)
        try:
            with own.take(job, job.cancel):
                result: T = self._run_despite_a_kill(job, work)
                return result
        except ModelError as error:
            raise Busy(f"The checker is busy: {error}. Try again in a minute.") from None
        except (MemoryError, _Died):
            limit = f"{MOST_BYTES / 10**9:g} GB"
            raise OverBudget(f"This seems to need over the {limit} of memory allowed.") from None
        finally:
            with self._lock:
                self._jobs.discard(job)

    def insist(self, job: Job, work: Callable[[], T]) -> T:
        """Like `run`, but do the work in this process if it is over budget.

        This is for reopening a stored game, which must never be refused.
        """
        try:
            return self.run(job, work)
        except OverBudget:
            return work()

    def ahead_of(self, job: Job) -> int:
        return self._quick.ahead_of(job) + self._long.ahead_of(job)

    def stop(self, visitor: str | None = None) -> bool:
        """Cancel one visitor's jobs, or everyone's. Says whether there were any."""
        with self._lock:
            jobs = [job for job in self._jobs if visitor in (None, job.visitor)]
        for job in jobs:
            job.cancel.set()
        return bool(jobs)

    def dismiss(self, idle_seconds: float = IDLE_SECONDS) -> None:
        """End the children that have had nothing to do for so long."""
        with self._lock:
            now = time.monotonic()
            leaving = [idle for idle in self._idle if now - idle.since >= idle_seconds]
            self._idle = [idle for idle in self._idle if idle not in leaving]
        for worker in leaving:
            worker.kill()

    def _run_despite_a_kill(self, job: Job, work: Callable[[], Any]) -> Any:
        for _ in range(TRIES):
            with suppress(_Killed):
                return self._run(job, work)
        raise Busy("The checker's process keeps being killed on the server. Try again later.")

    def _run(self, job: Job, work: Callable[[], Any]) -> Any:
        """Run a job in the quick line, and move it to the long line if it isn't done in time.

        If the long line has room, the job carries on in its process. If not, the process is killed,
        and the job starts again when its turn comes.
        """
        with ExitStack() as held:
            with self._quick.take(job, job.cancel):
                worker = self._start(job, work, held)
                if worker.wait(job, QUICK_SECONDS):
                    held.pop_all()
                    return self._finish(worker)
                goes_on = self._long.has_room
                if not goes_on:
                    worker.kill()
            with self._lock:  # The next light job needn't wait for Python to start.
                self._idle = self._idle or [_Worker()]
            held.enter_context(self._long.take(job, job.cancel))
            worker = worker if goes_on else self._start(job, work, held)
            worker.give_way()
            if not worker.wait(job, MOST_SECONDS):
                raise OverBudget(f"This takes longer than the {MOST_SECONDS:g} s allowed here.")
            return worker.result()

    def _start(self, job: Job, work: Callable[[], Any], held: ExitStack) -> "_Worker":
        with self._lock:
            self._idle = [idle for idle in self._idle if idle.alive]
            worker = self._idle.pop() if self._idle else _Worker()
        held.callback(worker.kill)
        # The time that it takes to start is not the job's.
        if not worker.wait(job, START_SECONDS):
            raise Busy("The checker could not start in time. Try again.")
        worker.ask(work)
        return worker

    def _finish(self, worker: "_Worker") -> Any:
        """Return a quick job's result, and keep its worker for reuse.

        A long job's worker is never reused, since it keeps the memory that it took.
        """
        try:
            return worker.result()
        finally:
            with self._lock:
                self._idle.append(worker)


class _Died(Exception):
    """The worker ended by itself, as native code does when it is refused memory."""


class _Killed(Exception):
    """A person or the system ended the worker, which says nothing about its work."""


def _warm_up() -> None:
    import engine.adventure.solver.search  # noqa: F401 - most jobs need it

    collect_less_often()


class _Worker:
    """One child process, which answers one call at a time."""

    def __init__(self) -> None:
        limits = str(MOST_BYTES), str(2 * MOST_SECONDS)
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-m", "ui.sessions.worker", *limits],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=Path(__file__).parents[2],
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
        except OSError as error:
            raise Busy(f"The checker could not start: {error.strerror}. Try again.") from error
        self.kill = weakref.finalize(self, _end, self._child)
        self.ask(_warm_up)

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def give_way(self) -> None:
        """Lower the worker's priority, so that games come before a long job.

        Quick jobs keep theirs, or they would starve while a model uses the cores.
        """
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._child.pid, NICENESS)

    def ask(self, work: Callable[[], Any]) -> None:
        self.since, self._reply = time.monotonic(), Future[tuple[Any, Exception | None]]()
        exchange = self._child, pickle.dumps(work), self._reply
        threading.Thread(target=_exchange, args=exchange, daemon=True).start()

    def wait(self, job: Job, seconds: float) -> bool:
        """Wait up to `seconds`, and say whether the worker has answered. Raises Cancelled."""
        give_up = time.monotonic() + seconds
        while not job.cancel.is_set():
            done = bool(wait([self._reply], 0.1).done)
            if done or time.monotonic() > give_up:
                return done
        raise Cancelled

    def result(self) -> Any:
        value, error = self._reply.result()
        if isinstance(error, _Died | _Killed | MemoryError):
            self.kill()
        if error:
            raise error
        return value


def _exchange(child: "subprocess.Popen[bytes]", call: bytes, reply: Future[Any]) -> None:
    """Send one pickled call to `child`, and put its (value, error) in `reply`."""
    assert child.stdin and child.stdout
    try:
        child.stdin.write(call)
        child.stdin.flush()
        reply.set_result(pickle.load(child.stdout))
    except (OSError, ValueError, EOFError, pickle.UnpicklingError):
        with suppress(subprocess.TimeoutExpired):
            child.wait(QUICK_SECONDS)
        reply.set_result((None, _Killed() if ended_from_outside(child.returncode) else _Died()))
    except Exception as error:  # The reply is one that can't be rebuilt here.
        child.kill()
        child.wait()
        reply.set_result((None, error))


def _end(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    with suppress(OSError, ValueError), child:
        pass  # Leaving the block closes the pipes and reaps the child.
