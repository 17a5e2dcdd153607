"""The dashboard's panels, read from the live session."""

from html import escape

from engine.adventure.game import Adventure
from ui.seat import Seat
from ui.views import cards, chains, costs, log, maps


def board(seat: Seat, activity: str) -> dict[str, str]:
    game, memory = seat.session.game, seat.player.memory
    seen = game.observe()
    assert isinstance(game, Adventure)
    world = game.world
    return {
        "goal": cards.goal(seen, seat.session.steps),
        "activity": f'<span class="busy">{escape(activity)}</span>' if activity else "",
        "notice": escape(seat.notice),
        "session": f'Session <code id="session-id">{seat.id}</code> '
        f'<a href="api/trace?session={seat.id}" download>Download trace</a>',
        "room": cards.room(seen.room or "", seen.description or ""),
        "objects": cards.things(seen.objects or (), "take", "Nothing here"),
        "exits": cards.exits(seen.exits or (), memory.here),
        "inventory": cards.things(seen.inventory or (), "drop", "Empty hands"),
        "map": maps.known_map(memory),
        "log": log.reasoning(seat.player.log),
        "rooms": chains.room_chain(world.rooms.head, world.here),
        "items": chains.item_chain(world.inventory.head),
        "inspector": cards.inspector(seat.asker.last if seat.asker else None),
        "costs": costs.costs(seat.player.log),
    }
