"""Proving that a world can be won. For authors and for par: no agent may import this."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from engine.adventure.language.command import ParsedCommand
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.parser.parser import Parser
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State
from engine.adventure.solver import causes, warnings
from engine.adventure.solver.interests import Interests
from engine.adventure.solver.meter import Meter
from engine.adventure.solver.paths import (
    Chart,
    OutOfBudget,
    Path,
    Proof,
    Unburdened,
    any_win,
    shortest_win,
)
from engine.adventure.solver.reach import WIN, Reach
from engine.adventure.solver.space import LOST, WON, Key, Space, silent_referee

BUDGET = 300_000
"""Moves that one search may try. A large world is allowed more for its first win."""
_GLANCE = 40
"""The share of the budget, as one in so many, that goes on a search that may well be hopeless."""
_LONG = 250
"""Steps. The longer a win is than this, the less it is worth proving shortest."""


@dataclass(frozen=True)
class Verdict:
    """What the solver found: a walkthrough or the reasons for having none, and any warnings."""

    solution: tuple[str, ...] | None = None
    shortest: bool = False
    problems: tuple[str, ...] = ()
    gave_up: bool = False
    warnings: tuple[str, ...] = ()

    def summary(self) -> str:
        if self.solution is None:
            return "No walkthrough was found." if self.gave_up else "This world can't be won."
        proof = "the shortest possible" if self.shortest else "not proven shortest"
        steps = "step" if len(self.solution) == 1 else "steps"
        return f"Winnable in {len(self.solution)} {steps}, {proof}."


def solve(spec: WorldSpec, budget: int = BUDGET) -> Verdict:
    """Find the shortest win that `budget` moves of search can, or explain why there is none."""
    return _Solver(spec, budget).verdict()


def win_from(start: State, meter: Meter) -> Proof:
    """The same search from a game in play, whose win `Reach` doesn't rule out.

    The path may be longer than the turns that are left.
    """
    return _Solver(start.spec, BUDGET, start, meter).search()


class _Solver:
    """One run of the solver on one world."""

    def __init__(
        self, spec: WorldSpec, budget: int, start: State | None = None, meter: Meter | None = None
    ) -> None:
        self._spec, self._budget, self._meter = spec, budget, meter
        self._book = Rulebook(spec)
        self._space = Space(self._book, Interests(spec, self._book, start), meter)
        self._reach = Reach(self._space.state, self._book, meter)
        self._chart: Chart | None = None
        """The chart of the world, or of the same without its carry limit, if that is small."""
        self._path: Path | None = None
        self._last_room = ""

    def verdict(self) -> Verdict:
        if WIN not in self._reach.reached:
            verdict = Verdict(problems=tuple(causes.obstacles(self._reach)))
        elif self._space.start == LOST:
            verdict = Verdict(problems=("A losing ending's `when` holds from the start.",))
        else:
            verdict = self._judge(Proof((), 0) if self._space.start == WON else self.search())
        found = [
            *warnings.out_of_reach(self._reach),
            *warnings.no_way_out(self._reach, self._last_room),
            *islice(self._traps() if verdict.solution else (), causes.MOST),
        ]
        return replace(
            verdict, warnings=tuple(warning for warning in found if warning not in verdict.problems)
        )

    def search(self) -> Proof:
        """Look for any win first, and then for the shortest while that seems worth the work."""
        spec, space, budget = self._spec, self._space, self._budget
        size = len(spec.rooms) + len(spec.things) + len(spec.rules)
        best = any_win(space, self._book, self._reach.plan(), budget // 4 + budget * size // 2000)
        limit = (spec.turn_limit or math.inf) - space.state.turn
        settled = best is not None and len(best) <= limit
        estimate, start = self._estimate(budget // (_GLANCE if settled else 4)), space.tried

        def go_on(floor: float) -> bool:
            if best is None:
                return floor <= limit and space.tried - start < budget
            # A proof that is still far from the known win's length is not worth waiting for.
            patience = min(1, _LONG / len(best)) ** 2 / 2
            share = (floor / len(best)) ** 3 * patience if settled or floor > limit else 1
            return floor < len(best) and space.tried - start < budget * (share + 1 / _GLANCE)

        proof = shortest_win(space, estimate, go_on)
        floor = proof.floor if space.moves.complete else 0
        return Proof(best if proof.path is None else proof.path, floor)

    def _estimate(self, budget: int) -> Callable[[Key], float]:
        """The estimate for A*: steps to a win from a chart, or 0 if none fits the budget."""
        space, book = self._space, self._book
        if space.interests.cramped:
            roomy = self._spec.model_copy(update={"carry_limit": None})
            interests = Interests(roomy, book, space.interests.start, forget_locks=False)
            # Without the limit a world is no harder, unless to hold something can do harm.
            if not interests.delicate & interests.portable and not interests.restless:
                space, budget = Space(book, interests, self._meter), budget * 4
        chart = Chart(space, budget)
        try:
            chart.steps_from(space.start)
        except OutOfBudget:
            return lambda _: 0
        self._chart = chart
        chart.limit += self._budget // 4
        return chart.steps_from if space is self._space else Unburdened(self._space, chart)

    def _judge(self, proof: Proof) -> Verdict:
        """Turn the result of a search into a verdict, given the turn limit."""
        path, floor, limit = proof.path, proof.floor, self._spec.turn_limit
        if path is not None and len(path) <= (limit or len(path)):
            return self._typed(path, shortest=floor >= len(path))
        if floor == math.inf:
            return Verdict(problems=(self._deadlock(),))
        if limit is not None and floor > limit:
            exact = path is not None and floor >= len(path)
            turns = len(path) if path and exact else f"at least {floor:.0f}"
            problem = f"The shortest win takes {turns} turns, and the turn limit is {limit}."
            return Verdict(problems=(problem,))
        reason = "the world has too many states"
        if path is not None:
            reason = f"its best win takes {len(path)} turns, and the turn limit is {limit}"
        problem = f"The search gave up: {reason}. It may still be winnable."
        return Verdict(problems=(problem,), gave_up=True)

    def _deadlock(self) -> str:
        space = self._chart.space if self._chart else self._space
        if self._chart and self._chart.steps[space.start] < math.inf:
            return f"It could be won but for the carry limit of {self._spec.carry_limit}."
        cause = causes.deadlock(self._reach, self._book, space)
        if space.interests.cramped:
            return f"{cause} The carry limit is {self._spec.carry_limit}."
        return cause

    def _typed(self, path: Path, *, shortest: bool) -> Verdict:
        """Spell the walkthrough, and type it into a new game through the player's own parser."""
        state = State(self._spec)
        parser, referee = Parser(state, self._book), silent_referee(state, self._book)
        lines = tuple(map(parser.spell, path))
        for line in lines:
            for command in parser.read(line).commands:
                referee.play(command)
        if state.outcome != "won" or state.turn != len(lines):
            problem = "The search gave up: its walkthrough doesn't win when it is typed. Look for "
            problem += "names that read as commands, or as each other."
            return Verdict(problems=(problem,), gave_up=True)
        self._path, self._last_room = path, state.room
        return Verdict(lines, shortest)

    def _traps(self) -> Iterator[str]:
        """A warning for each move that can leave the world unwinnable."""
        space, book = self._space, self._book
        if not space.moves.complete:
            return
        if self._chart and self._chart.space is space:
            traps = warnings.charted_traps(self._chart, book)
        else:
            traps = warnings.traps_beside(self._path or (), space, book)
        spell, told = Parser(space.state, book).spell, set[tuple[str, ParsedCommand]]()
        for room, command in traps:
            # A command on a thing is told once, and any other once for each room.
            trap = ("" if command.nouns else room, command)
            if trap not in told:
                told.add(trap)
                yield f'"{spell(command)}" in {room} can make the world unwinnable.'
