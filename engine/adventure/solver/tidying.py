"""Takes the needless moves out of a path."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator

from engine.adventure.language.command import ALL, ParsedCommand
from engine.adventure.play.referee import everything
from engine.adventure.play.state import ENDING
from engine.adventure.solver.paths import Path
from engine.adventure.solver.space import Key, Space

_Move = tuple[Key, ParsedCommand]
"""A command, and the state in which it is played."""


class Tidier:
    """Shortens a path for as long as it still ends in a state that is good enough."""

    def __init__(self, path: Path, space: Space, is_good: Callable[[Key, int], bool]) -> None:
        """`is_good` is given a state, and the number of steps that led to it."""
        self.path = path
        """The best so far. It is sound even if the space's meter stops the work."""
        self._space, self._is_good = space, is_good
        self._moves: list[_Move] = []
        self._visits: dict[str, list[int]] = {}
        """For each room, the indexes of the moves that are made in it."""
        self._played = 0

    def tidy(self, budget: int) -> None:
        """Leave out one move after another, until none can be or `budget` moves were played."""
        moves, key = [], self._space.start
        for command in self.path:
            moves.append((key, command))
            key = self._space.after(key, command)
        self._keep(moves)
        before = None
        while self.path != before:
            before = self.path
            # On a long path the budget runs out, and most of its walks are needed.
            self._sweep(budget, walks=False)
            self._sweep(budget, walks=True)

    def _sweep(self, budget: int, *, walks: bool) -> None:
        """Try to do without each walk, or each other move, from the last to the first."""
        for index in reversed(range(len(self._moves))):
            if self._played > budget:
                return
            if index < len(self._moves) and (self._moves[index][1].verb == "go") == walks:
                for instead in self._simpler(index):
                    if (rest := self._replay(index, instead)) is not None:
                        self._keep(self._moves[:index] + rest)
                        break

    def _simpler(self, index: int) -> Iterator[ParsedCommand | None]:
        """What might do in place of a move: nothing, or one thing in place of "all"."""
        yield None
        key, command = self._moves[index]
        if command.noun == ALL and command.verb in ("take", "drop"):
            self._space.show(key)
            for name in everything(self._space.state, command.verb):
                if name != ALL:
                    yield command._replace(noun=name)

    def _replay(self, index: int, instead: ParsedCommand | None) -> list[_Move] | None:
        """The moves from `index` on, with that one changed; None if they no longer do.

        Later moves are left out too, if they are for another room or now change nothing.
        """
        space, key = self._space, self._moves[index][0]
        rest: list[_Move] = []
        command = instead
        start = index
        while True:
            if command and (then := space.after(key, command)) != key:
                rest.append((key, command))
                key = then
            self._played += 1
            space.show(key)
            visits = self._visits.get(key[0], [])
            later = bisect_right(visits, index)
            if later == len(visits) or ENDING in space.state.facts:
                return rest if self._is_good(key, start + len(rest)) else None
            index = visits[later]
            command = self._moves[index][1]

    def _keep(self, moves: list[_Move]) -> None:
        """Take these moves as the best so far, less any loop that comes back to the same state."""
        last = {key: index for index, (key, _) in enumerate(moves)}
        self._moves, self._visits, index = [], defaultdict(list), 0
        while index < len(moves):
            index = last[moves[index][0]]
            self._visits[moves[index][0][0]].append(len(self._moves))
            self._moves.append(moves[index])
            index += 1
        self.path = tuple(command for _, command in self._moves)
