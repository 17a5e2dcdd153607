"""Light a dark place, or back out of it and return with a light."""

from collections.abc import Iterable, Iterator

from agent.memory import Memory, Place
from agent.perception.command import LOOK, Command
from agent.perception.english import CARDINAL
from agent.priors import weights
from agent.skills.base import URGENT, Bidder, Offer
from agent.skills.things import carried

_WEIGHTS = weights("lighting")


def light(memory: Memory) -> Bidder | None:
    """Once darkness has been met, offer to make light, to retreat, and to return with a light."""
    if not memory.statistics.dark:
        return None
    born_at, ways = memory.lives.born_at, _ways_to_light(memory)

    def strike(worth: float, more: Iterable[Command] = ()) -> Iterator[Offer]:
        """Offer each way to make light that this life hasn't tried, the likeliest first."""
        for rank, command in enumerate(dict.fromkeys([*ways, *more])):
            earlier = memory.handled.get(command)
            if earlier is None or earlier.step < born_at:
                yield Offer(command, worth - rank / 10, "It is dark", again=True)

    def bid(place: Place) -> Iterator[Offer]:
        if not place.dark:
            refused_walks = (
                walk for walk in place.tried.values() if walk.refusal and walk.command.way
            )
            if any("dark" in walk.text for walk in refused_walks):
                yield from strike(_WEIGHTS["for a dark way"])
            return
        if place.all_exits_known:
            yield from without_fear(place)
            return
        struck = filter(None, map(memory.handled.get, ways))
        lit_at = max(
            (attempt.step for attempt in struck if attempt.effect in ("changed", "moved")),
            default=0,
        )
        if place is not memory.here:
            if lit_at > max(place.seen_at, born_at) or any(strike(1)):
                yield Offer(
                    LOOK, _WEIGHTS["return"], "I have a light for the dark place", again=True
                )
            return
        yield from strike(URGENT * 2)
        if lit_at == memory.steps:
            yield Offer(LOOK, URGENT * 3, "There may be light now", again=True)
        for way, exit in place.exits.items():
            if exit.to and not place.barrier(way) and not memory.places[exit.to].dark:
                yield Offer(Command("go", way), URGENT, "The dark is dangerous", again=True)
        for way in (*CARDINAL, "up", "down", "out"):
            yield Offer(Command("go", way), _WEIGHTS["grope"], "I must feel my way")

    def without_fear(place: Place) -> Iterator[Offer]:
        """Bid for a dark place whose exits are listed, where there is no need to flee or grope."""
        anything = [Command("light", thing.word) for thing in carried(memory)]
        deeds = memory.lives.deeds
        changed = bool(deeds) and deeds[-1].step > place.seen_at
        if place is memory.here:
            yield from strike(URGENT * 2, anything)
        elif any(deed.meant.verb == "light" and deed.step > place.seen_at for deed in deeds):
            yield Offer(None, _WEIGHTS["return, lit"], "I have a light for the dark place", True)
        elif changed or any(strike(1, anything)):
            yield Offer(None, _WEIGHTS["return"], "The dark place may be light now", again=True)

    return bid


def _ways_to_light(memory: Memory) -> list[Command]:
    """List the commands that might make light with what is carried."""
    lights = [thing.word for thing in carried(memory) if "light" in thing.kinds]
    flames = [thing.word for thing in carried(memory) if "flame" in thing.kinds]
    return [
        *(Command(verb, lamp) for lamp in lights for verb in ("turn on", "light")),
        *(Command("light", flame) for flame in flames),
        *(
            Command("light", lamp, "with", flame)
            for lamp in lights
            for flame in flames
            if lamp != flame
        ),
    ]
