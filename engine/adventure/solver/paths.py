"""Three searches of a space: for any win quickly, for the shortest, and for the whole chart."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, count

from engine.adventure.language.command import Command
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import PLAYER
from engine.adventure.solver.progress import Done, Progress
from engine.adventure.solver.reach import Step
from engine.adventure.solver.space import LOST, WON, Key, Space

Path = tuple[Command, ...]
_MOST_TIDIED = 150
"""Steps. Tidying takes time in their square."""
_Trail = dict[Key, tuple[Key, Command]]


class OutOfBudget(Exception):
    pass


def _path(came: _Trail, start: Key) -> Path:
    key, path = WON, []
    while key != start:
        key, command = came[key]
        path.append(command)
    return tuple(reversed(path))


def any_win(space: Space, book: Rulebook, plan: list[Step], budget: int) -> Path | None:
    """Always on from where most of the plan is done, to the nearest point where more is."""
    progress, order, limit = Progress(space, book, plan), count(1), space.tried + budget
    rank, done = progress.after(Done(), space.start)
    queue = [(rank, 0, 0, space.start, done)]
    came: _Trail = {space.start: (space.start, Command(""))}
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
    """Without each step that the win can do without, nor those that then have no part to play."""
    keys = list(accumulate(path, space.after, initial=space.start))
    steps, index = [(key[0], command) for key, command in zip(keys, path, strict=False)], 0
    start = space.start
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
    path: Path | None
    floor: float
    """No win is shorter than this. It is infinite if there is none."""


def shortest_win(
    space: Space, estimate: Callable[[Key], float], go_on: Callable[[float], bool]
) -> Proof:
    """A*. `estimate` never overshoots, and `go_on` is told the floor that is proven so far."""
    order, floor = count(1), 0.0
    queue: list[tuple[float, int, int, Key]] = [(0, 0, 0, space.start)]
    came: _Trail = {}
    steps = {space.start: 0}
    while queue:
        bound, depth, _, key = heapq.heappop(queue)
        floor = max(floor, bound)
        if key == WON:
            return Proof(_path(came, space.start), floor)
        if -depth > steps[key]:
            continue
        if not go_on(floor):
            return Proof(None, floor)
        for command, then in space.edges(key):
            if then != LOST and 1 - depth < steps.get(then, math.inf):
                came[then], steps[then] = (key, command), 1 - depth
                left = 0 if then == WON else max(1, estimate(then))
                if left < math.inf:
                    heapq.heappush(queue, (1 - depth + left, depth - 1, next(order), then))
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
        sources: dict[Key, list[Key]] = defaultdict(list, {start: []})
        fresh = [start]
        for key in fresh:
            if self.space.tried > self.limit:
                raise OutOfBudget
            for _, then in self.space.edges(key):
                if then not in sources and then not in self.steps:
                    fresh.append(then)
                sources[then].append(key)
        queue = sorted(
            (self.steps[x], x) for x in sources if self.steps.get(x, math.inf) < math.inf
        )
        self.steps |= dict.fromkeys(fresh, math.inf)
        while queue:
            steps, key = heapq.heappop(queue)
            for source in sources[key]:
                if steps + 1 < self.steps[source]:
                    self.steps[source] = steps + 1
                    heapq.heappush(queue, (steps + 1, source))


class Unburdened:
    """A floor for a world with a carry limit: the steps to win if all that was put down were in
    hand, and there were no limit."""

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
