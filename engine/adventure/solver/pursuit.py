"""Runs the searches for one objective in turn, and keeps the best route that they have found."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from engine.adventure.play.game import Adventure
from engine.adventure.play.goal import changes_score
from engine.adventure.play.state import State
from engine.adventure.solver.climb import ScoreClimb
from engine.adventure.solver.interests import Interests
from engine.adventure.solver.meter import Meter, SearchStopped
from engine.adventure.solver.objectives import Merit, Objective
from engine.adventure.solver.paths import Path
from engine.adventure.solver.reach import WIN, Reach
from engine.adventure.solver.route import Playthrough, type_in
from engine.adventure.solver.search import win_from
from engine.adventure.solver.space import Space
from engine.adventure.solver.tidying import Tidier

_SLICE = 5_000
"""The work that one climb does before the other has its turn."""
_HEAD_START = 20_000
"""The work that the quick climb does alone. It gets more in a large world."""
_TIDYING = 20_000
_LAST_TIDYING = 2_000
"""The work that may go on tidying once the search has been stopped."""


@dataclass(frozen=True)
class _Find:
    """A path that hasn't been tidied or typed yet."""

    merit: Merit
    path: Callable[[], Path]
    climb: ScoreClimb


class Pursuit:
    """One search for the best route from a game's present state. It never changes the game.

    A quick climb tries only the likely moves. A thorough one tries all that could matter, so that
    to run out of states is a proof.
    """

    def __init__(
        self,
        game: Adventure,
        objective: Objective,
        meter: Meter,
        on_better: Callable[[Playthrough], None] | None = None,
    ) -> None:
        self._game, self._book, self._objective, self._meter = game, game.book, objective, meter
        self._on_better = on_better
        self.route = type_in((), game, meter)
        """The best route that has been typed into a copy of the game."""
        self.end: State = game.world
        """The state in which that route ends."""
        self.merit = objective.merit(game.world)
        self.may_win = game.world.outcome != "lost"
        """False once it is proven that no route wins."""
        self.ceiling: Merit = (math.inf,) if game.world.outcome == "playing" else self.merit
        """No route has a higher merit than this."""
        self._find: _Find | None = None
        self._type_after = 0
        """The work at which the next find is typed, so that most of it goes on searching."""
        self._was_misled = False
        """Whether states were passed over for a find that then failed when it was typed."""
        spec = game.spec
        self._size = len(spec.rooms) + len(spec.things) + len(spec.rules)

    @property
    def is_proven(self) -> bool:
        """Whether no route has a higher merit."""
        return self.merit >= self.ceiling

    def run(self) -> None:
        """Search until the best is found, the memory allowed is full, or the meter stops it."""
        try:
            if not self._is_settled():
                self._search()
        except SearchStopped:
            self._meter.allow(_LAST_TIDYING)
            self._type_find(Meter())

    def _search(self) -> None:
        world, meter = self._game.world, self._meter
        meter.spend(self._size)
        reach = Reach(world, self._book, meter)
        self.may_win = WIN in reach.reached
        self.ceiling = self._objective.ceiling(reach)
        if self._is_settled():
            return
        quick = self._climb(reach, thorough=False)
        self._advance(quick, _HEAD_START + 100 * self._size)
        if not self._is_settled():
            self._ask_checker(quick)
        if self._is_settled():
            return
        thorough = self._climb(reach, thorough=True)
        while not self._is_settled() and not (quick.is_over and thorough.is_over):
            self._advance(thorough, _SLICE)
            if thorough.is_exhaustive and not self._was_misled:
                self.ceiling = self.merit
            self._advance(quick, _SLICE)

    def _is_settled(self) -> bool:
        return self._suffices(self.merit)

    def _suffices(self, merit: Merit) -> bool:
        """Whether a route of this merit would end the search."""
        enough = self._objective.enough
        has_all = all(part >= wanted for part, wanted in zip(merit, enough, strict=True))
        return has_all or merit >= self.ceiling

    def _climb(self, reach: Reach, *, thorough: bool) -> ScoreClimb:
        spec, book, meter = self._game.spec, self._book, self._meter
        has_more = any(changes_score(rule) or rule.then.ending for rule in spec.rules)
        has_more = (
            has_more or bool(spec.awards) or any(ending.when for ending in spec.endings.values())
        )
        delays_win = thorough and has_more and self.may_win
        meter.spend()
        interests = Interests(spec, book, self._game.world, keeps_score=True, delays_win=delays_win)
        meter.spend()
        space = Space(book, interests, meter)
        return ScoreClimb(space, book, self._objective, reach, meter, thorough=thorough)

    def _advance(self, climb: ScoreClimb, work: int) -> None:
        """Let a climb do about so much work, and type what it finds."""
        meter, until = self._meter, self._meter.work + work
        while meter.work < until and not climb.is_over and not self._is_settled():
            if found := climb.advance(self._find.merit if self._find else self.merit):
                self._find = _Find(found[0], found[1].path, climb)
            if self._find and (meter.work >= self._type_after or self._suffices(self._find.merit)):
                self._type_find(meter)
        self._type_find(meter)

    def _ask_checker(self, climb: ScoreClimb) -> None:
        """Have the checker look for a win, if none is known. It is better at tight turn limits."""
        world = self._game.world
        if self.route.won or not self.may_win or WIN not in self._objective.aims(world):
            return
        proof = win_from(world, self._meter)
        turns_left = (world.spec.turn_limit or math.inf) - world.turn
        if proof.floor == math.inf or proof.floor > turns_left:
            self.may_win = False
        elif (path := proof.path) is not None and len(path) <= turns_left:
            key = climb.space.start
            for command in path:
                key = climb.space.after(key, command)
            if (merit := climb.merit(key, len(path))) > self.merit:
                self._find = _Find(merit, lambda: path, climb)
                self._type_find(self._meter)

    def _type_find(self, meter: Meter) -> None:
        """Tidy the latest find, type it into a copy of the game, and keep it if it holds good."""
        if not (find := self._find):
            return
        start, climb = meter.work, find.climb
        tidier = Tidier(
            find.path(), climb.space, lambda key, depth: climb.merit(key, depth) >= find.merit
        )
        self._find = _Find(find.merit, lambda: tidier.path, climb)
        with suppress(SearchStopped):
            tidier.tidy(_TIDYING)
        meter.spend(self._size)
        copy = self._game.copy()
        route = type_in(tidier.path, copy, meter)
        merit, self._find = self._objective.merit(copy.world), None
        self._type_after = meter.work + 2 * (meter.work - start)
        self._was_misled |= merit < find.merit
        if merit > self.merit:
            self.route, self.end, self.merit = route, copy.world, merit
            if self._on_better:
                self._on_better(route)
