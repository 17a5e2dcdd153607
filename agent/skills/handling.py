"""Do with a thing what such things are for, and after that what can be done with anything."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice

from agent.memory import Attempt, Memory, Place
from agent.perception.command import INVENTORY, Command
from agent.perception.english import head, words_of
from agent.priors import USES, weights
from agent.skills.base import Bidder, Offer
from agent.skills.things import Thing, around, carried, is_loose

_W = weights("handling")
_TELLS = [(re.compile(of), uses) for (when, of), uses in USES.items() if when == "description"]
_STATES = {"wear": "worn", "turn on": "providing light|lit|on", "open": "open"}
_UNTRIED = "I haven't tried to {} the {}"
MOST_USES = 5
"""Of one thing at a time. The rest come up as these are tried."""


def study(memory: Memory) -> Bidder:
    """What certainly can't be taken is there for a reason, so it is studied on the spot."""
    read = [y for x, y in memory.handled.items() if x.verb == "read" and x.thing in memory.certain]

    def bid(place: Place) -> Iterator[Offer]:
        if any(place.seen_at < x.step and place.name in x.text for x in read):
            yield Offer(None, _W["read about"], f"What I read names {place.name}")
        for name in (x for x in place.things if x in memory.certain and not is_loose(memory, x)):
            looked, opened = (memory.handled.get(Command(x, name)) for x in ("examine", "open"))
            if name in memory.closed and not opened:
                yield Offer(Command("open", name), _W["study"], f"{name} is closed")
            elif looked and looked.statements.mentions_writing:
                yield Offer(Command("read", name), _W["study"], f"There is writing on {name}")
            elif not looked and not opened:
                reason = f"I haven't looked closely at {name}"
                yield Offer(Command("examine", name), _W["study"], reason)

    return bid


def handle(memory: Memory) -> Bidder:
    told, learnt = memory.instructions, memory.statistics
    opening = set(words_of(told.opening))

    @cache
    def luck(verb: str) -> float:
        return learnt.luck(verb, _W["usual open"]) if verb == "open" else learnt.luck(verb)

    def bid(place: Place) -> Iterator[Offer]:
        for thing in (*(carried(memory) if place is memory.here else ()), *around(memory, place)):
            tried = memory.handled if thing.name in memory.ever_held else place.tried
            uses = dict.fromkeys(told.verbs, _W["offered"]) | _uses(thing, tried)
            stressed = thing.word in opening and not thing.certain
            if stressed and (thing.loose or thing.held) and "writing" in thing.kinds:
                uses["read"] = _W["read as told"]
            if thing.certain and thing.name in told.topics:
                uses["examine"] = _W["read as told"]
            if "enter" in uses and not thing.certain:
                uses["enter"] *= _W["entered"] if _has_entered(memory, place, thing) else 1
            weight = thing.chance * (_W["in the opening"] if stressed else 1)
            # What a story lists apart from its prose is there to be used.
            listed = thing.name in place.first_things or place.scenery.get(thing.name) == 1
            weight *= _W["listed"] if listed and not (thing.certain or thing.held) else 1
            offers = (
                Offer(command, uses[verb] * weight * luck(verb), _UNTRIED.format(verb, thing.name))
                for verb in sorted(uses, key=lambda verb: -uses[verb] * luck(verb))
                if (command := Command(verb, thing.word)) not in tried
                and memory.can_say(command)
                and not learnt.misread[verb]
                and not _is_so_already(memory, place, verb, thing)
            )
            yield from islice(offers, MOST_USES)

    return bid


def _has_entered(memory: Memory, place: Place, thing: Thing) -> bool:
    """Whether entering it would likely lead to known ground: back, or in under another name."""
    earlier = memory.handled.get(Command("enter", thing.word))
    inward = "building" in thing.kinds and any(x.command for x in place.exits.values())
    return inward or bool(earlier and earlier.effect == "moved")


def _is_so_already(memory: Memory, place: Place, verb: str, thing: Thing) -> bool:
    if verb not in _STATES:
        return False
    listed = memory.handled.get(INVENTORY)
    said = f"{listed.text.lower() if listed else ''}\n{place.texts}"
    word = re.escape(head(thing.name))
    return bool(re.search(rf"\b{word} (?:\([\w ]*|is |stands )\b(?:{_STATES[verb]})\b", said))


@lru_cache(maxsize=1024)
def _usual_uses(thing: Thing) -> dict[str, float]:
    where = "held" if thing.held else "around"
    uses = USES["any", ""] | USES[where, ""]
    fixture = thing.certain and not (thing.loose or thing.held)
    special = [(when, kind) for kind in sorted(thing.kinds) for when in ("kind", f"kind {where}")]
    for key in [*special, *[("certain", "")] * thing.certain, *[("fixture", "")] * fixture]:
        uses |= {verb: max(x, uses.get(verb, 0)) for verb, x in USES.get(key, {}).items()}
    return uses | USES.get(("word", head(thing.name)), {})


def _uses(thing: Thing, tried: dict[Command, Attempt]) -> dict[str, float]:
    uses = {
        "examine": _W[
            "examine certain" if thing.certain else "examine held" if thing.held else "examine"
        ]
    }
    if thing.alive:
        return {"examine": _W["examine"]}
    uses |= _usual_uses(thing)
    looked, read, opened, searched, peered = (
        tried.get(Command(x, thing.word)) for x in ("examine", "read", "open", "search", "look in")
    )
    seen = looked.text.partition("\n\n")[0] if looked and not looked.refusal else ""
    for tell, told in _TELLS if seen else ():
        if tell.search(seen):
            uses |= {verb: max(worth, uses.get(verb, 0)) for verb, worth in told.items()}
    # In most games reading is examining, and looking in is searching.
    uses["examine"] *= _W["examine after reading"] if read and not read.refusal else 1
    uses["read"] *= _W["read after examining"] if looked and len(looked.text) > 150 else 1
    uses["search"] *= _W["search after looking in"] if peered else 1
    if thing.certain and looked and not looked.refusal and looked.statements.opens_with_writing:
        uses["read"] += _W["examine certain"]
    if "look in" in uses and (searched or (opened and not opened.refusal)):
        uses["look in"] *= _W["look in after searching"]
    return uses
