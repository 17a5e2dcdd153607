"""The best route through a world from where its player stands, for walkthroughs and hints."""

from collections.abc import Callable
from dataclasses import replace

from engine.adventure.play.game import Adventure
from engine.adventure.solver.meter import Meter, SearchStopped
from engine.adventure.solver.objectives import HighScore
from engine.adventure.solver.pursuit import Pursuit
from engine.adventure.solver.route import Playthrough, type_in
from engine.adventure.solver.search import win_from


def best_route(
    game: Adventure,
    *,
    should_stop: Callable[[], bool],
    on_progress: Callable[[Playthrough], None] = lambda route: None,
    next_only: bool = False,
) -> Playthrough:
    """Find the route to the highest score from a game's present state, and leave the game as it is.

    Points come first: a higher score beats a win with a lower one. At equal scores a win is best,
    and a loss is worst. Each route has been typed into a copy of the game. With nothing to gain,
    it has no steps.

    The search ends once it has the full score and the win, has proved that nothing is better, or
    has filled the memory that it is allowed.

    Args:
        game: A new game, or one in play. Nobody may move in it during the call.
        should_stop: Asked about every 10 ms. When it says yes, the best route so far is returned.
        on_progress: Hears each better route.
        next_only: Give a hint: the steps up to the first that raises the score above the present
            one, or wins. A hint never costs the game, so here the outcome comes before points, and
            there are no steps until a win is found or proven impossible. `score` and `won` are as
            the steps leave them, and `is_proven_best` is about the whole route that they begin.
    """

    def shown(route: Playthrough) -> Playthrough:
        if not next_only:
            return route
        is_safe = route.won or pursuit.is_proven or not pursuit.may_win
        return _to_next_gain(route, start) if is_safe else start

    def on_better(route: Playthrough) -> None:
        if (told := shown(route)).steps:
            on_progress(told)

    objective = HighScore(game.book, outcome_first=next_only)
    pursuit = Pursuit(game, objective, Meter(should_stop), on_better)
    start = pursuit.route
    pursuit.run()
    return replace(shown(pursuit.route), is_proven_best=pursuit.is_proven)


def no_longer_than_par(
    route: Playthrough, game: Adventure, *, should_stop: Callable[[], bool]
) -> Playthrough:
    """The checker's win if it is shorter than a winning route and scores as much, else the route.

    `best_route` takes the first route to the best score, which may go a long way round.
    """
    if not (route.won and route.steps):
        return route
    try:
        path = win_from(game.world, Meter(should_stop)).path
    except SearchStopped:
        return route
    if path is None or len(path) >= len(route.steps):
        return route
    par = type_in(path, game.copy(), Meter())
    if par.won and par.score >= route.score:
        return replace(par, is_proven_best=route.is_proven_best)
    return route


def _to_next_gain(route: Playthrough, start: Playthrough) -> Playthrough:
    """The route as far as its first step that beats the starting score; all of it if none does."""
    for length, step in enumerate(route.steps[:-1], start=1):
        if step.score > start.score:
            return replace(route, steps=route.steps[:length], score=step.score, won=False)
    return route
