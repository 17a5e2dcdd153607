"""One episode as a submission may play it, through our tools or through a server of its own."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from agent.mcp.reports import after_move, tally
from agent.memory import Memory
from agent.models.asker import Exchange
from agent.runs.episode import won_in_full
from agent.runs.player import Player
from engine.capabilities import capabilities
from engine.game import MAX_COMMAND, Decision, Game, Observation

SAVED_STATES = "saved states"


class ReachedState(NamedTuple):
    """A state that the game has been in. Its commands lead to it from the opening."""

    commands: tuple[str, ...]
    seen: Observation


def replay(game: Game, commands: Iterable[str]) -> Observation:
    """Reset `game` and play `commands` as a session would, but with no record kept."""
    seen = game.reset()
    for command in commands:
        steps = capabilities(game).steps(command, person=False)
        *_, (_, seen) = steps or [(command, game.step(command))]
    return seen


class Rules:
    """Plays a submission's moves and counts its steps.

    An opening `look` is free. Every other command spends a step, even one that is taken back.
    """

    def __init__(self, player: Player, steps: int, calls: Callable[[], list[Exchange]]) -> None:
        """Begin an episode of `steps` moves.

        `calls` returns the model calls since it was last asked.
        """
        self.player = player
        self.session = player.session
        self.opening = self.here = ReachedState((), self.session.turns[-1].observation)
        self.used: set[str] = set()
        """The help that it has taken, beyond text and score."""
        self.refused = False
        """Whether a move was asked for after the end."""
        self.fault = ""
        """Why the game itself could not go on, which is none of the submission's doing."""
        self._steps = steps
        self._calls = calls
        self._looked = False
        self._moved_at = time.perf_counter()

    @property
    def ending(self) -> str:
        """Why no more can be played, or nothing."""
        if won_in_full(self.session):
            return "you have won"
        return "no steps are left" if self.session.steps >= self._steps else ""

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Record in `fault` what the game raises, since the submission may catch it."""
        try:
            yield
        except Exception as error:
            self.fault = str(error) or repr(error)
            raise

    def move(self, action: str, start: ReachedState) -> Observation | None:
        """Play `action` from `start`, or from the opening if the game had ended there.

        Returns None if the episode is over.
        """
        action = action[:MAX_COMMAND]  # A model that rambles loses a step, and not the episode.
        session, word = self.session, action.strip().casefold()
        if self.ending:
            self.refused = True
            return None
        if word in ("look", "l") and not (session.steps or self._looked):
            self._looked = True
            seen = replay(session.game, [action])
            session.game.reset()  # The game's own clock must not count it either.
            return seen
        if start.seen.outcome != "playing":
            self._go_to(self.opening)
            if word == "restart":
                return self.opening.seen
        else:
            self._go_to(start)
        now = time.perf_counter()
        decision = Decision(action, decided_by="client")
        turn = self.player.play(decision, self._calls(), now - self._moved_at)
        assert turn.decision is not None
        self._moved_at = now
        if turn.decision.command.casefold() == "restore" and not turn.observation.correction:
            self.used.add(SAVED_STATES)
        self.here = ReachedState((*self.here.commands, turn.decision.command), turn.observation)
        return turn.observation

    def _go_to(self, position: ReachedState) -> None:
        if position is not self.here:
            self.session.record(replay(self.session.game, position.commands), opening=True)
            self.here = position
            if position.commands:
                self.used.add(SAVED_STATES)

    def play(self, action: str) -> str:
        """Play a move for the `play_action` tool, and return its answer."""
        with self.session.lock, self.noting_faults():
            if seen := self.move(action, self.here):
                return after_move(seen, self.session.steps)
            return f"GAME OVER: {self.ending}.\n\n{tally(self.here.seen, self.session.steps)}"

    def read(self, report: Callable[[Memory], str]) -> str:
        with self.session.lock:
            return report(self.player.memory)
