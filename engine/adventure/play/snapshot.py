"""The state of a world in play, for saves: the facts that differ from its start."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, TypeAdapter

from engine.adventure.loading.conditions import SCORE
from engine.adventure.loading.rules import LOST
from engine.adventure.play.state import DOORWAY, PLAYER, Fact, Place, way_name
from engine.adventure.play.world import World
from engine.game import Outcome

Changes = dict[str, dict[str, Any]]
"""By kind, then by name."""
_SWITCH = TypeAdapter(bool)
_VALUES: dict[str, TypeAdapter[Any]] = {
    **dict.fromkeys(("room", "ending"), TypeAdapter(str)),
    **dict.fromkeys(("turn", "counter", "arrivals", "arrived"), TypeAdapter(int)),
    "place": TypeAdapter(Place),
    "talks": TypeAdapter(tuple[tuple[str, str], ...]),
}


def capture(world: World) -> Changes:
    """The facts that differ from the world's start."""
    changes: Changes = {}
    for kind, name in sorted(world.facts.keys() | world.start.keys()):
        if (value := world.get(kind, name)) != world.start.get((kind, name), 0):
            changes.setdefault(kind, {})[name] = value or 0
    return changes


def restore(world: World, changes: Changes) -> None:
    """Apply captured changes to a new world. Raises ValueError on a state that it can't be in."""
    spec = world.spec
    ways = {way_name(name, way) for name, room in spec.rooms.items() for way in room.ways}
    subjects: dict[str, Iterable[str]] = {
        "room ending turn arrivals": [""],
        "visited sealed": spec.rooms,
        "blocked barred": ways,
        "place arrived open locked hidden worn lit": spec.things,
        "talks": spec.characters,
        "counter": [SCORE, *spec.counters],
        "applied": map(str, range(len(spec.rules))),
        "flag": changes.get("flag", ()),
    }
    names = {kind: set(found) for kinds, found in subjects.items() for kind in kinds.split()}
    for kind, values in changes.items():
        if values.keys() - names.get(kind, set()):
            raise ValueError("it names a room or an item that its world doesn't have")
        for name, value in values.items():
            value = value and _VALUES.get(kind, _SWITCH).validate_python(value)
            if not _is_possible(world, (kind, name), value):
                raise ValueError(f"its world allows no such {kind}")
            world.write((kind, name), value or 0)
    _refuse_circles(world)
    world.put_in_order(changes.get("place", {}))


def _is_possible(world: World, fact: Fact, value: Any) -> bool:
    """Whether this world allows a saved fact to have this value."""
    spec, (kind, name) = world.spec, fact
    if kind == "place" and value:
        if name in spec.characters:
            return bool(value[0] == "company" and value[1] in spec.rooms)
        if value[0] == "room":
            return value[1] in spec.rooms
        if value[0] == "thing":
            return value[1] in spec.things
        return value in (PLAYER, DOORWAY)
    if kind == "ending":
        return not value or value in ("won", "lost", LOST, *spec.endings)
    return kind != "room" or value in spec.rooms


def _refuse_circles(world: World) -> None:
    """Raise ValueError if any item is inside itself, however indirectly."""
    grounded: set[str] = set()
    for name in world.spec.things:
        trail = set()
        while name not in grounded and (place := world.get("place", name)) and place[0] == "thing":
            if name in trail:
                raise ValueError("an item is inside itself")
            trail.add(name)
            name = place[1]
        grounded |= trail


class FirstFormat(BaseModel):
    """The state in a save of format 1."""

    room: str
    turn: int
    outcome: Outcome
    text: str
    inventory: list[str]
    objects: dict[str, list[str]]
    contents: dict[str, list[str]]
    visited: list[str]
    locked: list[str]
    blocked: dict[str, list[str]]
    opened: list[str]
    hidden: list[str]
    flags: list[str]
    holdings: dict[str, list[str]]
    talks: dict[str, list[tuple[str, str]]]

    def changes(self, world: World) -> Changes:
        """The same state in the present format."""
        spec = world.spec
        lists = [(PLAYER, self.inventory)]
        lists += [(("room", room), names) for room, names in self.objects.items()]
        holders = self.contents | self.holdings
        lists += [(("thing", holder), names) for holder, names in holders.items()]
        counts = Counter(name for _, names in lists for name in names)
        if any(count > 1 for count in counts.values()):
            raise ValueError("an item is in two places")
        places = {name: place for place, names in lists for name in names}
        locked, hidden = set(self.locked), set(self.hidden)
        return {
            "room": {"": self.room},
            "turn": {"": self.turn},
            "ending": {"": "" if self.outcome == "playing" else self.outcome},
            "place": dict.fromkeys(spec.item_names(), 0) | places,
            "arrived": {name: order for order, name in enumerate(places, start=1)},
            "arrivals": {"": len(places)},
            "visited": dict.fromkeys(self.visited, True),
            "sealed": {name: name in locked for name in (*spec.rooms, *locked)},
            "blocked": {
                way_name(room, way): True for room, ways in self.blocked.items() for way in ways
            },
            "open": dict.fromkeys(self.opened, True),
            "locked": dict.fromkeys(self.opened, False),
            "hidden": {name: name in hidden for name in spec.item_names()},
            "flag": dict.fromkeys(self.flags, True),
            "talks": self.talks,
        }
