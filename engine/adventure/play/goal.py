"""The goal in words, and the score."""

from engine.adventure.loading.conditions import SCORE, Test
from engine.adventure.loading.spec import Goal, WorldSpec
from engine.adventure.play.state import State
from engine.words import listing


def wording(goal: Goal) -> str:
    text = listing(list(map(str, goal.tests)))
    return goal.text or text[:1].upper() + text[1:]


def to_achieve(spec: WorldSpec) -> list[Test]:
    """The parts of the goal that don't hold at the start. The others score only with the win."""
    start = State(spec)
    return [test for test in _scoring(spec.goal) if not start.passes(test)]


def score(state: State, parts: list[Test]) -> int:
    """A point for each of `parts` that holds, or the whole goal's on a win; and the rules'."""
    met = _worth(state.spec.goal) if state.get("ending") == "won" else sum(map(state.passes, parts))
    if not state.spec.goal.tests and state.outcome == "won":
        met = 1
    return met + int(state.get("counter", SCORE))


def most_score(spec: WorldSpec) -> int:
    points = sum(max(0, rule.then.score) for rule in spec.rules)
    return _worth(spec.goal) + points + spec.counters.get(SCORE, 0)


def _worth(goal: Goal) -> int:
    return len(_scoring(goal)) if goal.tests else 1


def _scoring(goal: Goal) -> list[Test]:
    return [test for test in goal.tests if (test.kind, test.name) != ("counter", SCORE)]
