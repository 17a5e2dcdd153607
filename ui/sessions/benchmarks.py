"""Visitors' benchmarks. They are kept on disk, so that they outlast a page and the server.

Each plays in a process of its own, so that no other game slows for it.
"""

import logging
import secrets
import shutil
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from agent.models.settings import ModelSettings
from engine.errors import BadInput, Busy
from evaluation import pools, store
from evaluation.plan import EpisodeJob, EvaluationPlan, GameFile
from evaluation.report import Report
from ui.sessions.benchmark import FILE, MISSING, Benchmark, Choices
from ui.sessions.ids import is_id

MOST_RUNNING = 2
MOST_BYTES = 2_000_000_000
MOST_BYTES_EACH = 500_000_000
"""The most that one browser's benchmarks may take on disk."""


class _Run:
    """One running benchmark: its thread, and the lock that keeps other servers off its folder."""

    def __init__(
        self, benchmark: Benchmark, plan: Callable[[], EvaluationPlan], own: Sequence[GameFile]
    ) -> None:
        self.benchmark = benchmark
        self.stop = threading.Event()
        self._lock = FileLock(benchmark.folder / "lock", blocking=False, thread_local=False)
        try:
            benchmark.folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            benchmark.cancelled, benchmark.fault = False, ""
            benchmark.keep_own_games(own)
            benchmark.save()
        except Timeout:
            raise Busy("Another Lamplight on this machine is running that benchmark.") from None
        except OSError as error:
            raise BadInput(f"The server can't keep a benchmark: {error.strerror}.") from error
        self.thread = threading.Thread(target=self._run, args=(plan,), daemon=True)
        self.thread.start()

    def _pool(self, jobs: Sequence[EpisodeJob]) -> pools.Results:
        """Run the jobs seed by seed and game by game, so that a cancelled run still compares
        agents.
        """
        in_turn = sorted(jobs, key=lambda job: (job.seed, job.game.name))
        return pools.on_cores(in_turn, 1, self.stop)

    def _run(self, plan: Callable[[], EvaluationPlan]) -> None:
        """Play the episodes, write the report, and store any fault. This runs in the thread."""
        benchmark = self.benchmark
        try:
            try:
                store.evaluate(plan(), benchmark.results, self._pool)
            finally:
                if benchmark.done:
                    Report(store.read_folder(benchmark.results)).write(benchmark.results)
        except store.Unlike as error:
            benchmark.fault = f"It can't go on: the server now has {error.cause}. Run it anew."
        except BadInput as error:
            benchmark.fault = str(error)
        finally:
            try:
                benchmark.size = sum(path.stat().st_size for path in benchmark.folder.rglob("*"))
                benchmark.save()
            except OSError as error:
                logging.getLogger(__name__).warning("A benchmark's end was not saved: %s", error)
            self._lock.release()


class Benchmarks:
    """Starts, lists, resumes and deletes the benchmarks in one folder."""

    def __init__(self, folder: Path, host: ModelSettings) -> None:
        self._folder, self._host = folder, host
        self._runs: list[_Run] = []
        self._lock = threading.RLock()
        self._recovered = False

    def find(self, id: object) -> Benchmark:
        if not is_id(id):
            raise BadInput(MISSING)
        return Benchmark.read(self._folder / str(id))

    def of(self, owner: str) -> list[Benchmark]:
        """List the owner's benchmarks, the newest first."""
        return [benchmark for benchmark in self._all() if benchmark.owner == owner]

    def is_running(self, id: str) -> bool:
        return any(run.benchmark.id == id for run in self._running())

    def start(
        self,
        owner: str,
        choices: Choices,
        chosen: ModelSettings | None,
        own: Sequence[GameFile] = (),
    ) -> Benchmark:
        """Start a benchmark of the host's games in `choices`, and of the visitor's `own`.

        If the same one is running, as after a double click, return that one.
        """
        choices = choices.model_copy(update={"own_games": [game.file for game in own]})
        plan = choices.plan(self._host, chosen, own)
        with self._lock:
            for run in self._running(owner):
                if run.benchmark.choices == choices:
                    return run.benchmark
            self._require_space(owner)
            folder = self._folder / secrets.token_hex(8)
            new = Benchmark(folder=folder, owner=owner, choices=choices, total=plan.size)
            self._launch(new, lambda: plan, own)
        return new

    def resume(self, benchmark: Benchmark, chosen: ModelSettings | None = None) -> None:
        def plan() -> EvaluationPlan:
            return benchmark.choices.plan(self._host, chosen, benchmark.own_games())

        with self._lock:
            if not self.is_running(benchmark.id):
                self._launch(benchmark, plan)

    def recover(self) -> None:
        """Resume the benchmarks that the last server left unfinished. Only the first call acts."""
        if self._recovered:
            return
        self._recovered = True
        # One with a fault may have lost only its worker, to the signal that ended the server.
        for benchmark in sorted(self._all(), key=lambda kept: bool(kept.fault)):
            if not benchmark.cancelled and (benchmark.partial or not benchmark.size):
                with suppress(BadInput):
                    self.resume(benchmark)

    def cancel(self, owner: str) -> str | None:
        """Stop the owner's running benchmark, and return its id, or None if there is none."""
        for run in self._running(owner):
            run.benchmark.cancelled = True
            run.stop.set()
            run.thread.join()
            return run.benchmark.id
        return None

    def delete(self, owner: str, id: object) -> None:
        """Delete one of the owner's benchmarks, with all its results."""
        with self._lock:
            benchmark = self.find(id)
            if benchmark.owner != owner:
                raise BadInput(MISSING)
            try:
                with FileLock(benchmark.folder / "lock", blocking=False):
                    (benchmark.folder / FILE).unlink()
            except Timeout:
                raise Busy("That benchmark is running. Cancel it first.") from None
            shutil.rmtree(benchmark.folder, ignore_errors=True)

    def close(self) -> None:
        for run in self._running():
            run.stop.set()
        for run in self._running():
            run.thread.join(10)

    def _running(self, owner: str | None = None) -> list[_Run]:
        runs = [run for run in self._runs if run.thread.is_alive()]
        return [run for run in runs if owner in (None, run.benchmark.owner)]

    def _launch(
        self, benchmark: Benchmark, plan: Callable[[], EvaluationPlan], own: Sequence[GameFile] = ()
    ) -> None:
        if self._running(benchmark.owner):
            raise Busy("You have a benchmark running. Wait for it, or cancel it.")
        if len(running := self._running()) >= MOST_RUNNING:
            raise Busy(f"{MOST_RUNNING} benchmarks are running. Try again when one ends.")
        self._runs = [*running, _Run(benchmark, plan, own)]

    def _all(self) -> list[Benchmark]:
        found = []
        for folder in self._folder.glob("*"):
            with suppress(BadInput):
                found.append(Benchmark.read(folder))
        return sorted(found, key=lambda benchmark: -benchmark.started)

    def _require_space(self, owner: str) -> None:
        kept = self._all()
        own = sum(benchmark.size for benchmark in kept if benchmark.owner == owner)
        if own >= MOST_BYTES_EACH or sum(benchmark.size for benchmark in kept) >= MOST_BYTES:
            raise Busy(
                "The space for benchmarks is used up. Pick one under Your benchmarks and press "
                "Delete, or ask the host to make room."
            )
