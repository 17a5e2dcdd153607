"""Remember across lives: do again what led to the best score, and give up a life that is stuck."""

from collections.abc import Iterator

from agent.memory import Attempt, Memory, Place
from agent.memory.lives import is_blow
from agent.memory.routes import routes
from agent.perception.command import Command
from agent.priors import weights
from agent.skills.base import URGENT, Bidder, Offer

_W = weights("replaying")
MOST_WALKS, MOST_DELAY, MOST_TRIES = 12, 7, 3


def replay(memory: Memory) -> Bidder | None:
    lives = memory.lives
    if not lives.best_deeds or (memory.latest.score or 0) >= lives.best_score:
        return None

    def is_due(deed: Attempt) -> bool:
        place = memory.places.get(deed.place)
        latest = place and place.tried.get(deed.command)
        if not latest or latest.step < lives.born_at:
            return deed.step < lives.born_at
        # It may only have come too early.
        return bool(latest.refusal) and latest.deeds < memory.deeds and latest.count < MOST_TRIES

    if not (due := list(filter(is_due, lives.best_deeds))):
        return None
    reachable = {route.place.key for route in routes(memory)}
    # Where the map has lost the way to a deed, the walk that once led there still knows it.
    walks = [x for x in lives.best_walks if x.step < due[0].step][::-1]
    walks = [] if due[0].place in reachable else [x for x in walks[:MOST_WALKS] if is_due(x)]
    deed = next((x for x in (*walks, *due) if x.place in reachable), None)

    # A game's chance depends on the turn, so the same steps would lose the same fight for ever.
    delay = max(0, lives.setbacks - 1) % MOST_DELAY if any(is_blow(x.command) for x in due) else 0
    if len(lives.attempts) < delay:
        pause = Offer(Command("wait"), URGENT, "Other timing may bring other luck", again=True)
        return lambda place: [pause] * (place is memory.here)
    # Every other life in a rut takes its time, since the best one may have passed something by.
    worth = _W["leisurely"] / lives.stale if lives.stale % 2 else URGENT / 2

    def bid(place: Place) -> Iterator[Offer]:
        if deed and deed.place == place.key:
            reason = f'"{deed.command}" helped here in an earlier life'
            yield Offer(deed.command, worth, reason, again=True)

    return bid


def start_again(memory: Memory) -> Bidder | None:
    """Only where nothing is certain: a game that reports its state also says when it is lost."""
    lives, here = memory.lives, memory.here
    idle = memory.steps - max(lives.born_at, lives.advanced_at)
    if idle < _W["idle when trapped"] * (1 + lives.stale) or here.all_exits_known:
        return None
    trapped = 2 * sum(1 for _ in routes(memory)) < len(memory.places)
    if not trapped and idle < _W["idle"]:
        return None
    worth = _W["restart"] * idle
    offer = Offer(Command("restart"), worth, f"Nothing new for {idle} steps", again=True)
    return lambda place: [offer] * (place is here)
