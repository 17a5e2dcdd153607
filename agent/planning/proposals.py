"""What a model has proposed for a problem, and how that has fared."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from agent.memory import Attempt, Memory
from agent.memory.notebook import Problem
from agent.perception.command import Command
from agent.planning.questions import Question
from agent.priors import PHRASES

Verdict = Literal["trying", "right", "wrong", "refused", "unusable"]
"""`refused` may only be too early. `unusable`: the answer gave nothing to try."""
Wording = tuple[Command, ...]
"""The commands of one try. Only an order of steps has several."""
MOST_REFUSALS = 2
"""Of near wordings that the game understood."""
_REPLIES = PHRASES["replies"]


@dataclass(eq=False)
class Proposal:
    question: Question
    reason: str
    answer: str
    """What the model's reply was taken to mean."""
    wordings: list[Wording]
    """Those not yet given up, best first."""
    tools: tuple[str, ...] = ()
    attempts: list[Attempt] = field(default_factory=list)
    verdict: Verdict = "trying"

    @property
    def problem(self) -> Problem:
        return self.question.problem

    @property
    def paid(self) -> bool:
        return any(attempt.effect == "scored" for attempt in self.attempts)

    def form(self, command: Command) -> tuple[object, ...]:
        """What a wording has in common with those for other problems of this kind."""
        problem = self.problem
        return problem.kind, problem.person, problem.wish.verb, command.verb, command.preposition

    def follow(self, attempts: Iterable[Attempt], memory: Memory, *, paying: bool) -> None:
        """`paying`: other answers have brought points, so a reply without any is no success."""
        for attempt in attempts:
            if self.verdict in ("trying", "refused") and attempt.command == self.wordings[0][0]:
                self.attempts.append(attempt)
                self._judge(attempt, paying)
        if self.verdict == "right" and self.attempts[-1].step < memory.lives.born_at:
            self.wordings = [tuple(x.command for x in self.attempts if not x.refusal)]
            self.attempts, self.verdict = [], "trying"
        if self.verdict == "trying":
            place = memory.places.get(self.problem.place)
            possible = (x for x in self.wordings if memory.can_say(x[0]))
            self.wordings = [x for x in possible if place and x[0] not in place.fatal]
            if not self.wordings or self.problem.solved_at:
                self.verdict = "wrong" if self.attempts else "unusable"

    def _judge(self, attempt: Attempt, paying: bool) -> None:
        reply, wording = attempt.text.partition("\n")[0].lower(), self.wordings[0]
        hopeful = not (paying or _REPLIES["discouraging"].search(reply))
        if not attempt.refusal and attempt.effect != "scored" and len(wording) > 1:
            self.wordings[0] = wording[1:]
        elif attempt.effect in ("scored", "gained", "revealed", "moved"):
            self.verdict = "right"
        elif not attempt.refusal:
            self.verdict = "right" if attempt.effect == "changed" and hopeful else "wrong"
        elif (
            attempt.failed_with("refused")
            and self.problem.certain
            and not _REPLIES["stock"].search(reply)
        ):
            self.verdict = "refused"
        else:
            understood = sum(x.failed_with("refused", "locked") for x in self.attempts)
            # A refused choice has cost nothing, and there is no other answer to move on to.
            go_on = understood < MOST_REFUSALS or len(self.problem.things) > 1
            self.wordings = self.wordings[1:] * go_on
            self.verdict = "trying" if self.wordings else "wrong"
