"""Remember across lives: do again what led to the best score, and give up a life that is stuck."""

from collections.abc import Iterator

from agent.memory import Attempt, Memory, Place
from agent.memory.lives import is_blow
from agent.memory.routes import routes
from agent.perception.command import Command
from agent.priors import weights
from agent.skills.base import URGENT, Bidder, Offer

_WEIGHTS = weights("replaying")
MOST_WALKS, MOST_DELAY, MOST_TRIES = 12, 7, 3


def replay(memory: Memory) -> Bidder | None:
    """Offer the next deed of the best life so far, until its score has been reached again."""
    lives = memory.lives
    if not lives.best_deeds or (memory.latest.score or 0) >= lives.best_score:
        return None

    def is_due(deed: Attempt) -> bool:
        place = memory.places.get(deed.place)
        latest = place and place.tried.get(deed.command)
        if not latest or latest.step < lives.born_at:
            return deed.step < lives.born_at
        # It may only have come too early.
        return (
            bool(latest.refusal)
            and latest.own_changes < memory.own_changes
            and latest.count < MOST_TRIES
        )

    if not (due := list(filter(is_due, lives.best_deeds))):
        return None
    reachable = {route.place.key for route in routes(memory)}
    # Where the map has lost the way to a deed, the walk that once led there still knows it.
    walks = []
    if due[0].place not in reachable:
        earlier = [walk for walk in reversed(lives.best_walks) if walk.step < due[0].step]
        walks = [walk for walk in earlier[:MOST_WALKS] if is_due(walk)]
    deed = next((attempt for attempt in (*walks, *due) if attempt.place in reachable), None)

    # A game's chance depends on the turn, so the same steps would lose the same fight for ever.
    fight_ahead = any(is_blow(attempt.command) for attempt in due)
    delay = max(0, lives.setbacks - 1) % MOST_DELAY if fight_ahead else 0
    if len(lives.attempts) < delay:
        pause = Offer(Command("wait"), URGENT, "Other timing may bring other luck", again=True)
        return lambda place: [pause] if place is memory.here else []
    # Every other life in a rut takes its time, since the best one may have passed something by.
    worth = _WEIGHTS["leisurely"] / lives.stale if lives.stale % 2 else URGENT / 2

    def bid(place: Place) -> Iterator[Offer]:
        if deed and deed.place == place.key:
            reason = f'"{deed.command}" helped here in an earlier life'
            yield Offer(deed.command, worth, reason, again=True)

    return bid


def start_again(memory: Memory) -> Bidder | None:
    """Offer `restart` after a long time with nothing new.

    A game that lists its exits is never restarted, since it also says when it is lost.
    """
    lives, here = memory.lives, memory.here
    idle = memory.steps - max(lives.born_at, lives.advanced_at)
    if idle < _WEIGHTS["idle when trapped"] * (1 + lives.stale) or here.all_exits_known:
        return None
    trapped = 2 * sum(1 for _ in routes(memory)) < len(memory.places)
    if not trapped and idle < _WEIGHTS["idle"]:
        return None
    worth = _WEIGHTS["restart"] * idle
    offer = Offer(Command("restart"), worth, f"Nothing new for {idle} steps", again=True)
    return lambda place: [offer] if place is here else []
