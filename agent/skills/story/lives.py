"""Remember across lives: do again what scored."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer


def repeat_what_scored(memory: Memory) -> Bidder:
    def bid(place: Place) -> Iterator[Offer]:
        for command in place.scored:
            if command not in place.tried:
                yield Offer(command, 12, f'"{command}" scored here in an earlier life')

    return bid
