"""A walkthrough as the stops that it leads through, and the proof that a change to it is sound."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from engine.game import Outcome
from engine.story.search.knowledge import Knowledge
from engine.story.search.positions import Move, ObjectPlace, Position
from engine.story.search.snapshots import Memory, Snapshot, StoryReply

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


class Replayer:
    """Plays moves in the story, and gives the stops that they lead to."""

    def __init__(self, known: Knowledge, start: Position, *, for_places: bool) -> None:
        """With `for_places`, each place that a walkthrough reaches has to stay in it."""
        self._known, self._for_places = known, for_places
        self._start = Stop(Move(""), start.snapshot, start.place, start.score, "playing")

    def stops_of(self, moves: Sequence[Move]) -> list[Stop]:
        """The start and a stop for each move, or fewer if the story breaks off."""
        stops = [self._start, *self._play(self._start, moves)]
        marked, places = stops[:1], {stops[0].place}
        for before, stop in pairwise(stops):
            is_new = self._for_places and stop.place not in places
            must_stay = is_new or stop.score > before.score or stop.outcome != "playing"
            marked.append(replace(stop, must_stay=must_stay))
            places.add(stop.place)
        return marked

    def continued(self, kept: Sequence[Stop], rest: Sequence[Stop]) -> list[Stop] | None:
        """`kept` and then the moves of `rest`, or None if those no longer do what they did."""
        stops = list(kept)
        for first in range(0, len(rest), AT_ONCE):
            wanted = rest[first : first + AT_ONCE]
            played = self._play(stops[-1], [stop.move for stop in wanted])
            if len(played) < len(wanted) or not all(map(_is_as_good, played, wanted)):
                return None
            pairs = zip(played, wanted, strict=True)
            stops += [replace(new, must_stay=old.must_stay) for new, old in pairs]
        return stops

    def try_each(self, start: Stop, moves: Sequence[Move]) -> list[Stop]:
        """Where each move leads from one stop. Any that breaks the story is left out."""
        memory = self._known.memory_at(start.snapshot)
        replies = self._known.runner.try_each(start.snapshot, [move.command for move in moves])
        pairs = zip(moves, replies, strict=True)
        return [self._after(start, memory, move, reply) for move, reply in pairs if reply]

    def _play(self, start: Stop, moves: Sequence[Move]) -> list[Stop]:
        stops, memory = [start], self._known.memory_at(start.snapshot)
        replies = self._known.runner.play(start.snapshot, [move.command for move in moves])
        for move, reply in zip(moves, replies, strict=False):
            if stops[-1].outcome != "playing":
                break
            stops.append(self._after(stops[-1], memory, move, reply))
            memory = reply.patch.applied_to(memory)
        return stops[1:]

    def _after(self, before: Stop, memory: Memory, move: Move, reply: StoryReply) -> Stop:
        """The stop that a reply leads to. `memory` is that of the stop before."""
        known = self._known
        score, outcome = known.standing(memory, reply, before.score)
        after = reply.patch.applied_to(memory)
        place = known.whereabouts.place(after.tobytes())
        return Stop(move, known.snapshot_of(after, reply), place, score, outcome)


def _is_as_good(played: Stop, wanted: Stop) -> bool:
    is_same = played.place == wanted.place and played.outcome == wanted.outcome
    return is_same and played.score >= wanted.score
