"""The one live world: the facts, kept in the two linked lists. Only the updater writes to it."""

from collections.abc import Collection
from typing import Any

from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.lists import Inventory, RoomList, RoomNode
from engine.adventure.play.state import PLAYER, Fact, Place, State, way_name


class World(State):
    """A `State` that also keeps the room list and the inventory list in step with its facts."""

    def __init__(self, spec: WorldSpec) -> None:
        super().__init__(spec)
        self.start = dict(self.facts)
        self.written: dict[Fact, None] = {}
        """The facts that were written since this was last emptied."""
        self.rooms = RoomList()
        for name, room in spec.rooms.items():
            self.rooms.append(RoomNode(name, needs=room.needs))
        for node in self.rooms:
            room = spec.rooms[node.name]
            node.description = self.wording(room.description)
            node.exits = {direction: self.rooms[way.to] for direction, way in room.ways.items()}
            node.objects = list(room.items)
            node.visited, node.locked = node.name == spec.start, bool(self.get("sealed", node.name))
        self.inventory = Inventory()
        for name in spec.carrying:
            self.inventory.append(name)

    @property
    def here(self) -> RoomNode:
        return self.rooms[self.room]

    @property
    def flags(self) -> set[str]:
        return {name for kind, name in self.facts if kind == "flag"}

    def counters(self) -> dict[str, int]:
        return {name: self.get("counter", name) for name in self.spec.counters}

    def objects(self, room: RoomNode) -> list[str]:
        """What a light would show in a room."""
        doors = self.spec.doors.get(room.name, ())
        standing = (
            door for door in doors if self.get("place", door) and not self.get("hidden", door)
        )
        return [*self.exposed(("room", room.name)), *standing]

    def contents(self, place: Place) -> Collection[str]:
        if place == PLAYER:
            return self.inventory
        return self.rooms[place[1]].objects if place[0] == "room" else super().contents(place)

    def set(self, kind: str, name: str, value: Any) -> bool:
        changed = super().set(kind, name, value)
        if changed and kind == "place":
            # Noting when it came lets undo and saves give back each list in its order.
            super().set("arrivals", "", self.get("arrivals") + 1)
            super().set("arrived", name, self.get("arrivals"))
        return changed

    def write(self, fact: Fact, value: Any) -> None:
        kind, name = fact
        if kind == "place":
            if (before := self._list(self.get(kind, name))) is not None:
                before.remove(name)
            if (after := self._list(value)) is not None:
                after.append(name)
        super().write(fact, value)
        self.written[fact] = None
        if kind == "visited":
            self.rooms[name].visited = bool(value)
        elif kind == "sealed":
            self.rooms[name].locked = bool(value)
        elif kind == "blocked":
            room = self.rooms[name.partition("\n")[0]]
            room.blocked = tuple(
                way for way in room.exits if self.get(kind, way_name(room.name, way))
            )

    def roll_back(self, length: int = 0) -> None:
        moved = {name for (kind, name), _ in self.journal[length:] if kind == "place"}
        super().roll_back(length)
        self.put_in_order(moved)

    def start_again(self) -> None:
        """Put every fact back as it was at the start, in a way that can be rolled back."""
        moved = []
        for kind, name in sorted(self.facts.keys() | self.start.keys()):
            if super().set(kind, name, self.start.get((kind, name), 0)) and kind == "place":
                moved.append(name)
        self.put_in_order(moved)

    def match(self, other: "World") -> None:
        """Take on the facts of another game of the same world, with nothing to roll back."""
        differing = {fact for fact, _ in self.facts.items() ^ other.facts.items()}
        for fact in differing:
            self.write(fact, other.get(*fact))
        self.put_in_order({name for kind, name in differing if kind in ("place", "arrived")})
        self.journal.clear()

    def put_in_order(self, moved: Collection[str]) -> None:
        """Sort each list that holds one of these by when its things came."""
        for place in {self.get("place", name) for name in moved} - {0}:
            names = self.contents(place)
            for name in sorted(
                names, key=lambda thing: (self.get("arrived", thing), self.spec.order[thing])
            ):
                self.write(("place", name), place)

    def _list(self, place: Any) -> Inventory | list[str] | None:
        if place == PLAYER:
            return self.inventory
        return self.rooms[place[1]].objects if place and place[0] == "room" else None
