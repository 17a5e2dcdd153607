"""Light a dark place, or back out of it and return with a light."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.prose.titles import DARKNESS
from agent.prose.ways import CARDINAL
from agent.skills.base import URGENT, Bidder, Offer
from agent.skills.story.things import carried


def deal_with_darkness(memory: Memory) -> Bidder:
    held = carried(memory)
    lights = [x.word for x in held if "light" in x.kinds]
    flames = [x.word for x in held if "flame" in x.kinds]
    ways_to_light = [f"{verb} {x}" for x in lights for verb in ("turn on", "light")]
    ways_to_light += [f"light {x}" for x in flames]
    ways_to_light += [f"light {x} with {flame}" for x in lights for flame in flames if x != flame]
    tried = [memory.handled.get(command) for command in ways_to_light]
    lit_at = max((x.step for x in tried if x and x.effect in ("changed", "moved")), default=0)
    lit_at = lit_at if lit_at > memory.lore.born_at else 0

    def bid(place: Place) -> Iterator[Offer]:
        if place.name != DARKNESS:
            for attempt in place.tried.values():
                if attempt.refusal and attempt.command[:3] == "go " and "dark" in attempt.text:
                    yield from _strike(3)
            return
        if place is not memory.here:
            if lit_at > place.seen_at or any(_strike(1)):
                yield Offer("look", 3, "I have a light for the dark place", again=True)
            return
        yield from _strike(URGENT * 2)
        last = memory.recent[-1] if memory.recent else None
        if last and last.command in ways_to_light and last.effect == "changed":
            yield Offer("look", URGENT * 3, "There may be light now", again=True)
        for way, exit in place.exits.items():
            if exit.to and not place.barrier(way) and memory.places[exit.to].name != DARKNESS:
                yield Offer(f"go {way}", URGENT, "The dark is dangerous", again=True)
        for way in (*CARDINAL, "up", "down", "out"):
            yield Offer(f"go {way}", 0.1, "I must feel my way")

    def _strike(worth: float) -> Iterator[Offer]:
        for rank, command in enumerate(ways_to_light):
            earlier = memory.handled.get(command)
            fresh = earlier is None or earlier.step < memory.lore.born_at
            if fresh:
                yield Offer(command, worth - rank / 10, "It is dark", again=True)

    return bid
