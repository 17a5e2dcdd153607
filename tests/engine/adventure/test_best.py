"""The best route from where a player stands, for walkthroughs and hints."""

from itertools import pairwise

import pytest
from helpers import adventure, typed

from engine import open_game
from engine.adventure.play.game import Adventure
from engine.adventure.solver import climb
from engine.adventure.solver.best import best_route, no_longer_than_par
from engine.adventure.solver.generator import generate
from engine.adventure.solver.route import PlannedStep

GARDEN = """
start: Lawn
goal: {has: kite}
rooms:
  Lawn: {passages: {north: Shed, east: Pond}, items: [box]}
  Pond: {items: [key, pebble, duck]}
  Shed: {items: [kite], needs: [key]}
items: {duck: {fixed: true}, box: {container: true}}
rules:
  - {on: pat duck, then: {score: 1}}
"""
TRAP = "  - {on: eat key, when: {at: Pond}, then: {consume: [key, kite], score: 5}}\n"
ENDLESS = "  - {on: sing, then: {add: {score: 1}}}\n"


def best(game, **options):
    return best_route(game, should_stop=lambda: False, **options)


def commands(route):
    return [step.command for step in route.steps]


def test_a_route_has_the_full_score_and_no_needless_move():
    route = best(adventure(GARDEN))
    assert (route.score, route.max_score, route.won, route.is_proven_best) == (2, 2, True, True)
    assert sorted(commands(route)) == sorted(
        ["go east", "pat duck", "take key", "go west", "go north", "take kite"]
    )
    assert route.steps[0] == PlannedStep("go east", "Lawn", "", 0)
    assert route.steps[-1] == PlannedStep("take kite", "Shed", "kite", 2)


@pytest.mark.parametrize("name", ["cloak", "heron", "lighthouse", "wreck"])
def test_bundled_worlds_get_their_full_score(name):
    game, heard = open_game(name), []
    route = best(game, on_progress=heard.append)
    end = typed(game, *commands(route))
    assert (end.score, end.outcome) == (end.max_score, "won")
    assert heard[-1].steps == route.steps
    assert all((one.score, one.won) < (two.score, two.won) for one, two in pairwise(heard))


@pytest.mark.parametrize(("name", "moves"), [("house", 16), ("wreck", 21)])
def test_a_route_is_no_longer_than_a_shortest_win_with_the_full_score(name, moves):
    game = open_game(name)
    route = no_longer_than_par(best(game), game, should_stop=lambda: False)
    end = typed(game, *commands(route))
    assert (len(route.steps), end.score, end.outcome) == (moves, end.max_score, "won")


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_route_stays_if_the_shortest_win_scores_less_or_the_search_is_stopped(is_stopped):
    game = open_game("house") if is_stopped else adventure(GARDEN)
    route = best(game)
    assert no_longer_than_par(route, game, should_stop=lambda: is_stopped) == route


def test_it_starts_from_a_restored_game_and_leaves_that_as_it_was():
    game = adventure(GARDEN)
    typed(game, "east", "pat duck", "take key", "west", "open box", "put key in box", "close box")
    game = Adventure.restore(game.capture(), "garden")
    before = game.capture()
    assert commands(best(game)) == ["open box", "take key", "go north", "take kite"]
    assert game.capture() == before


def test_it_puts_off_the_win_for_a_point_that_needs_the_prize_out_of_hand():
    world = GARDEN.replace("{has: kite}", "{has: key, at: Lawn}")
    game = adventure(world + "  - {on: sing, when: {at: Lawn}, then: {score: 1}}\n")
    typed(game, "east", "take key")
    route = best(game)
    assert (route.score, route.won) == (4, True) and "drop key" in commands(route)


def test_points_come_before_the_win_but_a_hint_never_costs_it():
    route = best(adventure(GARDEN + TRAP))
    assert (route.score, route.won, route.is_proven_best) == (6, False, True)
    game = adventure(GARDEN + TRAP)
    typed(game, "east", "pat duck")
    hint = best(game, next_only=True)
    assert hint.won and "eat key" not in commands(hint)


def test_a_hint_ends_at_the_next_gain():
    hint = best(adventure(GARDEN), next_only=True)
    assert (hint.steps[-1], hint.score, hint.won) == (
        PlannedStep("pat duck", "Pond", "duck", 1),
        1,
        False,
    )


def test_a_finished_game_has_no_route():
    game = adventure(GARDEN)
    typed(game, "east", "take key", "west", "north", "take kite")
    route = best(game)
    assert (route.steps, route.score, route.won, route.is_proven_best) == ((), 1, True, True)


def test_a_stopped_search_gives_its_best_so_far_and_a_hint_gives_no_guess():
    heard = []
    game = adventure(GARDEN.replace("{has: kite}", "{has: kite, at_most: {score: -1}}") + ENDLESS)
    route = best_route(game, should_stop=lambda: len(heard) > 1, on_progress=heard.append)
    assert route.score >= heard[1].score > 0 and not route.is_proven_best
    assert not best_route(adventure(GARDEN + TRAP), should_stop=lambda: True, next_only=True).steps


def test_an_endless_search_ends_when_its_memory_is_full(monkeypatch):
    monkeypatch.setattr(climb, "MOST_BYTES", 30_000)
    route = best(adventure(GARDEN.replace("needs: [key]", "locked: true") + ENDLESS))
    assert route.score > 1 and not route.is_proven_best


def test_a_maze_is_won_from_where_a_meddler_left_it():
    game = adventure(generate(100, 8, 0))
    game.meddle(lambda world, updater: updater.move("Ember Crown", ("room", world.room)))
    assert commands(best(game)) == ["take Ember Crown"]
