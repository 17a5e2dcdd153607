"""Which of the model's calls decided a step. `hybrid` may act on an answer many steps later."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.models.asker import Exchange
from agent.planning.ideas import Idea


@dataclass(frozen=True)
class Basis:
    """The call whose answer a step tried."""

    idea: Idea
    call: Exchange
    asked_at: int
    """The step before which the call was made."""
    is_first_use: bool
    """One answer has several guesses. Its cost counts at the first step that tries any."""


class Credit:
    """Remembers one game's calls by their question, to give each to the step that it decides."""

    def __init__(self) -> None:
        self._calls: dict[str, tuple[Exchange, int]] = {}
        self._unused: set[str] = set()

    def note(self, calls: Sequence[Exchange], step: int) -> None:
        """Take in the calls that were made before this step."""
        for call in calls:
            if not call.fault:
                self._calls[call.question] = call, step
                self._unused.add(call.question)

    def basis_of(self, idea: Idea) -> Basis | None:
        """Give the call behind an idea that is being played, if the game's record has it."""
        question = idea.answer.asked
        if question not in self._calls:
            return None
        is_first_use = question in self._unused
        self._unused.discard(question)
        return Basis(idea, *self._calls[question], is_first_use)
