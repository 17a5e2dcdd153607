"""Raise with a character the topics that the game has suggested."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer
from engine.words import listing


def converse(memory: Memory) -> Bidder:
    topics = list(memory.leads.topics)[-4:]
    command = f"talk about the {listing(topics)}"

    def bid(place: Place) -> Iterator[Offer]:
        if place.people and topics:
            last = place.tried.get(command)
            # A character who refused may relent once the player has done something.
            if last is None or (last.deeds < memory.deeds and last.count < 3):
                yield Offer(command, 0.4, f"The game suggested talking about the {listing(topics)}")

    return bid
