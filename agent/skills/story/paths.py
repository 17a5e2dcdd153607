"""Try exits, those that the text names first."""

from collections import Counter
from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.prose.titles import DARKNESS
from agent.prose.ways import ALL_NAMED, BACK, CARDINAL, DIAGONAL
from agent.routes import routes
from agent.skills.base import Bidder, Offer

_GUESSES = {
    **dict.fromkeys(CARDINAL, 0.17),
    **dict.fromkeys(("up", "down"), 0.07),
    **dict.fromkeys(DIAGONAL, 0.04),
    **dict.fromkeys(("in", "out"), 0.04),
}


def try_ways(memory: Memory) -> Bidder:
    places = memory.places.values()
    namesakes = Counter(place.name for place in places)
    slanted = any(exit.walked and way in DIAGONAL for x in places for way, exit in x.exits.items())
    luck = memory.lore.luck("blind go", 0.2)
    # With known places out of reach, any way may be the way back to them.
    astray = sum(1 for _ in routes(memory)) < len(places)

    def bid(place: Place) -> Iterator[Offer]:
        if place.name == DARKNESS:
            return
        # Things lie near other things, and a maze or an endless road holds little.
        appeal = (1.15 if place.first_things else 1) * 0.65 ** min(namesakes[place.name] - 1, 5)
        for way, exit in place.exits.items():
            if exit.to is None:
                reason = f"The text names a way {way} from {place.name}"
                yield Offer(place.command_for(way), place.ways.get(way, 0.5) * appeal, reason)
            elif not exit.walked:
                reason = f"I only assumed where {way} from {place.name} leads"
                yield Offer(f"go {way}", 0.05 * appeal, reason)
            if astray and exit.walked and place is memory.here and not place.barrier(way):
                last = place.tried.get(place.command_for(way))
                worth = 0.35 / (last.count if last else 1)
                yield Offer(place.command_for(way), worth, "I have lost my way", again=True)
        named = sum(odds >= 0.5 for odds in place.ways.values())
        doubt = (
            0.1 if ALL_NAMED.search(place.texts) else 0.7 if named > 1 else 1.2 if named else 2.6
        )
        # Every place has some way out.
        trapped = not any(exit.to or not place.barrier(way) for way, exit in place.exits.items())
        for way in dict.fromkeys([*_GUESSES, *place.ways]):
            if way not in place.exits:
                odds = _GUESSES.get(way, 0) * (2 if slanted and way in DIAGONAL else 1)
                odds *= 1.6 if BACK.get(way) in place.exits else 1  # A way tends to run on.
                odds = max(odds, 0.2) if trapped and way in ("up", "down", "out") else odds
                worth = min(0.7, odds * doubt * luck + place.ways.get(way, 0)) * appeal
                if way in CARDINAL and doubt > 0.1:
                    worth = max(worth, 0.25 if astray else 0.11)
                yield Offer(f"go {way}", worth, f"{place.name} may have a way {way}")

    return bid
