"""The choices of the Meddle menu."""

import json
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import starmap

from engine.adventure.play.meddling import movable
from engine.adventure.play.world import World

MOST_ROOMS, MOST_ITEMS = 30, 100


def _options(pairs: Iterable[tuple[str, str]]) -> str:
    return "".join(starmap(_option, pairs))


@lru_cache(maxsize=1024)
def _option(value: str, label: str) -> str:
    return f'<option value="{escape(value)}" data-key="{escape(value)}">{escape(label)}</option>'


@lru_cache(maxsize=1024)
def _exit(room: str, way: str, blocked: bool) -> tuple[str, str]:
    label = f"{room}: {way} (blocked)" if blocked else f"{room}: {way}"
    return json.dumps([room, way]), label


def choices(world: World | None) -> dict[str, str]:
    """Draw the options of the menu's three lists. A large world offers only the nearby rooms."""
    if world is None:
        return dict.fromkeys(("meddle-items", "meddle-rooms", "meddle-exits"), "")
    rooms = [world.here]
    for room in rooms:
        rooms += [
            neighbour for neighbour in dict.fromkeys(room.exits.values()) if neighbour not in rooms
        ]
        del rooms[MOST_ROOMS:]
    if len(world.rooms) <= MOST_ROOMS:
        rooms = list(world.rooms)
    rooms.sort(key=lambda room: room.name)
    exits = (
        _exit(offered.name, way, way in offered.blocked)
        for offered in rooms
        for way in offered.exits
    )
    return {
        "meddle-items": _options((name, name) for name in movable(world)[:MOST_ITEMS]),
        "meddle-rooms": _options((room.name, room.name) for room in rooms),
        "meddle-exits": _options(exits),
    }
