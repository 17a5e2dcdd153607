"""How far along a plan a state is. It steers the quick search, and no proof rests on it."""

from collections import defaultdict
from typing import Any, NamedTuple

from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import PLAYER, Fact
from engine.adventure.solver.reach import Aim, Step
from engine.adventure.solver.space import Key, Space

Rank = tuple[bool, int, int]
"""The lowest is the most promising."""
_STALE = 2
_TICK = 4


class Done(NamedTuple):
    """A bit for each part of the plan that has held at some time."""

    facts: int = 0
    rooms: int = 0


class Progress:
    def __init__(self, space: Space, book: Rulebook, plan: list[Step]) -> None:
        self._space = space
        self._aims, self._goal = {step.aim for step in plan}, set(plan[-1].needs)
        # Behind a rule, a room is progress in itself: the plan can't see what the rule wants.
        walks = (x for x in plan if x.aim.kind == "room" and x.command)
        gated = [x.aim.name for x in walks if x.command and book.local(x.command, x.needs[0].name)]
        self._rooms = {room: 1 << index for index, room in enumerate(gated)}
        self._uses: dict[Aim, list[Aim]] = defaultdict(list)
        for aim, needs, _ in reversed(plan):
            for need in needs:
                # What a rule wants at hand must usually be carried to it.
                fetched = (aim.kind, need.kind) == ("rule", "near")
                if fetched and need.name in space.interests.portable:
                    self._aims.add(need := Aim("has", need.name))
                self._uses[need] += self._uses[aim] if aim.kind in ("rule", "worn") else [aim]
        self._bits: dict[Aim, int] = {}
        self._known = self._planned = self._final = self._held = self._ticking = 0
        self._seen: dict[tuple[int, Done], dict[str, tuple[int, int]]] = {}

    def after(self, done: Done, key: Key) -> tuple[Rank, Done]:
        """The rank of a state that is reached with so much done before, and what is done then."""
        self._catch_up()
        room, bits = key
        done = Done(done.facts | (bits & self._planned), done.rooms | self._rooms.get(room, 0))
        worth = done.facts.bit_count() + done.rooms.bit_count() + (bits & self._final).bit_count()
        if self._space.interests.cramped:
            held = (Aim("has", fact[1]) for fact, _ in self._space.unpack(bits & self._held))
            worth += sum(self._worth_a_hand(aim, done) for aim in held)
        staleness = self._staleness((worth, done), room, bits & ~self._ticking)
        return (staleness == _STALE, -worth, staleness), done

    def cost(self, key: Key, then: Key) -> int:
        """A move is dearer if it moves a counter that the plan doesn't, such as a lamp's fuel."""
        return _TICK if (key[1] ^ then[1]) & self._ticking else 1

    def _staleness(self, stage: tuple[int, Done], room: str, bits: int) -> int:
        """0 for a room or a fact that is new at this stage, 1 for a fact that is new in this room.

        Mere combinations of old facts come last. There are too many of them to try, and a search
        that has walked into a trap would try them all.
        """
        seen = self._seen.setdefault(stage, {})
        found = _STALE if room in seen else 0
        for staleness, place in enumerate(("", room)):
            ever, always = before = seen.get(place, (0, -1))
            seen[place] = ever | bits, always & bits
            if seen[place] != before and staleness < found:
                found = staleness
        return found

    def _worth_a_hand(self, held: Aim, done: Done) -> int:
        if held not in self._aims:
            return -1
        return any(not done.facts & self._bits.get(use, 0) for use in self._uses[held])

    def _catch_up(self) -> None:
        """Learn the bits that the space has given out since last time."""
        while self._known < len(self._space.settings):
            fact, value = self._space.settings[self._known]
            aim, bit = self._aim(fact, value), 1 << self._known
            self._ticking |= bit * (fact[0] == "counter" and aim not in self._aims)
            self._known += 1
            self._held |= bit * (aim.kind == "has")
            if aim in self._aims:
                self._bits[aim] = bit
                self._planned |= bit
                self._final |= bit * (aim in self._goal and aim.kind not in ("more", "less"))

    def _aim(self, fact: Fact, value: Any) -> Aim:
        kind, name = fact
        if kind == "place":
            return (
                Aim("has", name) if value == PLAYER else Aim("in", name, value[1] if value else "")
            )
        if kind == "counter":
            marks = [test.least for test in self._space.interests.tests[fact]]
            start = self._space.state.spec.counters.get(name, 0)
            within = min(start, min(marks) - 1) <= value <= max(start, *marks)
            return Aim(("more" if value > start else "less") * within, name)
        undone = {"hidden": "shown", "sealed": "unsealed", "locked": "unlocked", "flag": "cleared"}
        return Aim(kind if value else undone.get(kind, ""), name)
