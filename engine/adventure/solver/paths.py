"""Three searches of a space: for any win quickly, for the shortest, and for the whole chart."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, count

from engine.adventure.language.command import ParsedCommand
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import PLAYER
from engine.adventure.solver.progress import Done, PlanProgress
from engine.adventure.solver.reach import ReachStep
from engine.adventure.solver.space import LOST, WON, Key, Space

Path = tuple[ParsedCommand, ...]
_MOST_TIDIED = 150
"""Steps. Tidying takes time in their square."""
_Trail = dict[Key, tuple[Key, ParsedCommand]]


class OutOfBudget(Exception):
    """A search has tried as many moves as it was allowed."""


def _path(came: _Trail, start: Key) -> Path:
    """The commands from `start` to the win, found by following the trail backwards."""
    key, path = WON, []
    while key != start:
        key, command = came[key]
        path.append(command)
    return tuple(reversed(path))


def any_win(space: Space, book: Rulebook, plan: list[ReachStep], budget: int) -> Path | None:
    """Search greedily for any win, within a budget of moves.

    It always goes on from where most of the plan is done, to the nearest point where more is.
    """
    progress, order, limit = PlanProgress(space, book, plan), count(1), space.tried + budget
    rank, done = progress.after(Done(), space.start)
    queue = [(rank, 0, 0, space.start, done)]
    came: _Trail = {space.start: (space.start, ParsedCommand(""))}
    while queue and space.tried < limit and WON not in came:
        _, cost, _, key, done = heapq.heappop(queue)
        for command, then in space.likely_edges(key, came):
            if then not in came and then != LOST:
                came[then] = key, command
                if then != WON:
                    rank, now = progress.after(done, then)
                    spent = cost + progress.cost(key, then)
                    heapq.heappush(queue, (rank, spent, next(order), then, now))
    return _tidied(_path(came, space.start), space) if WON in came else None


def _tidied(path: Path, space: Space) -> Path:
    """Shorten a winning path by leaving out each step that the win can do without."""
    keys = list(accumulate(path, space.after, initial=space.start))
    steps = [(key[0], command) for key, command in zip(keys, path, strict=False)]
    start, index = space.start, 0
    while index < len(steps) <= _MOST_TIDIED:
        key, rest = start, []
        for room, command in steps[index + 1 :]:
            if key[0] == room and (then := space.after(key, command)) != key:
                key = then
                rest.append((room, command))
        if key == WON:
            steps[index:] = rest
        else:
            start, index = space.after(start, steps[index][1]), index + 1
    return tuple(command for _, command in steps)


@dataclass(frozen=True)
class Proof:
    """The result of a search: a winning path if one was found, and a bound on the shortest."""

    path: Path | None
    floor: float
    """No win is shorter than this. It is infinite if there is none."""


def shortest_win(
    space: Space, estimate: Callable[[Key], float], go_on: Callable[[float], bool]
) -> Proof:
    """Search for the shortest win with A*.

    `estimate` must never overshoot. `go_on` is told the floor that is proven so far, and says
    whether to keep searching.
    """
    order, floor = count(1), 0.0
    # An entry holds its depth negated, so that of equal bounds the deepest comes first.
    queue: list[tuple[float, int, int, Key]] = [(0, 0, 0, space.start)]
    came: _Trail = {}
    steps = {space.start: 0}
    while queue:
        bound, negated_depth, _, key = heapq.heappop(queue)
        depth = -negated_depth
        floor = max(floor, bound)
        if key == WON:
            return Proof(_path(came, space.start), floor)
        if depth > steps[key]:
            continue
        if not go_on(floor):
            return Proof(None, floor)
        deeper = depth + 1
        for command, then in space.edges(key):
            if then != LOST and deeper < steps.get(then, math.inf):
                came[then], steps[then] = (key, command), deeper
                left = 0 if then == WON else max(1, estimate(then))
                if left < math.inf:
                    heapq.heappush(queue, (deeper + left, -deeper, next(order), then))
    return Proof(None, math.inf)


class Chart:
    """The steps to a win from every state that can be reached from those asked about."""

    def __init__(self, space: Space, budget: int) -> None:
        self.space = space
        self.limit = space.tried + budget
        self.steps: dict[Key, float] = {WON: 0, LOST: math.inf}

    def steps_from(self, key: Key) -> float:
        if key not in self.steps:
            self._explore(key)
        return self.steps[key]

    def _explore(self, start: Key) -> None:
        """Find every new state that `start` leads to, then count their steps back from the win."""
        sources: dict[Key, list[Key]] = defaultdict(list, {start: []})
        fresh = [start]
        for key in fresh:
            if self.space.tried > self.limit:
                raise OutOfBudget
            for _, then in self.space.edges(key):
                if then not in sources and then not in self.steps:
                    fresh.append(then)
                sources[then].append(key)
        winnable = [known for known in sources if self.steps.get(known, math.inf) < math.inf]
        queue = sorted((self.steps[known], known) for known in winnable)
        self.steps |= dict.fromkeys(fresh, math.inf)
        while queue:
            steps, key = heapq.heappop(queue)
            for source in sources[key]:
                if steps + 1 < self.steps[source]:
                    self.steps[source] = steps + 1
                    heapq.heappush(queue, (steps + 1, source))


class Unburdened:
    """A lower bound on the steps to a win, for a world with a carry limit.

    It is the steps that it would take with no limit, and with all that was put down in hand.
    """

    def __init__(self, cramped: Space, chart: Chart) -> None:
        self._cramped, self._chart = cramped, chart

    def __call__(self, key: Key) -> float:
        free, bits = self._chart.space, 0
        spec = free.state.spec
        for fact, value in self._cramped.unpack(key[1]):
            loose = fact[0] == "place" and value and spec.item(fact[1]).portable
            bits |= free.bit(fact, PLAYER if loose else value)
        try:
            return self._chart.steps_from((key[0], bits))
        except OutOfBudget:
            return 0
