"""The dashboard's panels, read from the live session."""

from html import escape

from engine.story import process
from ui import state
from ui.seat import Seat
from ui.views import cards, chains, costs, log, maps, meddle


def board(seat: Seat) -> dict[str, str]:
    game, memory = seat.session.game, seat.player.memory
    seen = state.sight(seat.player)
    rooms, here, inventory = state.lists(seat.player)
    verbs = dict.fromkeys(seen.objects or (), "take")
    verbs |= dict.fromkeys(seen.fixtures, "examine") | dict.fromkeys(seen.closed, "open")
    verbs |= dict.fromkeys(seen.people, "examine")
    activity = seat.activity()
    return {
        "goal": cards.goal(seen, seat.session.steps, seat.par),
        "activity": f'<span class="busy">{escape(activity)}</span>' if activity else "",
        "notice": escape(seat.notice),
        "session": f'{cards.session(seat.id)} <a href="api/trace?session={seat.id}" download>'
        "Download trace</a>",
        **meddle.choices(game),
        "stories": "" if process.available() else escape(process.INSTALL),
        "room": cards.room(seen.room or "", seen.description or ""),
        "objects": cards.things(verbs, "Nothing here"),
        "exits": cards.exits(seen.exits or (), memory.here),
        "inventory": cards.things(dict.fromkeys(seen.inventory or (), "drop"), "Empty hands"),
        "map": maps.known_map(memory),
        "log": log.reasoning(seat.player.log),
        "rooms": chains.room_chain(rooms.head, here),
        "items": chains.item_chain(inventory.head),
        "inspector": cards.inspector(seat.asker.last if seat.asker else None),
        "costs": costs.costs(seat.player.log),
    }
