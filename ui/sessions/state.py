"""A game's state, for the page, the HTTP API and `lamplight play --json`."""

from dataclasses import replace
from typing import Any

from agent.runs.player import Player
from engine.adventure.play.lists import Inventory, RoomList, RoomNode
from engine.adventure.play.world import World
from engine.game import Observation
from engine.session import Session


def sight(player: Player) -> Observation:
    """The live observation. A story reports no rooms, so they come from the reading of its text."""
    seen, memory = player.session.game.observe(), player.memory
    if seen.room is not None:
        return seen
    here = memory.here
    return replace(
        seen,
        room=here.name,
        description=_still_true(here.description, seen.look_text),
        exits=tuple(here.exits),
        objects=here.things,
        inventory=memory.inventory,
    )


def steps_against_par(session: Session, seen: Observation) -> int:
    """Par is in a world's own turns, which `help`, nonsense and a line after the end don't cost."""
    return seen.turn if session.capabilities.world else session.steps


def place_of(player: Player) -> str:
    """The name of the room that the latest turn ended in. It takes no lock."""
    return player.session.turns[-1].observation.room or player.memory.here.name


def _still_true(description: str, look: str | None) -> str:
    """A room is remembered as first seen, with lines about things that may since have gone."""
    first, *rest = description.split("\n")
    return "\n".join([first, *(line for line in rest if look is None or line in look)])


def lists(player: Player) -> tuple[RoomList, RoomNode, Inventory]:
    """The rooms, the current room and the inventory: a world's own, or a story's so far."""
    world, memory = player.session.capabilities.world, player.memory
    if world:
        return world.rooms, world.here, world.inventory
    rooms, inventory = RoomList(), Inventory()
    for key, place in memory.places.items():
        rooms.append(RoomNode(key, place.description, list(place.things), visited=True))
    for key, place in memory.places.items():
        rooms[key].exits = {way: rooms[x.to] for way, x in place.exits.items() if x.to and x.walked}
    for item in memory.inventory:
        inventory.append(item)
    return rooms, rooms[memory.here.key], inventory


def brief(player: Player) -> dict[str, Any]:
    seen = sight(player)
    return {
        "text": seen.text,
        "room": seen.room,
        "inventory": list(seen.inventory or ()),
        "score": seen.score,
        "max_score": seen.max_score,
        "turn": seen.turn,
        "outcome": seen.outcome,
    }


def full(player: Player) -> dict[str, Any]:
    with player.session.lock:
        game, world = player.session.game, player.session.capabilities.world
        rooms = [
            {
                "name": room.name,
                "description": room.description,
                "objects": world.objects(room) if world else room.objects,
                "exits": {way: to.name for way, to in room.exits.items()},
                "visited": room.visited,
                "locked": room.locked,
                "needs": list(room.needs),
            }
            | (_details(world, room.name) if world else {})
            for room in lists(player)[0]
        ]
        seen, counters = game.observe(), world.counters() if world else {}
        more = {"dark": seen.dark, "worn": list(seen.worn), "counters": counters}
        return brief(player) | {"game": game.name, "goal": seen.goal, "rooms": rooms} | more


def _details(world: World, name: str) -> dict[str, Any]:
    room = world.spec.rooms[name]
    doors = {
        direction: {"name": way.door}
        | {fact: bool(world.get(fact, way.door)) for fact in ("open", "locked")}
        for direction, way in room.ways.items()
        if way.door
    }
    people = world.shown(("company", name))
    return {"description": world.wording(room.description), "doors": doors, "people": people}
