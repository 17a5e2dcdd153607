"""A world's points and endings in an author's terms, and why one is plainly out of reach."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play import goal
from engine.adventure.solver.causes import MOST, NO_ENDING, why_not
from engine.adventure.solver.conflicts import Conflicts
from engine.adventure.solver.objectives import (
    HAD,
    AwardPoints,
    GoalPoint,
    NamedEnding,
    Objective,
    RulePoints,
)
from engine.adventure.solver.reach import Aim, Reach
from engine.words import listing


@dataclass(frozen=True)
class Prize:
    """A point or an ending that a player should be able to have."""

    name: str
    """As it stands in a sentence: the point for "pull lever" (rule 3)."""
    objective: Objective
    is_point: bool = True


def prizes(spec: WorldSpec) -> Iterator[Prize]:
    """The points of each rule, topic, gift and part of the goal, and each listed ending."""
    for number, rule in enumerate(spec.rules):
        if (points := rule.then.score) > 0:
            trigger = (*rule.on, *rule.after)[0]
            yield Prize(
                f'{_amount(points)} for "{trigger}" (rule {number + 1})', RulePoints(number)
            )
    for award in spec.awards.values():
        name = f'{_amount(award.points)} for "{award.name}" ({award.character}, under {award.key})'
        yield Prize(name, AwardPoints(award.flag))
    to_achieve = set(goal.to_achieve(spec))
    for part in goal.scoring(spec.goal):
        objective = GoalPoint(part) if part in to_achieve else NamedEnding("won")
        yield Prize(f'the goal\'s point for "{part}"', objective)
    for name in spec.endings:
        yield Prize(f'the ending "{name}"', NamedEnding(name), is_point=False)


def _amount(points: int) -> str:
    return "the point" if points == 1 else f"the {points} points"


def plain_cause(objective: Objective, reach: Reach, conflicts: Conflicts) -> str | None:
    """Why a prize can't be had, where that shows without a search; otherwise None."""
    if isinstance(objective, RulePoints):
        return _why_never_applied(objective.number, reach, conflicts)
    if objective.ceiling(reach) == HAD:
        return None
    aim = objective.aims(reach.state)[0]
    if isinstance(objective, AwardPoints):
        needs = reach.steps[aim][0].needs
        return why_not(reach, next(need for need in needs if need not in reach.reached))
    if aim == Aim("ending", "lost") and not reach.steps.get(aim):
        return _why_never_lost(reach.spec)
    if aim == Aim("ending", "won") and not reach.steps.get(aim):
        return "The goal is only text, and no rule has `win: true`."
    return why_not(reach, aim).removeprefix(f'{NO_ENDING} "{aim.name}". ')


def _why_never_lost(spec: WorldSpec) -> str:
    cause = "It is shown when the turns run out, and there is no `turn_limit`."
    losers = [str(number + 1) for number, rule in enumerate(spec.rules) if rule.then.lose]
    if not losers:
        return f"{cause} A rule can show it with `end: lost`."
    rules = f"rule {losers[0]}" if len(losers) == 1 else f"rules {listing(losers[:MOST])}"
    return f"{cause} `lose: true` doesn't show it: write `end: lost` in its place, in {rules}."


def _why_never_applied(number: int, reach: Reach, conflicts: Conflicts) -> str | None:
    aim = Aim("rule", str(number))
    if aim not in reach.reached:
        ways = reach.steps.get(aim, ())
        lacking = [[need for need in way.needs if need not in reach.reached] for way in ways]
        return why_not(reach, min(lacking, key=len)[0]) if lacking else "Nothing sets it off."
    return conflicts.why_never(number)
