"""Where jobs run: here, on the local cores, or on a Dask cluster. Results come as they end."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection

from agent.evaluation.episodes import Finished, run_job
from agent.evaluation.plan import Job, build
from engine.errors import BadInput

Results = Generator[Finished, None, None]


def here(jobs: Sequence[Job]) -> Results:
    yield from map(run_job, jobs)


def _live_only_as_long_as(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def on_cores(jobs: Sequence[Job], cores: int, cancel: threading.Event | None = None) -> Results:
    """The workers end when the pipe closes, so none outlives a cancel or a killed parent."""
    context = multiprocessing.get_context("spawn")
    lifeline, grip = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(cores, context, _live_only_as_long_as, (lifeline,))
    try:
        waiting, running = list(reversed(jobs)), set[Future[Finished]]()
        while (waiting or running) and not (cancel and cancel.is_set()):
            while waiting and len(running) < 3 * cores:
                running.add(pool.submit(run_job, waiting.pop()))
            done, running = wait(running, 0.2, FIRST_COMPLETED)
            for future in sorted(done, key=lambda x: x.exception() is not None):
                yield future.result()
    except BrokenProcessPool as error:
        raise BadInput("A worker process died. Run the same command to resume.") from error
    finally:
        grip.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _run_remotely(job: Job, expected: str) -> Finished:
    if build() != expected:
        raise BadInput(
            f"A worker has Lamplight {build()}, and this is {expected}. Make them match."
        )
    return run_job(job)


def on_cluster(jobs: Sequence[Job], address: str) -> Results:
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
        futures = [client.submit(_run_remotely, job, build(), pure=False) for job in sent]
        try:
            for future in as_completed(futures, loop=client.loop):
                yield future.result()
        except KilledWorker as error:
            raise BadInput(
                "One episode keeps killing its worker. See the workers' logs."
            ) from error
