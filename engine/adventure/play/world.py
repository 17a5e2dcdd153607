"""The one live world. Everyone reads it; only the updater writes to it."""

from collections.abc import Iterator

from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.lists import Inventory, RoomList, RoomNode
from engine.game import Outcome


class World:
    def __init__(self, spec: WorldSpec) -> None:
        self.spec = spec
        self.rooms = RoomList()
        for name, room in spec.rooms.items():
            locked = (room.locked or bool(room.needs)) and name != spec.start
            self.rooms.append(
                RoomNode(name, room.description, list(room.items), locked=locked, needs=room.needs)
            )
        for node in self.rooms:
            node.exits = {way: self.rooms[to] for way, to in spec.rooms[node.name].exits.items()}
        self.here = self.rooms[spec.start]
        self.here.visited = True
        self.inventory = Inventory()
        self.contents = {
            name: list(item.contains)
            for name, item in spec.items.items()
            if item.contains is not None
        }
        self.holdings = {name: list(x.gives) for name, x in spec.characters.items()}
        self.talks: dict[str, list[tuple[str, str]]] = {name: [] for name in spec.characters}
        self.opened: set[str] = set()
        self.hidden = {name for name, item in spec.items.items() if item.hidden}
        self.flags: set[str] = set()
        self.turn = 0
        self.outcome: Outcome = "playing"

    def objects(self, room: RoomNode | None = None) -> list[str]:
        """What can be seen in a room, the contents of open containers included."""
        return list(self._visible((room or self.here).objects))

    def company(self) -> str | None:
        """The character in the player's room."""
        return next((n for n, x in self.spec.characters.items() if x.room == self.here.name), None)

    def is_closed(self, name: str) -> bool:
        return name in self.contents and name not in self.opened

    def inside(self, container: str) -> list[str]:
        return [name for name in self.contents[container] if name not in self.hidden]

    def _visible(self, names: list[str]) -> Iterator[str]:
        waiting = names[::-1]
        while waiting:
            if (name := waiting.pop()) not in self.hidden:
                yield name
                if name in self.opened:
                    waiting += self.contents[name][::-1]

    def hands_full(self) -> bool:
        return self.spec.carry_limit is not None and len(self.inventory) >= self.spec.carry_limit

    def holder(self, item: str) -> list[str] | None:
        """The list that `item` lies in; None if it is carried or nowhere."""
        if item in self.here.objects:
            return self.here.objects
        for contents in (*self.contents.values(), *self.holdings.values()):
            if item in contents:
                return contents
        return next((room.objects for room in self.rooms if item in room.objects), None)
