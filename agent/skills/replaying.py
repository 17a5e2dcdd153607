"""Remember across lives: do again, in order, what led to the best score."""

from collections.abc import Iterator

from agent.memory import Attempt, Memory, Place
from agent.memory.routes import routes
from agent.skills.base import URGENT, Bidder, Offer


def replay(memory: Memory) -> Bidder | None:
    lives = memory.lives
    if not lives.best_deeds or (memory.latest.score or 0) >= lives.best_score:
        return None

    def is_due(deed: Attempt) -> bool:
        place = memory.places.get(deed.place)
        latest = place and place.tried.get(deed.command)
        return deed.step < lives.born_at and not (latest and latest.step > lives.born_at)

    due = list(filter(is_due, lives.best_deeds))
    reachable = {route.place.key for route in routes(memory)} if due else set()
    deed = next((x for x in due if x.place in reachable), None)

    def bid(place: Place) -> Iterator[Offer]:
        if deed and deed.place == place.key:
            reason = f'"{deed.command}" helped here in an earlier life'
            yield Offer(deed.command, URGENT / 2, reason, again=True)

    return bid
