"""One of a model's guesses as commands to try, and how the tries have fared."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from agent.memory import Attempt, Memory
from agent.perception.command import Command
from agent.planning.questions import Answer, Guess

Verdict = Literal["untried", "worked", "failed"]


class Wording(NamedTuple):
    """One way to put an idea to the game."""

    commands: tuple[Command, ...]
    """Only an order of steps has several."""
    share: float = 1
    """Of the idea's worth."""


@dataclass(frozen=True, eq=False)
class Idea:
    """A guess that code has worded. It keeps no state: memory has what was tried."""

    answer: Answer
    guess: Guess
    place: str | None
    """The key of the place to try it in, or None if anywhere will do."""
    needs: tuple[str, ...]
    """The belongings that it takes."""
    wordings: tuple[Wording, ...]

    def next_try(self, memory: Memory) -> tuple[Command, float] | None:
        """The next command and its share of the worth, unless one has worked or none is left."""
        for wording in () if self.is_too_early(memory) else self.wordings:
            if not memory.can_say(wording.commands[0]):
                continue
            for command in wording.commands:
                attempt = self._attempt(command, memory, anew=len(wording.commands) > 1)
                if attempt is None:
                    return command, wording.share
                if attempt.paid:
                    return None
                if attempt.refusal:
                    break
            else:
                if self.answer.question.kind == "choice":
                    return None  # The game took these words, so others would only say it again.
        return None

    def is_too_early(self, memory: Memory) -> bool:
        """Whether it is a choice that the author has refused for now. A skill will retry it."""
        if self.answer.question.kind != "choice":
            return False
        attempts = (self._attempt(wording.commands[0], memory) for wording in self.wordings)
        return any(tried and tried.failed_with("refused") and tried.authored for tried in attempts)

    def verdict(self, memory: Memory) -> Verdict:
        commands = (command for wording in self.wordings for command in wording.commands)
        attempts = list(filter(None, (self._attempt(command, memory) for command in commands)))
        if self.answer.question.kind == "matters":
            worked = any(not look.refusal and look.authored for look in attempts)
        elif self.answer.question.kind in ("deed", "partner", "scene"):
            worked = any(deed.paid or deed.effect == "changed" for deed in attempts)
        else:
            worked = any(attempt.paid for attempt in attempts)
        if worked:
            return "worked"
        return "failed" if attempts else "untried"

    def _attempt(self, command: Command, memory: Memory, *, anew: bool = False) -> Attempt | None:
        """The latest try of a command. With `anew`, only one made since the model's answer."""
        place = memory.places.get(self.place or "")
        attempt = place.tried.get(command) if place else memory.handled.get(command)
        return None if attempt and anew and attempt.step <= self.answer.step else attempt
