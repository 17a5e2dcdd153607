"""The state of a world in play, for saves."""

from collections import Counter

from pydantic import BaseModel

from engine.adventure.play.world import World
from engine.game import Outcome


class Snapshot(BaseModel):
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


def capture(world: World, text: str) -> Snapshot:
    return Snapshot(
        room=world.here.name,
        turn=world.turn,
        outcome=world.outcome,
        text=text,
        inventory=list(world.inventory),
        objects={room.name: room.objects for room in world.rooms if room.objects},
        contents=world.contents,
        visited=[room.name for room in world.rooms if room.visited],
        locked=[room.name for room in world.rooms if room.locked],
        blocked={room.name: list(room.blocked) for room in world.rooms if room.blocked},
        opened=sorted(world.opened),
        hidden=sorted(world.hidden),
        flags=sorted(world.flags),
        holdings=world.holdings,
        talks=world.talks,
    )


def restore(world: World, state: Snapshot) -> None:
    """Bring a new world to `state`. Raises ValueError if it could never be in it."""
    spec = world.spec
    rooms = {state.room, *state.objects, *state.visited, *state.locked, *state.blocked}
    lists = [
        state.inventory,
        *state.objects.values(),
        *state.contents.values(),
        *state.holdings.values(),
    ]
    items = Counter(item for names in lists for item in names)
    if rooms - spec.rooms.keys() or items.keys() - set(spec.item_names()):
        raise ValueError("it names a room or an item that its world doesn't have")
    if any(times > 1 for times in items.values()):
        raise ValueError("an item is in two places")
    if state.contents.keys() != world.contents.keys() or set(state.opened) - world.contents.keys():
        raise ValueError("its containers aren't those of its world")
    if not state.holdings.keys() == state.talks.keys() == spec.characters.keys():
        raise ValueError("its characters aren't those of its world")
    world.holdings, world.talks = state.holdings, state.talks
    visited, locked = set(state.visited), set(state.locked)
    for room in world.rooms:
        room.objects = state.objects.get(room.name, [])
        room.visited, room.locked = room.name in visited, room.name in locked
        room.blocked = tuple(state.blocked.get(room.name, ()))
    for item in state.inventory:
        world.inventory.append(item)
    world.here, world.turn, world.outcome = world.rooms[state.room], state.turn, state.outcome
    world.contents = state.contents
    world.opened, world.hidden, world.flags = set(state.opened), set(state.hidden), set(state.flags)
