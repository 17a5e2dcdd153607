"""The puzzle suite is whole, can be won, and gives no answer away."""

import csv
import re
from collections import deque

import pytest

from engine import open_game
from engine.adventure.solver.search import solve
from engine.catalog import WORLDS, games_in

SUITE = WORLDS / "puzzles"
PATHS = games_in(SUITE)
PARTS = {
    path.stem: list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
    for path in SUITE.glob("*.csv")
}
PUZZLES = [row for rows in PARTS.values() for row in rows]


@pytest.fixture(scope="module", params=PATHS)
def world(request):
    return open_game(PATHS[request.param])


@pytest.fixture
def game(world):
    world.reset()
    return world


def solutions(game):
    return {x["flag"]: x["solution"].split(" | ") for x in PUZZLES if x["world"] == game.name}


def walk(game, target):
    routes = deque([(game.observe().room, [])])
    while routes[0][0] != target:
        room, route = routes.popleft()
        routes += [(to, [*route, way]) for way, to in game.spec.rooms[room].exits.items()]
    for way in routes[0][1]:
        game.step(way)


def gather(game):
    for room in game.spec.rooms:
        walk(game, room)
        game.step("take all")


def play(game, commands):
    """Type each command where its rule applies, and give the score."""
    for command in commands:
        rule = next(rule for rule in game.spec.rules if command in rule.on)
        walk(game, rule.when.at or game.observe().room)
        game.step(command)
    return game.observe().score


def texts(spec):
    yield from (spec.intro, spec.goal.text)
    yield from (room.description for room in spec.rooms.values())
    yield from (text for x in spec.items.values() for text in (x.description, x.text))
    yield from (text for x in spec.characters.values() for text in (x.description, *x.lines))
    yield from (text for x in spec.rules for text in (x.then.say, x.otherwise))


def plain(text):
    words = re.findall(r"\w+", text.casefold())
    return f" {' '.join(word for word in words if word not in ('a', 'an', 'the'))} "


def spelt_out(spec, commands):
    shown = "\n".join(map(plain, texts(spec)))
    return [command for command in commands if plain(command) in shown]


def test_the_index_lists_the_worlds_that_there_are():
    assert {row["world"] for row in PUZZLES} == set(PATHS)
    assert all(row["world"].startswith(part) for part, rows in PARTS.items() for row in rows)


def test_the_suite_is_large_and_keeps_two_kinds_back():
    kinds = {part: {row["kind"] for row in rows} for part, rows in PARTS.items()}
    assert len(PUZZLES) >= 100
    assert len(kinds["dev"]) >= 8
    assert len(kinds["held-out"] - kinds["dev"]) == 2
    assert kinds["dev"] < kinds["held-out"]


@pytest.mark.parametrize("order", [list, reversed])
def test_each_solution_scores_one_point_once_in_any_order(game, order):
    assert sorted(solutions(game)) == sorted(game.spec.goal.done)
    gather(game)
    assert (game.observe().score, game.observe().max_score) == (0, 10)
    for points, (flag, commands) in enumerate(order(solutions(game).items()), start=1):
        assert play(game, commands) == points
        assert flag in game.world.flags
        assert play(game, commands) == points
    assert game.observe().outcome == "won"


def test_no_text_spells_out_a_solution(game):
    commands = [command for steps in solutions(game).values() for command in steps]
    assert spelt_out(game.spec, commands) == []


@pytest.mark.parametrize("kind", ["choice", "order"])
def test_a_wrong_step_spoils_a_choice_and_resets_an_order(kind):
    puzzles = [row for row in PUZZLES if row["kind"] == kind]
    assert puzzles
    for row in puzzles:
        game = open_game(PATHS[row["world"]])
        steps = row["solution"].split(" | ")
        if kind == "choice":
            spoilt = row["flag"].replace("solved", "spoilt")
            wrong = next(rule.on[0] for rule in game.spec.rules if spoilt in rule.then.set)
            assert play(game, [wrong, *steps]) == 0
        else:
            assert play(game, [steps[0], steps[-1], *steps[1:]]) == 0
            assert play(game, steps) == 1


@pytest.mark.parametrize("name", ["bakery", "observatory"])
def test_a_demo_world_has_a_short_proven_win_that_no_text_spells_out(name):
    spec = open_game(name).spec
    solution = solve(spec).solution
    assert 0 < len(solution) <= 20
    assert spelt_out(spec, [x for x in solution if not x.startswith("go ")]) == []
