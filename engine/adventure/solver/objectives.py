"""What a search for the best result is after: a score, one point, or one ending."""

import math
from dataclasses import dataclass
from typing import Protocol

from engine.adventure.loading.conditions import SCORE, Test
from engine.adventure.loading.spec import Award
from engine.adventure.play import goal
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import ENDING, State
from engine.adventure.solver.conflicts import Conflicts
from engine.adventure.solver.reach import WIN, Aim, Reach, aim_of

Merit = tuple[float, ...]
"""How good a result is. The higher is the better."""
HAD: Merit = (1,)
MISSED: Merit = (0,)
_OUTCOMES = {"lost": 0, "playing": 1, "won": 2}


class Objective(Protocol):
    """Ranks the states in which a route may end."""

    @property
    def enough(self) -> Merit:
        """The merit at which a search may stop."""

    def aims(self, state: State) -> list[Aim]:
        """What to steer towards from this state."""

    def merit(self, state: State) -> Merit:
        """The merit of a route that ends in this state."""

    def ceiling(self, reach: Reach) -> Merit:
        """A merit that no route exceeds, from the state that `reach` was worked out for."""


class HighScore:
    """The highest score, with the outcome to break a tie; or the other way round."""

    def __init__(self, book: Rulebook, *, outcome_first: bool = False) -> None:
        spec, conflicts = book.spec, Conflicts(book)
        self._spec, self._outcome_first = spec, outcome_first
        self._parts = goal.to_achieve(spec)
        self._scoring = [
            number
            for number, rule in enumerate(spec.rules)
            if goal.changes_score(rule) and not conflicts.why_never(number)
        ]
        self._rivals = conflicts.rivals(self._scoring)
        """The rules that change the score, in groups of which one game can have only one."""
        self.enough = self._merit(goal.most_score(spec), "won")

    def aims(self, state: State) -> list[Aim]:
        rules = [
            Aim("rule", str(number))
            for number in self._scoring
            if self._spec.rules[number].then.score > 0 and not state.get("applied", str(number))
        ]
        parts = [aim_of(part) for part in self._parts if not state.passes(part)]
        awards = [Aim("flag", award.flag) for award in self._awards_left(state)]
        return [*rules, *awards, *filter(None, parts), WIN]

    def merit(self, state: State) -> Merit:
        return self._merit(goal.score(state, self._parts), state.outcome)

    def ceiling(self, reach: Reach) -> Merit:
        points = reach.state.get("counter", SCORE)
        for group in self._rivals:
            points += max(self._points_left(number, reach) for number in group)
        for award in self._awards_left(reach.state):
            points += award.points if Aim("flag", award.flag) in reach.reached else 0
        if WIN in reach.reached:
            return self._merit(points + goal.worth(self._spec.goal), "won")
        parts = [part for part in self._parts if _may_hold(part, reach)]
        return self._merit(points + len(parts), "playing")

    def _awards_left(self, state: State) -> list[Award]:
        return [award for award in self._spec.awards.values() if not state.get("flag", award.flag)]

    def _points_left(self, number: int, reach: Reach) -> float:
        """The most that one rule could still add to the score."""
        if Aim("rule", str(number)) not in reach.reached:
            return 0
        rule = self._spec.rules[number]
        added = max(0, rule.then.add.get(SCORE, 0))
        if SCORE in rule.then.set_to or (added and not rule.once):
            return math.inf
        return 0 if reach.state.get("applied", str(number)) else max(0, rule.then.score) + added

    def _merit(self, score: float, outcome: str) -> Merit:
        if self._outcome_first:
            return _OUTCOMES[outcome], score
        return score, _OUTCOMES[outcome]


@dataclass(frozen=True)
class RulePoints:
    """The points of one rule, by its place in the file."""

    number: int
    enough = HAD

    def aims(self, state: State) -> list[Aim]:
        return [Aim("rule", str(self.number))]

    def merit(self, state: State) -> Merit:
        return HAD if state.get("applied", str(self.number)) else MISSED

    def ceiling(self, reach: Reach) -> Merit:
        return HAD if Aim("rule", str(self.number)) in reach.reached else self.merit(reach.state)


@dataclass(frozen=True)
class AwardPoints:
    """The points of one topic or gift, by the flag that records them."""

    flag: str
    enough = HAD

    def aims(self, state: State) -> list[Aim]:
        return [Aim("flag", self.flag)]

    def merit(self, state: State) -> Merit:
        return HAD if state.get("flag", self.flag) else MISSED

    def ceiling(self, reach: Reach) -> Merit:
        return HAD if Aim("flag", self.flag) in reach.reached else self.merit(reach.state)


@dataclass(frozen=True)
class GoalPoint:
    """The point of one part of the goal that doesn't hold at the start."""

    part: Test
    enough = HAD

    def aims(self, state: State) -> list[Aim]:
        return list(filter(None, [aim_of(self.part)]))

    def merit(self, state: State) -> Merit:
        return HAD if state.passes(self.part) or state.get(*ENDING) == "won" else MISSED

    def ceiling(self, reach: Reach) -> Merit:
        return HAD if _may_hold(self.part, reach) else MISSED


@dataclass(frozen=True)
class NamedEnding:
    """One of the ways for the game to end."""

    name: str
    enough = HAD

    def aims(self, state: State) -> list[Aim]:
        return [Aim("ending", self.name), *([WIN] if self.name == "won" else [])]

    def merit(self, state: State) -> Merit:
        return HAD if state.get(*ENDING) == self.name else MISSED

    def ceiling(self, reach: Reach) -> Merit:
        by_goal = self.name == "won" and reach.spec.goal.tests and WIN in reach.reached
        by_clock = self.name == "lost" and reach.spec.turn_limit
        return HAD if by_goal or by_clock or Aim("ending", self.name) in reach.reached else MISSED


def _may_hold(part: Test, reach: Reach) -> bool:
    """Whether a part of the goal may hold when a route ends. Only False is certain."""
    aim = aim_of(part)
    if aim is None or aim in reach.reached or reach.state.passes(part):
        return True
    # A rule's win gives every part, and Reach leaves out what a rule does as it ends the game.
    return any(
        rule.then.ending and Aim("rule", str(number)) in reach.reached
        for number, rule in enumerate(reach.spec.rules)
    )
