"""The choices of the Meddle menu."""

import json
from collections.abc import Iterable
from html import escape

from engine.adventure.game import Adventure
from engine.adventure.meddling import movable
from engine.game import Game

MOST_ROOMS, MOST_ITEMS = 30, 100


def _options(pairs: Iterable[tuple[str, str]]) -> str:
    return "".join(
        f'<option value="{escape(value)}" data-key="{escape(value)}">{escape(label)}</option>'
        for value, label in pairs
    )


def choices(game: Game) -> dict[str, str]:
    """In a large world, only the rooms around the player are offered."""
    if not isinstance(game, Adventure):
        return dict.fromkeys(("meddle-items", "meddle-rooms", "meddle-exits"), "")
    rooms = [game.world.here]
    for room in rooms:
        rooms += [x for x in dict.fromkeys(room.exits.values()) if x not in rooms]
        del rooms[MOST_ROOMS:]
    if len(game.world.rooms) <= MOST_ROOMS:
        rooms = list(game.world.rooms)
    rooms.sort(key=lambda room: room.name)
    exits = (
        (json.dumps([room.name, way]), f"{room.name}: {way}" + " (blocked)" * (way in room.blocked))
        for room in rooms
        for way in room.exits
    )
    return {
        "meddle-items": _options((name, name) for name in movable(game)[:MOST_ITEMS]),
        "meddle-rooms": _options((room.name, room.name) for room in rooms),
        "meddle-exits": _options(exits),
    }
