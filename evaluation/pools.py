"""Where jobs run: here, on the local cores, or on a Dask cluster. Results come as they end.

The local pool is our own, and not Pebble's or the standard library's. Their workers send results
down one shared channel, so a worker that is killed in the middle of a result can block or break the
whole pool. Here each worker has its own pipe, and its death costs only one job, which is played
again.
"""

import multiprocessing
import os
import signal
import threading
from collections import Counter, deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection, wait

from engine.errors import BadInput
from engine.processes import collect_less_often
from evaluation.episodes import Finished, run_job, unplayed
from evaluation.plan import EpisodeJob, build

Results = Generator[Finished, None, None]
TRIES = 3
"""How many workers may die on one job before it is left without a score."""
SECONDS_TO_TIDY = 2.0


def here(jobs: Sequence[EpisodeJob]) -> Results:
    yield from map(run_job, jobs)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _serve(pipe: Connection) -> None:
    """Run the jobs that arrive on `pipe`. This is a worker's main function.

    It ignores Ctrl-C. The parent sends SIGTERM instead, which lets it end what it has started.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    collect_less_often()
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        while True:
            pipe.send(run_job(pipe.recv()))


class _Worker:
    """A process with a pipe of its own, which closes if it dies, even in the middle of a result.

    The workers of the standard pools share one pipe, on which half a result blocks for ever.
    """

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,))
        with theirs:
            self.process.start()
        self.job: EpisodeJob | None = None

    def begin(self, job: EpisodeJob) -> None:
        self.job = job
        with suppress(OSError):  # A dead worker shows up as a missing result.
            self.pipe.send(job)

    def result(self) -> Finished | None:
        """Receive the result of its job, or None if the process has died."""
        self.job = None
        try:
            finished: Finished = self.pipe.recv()
        except (EOFError, OSError):
            return None
        return finished


def _end(workers: Sequence[_Worker]) -> None:
    try:
        for worker in workers:
            worker.pipe.close()
            if worker.job:
                worker.process.terminate()
        for worker in workers:
            worker.process.join(SECONDS_TO_TIDY)
    finally:  # Even on a second Ctrl-C.
        for worker in workers:
            worker.process.kill()
            worker.process.join()


def on_cores(
    jobs: Sequence[EpisodeJob], cores: int, cancel: threading.Event | None = None
) -> Results:
    """Run the jobs in worker processes. A job whose worker dies is given to a new one."""
    waiting, workers, deaths = deque(jobs), list[_Worker](), Counter[str]()
    try:
        while not (cancel and cancel.is_set()):
            unfinished = len(waiting) + sum(1 for worker in workers if worker.job)
            while len(workers) < min(cores, unfinished):
                workers.append(_Worker())
            for worker in workers:
                if waiting and not worker.job:
                    worker.begin(waiting.popleft())
            if not (busy := [(worker, worker.job) for worker in workers if worker.job]):
                return
            ready = wait([worker.pipe for worker, _ in busy], 0.2)
            for worker, job in busy:
                if worker.pipe not in ready:
                    continue
                if finished := worker.result():
                    yield finished
                    continue
                _end([worker])
                workers.remove(worker)
                deaths[job.key] += 1
                if deaths[job.key] < TRIES:
                    waiting.appendleft(job)
                else:
                    yield unplayed(job, f"Its worker process died, {TRIES} times over.")
    finally:
        _end(workers)


def _run_remotely(job: EpisodeJob, expected: str) -> Finished:
    if build() != expected:
        raise BadInput(
            f"A worker has Lamplight {build()}, and this is {expected}. Make them match."
        )
    return run_job(job)


def on_cluster(jobs: Sequence[EpisodeJob], address: str) -> Results:
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise BadInput('--scheduler needs the cluster extra: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"No Dask scheduler answers at {address}.") from error
    with client:
        # The key stays here: a worker uses its own environment, as it does for its own Ollama.
        sent = [replace(job, remote=True, model=replace(job.model, key="")) for job in jobs]
        futures = {client.submit(_run_remotely, job, build(), pure=False): job for job in sent}
        for future in as_completed(futures, loop=client.loop):
            try:
                yield future.result()
            except KilledWorker:
                yield unplayed(futures[future], "Its Dask workers kept dying. See their logs.")
