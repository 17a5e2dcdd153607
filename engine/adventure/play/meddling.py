"""A visitor changes the world behind the agent's back. It costs no turn."""

from engine.adventure.play.game import Adventure
from engine.adventure.play.lists import RoomNode
from engine.errors import BadInput
from engine.session import Session
from engine.words import clip


def movable(game: Adventure) -> list[str]:
    world = game.world
    lists = [*(room.objects for room in world.rooms), *world.contents.values()]
    names = [*world.inventory, *(name for names in lists for name in names)]
    return sorted(x for x in names if game.spec.item(x).portable and x not in world.hidden)


def move_item(session: Session, item: str, room: str) -> str:
    with session.lock:
        game, node = _find(session, room)
        if item not in movable(game):
            raise BadInput(f'There is no loose item called "{clip(item, 40)}" to move.')
        game.updater.place(item, node)
        _notice(session, game)
        return f"You moved {item} to {room}. The agent hasn't been told."


def toggle_exit(session: Session, room: str, way: str) -> str:
    with session.lock:
        game, node = _find(session, room)
        if way not in node.exits:
            raise BadInput(f'{room} has no exit "{clip(way, 40)}".')
        blocked = way not in node.blocked
        game.updater.block(node, way, blocked)
        _notice(session, game)
        verb = "blocked" if blocked else "cleared"
        return f"You {verb} the way {way} from {room}. The agent hasn't been told."


def _find(session: Session, room: str) -> tuple[Adventure, RoomNode]:
    game = session.game
    if not isinstance(game, Adventure):
        raise BadInput("Only a world from a file can be meddled with.")
    if session.over:
        raise BadInput("The game is over. Reset to meddle again.")
    session.require_room()
    if room not in game.world.rooms:
        raise BadInput(f'There is no room called "{clip(room, 40)}".')
    return game, game.world.rooms[room]


def _notice(session: Session, game: Adventure) -> None:
    """The player sees what is in front of them, and no word of what was done."""
    game.text = ""
    session.record(game.observe())
