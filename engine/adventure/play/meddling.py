"""A visitor changes the world behind the agent's back. It costs no turn."""

from engine.adventure.play.lists import RoomNode
from engine.adventure.play.updater import Updater
from engine.adventure.play.world import World
from engine.capabilities import Change
from engine.errors import BadInput
from engine.session import Session
from engine.words import clip


def movable(world: World) -> list[str]:
    """The loose items that are in play, but for those that a character holds."""
    spec = world.spec
    places = (
        (name, world.get("place", name)) for name, item in spec.things.items() if item.portable
    )
    return sorted(
        name
        for name, place in places
        if place and not world.get("hidden", name)
        if place[0] != "thing" or place[1] not in spec.characters
    )


def move_item(session: Session, item: str, room: str) -> str:
    def move(world: World, updater: Updater) -> str:
        node = _find(world, room)
        if item not in movable(world):
            raise BadInput(f'There is no loose item called "{clip(item, 40)}" to move.')
        updater.move(item, ("room", node.name))
        return f"You moved {item} to {room}."

    return _meddle(session, move)


def toggle_exit(session: Session, room: str, way: str) -> str:
    def toggle(world: World, updater: Updater) -> str:
        node = _find(world, room)
        if way not in node.exits:
            raise BadInput(f'{room} has no exit "{clip(way, 40)}".')
        blocked = way not in node.blocked
        updater.block(room, way, blocked)
        return f"You {'blocked' if blocked else 'cleared'} the way {way} from {room}."

    return _meddle(session, toggle)


def _find(world: World, room: str) -> RoomNode:
    if room not in world.rooms:
        raise BadInput(f'There is no room called "{clip(room, 40)}".')
    return world.rooms[room]


def _meddle(session: Session, change: Change) -> str:
    with session.lock:
        if session.over:
            raise BadInput("The game is over. Reset to meddle again.")
        session.require_steps_left()
        done = session.capabilities.meddle(change)
        session.record(session.game.observe())
    return f"{done} The agent hasn't been told."
