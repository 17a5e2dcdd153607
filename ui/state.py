"""A session as JSON, for `lamplight play --json` and the HTTP API."""

from typing import Any

from engine.adventure.game import Adventure
from engine.game import Observation
from engine.session import Session


def brief(seen: Observation) -> dict[str, Any]:
    return {
        "text": seen.text,
        "room": seen.room,
        "inventory": list(seen.inventory or ()),
        "score": seen.score,
        "max_score": seen.max_score,
        "turn": seen.turn,
        "outcome": seen.outcome,
    }


def full(session: Session) -> dict[str, Any]:
    """Read from the live world at each call."""
    with session.lock:
        game, seen = session.game, session.game.observe()
        assert isinstance(game, Adventure)
        rooms = [
            {
                "name": room.name,
                "description": room.description,
                "objects": game.world.objects(room),
                "exits": {way: to.name for way, to in room.exits.items()},
                "visited": room.visited,
                "locked": room.locked,
                "needs": list(room.needs),
            }
            for room in game.world.rooms
        ]
        return brief(seen) | {"game": game.name, "goal": seen.goal, "rooms": rooms}
