"""All that can change in a world, as one table of facts.

The rules read and write nothing else. So the live game, its undo, its saves and the solver can
all work on this, and none of them needs to know what a fact means.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from engine.adventure.loading.conditions import SCORE, Condition, Test, Text
from engine.adventure.loading.places import ExitSpec
from engine.adventure.loading.spec import WorldSpec
from engine.game import Outcome

Fact = tuple[str, str]
"""A kind and a name, such as ("open", "chest"). One that isn't in the table is 0."""
Place = tuple[str, str]
"""A "room" or a "thing" for an item, the "company" of a room for a character, or one of these:"""
PLAYER: Place = ("player", "")
DOORWAY: Place = ("doorway", "")

ROOM: Fact = ("room", "")
ENDING: Fact = ("ending", "")
_COUNTER = re.compile(r"\{([^{}]+)\}")


def way_name(room: str, direction: str) -> str:
    """The name of an exit in a fact. No name holds a line break."""
    return f"{room}\n{direction}"


class State:
    """The table of facts, with a journal of changes and the questions that the rules ask of it."""

    def __init__(self, spec: WorldSpec, like: "State | None" = None) -> None:
        """It starts as a new game does, or with a copy of the facts of `like`."""
        self.spec = spec
        self.facts: dict[Fact, Any] = {}
        self.journal: list[tuple[Fact, Any]] = []
        """Each change, with the value before it."""
        self._inside: dict[Place, dict[str, None]] = defaultdict(dict)
        for fact, value in like.facts.items() if like else _start(spec):
            if value:
                State.write(self, fact, value)

    def get(self, kind: str, name: str = "") -> Any:
        return self.facts.get((kind, name), 0)

    def set(self, kind: str, name: str, value: Any) -> bool:
        """Change a fact and note that in the journal. Returns False if it was so already."""
        fact = kind, name
        before = self.facts.get(fact, 0)
        if before == value:
            return False
        self.journal.append((fact, before))
        self.write(fact, value)
        return True

    def write(self, fact: Fact, value: Any) -> None:
        """Change a fact and leave no entry in the journal."""
        if fact[0] == "place":
            if before := self.facts.get(fact):
                del self._inside[before][fact[1]]
            if value:
                self._inside[value][fact[1]] = None
        if value:
            self.facts[fact] = value
        else:
            self.facts.pop(fact, None)

    def roll_back(self, length: int = 0) -> None:
        """Undo changes, newest first, until the journal has this length."""
        while len(self.journal) > length:
            self.write(*self.journal.pop())

    @property
    def room(self) -> str:
        room: str = self.facts[ROOM]
        return room

    @property
    def turn(self) -> int:
        return int(self.get("turn"))

    @property
    def outcome(self) -> Outcome:
        if ENDING not in self.facts:
            return "playing"
        return "won" if self.spec.wins(self.facts[ENDING]) else "lost"

    def place(self, thing: str, name: str) -> Place:
        """The place that a world file means when it puts `thing` in `name`."""
        if name not in self.spec.rooms:
            return "thing", name
        return "company" if thing in self.spec.characters else "room", name

    def contents(self, place: Place) -> Collection[str]:
        """What is directly there, hidden or not."""
        return self._inside.get(place, ())

    def shown(self, place: Place) -> list[str]:
        """What is directly there and isn't hidden."""
        return [name for name in self.contents(place) if ("hidden", name) not in self.facts]

    def exposed(self, place: Place) -> list[str]:
        """What is there to see, the contents of what is open included."""
        found, waiting = [], self.shown(place)[::-1]
        while waiting:
            found.append(name := waiting.pop())
            if ("open", name) in self.facts:
                waiting += self.shown(("thing", name))[::-1]
        return found

    def _outermost(self, name: str) -> Place | None:
        """Where a thing is, through all that holds it. None if it is hidden or shut in."""
        facts = self.facts
        while ("hidden", name) not in facts:
            place: Place | None = facts.get(("place", name))
            if place is None or place[0] != "thing":
                return place
            if ("open", name := place[1]) not in facts:
                break
        return None

    def encloses(self, outer: str, name: str) -> bool:
        """Whether `name` is `outer` itself, or is in or on it at any depth."""
        while name != outer and (place := self.get("place", name)) and place[0] == "thing":
            name = place[1]
        return name == outer

    def has(self, name: str) -> bool:
        """Whether the player has it: in hand, worn, or in something open that they carry."""
        return self._outermost(name) == PLAYER

    def holds_directly(self, name: str) -> bool:
        return self.facts.get(("place", name)) == PLAYER

    def at_hand(self, name: str) -> bool:
        """Whether a command may name it. In the dark, that is what is carried, and the doors."""
        if name not in self.spec.things:
            return name in self.spec.rooms[self.room].scenery and not self.is_dark()
        place = self._outermost(name)
        if place == DOORWAY:
            return name in self.spec.doors.get(self.room, ())
        return place == PLAYER or (
            place is not None and place[1] == self.room and not self.is_dark()
        )

    def has_seen(self, name: str) -> bool:
        """Whether the player has surely seen an item: it is at hand, or in view where they were.

        One that a rule can bring or reveal may have come after they left.
        """
        if self.at_hand(name):
            return True
        place = self._outermost(name)
        if not place or not self.get("visited", place[1]) or self.spec.rooms[place[1]].dark:
            return False
        return not any(name in (*rule.then.reveal, *rule.then.move) for rule in self.spec.rules)

    def is_dark(self) -> bool:
        dark = self.spec.rooms[self.room].dark
        if dark is False or (dark is not True and not self.holds(dark)):
            return False
        near = (PLAYER, ("room", self.room))
        return not any(
            self.get("lit", light) and self._outermost(light) in near for light in self.spec.lights
        )

    def is_closed(self, name: str) -> bool:
        return self.spec.item(name).opens and not self.get("open", name)

    def lying(self) -> list[str]:
        """The items that the player can see and doesn't carry."""
        return [] if self.is_dark() else self.exposed(("room", self.room))

    def doors(self) -> list[str]:
        return [door for door in self.spec.doors.get(self.room, ()) if self.at_hand(door)]

    def people(self) -> list[str]:
        company = self.shown(("company", self.room))
        return [] if company and self.is_dark() else company

    def exits(self) -> dict[str, ExitSpec]:
        return {
            direction: way
            for direction, way in self.spec.rooms[self.room].ways.items()
            if self.is_found(way)
        }

    def is_found(self, way: ExitSpec) -> bool:
        if way.door and self.get("hidden", way.door):
            return False
        return not way.hidden or self.holds(way.when)

    def hands_full(self) -> bool:
        limit = self.spec.carry_limit
        if limit is None:
            return False
        in_hand = [name for name in self.contents(PLAYER) if ("worn", name) not in self.facts]
        return len(in_hand) >= limit

    def holds(self, when: Condition) -> bool:
        return not when.tests or all(map(self.passes, when.tests))

    def passes(self, test: Test) -> bool:
        kind, name, wanted, place, least, options = test
        if options:
            return any(all(map(self.passes, option)) for option in options)
        if kind == "at":
            return (self.room == name) == wanted
        if kind == "has":
            return self.has(name) == wanted
        if kind == "in":
            return bool(self.get("place", name) == self.place(name, place)) == wanted
        if kind == "counter":
            return bool(self.get(kind, name) >= least) == wanted
        if kind == "dark":
            return self.is_dark() == wanted
        return ((kind, name) in self.facts) == wanted

    def wording(self, text: Text) -> str:
        """A text as it reads now: the first variant that holds, with counters filled in."""
        if not isinstance(text, str):
            text = next((variant.text for variant in text if self.holds(variant.when)), "")
        return _COUNTER.sub(self._count, text) if "{" in text else text

    def _count(self, match: re.Match[str]) -> str:
        known = match[1] in self.spec.counters or match[1] == SCORE
        return str(self.get("counter", match[1])) if known else match[0]


