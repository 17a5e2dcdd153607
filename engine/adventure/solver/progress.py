"""How far along a plan a state is. It steers the quick search, and no proof rests on it."""

from collections import defaultdict
from typing import Any, NamedTuple

from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import PLAYER, Fact
from engine.adventure.solver.reach import Aim, Step
from engine.adventure.solver.space import Key, Space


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
        for step in reversed(plan):
            for need in step.needs:
                self._uses[need] += self._uses[step.aim] if step.aim.kind == "rule" else [step.aim]
        self._bits: dict[Aim, int] = {}
        self._known = self._planned = self._final = self._held = 0

    def after(self, done: Done, key: Key) -> tuple[int, Done]:
        """The worth of a state that is reached with so much done before, and what is done then."""
        self._catch_up()
        room, bits = key
        done = Done(done.facts | (bits & self._planned), done.rooms | self._rooms.get(room, 0))
        worth = done.facts.bit_count() + done.rooms.bit_count() + (bits & self._final).bit_count()
        if self._space.interests.cramped:
            held = (Aim("has", fact[1]) for fact, _ in self._space.unpack(bits & self._held))
            worth += sum(self._worth_a_hand(aim, done) for aim in held)
        return worth, done

    def _worth_a_hand(self, held: Aim, done: Done) -> int:
        if held not in self._aims:
            return -1
        return any(not done.facts & self._bits.get(use, 0) for use in self._uses[held])

    def _catch_up(self) -> None:
        """Learn the bits that the space has given out since last time."""
        while self._known < len(self._space.settings):
            aim, bit = self._aim(*self._space.settings[self._known]), 1 << self._known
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
