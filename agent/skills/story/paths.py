"""Try exits, those that the text names first, and deal with what stands in the way."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.prose.mentions import things_in
from agent.prose.reader import DARKNESS
from agent.skills.base import Bidder, Offer

_GUESSES = {
    **dict.fromkeys(("north", "south", "east", "west"), 2.0),
    **dict.fromkeys(("up", "down"), 0.5),
    **dict.fromkeys(("northeast", "northwest", "southeast", "southwest", "in", "out"), -1.0),
}


def paths(memory: Memory) -> Bidder:
    def bid(place: Place) -> Iterator[Offer]:
        risk = 8 * (place.name == DARKNESS)
        for way in place.unexplored():
            worth = 5.0 if way in ("up", "down", "in", "out") else 7
            yield Offer(f"go {way}", worth - risk, f"The text names a way {way} from {place.name}")
        lost = 3 * (len(place.exits) <= 1)
        for way, worth in _GUESSES.items():
            if way not in place.exits and f"go {way}" not in place.tried:
                yield Offer(f"go {way}", worth + lost - risk, f"{place.name} may have a way {way}")

    return bid


def obstacles(memory: Memory) -> Bidder:
    keys = [item for item in memory.inventory if item.endswith(("key", "keys", "keycard", "card"))]

    def bid(place: Place) -> Iterator[Offer]:
        for attempt in place.tried.values():
            refusal = attempt.refusal
            if refusal is None or refusal.kind not in ("blocked", "locked"):
                continue
            named = [thing for group in things_in(refusal.message) for thing in group]
            if refusal.kind == "locked":
                for key in keys:
                    yield Offer(f"unlock {refusal.subject} with {key}", 10, "It is locked")
            elif named:
                yield Offer(f"open {named[0]}", 9, f"The {named[0]} is in the way")
            if memory.deed_at.get(place.key, 0) > attempt.step and attempt.count < 4:
                reason = f'Things have changed since "{attempt.command}" failed'
                yield Offer(attempt.command, 9.5, reason, again=True)

    return bid
