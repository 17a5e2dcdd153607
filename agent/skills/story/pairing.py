"""Try what is carried on what is there: by their kinds, and by analogy with what has scored."""

from collections.abc import Iterator

from agent.lexicon import LINKS
from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer
from agent.skills.story.things import Thing, around, carried

# The kinds of the carried thing and of the other, "" for any; the command; its worth.
_PAIRS = (
    ("blade", "rope", "cut {other} with {held}", 0.4),
    ("blade", "plant", "cut {other} with {held}", 0.1),
    ("blade", "", "cut {other} with {held}", 0.015),
    ("container", "rope", "tie {other} to {held}", 0.3),
    ("digger", "stuff", "dig {other} with {held}", 0.6),
    ("digger", "hideout", "dig {other} with {held}", 0.3),
    ("flame", "light", "light {other} with {held}", 0.3),
    ("flame", "", "burn {other} with {held}", 0.012),
    ("key", "slot", "put {held} in {other}", 0.6),
    ("rope", "perch", "tie {held} to {other}", 0.2),
    ("rope", "", "tie {held} to {other}", 0.04),
    ("tool", "", "hit {other} with {held}", 0.012),
    ("valuable", "slot", "put {held} in {other}", 0.4),
    ("", "slot", "put {held} in {other}", 0.12),
    ("", "opening", "put {held} in {other}", 0.015),
    ("", "container", "put {held} in {other}", 0.008),
)


def pair_things(memory: Memory) -> Bidder:
    held, lore = carried(memory), memory.lore
    scored = [x for x in (*lore.best_deeds, *lore.deeds) if x.effect == "scored"]

    def bid(place: Place) -> Iterator[Offer]:
        others = [x for x in around(memory, place) if x.chance >= 0.5 and not x.alive]
        for thing in held:
            for other in others:
                yield from _by_kind(memory, thing, other)
            if "digger" in thing.kinds:
                yield Offer("dig", 0.1, f"I carry a {thing.name}")
            if "container" in thing.kinds and "water" in place.texts:
                yield Offer(f"fill {thing.word}", 0.1, "There is water here")
        for deed in (x for x in scored if x.place == place.key):
            verb, *words = deed.command.split()
            link = next((i for i, word in enumerate(words) if word in LINKS), 0)
            for thing in held if verb == "drop" or (link and verb != "unlock") else ():
                rest = words[link:] if link else []
                worth = 2 if thing.name in lore.treasures else 0.15
                command = " ".join([verb, thing.word, *rest])
                if "with" not in rest:
                    yield Offer(command, worth, f'"{deed.command}" scored')

    return bid


def _by_kind(memory: Memory, held: Thing, other: Thing) -> Iterator[Offer]:
    reason = f"The {held.name} may work on the {other.name}"
    for first, second, pattern, worth in _PAIRS:
        if (not first or first in held.kinds) and (not second or second in other.kinds):
            command = pattern.format(held=held.word, other=other.word)
            yield Offer(
                command, worth * other.chance * memory.lore.luck(command.split()[0]), reason
            )
    prized = held.name in memory.lore.treasures and "valuable" in held.kinds
    if prized and "container" in other.kinds and other.chance == 1:
        yield Offer(f"put {held.word} in {other.word}", 0.25, "A treasure may belong in there")
