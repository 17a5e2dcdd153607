"""The checker against brute-force play of the real game, on small worlds that use every feature."""

from collections import Counter

import pytest
from helpers import adventure
from random_worlds import BOOKKEEPING, FEATURES, LATER_FEATURES, RandomWorld, all_commands

from engine.adventure.play import snapshot
from engine.adventure.solver.search import solve


def brute_force(game, most_states):
    """The fewest turns to a win, by typing every command in every state; "unknown" if too many."""
    world = game.world
    if world.outcome != "playing":
        return 0 if world.outcome == "won" else None
    queue, seen = [dict(world.facts)], set()
    for facts in queue:
        if len(queue) > most_states:
            return "unknown"
        for fact in world.facts.keys() | facts.keys():
            world.write(fact, facts.get(fact, 0))
        world.journal.clear()
        for command in list(all_commands(game)):
            turn = world.turn
            step = game.step(command)
            # A line of two turns, such as wearing what lies on the floor, is two other lines.
            if step.turn == turn + 1:
                if step.outcome == "won":
                    return step.turn
                changes = snapshot.capture(world).items()
                key = str([pair for pair in changes if pair[0] not in BOOKKEEPING])
                if step.outcome == "playing" and key not in seen:
                    seen.add(key)
                    queue.append(dict(world.facts))
            world.roll_back()
    return None


def compare(seed, most_states=250, later=False):
    made = RandomWorld(seed, later)
    game = adventure(made.data)
    fewest = brute_force(game, most_states)
    if fewest == "unknown":
        return made.uses, "too large"
    verdict = solve(game.spec)
    assert not verdict.gave_up, (seed, verdict)
    assert (None if verdict.solution is None else len(verdict.solution)) == fewest, (seed, verdict)
    if fewest is None:
        assert verdict.problems
        return made.uses, "unwinnable"
    game.reset()
    for command in verdict.solution:
        game.step(command)
    assert verdict.shortest and game.observe().outcome == "won", (seed, verdict)
    return made.uses, "won"


@pytest.mark.parametrize("seeds", [range(60), range(60, 120)], ids=str)
def test_the_checker_agrees_with_brute_force(seeds):
    results = [compare(seed) for seed in seeds]
    outcomes = Counter(outcome for _, outcome in results)
    assert outcomes["won"] >= 20 and outcomes["unwinnable"] >= 8
    compared = {name for uses, outcome in results if outcome != "too large" for name in uses}
    assert compared == set(FEATURES.split())


def test_it_agrees_where_conditions_have_choices_and_talk_scores():
    results = [compare(seed, most_states=40, later=True) for seed in range(16)]
    assert {"won", "unwinnable"} <= {outcome for _, outcome in results}
    compared = {name for uses, outcome in results if outcome != "too large" for name in uses}
    assert compared >= set(LATER_FEATURES.split())
