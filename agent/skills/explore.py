"""Try the exits that lead somewhere unknown."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer


def frontier(memory: Memory) -> Bidder:
    def bid(place: Place) -> Iterator[Offer]:
        for way in place.unexplored():
            yield Offer(f"go {way}", 0, f"The way {way} from {place.name} is unexplored")

    return bid


def assumed_exits(memory: Memory) -> Bidder:
    def bid(place: Place) -> Iterator[Offer]:
        for way, exit in place.exits.items():
            if exit.to is not None and not exit.walked and not place.barrier(way):
                reason = f"I only assumed where {way} from {place.name} leads"
                yield Offer(f"go {way}", 0, reason)

    return bid
