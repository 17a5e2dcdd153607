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

_WEIGHTS = weights("handling")
_TELLS = [(re.compile(of), uses) for (when, of), uses in USES.items() if when == "description"]
_STATES = {"wear": "worn", "turn on": "providing light|lit|on", "open": "open"}
MOST_USES = 5
"""How many uses of one thing are offered at a time. The rest come up as these are tried."""


def study(memory: Memory) -> Bidder:
    """Offer to open, examine and read what certainly can't be taken, since it has a purpose."""
    read = [
        attempt
        for command, attempt in memory.handled.items()
        if command.verb == "read" and command.thing in memory.certain
    ]

    def bid(place: Place) -> Iterator[Offer]:
        if any(place.seen_at < reading.step and place.name in reading.text for reading in read):
            yield Offer(None, _WEIGHTS["read about"], f"What I read names {place.name}")
        for name in place.things:
            if name not in memory.certain or is_loose(memory, name):
                continue
            looked = memory.handled.get(Command("examine", name))
            opened = memory.handled.get(Command("open", name))
            if name in memory.closed and not opened:
                yield Offer(Command("open", name), _WEIGHTS["study"], f"{name} is closed")
            elif looked and looked.statements.mentions_writing:
                yield Offer(Command("read", name), _WEIGHTS["study"], f"There is writing on {name}")
            elif not looked and not opened:
                reason = f"I haven't looked closely at {name}"
                yield Offer(Command("examine", name), _WEIGHTS["study"], reason)

    return bid


def handle(memory: Memory) -> Bidder:
    """Offer the likeliest untried verbs for each thing at hand."""
    told, learnt = memory.instructions, memory.statistics
    opening = set(words_of(told.opening))

    def is_worth_trying(
        verb: str, thing: Thing, place: Place, tried: dict[Command, Attempt]
    ) -> bool:
        command = Command(verb, thing.word)
        if command in tried or not memory.can_say(command) or learnt.misread[verb]:
            return False
        return not _is_so_already(memory, place, verb, thing)

    @cache
    def luck(verb: str) -> float:
        return learnt.luck(verb, _WEIGHTS["usual open"]) if verb == "open" else learnt.luck(verb)

    def bid(place: Place) -> Iterator[Offer]:
        held = carried(memory) if place is memory.here else []
        for thing in (*held, *around(memory, place)):
            tried = memory.handled if thing.name in memory.ever_held else place.tried
            uses = dict.fromkeys(told.verbs, _WEIGHTS["offered"]) | _uses(thing, tried)
            stressed = thing.word in opening and not thing.certain
            if stressed and (thing.loose or thing.held) and "writing" in thing.kinds:
                uses["read"] = _WEIGHTS["read as told"]
            if thing.certain and thing.name in told.topics:
                uses["examine"] = _WEIGHTS["read as told"]
            if "enter" in uses and not thing.certain and _has_entered(memory, place, thing):
                uses["enter"] *= _WEIGHTS["entered"]
            weight = thing.chance * (_WEIGHTS["in the opening"] if stressed else 1)
            # What a story lists apart from its prose is there to be used.
            listed = thing.name in place.first_things or place.scenery.get(thing.name) == 1
            if listed and not (thing.certain or thing.held):
                weight *= _WEIGHTS["listed"]
            best_first = sorted(uses, key=lambda verb: -uses[verb] * luck(verb))
            untried = (verb for verb in best_first if is_worth_trying(verb, thing, place, tried))
            for verb in islice(untried, MOST_USES):
                reason = f"I haven't tried to {verb} the {thing.name}"
                yield Offer(Command(verb, thing.word), uses[verb] * weight * luck(verb), reason)

    return bid


def _has_entered(memory: Memory, place: Place, thing: Thing) -> bool:
    """Whether entering it would likely lead to known ground: back, or in under another name."""
    earlier = memory.handled.get(Command("enter", thing.word))
    inward = "building" in thing.kinds and any(exit.command for exit in place.exits.values())
    return inward or bool(earlier and earlier.effect == "moved")


def _is_so_already(memory: Memory, place: Place, verb: str, thing: Thing) -> bool:
    """Whether the text shows the thing already worn, lit or open, as `verb` would make it."""
    if verb not in _STATES:
        return False
    listed = memory.handled.get(INVENTORY)
    said = f"{listed.text.lower() if listed else ''}\n{place.texts}"
    word = re.escape(head(thing.name))
    return bool(re.search(rf"\b{word} (?:\([\w ]*|is |stands )\b(?:{_STATES[verb]})\b", said))


@lru_cache(maxsize=1024)
def _usual_uses(thing: Thing) -> dict[str, float]:
    """The worth of each verb on a thing, by the rows of uses.csv that apply to it."""
    where = "held" if thing.held else "around"
    uses = USES["any", ""] | USES[where, ""]
    rows = [(when, kind) for kind in sorted(thing.kinds) for when in ("kind", f"kind {where}")]
    if thing.certain:
        rows.append(("certain", ""))
        if not (thing.loose or thing.held):
            rows.append(("fixture", ""))
    for row in rows:
        uses |= {verb: max(worth, uses.get(verb, 0)) for verb, worth in USES.get(row, {}).items()}
    return uses | USES.get(("word", head(thing.name)), {})


def _uses(thing: Thing, tried: dict[Command, Attempt]) -> dict[str, float]:
    """The worth of each verb on a thing, given what has been tried on it and what that showed."""
    if thing.alive:
        return {"examine": _WEIGHTS["examine"]}
    if thing.certain:
        uses = {"examine": _WEIGHTS["examine certain"]}
    else:
        uses = {"examine": _WEIGHTS["examine held" if thing.held else "examine"]}
    uses |= _usual_uses(thing)
    looked, read, opened, searched, peered = (
        tried.get(Command(verb, thing.word))
        for verb in ("examine", "read", "open", "search", "look in")
    )
    seen = looked.text.partition("\n\n")[0] if looked and not looked.refusal else ""
    for tell, told in _TELLS:
        if seen and tell.search(seen):
            uses |= {verb: max(worth, uses.get(verb, 0)) for verb, worth in told.items()}
    # In most games reading is examining, and looking in is searching.
    if read and not read.refusal:
        uses["examine"] *= _WEIGHTS["examine after reading"]
    if looked and len(looked.text) > 150:
        uses["read"] *= _WEIGHTS["read after examining"]
    if peered:
        uses["search"] *= _WEIGHTS["search after looking in"]
    if thing.certain and looked and not looked.refusal and looked.statements.opens_with_writing:
        uses["read"] += _WEIGHTS["examine certain"]
    if "look in" in uses and (searched or (opened and not opened.refusal)):
        uses["look in"] *= _WEIGHTS["look in after searching"]
    return uses
