"""When little else is left: use the senses, wait, and try shut ways again."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.prose.titles import DARKNESS
from agent.skills.base import Bidder, Offer

_IDLE = {"listen": 0.05, "look": 0.04, "smell": 0.02, "jump": 0.015, "sleep": 0.015, "pray": 0.012}
_IDLE |= {"shout": 0.012, "sing": 0.01, "stand": 0.01, "dig": 0.008, "swim": 0.008, "think": 0.008}


def persist(memory: Memory) -> Bidder:
    # With nowhere to go, the story is likely to be one that moves on by itself.
    confined = not any(
        exit.walked and exit.to != memory.here.key for exit in memory.here.exits.values()
    )

    def bid(place: Place) -> Iterator[Offer]:
        if place.name == DARKNESS and place is not memory.here:
            return
        for command, worth in _IDLE.items():
            yield Offer(command, worth * memory.lore.luck(command), "Little else is left to try")
        looked = place.tried.get("look")
        if memory.deed_at.get(place.key, 0) > (looked.step if looked else 0):
            worth = 0.3 * memory.lore.luck("look", 0.3)
            yield Offer("look", worth, "What I did may have changed this place", again=True)
        if place is memory.here:
            waited = place.tried.get("wait")
            eventful = waited is not None and len(waited.text) > 60 and waited.effect != "nothing"
            worth = (0.1 if confined else 0.03) / (1 + (waited.count if waited else 0))
            yield Offer("wait", 0.25 if eventful else worth, "Something may happen", again=True)
        for attempt in place.tried.values():
            if attempt.refusal and attempt.command.startswith("go "):
                worth = (0.004 if memory.lore.is_wall(attempt.refusal) else 0.12) / attempt.count**2
                yield Offer(attempt.command, worth, f'"{attempt.command}" may work now', again=True)

    return bid
