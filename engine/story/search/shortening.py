"""Taking the needless moves out of a walkthrough. Each cut is proved by playing what is left."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from engine.story.search.positions import KEY, Move
from engine.story.search.stops import Replayer, Stop


class Shortener:
    """Cuts loops: moves in a row, or a single deed, that leave the player where they were.

    It works from the end of the walkthrough to its start, so that each replay is short already.
    """

    def __init__(self, replayer: Replayer) -> None:
        self._replayer = replayer

    def shorten(
        self, walkthrough: Sequence[Move], settled: Sequence[Move], may_go_on: Callable[[], bool]
    ) -> list[Move]:
        """The walkthrough with fewer moves, and without the keys for pauses.

        Args:
            settled: An earlier result. As far as the walkthrough begins the same, it is left alone.
            may_go_on: When it says no, the cuts so far are returned.
        """
        moves = [move for move in walkthrough if move.command != KEY]
        stops = self._replayer.stops_of(moves)
        if len(stops) <= len(moves):
            return moves
        pairs = enumerate(zip(moves, settled, strict=False))
        floor = next((at for at, (new, old) in pairs if new != old), len(settled))
        end, at_once = len(moves), 1
        while may_go_on() and (loops := list(islice(_loops(stops, end, floor), at_once))):
            if shorter := self._without(stops, loops):
                stops, end, at_once = shorter, loops[-1].start - 1, 2 * at_once
            elif len(loops) > 1:
                at_once = 1
            else:
                end, at_once = loops[0][-1] - 1, 1
        return [stop.move for stop in stops[1:]]

    def _without(self, stops: list[Stop], loops: list[range]) -> list[Stop] | None:
        """The stops with these taken out, or None if the rest no longer does what it did."""
        cut = {at for loop in loops for at in loop}
        rest = [stops[at] for at in range(min(cut), len(stops)) if at not in cut]
        return self._replayer.continued(stops[: min(cut)], rest)


def _loops(stops: list[Stop], end: int, floor: int) -> Iterator[range]:
    """The shortest loops that lie apart from each other, from `end` back to just above `floor`."""
    while end > floor:
        loop = _loop_to(stops, end, floor)
        if loop:
            yield loop
        end = loop.start - 1 if loop else end - 1


def _loop_to(stops: list[Stop], end: int, floor: int) -> range | None:
    for start in range(end, floor, -1):
        if stops[start].must_stay:
            break
        if stops[start - 1].place == stops[end].place:
            return range(start, end + 1)
    return None
