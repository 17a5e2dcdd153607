"""How far along a plan a state is. It steers the quick search, and no proof rests on it."""

from collections import defaultdict
from typing import Any, NamedTuple

from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import PLAYER, Fact
from engine.adventure.solver.reach import Aim, ReachStep
from engine.adventure.solver.space import Key, Space

Rank = tuple[bool, int, int]
"""The lowest is the most promising."""
_STALE = 2
_TICK = 4


class Done(NamedTuple):
    """A bit for each part of the plan that has held at some time."""

    facts: int = 0
    rooms: int = 0


class PlanProgress:
    """Ranks states by how much of the plan they have done. Sets of facts are bits, as in a Key."""

    def __init__(self, space: Space, book: Rulebook, plan: list[ReachStep]) -> None:
        self._space = space
        self._aims, self._goal = {step.aim for step in plan}, set(plan[-1].needs)
        # Behind a rule, a room is progress in itself: the plan can't see what the rule wants.
        walks = (step for step in plan if step.aim.kind == "room" and step.command)
        gated = [
            step.aim.name
            for step in walks
            if step.command and book.local(step.command, step.needs[0].name)
        ]
        self._rooms = {room: 1 << index for index, room in enumerate(gated)}
        self._uses: dict[Aim, list[Aim]] = defaultdict(list)
        for aim, needs, _ in reversed(plan):
            for need in needs:
                # What a rule wants at hand must usually be carried to it.
                fetched = (aim.kind, need.kind) == ("rule", "near")
                if fetched and need.name in space.interests.portable:
                    self._aims.add(need := Aim("has", need.name))
                is_a_link = aim.kind in ("rule", "worn", "any")
                self._uses[need] += self._uses[aim] if is_a_link else [aim]
        self._bits: dict[Aim, int] = {}
        self._known = 0
        """How many of the space's bits have been sorted into the four masks below."""
        self._planned = 0
        """The facts that the plan aims at."""
        self._final = 0
        """The facts that the win itself needs."""
        self._held = 0
        """The facts that say that the player has something."""
        self._ticking = 0
        """The values of counters that the plan doesn't aim at."""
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
        """The cost of a move: higher if it moves a counter outside the plan, such as fuel."""
        return _TICK if (key[1] ^ then[1]) & self._ticking else 1

    def _staleness(self, stage: tuple[int, Done], room: str, bits: int) -> int:
        """How little is new in a state, from 0 to `_STALE`.

        It is 0 for a room or a fact that is new at this stage, and 1 for a fact that is new in this
        room. Mere combinations of old facts come last. There are too many of them to try, and a
        search that has walked into a trap would try them all.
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
        """Score a carried thing: 1 if it still has a use, 0 if not, -1 if it never had one."""
        if held not in self._aims:
            return -1
        still_needed = any(not done.facts & self._bits.get(use, 0) for use in self._uses[held])
        return 1 if still_needed else 0

    def _catch_up(self) -> None:
        """Learn the bits that the space has given out since last time."""
        while self._known < len(self._space.settings):
            fact, value = self._space.settings[self._known]
            aim, bit = self._aim(fact, value), 1 << self._known
            self._known += 1
            if fact[0] == "counter" and aim not in self._aims:
                self._ticking |= bit
            if aim.kind == "has":
                self._held |= bit
            if aim in self._aims:
                self._bits[aim] = bit
                self._planned |= bit
                if aim in self._goal and aim.kind not in ("more", "less"):
                    self._final |= bit

    def _aim(self, fact: Fact, value: Any) -> Aim:
        """The aim that a fact with this value fulfils. Its kind is empty if there is none."""
        kind, name = fact
        if kind == "place":
            if value == PLAYER:
                return Aim("has", name)
            return Aim("in", name, value[1] if value else "")
        if kind == "counter":
            marks = [test.least for test in self._space.interests.tests.get(fact, ())]
            start = self._space.initial.get(fact, 0)
            within = marks and min(start, min(marks) - 1) <= value <= max(start, *marks)
            if not within:
                return Aim("", name)
            return Aim("more" if value > start else "less", name)
        undone = {"hidden": "shown", "sealed": "unsealed", "locked": "unlocked", "flag": "cleared"}
        return Aim(kind if value else undone.get(kind, ""), name)
