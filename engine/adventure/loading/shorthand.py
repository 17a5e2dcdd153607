"""Writing out what an author may leave unsaid, so that the rest of the engine meets one form."""

from collections.abc import Iterator
from typing import Any

from engine.adventure.loading.problems import Fault
from engine.directions import OPPOSITE

Data = dict[str, Any]


def expand(world: Data) -> list[Fault]:
    """Write out passages, doors and worn items in full, and return the faults found.

    It changes `world` in place. Expanding it a second time changes nothing.
    """
    faults = [*_passages(world["rooms"]), *_doors(world)]
    for name, item in world.get("items", {}).items():
        if item.get("worn") and name not in world.get("carrying", ()):
            world.setdefault("carrying", []).append(name)
    return faults


def _passages(rooms: Data) -> Iterator[Fault]:
    """Turn each two-way passage into a pair of exits."""
    returns = []
    for name, room in rooms.items():
        for direction, way in room.pop("passages", {}).items():
            path = ("rooms", name, "passages", direction)
            if direction in room.get("exits", {}):
                yield path, f'"{direction}" is under `exits` too.', "Remove one."
            elif "back" not in way and direction not in OPPOSITE:
                advice = f"Name the way back, as in `{direction}: {{to: {way['to']}, back: out}}`."
                yield path, f'"{direction}" has no opposite.', advice
            else:
                way.setdefault("back", OPPOSITE.get(direction))
                returns.append((path, name, way, way.pop("back")))
                room.setdefault("exits", {})[direction] = way
        for direction, way in room.get("exits", {}).items():
            if "back" in way:
                returns.append((("rooms", name, "exits", direction), name, way, way.pop("back")))
    for path, name, way, back in returns:
        if way["to"] in rooms:
            other = rooms[way["to"]].setdefault("exits", {}).setdefault(back, {"to": name})
            if other["to"] != name:
                cause = f"The way back is {back}, but {back} of {way['to']} is {other['to']}."
                yield path, cause, "Give it another `back`, or change that exit."


def _doors(world: Data) -> Iterator[Fault]:
    """Put each door on both sides of its exit, make it open, and take it off the rooms' lists."""
    rooms, doors = world["rooms"], dict[str, set[str]]()
    for name, room in rooms.items():
        for direction, way in room.get("exits", {}).items():
            if door := way.get("door"):
                if doors.setdefault(door, {name, way["to"]}) != {name, way["to"]}:
                    cause = f'"{door}" already stands between two other rooms.'
                    yield ("rooms", name, "exits", direction), cause, "Give each door its own name."
                back = rooms.get(way["to"], {}).get("exits", {})
                returns = [other for other in back.values() if other["to"] == name]
                if len(returns) == 1:
                    returns[0].setdefault("door", door)
    for door, sides in doors.items():
        world.setdefault("items", {}).setdefault(door, {}).update(openable=True, portable=False)
        for side in sides & rooms.keys():
            if door in rooms[side].get("items", ()):
                rooms[side]["items"].remove(door)
