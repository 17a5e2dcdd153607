"""A hint, told by steps: the place, then the thing, then the command."""

from itertools import takewhile

from engine.solving.solution import Solution, SolvedStep

NOTHING = "No way on was found from here. The game may need a longer search, or be past winning."


def hint_steps(solution: Solution) -> list[str]:
    """What to reveal, in order, of the first deed on the way to the next points."""
    steps = [step for step in solution.steps if step.command != "space"]
    if not steps or (solution.outcome not in ("playing", "won") and not solution.points):
        return [NOTHING]
    walk = list(takewhile(lambda step: step.walks, steps[:-1]))
    for index, step in enumerate(walk):  # A walk may itself be what scores.
        if step.score != solution.first_score:
            del walk[index:]
            break
    deed = steps[len(walk)]
    where = f"in {deed.room}" if deed.room else "a few steps away"
    if not walk:
        where = f"here, {where}" if deed.room else "here"
    place = f"The way on is {where}."
    if not (solution.points or solution.won):
        place = f"No points were found, but there is more to explore. {place}"
    return [place, _thing(deed), _typed(walk, deed)]


def _thing(deed: SolvedStep) -> str:
    if deed.thing:
        return f"It has to do with: {deed.thing}."
    return "There is a way to take from there." if deed.walks else "It needs no particular thing."


def _typed(walk: list[SolvedStep], deed: SolvedStep) -> str:
    if not walk:
        return f"Type: {deed.command}"
    return f"To get there: {', '.join(step.command for step in walk)}. Then type: {deed.command}"
