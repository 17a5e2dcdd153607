"""Taking the needless moves out of a walkthrough. Each cut is proved by playing what is left."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from engine.game import Outcome
from engine.story.search.knowledge import Knowledge
from engine.story.search.positions import KEY, Move, ObjectPlace, Position
from engine.story.search.snapshots import Snapshot

AT_ONCE = 8
"""Moves that are played before looking whether the replay has gone astray."""


@dataclass(frozen=True)
class Stop:
    """Where a move leads."""

    move: Move
    snapshot: Snapshot
    place: ObjectPlace
    score: int
    outcome: Outcome
    must_stay: bool = False
    """It scores or ends the story or, where places are the aim, first reaches one."""


class Shortener:
    """Cuts loops: moves in a row, or a single deed, that leave the player where they were.

    It works from the end of the walkthrough to its start, so that each replay is short already.
    """

    def __init__(self, known: Knowledge, start: Position, *, for_places: bool) -> None:
        """With `for_places`, each place that the walkthrough reaches has to stay in it."""
        self._known, self._for_places = known, for_places
        self._start = Stop(Move(""), start.snapshot, start.place, start.score, "playing")

    def shorten(
        self, walkthrough: Sequence[Move], settled: Sequence[Move], may_go_on: Callable[[], bool]
    ) -> list[Move]:
        """The walkthrough with fewer moves, and without the keys for pauses.

        Args:
            settled: An earlier result. As far as the walkthrough begins the same, it is left alone.
            may_go_on: When it says no, the cuts so far are returned.
        """
        moves = [move for move in walkthrough if move.command != KEY]
        stops = self._marked([self._start, *self._play(self._start, moves)])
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
        kept = stops[: min(cut)]
        rest = [stops[at] for at in range(min(cut), len(stops)) if at not in cut]
        for first in range(0, len(rest), AT_ONCE):
            wanted = rest[first : first + AT_ONCE]
            played = self._play(kept[-1], [stop.move for stop in wanted])
            if len(played) < len(wanted) or not all(map(_is_as_good, played, wanted)):
                return None
            pairs = zip(played, wanted, strict=True)
            kept += [replace(new, must_stay=old.must_stay) for new, old in pairs]
        return kept

    def _play(self, start: Stop, moves: Sequence[Move]) -> list[Stop]:
        known, stops = self._known, [start]
        memory = known.memory_at(start.snapshot)
        replies = known.runner.play(start.snapshot, [move.command for move in moves])
        for move, reply in zip(moves, replies, strict=False):
            if stops[-1].outcome != "playing":
                break
            score, outcome = known.standing(memory, reply, stops[-1].score)
            memory = reply.patch.applied_to(memory)
            place = known.whereabouts.place(memory.tobytes())
            stops.append(Stop(move, known.snapshot_of(memory, reply), place, score, outcome))
        return stops[1:]

    def _marked(self, stops: list[Stop]) -> list[Stop]:
        marked, places = stops[:1], {stops[0].place}
        for before, stop in pairwise(stops):
            is_new = self._for_places and stop.place not in places
            must_stay = is_new or stop.score > before.score or stop.outcome != "playing"
            marked.append(replace(stop, must_stay=must_stay))
            places.add(stop.place)
        return marked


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


def _is_as_good(played: Stop, wanted: Stop) -> bool:
    is_same = played.place == wanted.place and played.outcome == wanted.outcome
    return is_same and played.score >= wanted.score
