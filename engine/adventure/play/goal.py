"""The goal in words, and the score."""

from engine.adventure.loading.conditions import SCORE, Test
from engine.adventure.loading.rules import Rule
from engine.adventure.loading.spec import Goal, WorldSpec
from engine.adventure.play.messages import say
from engine.adventure.play.state import State
from engine.words import listing


class Scoreboard:
    """Works out a world's score, and tells the player of it."""

    def __init__(self, spec: WorldSpec) -> None:
        self.most = most_score(spec)
        self._parts = to_achieve(spec)

    def score(self, state: State) -> int:
        return score(state, self._parts)

    def change(self, state: State, before: int) -> str:
        """The announcement of the points won or lost since the score was `before`, if any."""
        gain = self.score(state) - before
        return (
            say(state, "score_up" if gain > 0 else "score_down", number=abs(gain)) if gain else ""
        )

    def tally(self, state: State, key: str) -> str:
        """The message with this key, on the score, its maximum and the turns taken."""
        return say(state, key, points=self.score(state), most=self.most, number=state.turn)


def wording(goal: Goal) -> str:
    """The goal as the player reads it: the author's text, or else one made from its tests."""
    text = listing(list(map(str, goal.tests)))
    return goal.text or text[:1].upper() + text[1:]


def to_achieve(spec: WorldSpec) -> list[Test]:
    """The parts of the goal that don't hold at the start. The others score only with the win."""
    start = State(spec)
    return [test for test in scoring(spec.goal) if not start.passes(test)]


def score(state: State, parts: list[Test]) -> int:
    """The present score: the goal's points and those that rules have given.

    The goal gives a point for each of `parts` that holds, and all of its points once it is met.
    """
    if not state.spec.goal.tests and state.outcome == "won":
        met = 1
    elif state.get("ending") == "won":
        met = worth(state.spec.goal)
    else:
        met = sum(1 for part in parts if state.passes(part))
    return met + int(state.get("counter", SCORE))


def most_score(spec: WorldSpec) -> int:
    """The maximum score: the goal's points, all that can be given, and any at the start."""
    points = sum(max(0, rule.then.score) for rule in spec.rules)
    points += sum(award.points for award in spec.awards.values())
    return worth(spec.goal) + points + spec.counters.get(SCORE, 0)


def changes_score(rule: Rule) -> bool:
    """Whether a rule gives or takes points in any way."""
    return bool(rule.then.score) or counts_score(rule)


def counts_score(rule: Rule) -> bool:
    """Whether a rule changes the score with `add` or `set_to`, which `most_score` leaves out."""
    return SCORE in rule.then.add or SCORE in rule.then.set_to


def worth(goal: Goal) -> int:
    """The points that the whole goal gives."""
    return len(scoring(goal)) if goal.tests else 1


def scoring(goal: Goal) -> list[Test]:
    """The goal's tests that are worth a point: all but those on the score itself."""
    return [test for test in goal.tests if (test.kind, test.name) != ("counter", SCORE)]
