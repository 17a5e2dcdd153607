"""Proving that a world can be won. For authors and for par: no agent may import this."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.game import Adventure
from engine.adventure.solver.moves import Moves, State
from engine.adventure.solver.obstacles import obstacles

BUDGET = 150_000
"""States that one search may visit."""
SMALL = 300
"""Worlds of up to this many rooms are searched for the shortest win."""


@dataclass(frozen=True)
class Verdict:
    solution: tuple[str, ...] | None = None
    shortest: bool = False
    problems: tuple[str, ...] = ()
    gave_up: bool = False

    def summary(self) -> str:
        if self.solution is None:
            return "No walkthrough was found." if self.gave_up else "This world can't be won."
        proof = "the shortest possible" if self.shortest else "not proven shortest"
        return f"Winnable in {len(self.solution)} steps, {proof}."


class _OutOfBudget(Exception):
    pass


def solve(spec: WorldSpec, budget: int = BUDGET) -> Verdict:
    moves = Moves(spec)
    if found := obstacles(spec, moves.book):
        return Verdict(problems=tuple(found))
    best = _first_win(moves, budget + 20 * len(spec.rooms))
    if best is None or (moves.cramped and len(spec.rooms) <= SMALL and not best.shortest):
        try:
            path = _search(moves, _steps_left(moves, budget), True, budget)
            best = Verdict(path, True) if path is not None else _dead_end(spec)
        except _OutOfBudget:
            reason = "The search gave up: the world has too many states. It may still be winnable."
            best = best or Verdict(problems=(reason,), gave_up=True)
    return _proven(spec, best)


def _first_win(moves: Moves, budget: int) -> Verdict | None:
    """Search by length, then greedily, dropping things only to make room for others."""
    for by_length in (True, False) if len(moves.spec.rooms) <= SMALL else (False,):
        try:
            path = _search(moves, (lambda _: 0) if by_length else _greed, False, budget)
        except _OutOfBudget:
            continue
        if path is None:
            return None if moves.cramped else _dead_end(moves.spec)
        return Verdict(path, by_length and not moves.cramped)
    return None


def _greed(state: State) -> int:
    """Any progress outweighs any walk."""
    now = state[1]
    return -(10**6) * sum(map(len, (now.moved, now.flags, now.opened, now.revealed, now.unlocked)))


def _steps_left(moves: Moves, budget: int) -> Callable[[State], int]:
    """A lower bound: the steps to win if all that was dropped were in hand, with no limit."""
    free, left = moves.unburdened(), dict[State, int]()
    if free is None:
        return lambda _: 0
    sources: dict[State, list[State]] = {free.start: []}
    states = [free.start]
    for state in states:
        if len(states) > budget:
            raise _OutOfBudget
        for _, then in free.after(state, drop_anywhere=False):
            states += [then] if then not in sources else []
            sources.setdefault(then, []).append(state)
    wave = [state for state in states if free.won(state)]
    left.update(dict.fromkeys(wave, 0))
    for state in wave:
        for source in sources[state]:
            if source not in left:
                left[source] = left[state] + 1
                wave.append(source)

    def bound(state: State) -> int:
        room, now = state
        held = now.held.union(item for item, _ in now.dropped)
        return left.get((room, now._replace(held=held, dropped=frozenset())), budget)

    return bound


def _search(
    moves: Moves, estimate: Callable[[State], int], drop_anywhere: bool, budget: int
) -> tuple[str, ...] | None:
    """Best first, by steps so far plus `estimate`. None when every state was tried."""
    order = count()
    queue = [(0, 0, next(order), moves.start)]
    came: dict[State, tuple[int, State, str]] = {moves.start: (0, moves.start, "")}
    while queue:
        _, depth, _, state = heapq.heappop(queue)
        steps = 1 - depth
        if moves.won(state):
            path = []
            while state != moves.start:
                _, state, command = came[state]
                path.append(command)
            return tuple(reversed(path))
        if len(came) > budget:
            raise _OutOfBudget
        for command, then in moves.after(state, drop_anywhere=drop_anywhere):
            if then not in came or steps < came[then][0]:
                came[then] = steps, state, command
                heapq.heappush(queue, (steps + estimate(then), -steps, next(order), then))
    return None


def _dead_end(spec: WorldSpec) -> Verdict:
    causes = "a one-way passage, a refusal, an item used up" + (
        " or the carry limit" if spec.carry_limit else " or a losing rule"
    )
    return Verdict(problems=(f"Every order of moves ends short of the goal. Look for {causes}.",))


def _proven(spec: WorldSpec, verdict: Verdict) -> Verdict:
    """Play the walkthrough in the real game."""
    if verdict.solution is None:
        return verdict
    game = Adventure(spec, "")
    for command in verdict.solution:
        if game.world.outcome == "playing":
            game.step(command)
    if game.world.outcome == "won":
        return Verdict(verdict.solution[: game.world.turn], verdict.shortest)
    length = len(verdict.solution)
    if spec.turn_limit is not None and length > spec.turn_limit:
        which = "The shortest win" if verdict.shortest else "The search gave up: its best win"
        problem = f"{which} takes {length} turns, and the turn limit is {spec.turn_limit}."
        return Verdict(problems=(problem,), gave_up=not verdict.shortest)
    problem = f'The search gave up: its walkthrough fails in play with "{game.text}"'
    return Verdict(problems=(problem,), gave_up=True)
