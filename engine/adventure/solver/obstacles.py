"""Why a world can't be won, found without searching.

It plays a kinder game, in which nothing is ever lost and every passage can be walked back. What
is out of reach even there is out of reach in the real one.
"""

from collections import deque

from engine.adventure.loading.spec import Condition, Effect, WorldSpec
from engine.adventure.play.rules import Rulebook
from engine.words import listing


def obstacles(spec: WorldSpec, book: Rulebook) -> list[str]:
    reach, limit = _Reach(spec, book), spec.carry_limit
    found = [reach.why_no_item(item, []) for item in spec.goal.has if item not in reach.held]
    if spec.goal.at and spec.goal.at not in reach.rooms:
        found.append(reach.why_no_room(spec.goal.at, []))
    found += [reach.why_no_flag(flag) for flag in spec.goal.done if flag not in reach.flags]
    if limit is not None and len(spec.goal.has) > limit:
        found.append(
            f"The goal asks for {len(spec.goal.has)} items, and only {limit} can be carried."
        )
    return list(dict.fromkeys(found))


class _Reach:
    def __init__(self, spec: WorldSpec, book: Rulebook) -> None:
        self._spec = spec
        self.rooms: set[str] = set()
        self.seen: set[str] = set()
        self.held: set[str] = set()
        self.flags: set[str] = set()
        self._unlocked: set[str] = set()
        self._revealed: set[str] = set()
        self._doors: set[str] = set()
        self._covered: set[str] = set()
        self._waiting = book.chances()
        self._enter(spec.start)
        while self._grow():
            pass

    def _can_bring(self, needs: tuple[str, ...]) -> bool:
        return self.held.issuperset(needs) and len(needs) <= (self._spec.carry_limit or len(needs))

    def _enter(self, room: str) -> None:
        queue = [room] if room not in self.rooms else []
        self.rooms.add(room)
        for name in queue:
            self._covered.update(self._spec.rooms[name].items)
            for to in self._spec.rooms[name].exits.values():
                if to not in self.rooms and (
                    self._spec.rooms[to].needs or self._spec.rooms[to].locked
                ):
                    self._doors.add(to)
                elif to not in self.rooms:
                    self.rooms.add(to)
                    queue.append(to)

    def _grow(self) -> bool:
        spec = self._spec
        before = len(self.rooms), len(self.seen), set(self._covered), len(self._waiting)
        for name in list(self._covered):
            item = spec.item(name)
            if not item.hidden or name in self._revealed:
                self.seen.add(name)
                self.held.update([name] if item.portable else [])
                if self._can_bring(item.needs):
                    self._covered.remove(name)
                    self._covered.update(item.contains or ())
        for door in list(self._doors):
            needs = spec.rooms[door].needs
            if door in self._unlocked or (needs and self._can_bring(needs)):
                self._doors.remove(door)
                self._enter(door)
        ready = [chance for chance in self._waiting if not self._missing(*chance[:2])]
        for chance in ready:
            self._waiting.remove(chance)
            self._apply(chance[2])
        return before != (len(self.rooms), len(self.seen), self._covered, len(self._waiting))

    def _apply(self, effect: Effect) -> None:
        self.flags.update(effect.set)
        self._revealed.update(effect.reveal)
        self._unlocked.update(effect.unlock)
        self.seen.update(effect.give)
        self.held.update(effect.give)
        if effect.go:
            self._enter(effect.go)

    def _missing(self, things: tuple[str, ...], when: Condition) -> list[str]:
        missing = [x for x in things if x not in self.seen]
        missing += [x for x in when.has if x not in self.held]
        missing += [f'the deed "{x}"' for x in when.flags() if x not in self.flags]
        return missing + ([when.at] if when.at and when.at not in self.rooms else [])

    def why_no_flag(self, flag: str) -> str:
        return f'The deed "{flag}" can\'t be done. {self._why_no_rule("set", flag)}'

    def _why_no_rule(self, effect: str, name: str) -> str:
        for things, when, then in self._waiting:
            if name in getattr(then, effect):
                return f"Its rule needs {listing(self._missing(things, when))}, which can't be had."
        return "No rule that leaves the player alive brings that about."

    def why_no_item(self, item: str, wanted: list[str]) -> str:
        spec = self._spec
        if item in wanted:
            circle = wanted[wanted.index(item) :]
            if len(circle) == 1:
                return f"{item} lies behind the door it opens."
            return f"{listing(circle)} each lie behind a door that another of them opens."
        if not spec.item(item).portable:
            return f"{item} is fixed or a container, so it can't be carried."
        homes = {x: name for name, box in spec.items.items() for x in box.contains or ()}
        outer = item
        while outer not in self._covered and outer in homes:
            outer = homes[outer]
        if outer in self._covered and outer in self.seen:
            return self._why_shut(outer, spec.item(outer).needs, [*wanted, item])
        if outer in self._covered:
            return f"{outer} stays hidden. {self._why_no_rule('reveal', outer)}"
        for name, room in spec.rooms.items():
            if outer in room.items:
                return self.why_no_room(name, [*wanted, item])
        return f"{item} is never given. {self._why_no_rule('give', item)}"

    def why_no_room(self, room: str, wanted: list[str]) -> str:
        queue = deque((door, door) for door in sorted(self._doors))
        passed = self.rooms | self._doors
        while queue:
            name, door = queue.popleft()
            if name == room:
                return self._why_shut(door, self._spec.rooms[door].needs, wanted)
            onward = [to for to in self._spec.rooms[name].exits.values() if to not in passed]
            passed.update(onward)
            queue.extend((to, door) for to in onward)
        holding = f", where {wanted[-1]} lies" if wanted else ""
        return f"No exits lead from {self._spec.start} to {room}{holding}."

    def _why_shut(self, name: str, needs: tuple[str, ...], wanted: list[str]) -> str:
        if not needs:
            return f"{name} is never unlocked. {self._why_no_rule('unlock', name)}"
        missing = [item for item in needs if item not in self.held]
        if not missing:
            return f"{name} needs {len(needs)} items; the carry limit is {self._spec.carry_limit}."
        if len(wanted) > 100:
            return f"{name} needs {missing[0]}, which can't be had."
        return self.why_no_item(missing[0], wanted)
