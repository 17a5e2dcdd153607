"""The two linked lists. They are written out because showing them is part of the product."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field


def _pointer(way: str) -> property:
    """A property that gives the room which lies in one direction."""
    return property(lambda room: room.exits.get(way))


@dataclass(eq=False, repr=False, slots=True)
class RoomNode:
    """A room in the room list, with a pointer to each of its neighbours."""

    name: str
    description: str = ""
    objects: list[str] = field(default_factory=list)
    visited: bool = False
    locked: bool = False
    needs: tuple[str, ...] = ()
    exits: dict[str, RoomNode] = field(default_factory=dict)
    blocked: tuple[str, ...] = ()
    # Insertion order, for display alone. Neighbours in the chain need not be neighbours on the
    # map, so nothing walks along `next`.
    next: RoomNode | None = None

    north, south, east, west = map(_pointer, ("north", "south", "east", "west"))


class RoomList:
    """Rooms chained from `head`, with an index of the same nodes by name."""

    def __init__(self) -> None:
        self.head: RoomNode | None = None
        self._tail: RoomNode | None = None
        self._index: dict[str, RoomNode] = {}

    def append(self, node: RoomNode) -> None:
        if self._tail is None:
            self.head = node
        else:
            self._tail.next = node
        self._tail = self._index[node.name] = node

    def __iter__(self) -> Iterator[RoomNode]:
        node = self.head
        while node is not None:
            yield node
            node = node.next

    def __getitem__(self, name: str) -> RoomNode:
        return self._index[name]

    def __contains__(self, name: str) -> bool:
        return name in self._index

    def __len__(self) -> int:
        return len(self._index)


@dataclass(eq=False, repr=False, slots=True)
class ItemNode:
    """An item in the inventory list."""

    name: str
    next: ItemNode | None = None


class Inventory:
    """What the player carries, chained from `head` in the order of taking."""

    def __init__(self) -> None:
        self.head: ItemNode | None = None

    def append(self, name: str) -> None:
        if self.head is None:
            self.head = ItemNode(name)
            return
        node = self.head
        while node.next is not None:
            node = node.next
        node.next = ItemNode(name)

    def remove(self, name: str) -> None:
        before, node = None, self.head
        while node is not None and node.name != name:
            before, node = node, node.next
        if node is None:
            raise KeyError(name)
        if before is None:
            self.head = node.next
        else:
            before.next = node.next

    def __iter__(self) -> Iterator[str]:
        node = self.head
        while node is not None:
            yield node.name
            node = node.next

    def __contains__(self, name: object) -> bool:
        return any(name == held for held in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
