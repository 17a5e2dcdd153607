"""Remember across lives: do again, in order, what led to the best score."""

from collections.abc import Iterator

from agent.memory import Attempt, Memory, Place
from agent.routes import routes
from agent.skills.base import URGENT, Bidder, Offer


def repeat_what_scored(memory: Memory) -> Bidder:
    lore = memory.lore

    def is_due(deed: Attempt) -> bool:
        place = memory.places.get(deed.place)
        latest = place and place.tried.get(deed.command)
        return deed.step < lore.born_at and not (latest and latest.step > lore.born_at)

    behind = (memory.latest.score or 0) < lore.best_score
    due = list(filter(is_due, lore.best_deeds)) if behind else []
    reachable = {route.place.key for route in routes(memory)} if due else set()
    deed = next((x for x in due if x.place in reachable), None)

    def bid(place: Place) -> Iterator[Offer]:
        if deed and deed.place == place.key:
            reason = f'"{deed.command}" helped here in an earlier life'
            yield Offer(deed.command, URGENT / 2, reason, again=True)

    return bid
