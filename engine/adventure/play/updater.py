"""Every change to a world, each with its event."""

from engine.adventure.loading.spec import Effect
from engine.adventure.play.lists import RoomNode
from engine.adventure.play.world import World
from engine.events import EventBus

EXCHANGES = 8
"""A character remembers between this many exchanges and twice as many. It forgets in one go,
because a model must reread all of a conversation whose start has changed."""


class Updater:
    def __init__(self, world: World, bus: EventBus) -> None:
        self._world = world
        self._bus = bus

    def enter(self, room: RoomNode) -> None:
        self.unlock(room)
        first, room.visited = not room.visited, True
        self._world.here = room
        self._bus.emit("room_entered", room=room.name, first=first)

    def unlock(self, room: RoomNode) -> None:
        if room.locked:
            room.locked = False
            self._bus.emit("room_unlocked", room=room.name)

    def take(self, item: str) -> None:
        """Two lists change: the item leaves its place, and the inventory gains a node."""
        self._lift(item)
        self._bus.emit("item_taken", item=item, room=self._world.here.name)
        self._carry(item)

    def drop(self, item: str) -> None:
        self._world.here.objects.append(item)
        self._release(item)

    def place(self, item: str, room: RoomNode) -> None:
        """Move an item from wherever it is to the floor of `room`."""
        self._lift(item)
        room.objects.append(item)
        self._release(item)
        self._bus.emit("item_moved", item=item, room=room.name)

    def give(self, item: str) -> bool:
        """Hand an item to the player. False if their hands are full and it went to the floor."""
        self.reveal(item)
        if item in self._world.inventory:
            return True
        if self._world.hands_full():
            self.place(item, self._world.here)
            return False
        self._lift(item)
        self._carry(item)
        return True

    def consume(self, item: str) -> None:
        if self._lift(item):
            self._bus.emit("item_moved", item=item, room=None)
        self._release(item)

    def open(self, container: str) -> None:
        self._world.opened.add(container)
        self._bus.emit("container_opened", item=container)

    def reveal(self, item: str) -> None:
        if item in self._world.hidden:
            self._world.hidden.remove(item)
            self._bus.emit("item_revealed", item=item)

    def flag(self, name: str, value: bool = True) -> None:
        if (name in self._world.flags) != value:
            self._world.flags ^= {name}
            self._bus.emit("flag_changed", flag=name, value=value)

    def block(self, room: RoomNode, way: str, blocked: bool = True) -> None:
        others = tuple(x for x in room.blocked if x != way)
        room.blocked = (*others, way) if blocked else others
        self._bus.emit("exit_changed", room=room.name, direction=way, blocked=blocked)

    def apply(self, effect: Effect) -> list[str]:
        """Returns the gifts that went to the floor."""
        rooms = self._world.rooms
        if effect.lose:
            self.lose()
        for name in effect.clear:
            self.flag(name, False)
        for item in effect.consume:
            self.consume(item)
        for item in effect.reveal:
            self.reveal(item)
        spilled = [item for item in effect.give if not self.give(item)]
        for room in effect.unlock:
            self.unlock(rooms[room])
        if effect.go:
            self.enter(rooms[effect.go])
        for name in effect.set:
            self.flag(name)
        return spilled

    def converse(self, character: str, message: str, said: str, **details: object) -> None:
        talks = self._world.talks[character]
        talks.append((message, said))
        if len(talks) > 2 * EXCHANGES:
            del talks[:-EXCHANGES]
        self._bus.emit("character_spoke", character=character, said=said, **details)

    def pass_turn(self) -> None:
        self._world.turn += 1

    def win(self) -> None:
        self._world.outcome = "won"
        self._bus.emit("goal_completed")

    def lose(self) -> None:
        self._world.outcome = "lost"
        self._bus.emit("game_lost")

    def _lift(self, item: str) -> bool:
        holder = None if item in self._world.inventory else self._world.holder(item)
        if holder is not None:
            holder.remove(item)
        return holder is not None

    def _carry(self, item: str) -> None:
        self._world.inventory.append(item)
        self._bus.emit("item_added", item=item)

    def _release(self, item: str) -> None:
        if item in self._world.inventory:
            self._world.inventory.remove(item)
            self._bus.emit("item_removed", item=item)
