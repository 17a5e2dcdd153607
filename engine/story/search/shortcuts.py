"""Putting shorter ways in place of a walkthrough's detours, once the search is over."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from engine.story.search.positions import KEY, Move, ObjectPlace
from engine.story.search.stops import Replayer, Stop

MOST_DEEDS = 4
"""The most deeds that one shortcut may pass by."""


class Straightener:
    """Looks for the shortest way between the stops of a walkthrough, by walking in the story.

    Cutting moves can't mend a walk that goes the long way round, and the search may never have
    tried the short one. It works from the start to the end, as a hint shows only the start.
    """

    def __init__(
        self,
        replayer: Replayer,
        directions: Sequence[str],
        passages: Mapping[tuple[int, str], int],
        may_go_on: Callable[[], bool],
    ) -> None:
        """`passages` are the search's. When `may_go_on` says no, the work so far is kept."""
        self._replayer, self._may_go_on = replayer, may_go_on
        self._directions = [Move(direction) for direction in directions]
        self._exits: dict[int, dict[str, Move]] = defaultdict(dict)
        """For each room, the moves that have led out of it, by their commands."""
        self._surveyed: set[ObjectPlace] = set()
        """The places in which every direction has been tried."""
        known = set[tuple[int, int]]()
        for (room, command), to in passages.items():
            if (room, to) not in known:
                known.add((room, to))
                self._exits[room][command] = Move(command)

    def straighten(self, walkthrough: Sequence[Move]) -> list[Move]:
        """The walkthrough with fewer moves, and without the keys for pauses."""
        moves = [move for move in walkthrough if move.command != KEY]
        stops = self._replayer.stops_of(moves)
        if len(stops) <= len(moves):
            return moves
        for before, stop in pairwise(stops):
            if stop.place != before.place:
                self._exits[before.place.room][stop.move.command] = stop.move
        # Walks come first: they are quick to mend, and most deeds are needed.
        stops = self._sweep(stops, most_deeds=0)
        while len(shorter := self._sweep(stops, MOST_DEEDS)) < len(stops):
            stops = shorter
        return [stop.move for stop in stops[1:]]

    def _sweep(self, stops: list[Stop], most_deeds: int) -> list[Stop]:
        """Take the best shortcut that holds good from each stop in turn."""
        start = 0
        while start < len(stops) - 1 and self._may_go_on():
            for rest in self._shortcuts(stops, start, most_deeds):
                if shorter := self._replayer.continued(stops[: start + 1], rest):
                    stops = shorter
                    break
            else:
                start += 1
        return stops

    def _shortcuts(self, stops: list[Stop], start: int, most_deeds: int) -> Iterator[list[Stop]]:
        """What might follow a stop in place of the rest of the walkthrough, the shortest first."""
        ends = list(_ends(stops, start, most_deeds))
        if not ends:
            return
        ways = self._ways_from(stops[start], longest=ends[-1] - start - 1)
        options = []
        for end in ends:
            goal, way = stops[end], ways.get(stops[end].place)
            if way is None or (goal.must_stay and not way):
                continue
            if goal.must_stay:
                way = [*way[:-1], replace(goal, move=way[-1].move)]
            options.append(way + stops[end + 1 :])
            # A deed on a detour, such as lighting a lamp, may do as well after the shortcut.
            deeds = [stops[at] for at in range(start + 1, end) if not _is_walk(stops, at)]
            if deeds and way:
                moved = [replace(deed, place=goal.place) for deed in deeds]
                options.append(way + moved + stops[end + 1 :])
        for option in sorted(options, key=len):
            if start + 1 + len(option) < len(stops) and self._may_go_on():
                yield option

    def _ways_from(self, start: Stop, longest: int) -> dict[ObjectPlace, list[Stop]]:
        """The shortest way to each place that is within so many moves."""
        ways: dict[ObjectPlace, list[Stop]] = {start.place: []}
        self._surveyed.discard(start.place)  # A deed may have opened a way since the last look.
        queue = [start]
        for stop in queue:
            if len(ways[stop.place]) >= longest or not self._may_go_on():
                break
            for then in self._neighbours(stop):
                if then.place not in ways:
                    ways[then.place] = [*ways[stop.place], then]
                    queue.append(then)
        return ways

    def _neighbours(self, stop: Stop) -> list[Stop]:
        """The stops in other places that one move leads to, at no cost in points."""
        exits = self._exits[stop.place.room]
        moves = [] if stop.place in self._surveyed else list(self._directions)
        moves += [move for move in exits.values() if move not in moves]
        self._surveyed.add(stop.place)
        neighbours = [
            then
            for then in self._replayer.try_each(stop, moves)
            if then.place != stop.place and then.outcome == "playing" and then.score >= stop.score
        ]
        exits.update((then.move.command, then.move) for then in neighbours)
        return neighbours


def _ends(stops: list[Stop], start: int, most_deeds: int) -> Iterator[int]:
    """The stops that a shortcut from `start` may lead to.

    One that passes deeds by neither starts nor ends in the middle of a walk, which keeps them few.
    """
    deeds = 0
    for end in range(start + 1, len(stops)):
        is_walk = _is_walk(stops, end)
        deeds += not is_walk
        if deeds > most_deeds or (deeds and _is_mid_walk(stops, start)):
            return
        if stops[end].must_stay:
            if is_walk and stops[end].outcome == "playing":
                yield end
            return
        if not (deeds and _is_mid_walk(stops, end)):
            yield end


def _is_walk(stops: list[Stop], at: int) -> bool:
    return 0 < at < len(stops) and stops[at].place != stops[at - 1].place


def _is_mid_walk(stops: list[Stop], at: int) -> bool:
    return _is_walk(stops, at) and _is_walk(stops, at + 1) and not stops[at].must_stay
