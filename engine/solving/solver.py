"""Searching a game for its best walkthrough, in processes of its own."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from engine.capabilities import capabilities
from engine.errors import Busy
from engine.game import Game
from engine.solving.crew import Crew
from engine.solving.messages import BestSoFar, Order
from engine.solving.replaying import replay
from engine.solving.solution import FoundCommand, Progress, Solution

GRACE = 10.0
"""Seconds that jobs have to report, once they should have stopped."""
SHARES_EVERY = 2.0
"""The least seconds between two walkthroughs that the jobs are given."""


@dataclass(frozen=True, kw_only=True)
class Effort:
    """How a search is run."""

    seconds: float
    jobs: int = 1
    """Each keeps one core busy. A world has only one."""
    seed: int = 0
    """For the search's own chances. The game's are as they stand."""
    next_only: bool = False
    """Stop at the next points, as for a hint."""
    niceness: int = 0
    """How far the jobs give way to other processes."""


class Solver:
    """One search of a game, from where it stands. The game itself is never moved.

    Example:
        >>> from engine import open_game
        >>> Solver(open_game("house"), Effort(seconds=10)).run().won
        True
    """

    def __init__(self, game: Game, effort: Effort) -> None:
        """Nobody may move in the game during this call. Afterwards they may."""
        capabilities(game).require_installed()
        self._captured: dict[str, Any] = capabilities(game).capture()
        self._name, self._effort = game.name, effort
        self._reports: dict[int, BestSoFar] = {}
        self._history: list[tuple[float, int]] = []
        self._began = time.time()

    def run(
        self,
        earlier: Sequence[str] = (),
        stop: threading.Event | None = None,
        on_progress: Callable[[Progress], None] = lambda progress: None,
    ) -> Solution:
        """Search, and return the best walkthrough once it has been replayed.

        Args:
            earlier: A walkthrough to go on from. The result is never worse.
            stop: Set it to have the best so far within a few seconds.
        """
        self._began, effort = time.time(), self._effort
        ends, lines = self._began + effort.seconds, tuple(map(FoundCommand, earlier))
        jobs = effort.jobs if self._captured["kind"] == "story" else 1
        orders = [
            Order(
                self._captured,
                self._name,
                ends,
                effort.seed,
                job,
                jobs,
                effort.next_only,
                effort.niceness,
            )
            for job in range(jobs)
        ]
        with closing(Crew(orders)) as crew:
            if lines:
                crew.tell(lines)
            self._follow(crew, ends, stop or threading.Event(), on_progress)
        if not self._reports and not (stop and stop.is_set()):
            raise Busy("The solver's process ended before it had found anything. Try again.")
        best = self._best_replayed(lines)
        return replace(
            best,
            seconds=round(time.time() - self._began, 1),
            tried=self._progress().tried,
            history=tuple(self._history),
        )

    def _follow(
        self, crew: Crew, ends: float, stop: threading.Event, hear: Callable[[Progress], None]
    ) -> None:
        """Take the jobs' reports, and pass each best walkthrough on to the others."""
        shared_at, shared_score = 0.0, None
        while crew.at_work and time.time() < ends + GRACE:
            if heard := crew.hear(0.1):
                self._reports[heard[0]] = heard[1]
                hear(progress := self._progress())
                if progress.score is not None and (
                    not self._history or progress.score > self._history[-1][1]
                ):
                    self._history.append((round(progress.seconds, 1), progress.score))
                job, best = max(self._reports.items(), key=lambda pair: pair[1].rank)
                if progress.score != shared_score and time.time() - shared_at > SHARES_EVERY:
                    crew.tell(best.lines, but=job)
                    shared_at, shared_score = time.time(), progress.score
            is_enough = heard is not None and heard[1].is_enough
            if (stop.is_set() or is_enough) and time.time() < ends:
                crew.stop()
                ends = time.time()

    def _progress(self) -> Progress:
        parts = [report.progress for report in self._reports.values()]
        scores = [part.score for part in parts if part.score is not None]
        return Progress(
            seconds=time.time() - self._began,
            score=max(scores, default=None),
            max_score=next((part.max_score for part in parts if part.max_score), None),
            tried=sum(part.tried for part in parts),
            rooms={key: name for part in parts for key, name in part.rooms.items()},
            passages={way: to for part in parts for way, to in part.passages.items()},
        )

    def _best_replayed(self, earlier: tuple[FoundCommand, ...]) -> Solution:
        """Replay the best report, and the next ones too if the game doesn't bear it out."""
        solutions = []
        for report in sorted(self._reports.values(), key=lambda report: report.rank, reverse=True):
            solutions.append(replay(self._captured, self._name, report.lines))
            if solutions[-1].score == report.progress.score:
                break
        if earlier or not solutions:
            solutions.append(replay(self._captured, self._name, earlier))
        return max(solutions, key=lambda solution: (solution.points, solution.won))
