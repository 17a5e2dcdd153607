"""The best route and the survey against brute-force play, on small random worlds with points."""

from collections import Counter
from dataclasses import dataclass, field

from helpers import adventure
from random_worlds import BOOKKEEPING, ROOMS, RandomWorld, all_commands

from engine.adventure.play import meddling, snapshot
from engine.adventure.solver.best import best_route
from engine.adventure.solver.findings import examine

OUTCOMES = ("lost", "playing", "won")


def scoring_world(seed, later=False):
    """A random world in which some rules give or cost points, and one may end the game."""
    made = RandomWorld(seed, later)
    thing = made.one(made.loose)
    triggers = [{"on": "sing"}, {"after": f"take {thing}"}, {"on": f"entering {made.one(ROOMS)}"}]
    made.rules.append(made.one(triggers) | {"when": made.condition(0.7), "then": {"score": 2}})
    if made.maybe():
        costs = [{"consume": "key"}, {"set": "h"}, {"set": ["g", "h"]}, {"lose": True}]
        for command in ("count", made.one(["rub key", "count", "wait"])):
            when = made.one([{"not_done": "h"}, {"has": "key"}]) | made.one([{}, {}, {"done": "g"}])
            made.rules.append({"on": command, "when": when, "then": {"score": 1} | made.one(costs)})
        made.rules.append({"on": "look", "when": {"at": "C"}, "then": {"set": "h"}})
    for rule in made.rules:
        if "then" in rule and made.maybe(0.3):
            rule["then"]["score"] = made.one([1, 1, 3, -1])
    if made.maybe(0.4):
        made.data.setdefault("endings", {})["odd"] = {"win": made.maybe()}
        then = {"end": "odd", "score": made.one([0, 1])}
        made.rules.append({"on": f"rub {thing}", "when": made.condition(), "then": then})
    return made


@dataclass
class Results:
    """All that any game from one state can come to."""

    ends: set = field(default_factory=set)
    rules: set = field(default_factory=set)
    endings: set = field(default_factory=set)
    flags: set = field(default_factory=set)

    def note(self, game, seen):
        self.ends.add((seen.score, OUTCOMES.index(seen.outcome)))
        self.rules |= {int(name) for kind, name in game.world.facts if kind == "applied"}
        self.flags |= game.world.flags
        self.endings.add(game.world.get("ending"))


def brute_force(game, most_states):
    """Type every command in every state of a copy. None if there are too many states."""
    game, results = game.copy(), Results()
    world = game.world
    results.note(game, game.observe())
    queue, known = [dict(world.facts)] if world.outcome == "playing" else [], set()
    for facts in queue:
        if len(queue) > most_states:
            return None
        for fact in world.facts.keys() | facts.keys():
            world.write(fact, facts.get(fact, 0))
        world.journal.clear()
        for command in list(all_commands(game)):
            turn = world.turn
            seen = game.step(command)
            if seen.turn == turn + 1:
                results.note(game, seen)
                changes = snapshot.capture(world).items()
                key = str([pair for pair in changes if pair[0] not in BOOKKEEPING])
                if seen.outcome == "playing" and key not in known:
                    known.add(key)
                    queue.append(dict(world.facts))
            world.roll_back()
    return results


def stir(game, made):
    """Play a few random commands, and perhaps meddle."""
    for _ in range(made.chance.randint(1, 8)):
        if game.observe().turns_left in (None, 5, 6, 7):
            game.step(made.one(all_commands(game)))
    loose = meddling.movable(game.world)
    if game.world.outcome == "playing" and made.maybe():
        if loose and made.maybe(0.7):
            game.meddle(lambda _, updater: updater.move(made.one(loose), ("room", made.one(ROOMS))))
        else:
            game.meddle(lambda _, updater: updater.block("B", "east"))


def played(game, route):
    game = game.copy()
    for step in route.steps:
        assert game.world.room == step.room
        assert game.step(step.command).score == step.score
    return game


def compare_route(game, results):
    route = best_route(game, should_stop=lambda: False)
    end = played(game, route).observe()
    assert (end.score, OUTCOMES.index(end.outcome)) == max(results.ends)
    assert (route.score, route.won) == (end.score, end.outcome == "won")
    assert route.is_proven_best


def compare_hint(game, results):
    """Hint after hint leads to the best outcome, and to the best score with it."""
    hint = best_route(game, should_stop=lambda: False, next_only=True)
    after = played(game, hint)
    while hint.steps:
        hint = best_route(after, should_stop=lambda: False, next_only=True)
        after = played(after, hint)
    end = after.observe()
    best = max((outcome, score) for score, outcome in results.ends)
    assert (OUTCOMES.index(end.outcome), end.score) == best


def compare_survey(spec, results):
    if not (survey := examine(spec).survey):
        return
    best = max(results.ends)[0]
    assert (survey.best_score, survey.full_score) == (best, best == survey.max_score)
    assert not survey.unsettled
    told = " ".join(sentence.partition("can't be had")[0] for sentence in survey.impossible)
    for number, rule in enumerate(spec.rules):
        if rule.then.score > 0:
            assert (f"(rule {number + 1})" in told) == (number not in results.rules)
    for award in spec.awards.values():
        is_told = f'"{award.name}" ({award.character}, under {award.key})' in told
        assert is_told == (award.flag not in results.flags)
    for name in spec.endings:
        assert (f'ending "{name}"' in told) == (name not in results.endings)


def compare(seed, most_states, later=False):
    made = scoring_world(seed, later)
    game = adventure(made.data)
    if seed % 2:
        stir(game, made)
    if not (results := brute_force(game, most_states)):
        return "too large"
    compare_route(game, results)
    compare_hint(game, results)
    if not seed % 2:
        compare_survey(game.spec, results)
    return OUTCOMES[max(results.ends)[1]]


def test_routes_hints_and_surveys_agree_with_brute_force():
    outcomes = Counter()
    for seed in range(20):
        try:
            outcomes[compare(seed, most_states=20)] += 1
        except AssertionError as error:
            raise AssertionError(f"seed {seed}") from error
    assert outcomes["won"] >= 2 and outcomes["playing"] >= 2


def test_they_agree_where_conditions_have_choices_and_talk_scores():
    outcomes = [compare(seed, most_states=25, later=True) for seed in range(12)]
    assert set(outcomes) - {"too large"}