def _start(spec: WorldSpec) -> Iterator[tuple[Fact, Any]]:
    """The facts at the start of a world. A false value stands for no fact."""
    yield ROOM, spec.start
    yield ("visited", spec.start), True
    lists: list[tuple[Place, Collection[str]]] = [(PLAYER, spec.carrying)]
    lists.append((DOORWAY, {door: None for doors in spec.doors.values() for door in doors}))
    for name, room in spec.rooms.items():
        lists.append((("room", name), room.items))
        yield ("sealed", name), (room.locked or bool(room.needs)) and name != spec.start
        for direction, way in room.ways.items():
            if way.needs:
                yield ("barred", way_name(name, direction)), True
    for name, item in spec.items.items():
        lists.append((("thing", name), item.contains or ()))
        locked = item.locked
        if locked is None:
            locked = bool(item.needs) and not item.open
        yield ("locked", name), locked
        yield ("open", name), bool(item.open) if item.opens else item.holds
        yield ("lit", name), item.light if item.lit is None else item.lit
        yield ("worn", name), item.worn
        yield ("hidden", name), item.hidden
    for name, character in spec.characters.items():
        lists += [(("company", character.room), [name]), (("thing", name), character.gives)]
        yield ("hidden", name), character.hidden
    yield from ((("place", name), place) for place, names in lists for name in names)
    yield from ((("counter", name), value) for name, value in spec.counters.items())
