"""Take what can be taken."""

from collections.abc import Iterator

from agent.lexicon import PORTABLE
from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer
from agent.skills.story.naming import absent, worded


def collect(memory: Memory) -> Bidder:
    swept = memory.handled.get("take all")
    sweeping = not (swept and swept.refusal and swept.refusal.kind == "unknown")
    held = {item.split()[-1] for item in memory.ever_held}

    def bid(place: Place) -> Iterator[Offer]:
        if memory.hands_full():
            return
        missing = absent(place)
        sweep = place.tried.get("take all")
        loose = [x for x in place.things if x.split()[-1] not in held]
        if sweeping and sweep is None:
            yield Offer(
                "take all",
                10 if loose else 6 if any(x.split()[-1] in PORTABLE for x in place.scenery) else 3,
                "There may be things to take here",
            )
            return
        for thing in (*loose, *place.scenery):
            head = thing.split()[-1]
            if head in held or head in missing or (sweep and f"{head}:" in sweep.text.lower()):
                continue
            if thing in loose or head in PORTABLE:
                yield Offer(
                    f"take {thing}"
                    if thing in loose and not sweeping
                    else worded("take", thing, place),
                    8 if head in PORTABLE else 4,
                    f"The {thing} may be useful",
                )

    return bid
