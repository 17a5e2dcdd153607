"""Try exits, those that the text names first, and deal with what stands in the way."""

import re
from collections import Counter
from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.prose.mentions import exits_in, things_in
from agent.prose.reader import DARKNESS
from agent.skills.base import Bidder, Offer
from agent.skills.story.naming import worded

_GUESSES = {
    **dict.fromkeys(("north", "south", "east", "west"), 2.0),
    **dict.fromkeys(("up", "down"), 0.5),
    **dict.fromkeys(("northeast", "northwest", "southeast", "southwest", "in", "out"), -1.0),
}


_ALL_NAMED = re.compile(r"only (?:way|exit|go|door)|can only|^exits: ", re.MULTILINE)


def paths(memory: Memory) -> Bidder:
    namesakes = Counter(place.name for place in memory.places.values())

    def bid(place: Place) -> Iterator[Offer]:
        # Where things lie about there tend to be more nearby; a maze and the dark hold little.
        appeal = 1.5 * bool(place.things) - 2 * (namesakes[place.name] > 2)
        if place.name == DARKNESS:
            appeal = -14
            for way in (x for x, exit in place.exits.items() if exit.to and not place.barrier(x)):
                yield Offer(f"go {way}", 7.5, "The dark is dangerous", again=True)
        for way in place.unexplored():
            worth = 5 if way in ("up", "down", "in", "out") else 6.5
            yield Offer(
                f"go {way}", worth + appeal, f"The text names a way {way} from {place.name}"
            )
        said = [place.texts]
        for attempt in place.tried.values():
            said += [attempt.text.lower()] * attempt.command.startswith("go ")
            if attempt.command.startswith("open ") and attempt.command.endswith("door"):
                for way in () if attempt.refusal else exits_in(attempt.text)[0]:
                    yield Offer(f"go {way}", 9, "The door that I opened leads that way")
        doubt = -6 if _ALL_NAMED.search("\n".join(said)) else 3 * (len(place.exits) <= 1)
        for way, guess in _GUESSES.items():
            if way not in place.exits and f"go {way}" not in place.tried:
                worth = guess + doubt + min(appeal, 0)
                yield Offer(f"go {way}", worth, f"{place.name} may have a way {way}")

    return bid


def obstacles(memory: Memory) -> Bidder:
    keys = [item for item in memory.inventory if item.endswith(("key", "keys", "keycard", "card"))]

    def bid(place: Place) -> Iterator[Offer]:
        for attempt in place.tried.values():
            refusal = attempt.refusal
            if refusal is None or refusal.kind not in ("blocked", "locked"):
                continue
            named = [thing for group in things_in(refusal.message) for thing in group]
            if refusal.kind == "locked":
                for key in keys if attempt.command.startswith("open ") else ():
                    yield Offer(f"unlock {refusal.subject} with {key}", 10, "It is locked")
            elif named and re.search("closed|open|in the way", refusal.message):
                yield Offer(worded("open", named[0], place), 9, f"The {named[0]} is in the way")
            if memory.deed_at.get(place.key, 0) > attempt.step and attempt.count < 4:
                reason = f'Things have changed since "{attempt.command}" failed'
                yield Offer(attempt.command, 9.5, reason, again=True)

    return bid
