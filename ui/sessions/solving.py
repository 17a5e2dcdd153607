"""A visitor's hint or walkthrough: the search for it, and how much of it they have been shown."""

import threading
from collections.abc import Callable

from agent.models.base import Cancelled, ModelError
from agent.models.queue import Queue
from engine.errors import BadInput, Busy
from engine.session import Session
from engine.solving.hints import hint_steps
from engine.solving.solution import Progress, Solution
from engine.solving.solver import Effort, Solver
from ui.sessions.workers import NICENESS

HINT_SECONDS, SOLVE_SECONDS = 30, 60
AT_ONCE = 2
"""How many searches run at once, for all visitors together."""


class Solving:
    """One search. It never moves the session's game.

    Attributes:
        turn: How many turns the session had when it was asked for.
        revealed: How many steps of a hint have been shown.
        was_played: Whether the walkthrough has been put on the board.
    """

    def __init__(self, session: Session, line: Queue, *, is_hint: bool) -> None:
        """A hint is from where the player stands, and a walkthrough from the start."""
        self.is_hint, self._session, self._line = is_hint, session, line
        self.seconds = HINT_SECONDS if is_hint else SOLVE_SECONDS
        self.turn, self.revealed = len(session.turns), 1
        self.progress = Progress()
        self.solution: Solution | None = None
        self.stop = threading.Event()
        self.has_ended = self.was_played = False

    @property
    def ahead(self) -> int:
        """How many other visitors' searches it is waiting for."""
        return self._line.ahead_of(self)

    @property
    def hints(self) -> list[str]:
        return hint_steps(self.solution) if self.solution else []

    def run(self, on_news: Callable[[], None]) -> None:
        """Wait for a turn, and search. A stop keeps the best so far."""

        def hear(progress: Progress) -> None:
            self.progress = progress
            on_news()

        try:
            solver = self._solver()
            with self._line.take(self, self.stop):
                self.solution = solver.run(stop=self.stop, on_progress=hear)
        except ModelError as error:
            raise Busy(f"The solver is busy: {error}. Try again in a minute.") from None
        finally:
            self.has_ended = True
        if self.is_hint and self.stop.is_set() and not self.solution.points:
            self.solution = None
            raise Cancelled

    def _solver(self) -> Solver:
        session = self._session
        effort = Effort(
            seconds=self.seconds, seed=self.turn, next_only=self.is_hint, niceness=NICENESS
        )
        with session.lock:
            self.turn = len(session.turns)
            if self.is_hint and session.over:
                raise BadInput("The game is over, so there is nothing to hint at.")
            if self.is_hint:
                return Solver(session.game, effort)
        game = session.game.fresh()
        try:
            game.reset(session.game_seed)
            return Solver(game, effort)
        finally:
            game.close()
