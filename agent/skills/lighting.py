"""Light a dark place, or back out of it and return with a light."""

from collections.abc import Iterable, Iterator

from agent.memory import Memory, Place
from agent.perception.command import LOOK, Command
from agent.perception.english import CARDINAL
from agent.priors import weights
from agent.skills.base import URGENT, Bidder, Offer
from agent.skills.things import carried

_W = weights("lighting")


def light(memory: Memory) -> Bidder | None:
    if not memory.statistics.dark:
        return None
    born_at, ways = memory.lives.born_at, _ways_to_light(memory)

    def strike(worth: float, more: Iterable[Command] = ()) -> Iterator[Offer]:
        for rank, command in enumerate(dict.fromkeys([*ways, *more])):
            earlier = memory.handled.get(command)
            if earlier is None or earlier.step < born_at:
                yield Offer(command, worth - rank / 10, "It is dark", again=True)

    def bid(place: Place) -> Iterator[Offer]:
        if not place.dark:
            if any(x.refusal and "dark" in x.text and x.command.way for x in place.tried.values()):
                yield from strike(_W["for a dark way"])
            return
        if place.all_exits_known:
            yield from without_fear(place)
            return
        struck = filter(None, map(memory.handled.get, ways))
        lit_at = max((x.step for x in struck if x.effect in ("changed", "moved")), default=0)
        if place is not memory.here:
            if lit_at > max(place.seen_at, born_at) or any(strike(1)):
                yield Offer(LOOK, _W["return"], "I have a light for the dark place", again=True)
            return
        yield from strike(URGENT * 2)
        if lit_at == memory.steps:
            yield Offer(LOOK, URGENT * 3, "There may be light now", again=True)
        for way, exit in place.exits.items():
            if exit.to and not place.barrier(way) and not memory.places[exit.to].dark:
                yield Offer(Command("go", way), URGENT, "The dark is dangerous", again=True)
        for way in (*CARDINAL, "up", "down", "out"):
            yield Offer(Command("go", way), _W["grope"], "I must feel my way")

    def without_fear(place: Place) -> Iterator[Offer]:
        """The game lists its exits even in the dark, so there is no need to flee or to grope."""
        anything = [Command("light", x.word) for x in carried(memory)]
        changed = any(x.step > place.seen_at for x in memory.lives.deeds[-1:])
        if place is memory.here:
            yield from strike(URGENT * 2, anything)
        elif changed or any(strike(1, anything)):
            yield Offer(None, _W["return"], "The dark place may be light now", again=True)

    return bid


def _ways_to_light(memory: Memory) -> list[Command]:
    lights, flames = ([x.word for x in carried(memory) if y in x.kinds] for y in ("light", "flame"))
    return [
        *(Command(verb, x) for x in lights for verb in ("turn on", "light")),
        *(Command("light", x) for x in flames),
        *(Command("light", x, "with", flame) for x in lights for flame in flames if x != flame),
    ]
