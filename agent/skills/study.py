"""Look closely at things, and open or read those that invite it."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer
from agent.skills.errands import portable


def fixtures(memory: Memory) -> Bidder:
    """What can't be taken is there for a reason, so it is studied on the spot."""

    def bid(place: Place) -> Iterator[Offer]:
        for thing in place.things:
            if not portable(memory, thing):
                yield from _study(memory, thing, 2.5)

    return bid


def belongings(memory: Memory) -> Bidder:
    def bid(place: Place) -> Iterator[Offer]:
        for thing in (*(memory.inventory if place is memory.here else ()), *place.things):
            yield from _study(memory, thing, 1)

    return bid


def _study(memory: Memory, thing: str, worth: float) -> Iterator[Offer]:
    examined = memory.handled.get(f"examine {thing}")
    if thing in memory.closed:
        if f"open {thing}" not in memory.handled:
            yield Offer(f"open {thing}", worth, f"{thing} is closed")
        return
    if examined is None and f"open {thing}" not in memory.handled:
        yield Offer(f"examine {thing}", worth, f"I haven't looked closely at {thing}")
    if examined and "writing" in examined.text and f"read {thing}" not in memory.handled:
        yield Offer(f"read {thing}", worth + 0.25, f"There is writing on {thing}")


def places_read_about(memory: Memory) -> Bidder:
    """Go back to a place that a piece of writing names."""
    read = [x for x in memory.handled.values() if x.command.startswith("read ") and not x.refusal]

    def bid(place: Place) -> Iterator[Offer]:
        for attempt in read:
            if place.seen_at < attempt.step and place.name in attempt.text:
                yield Offer("", 1, f"What I read names {place.name}")

    return bid
