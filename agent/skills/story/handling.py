"""Do with a thing what such things are for, and after that what can be done with anything."""

import re
from collections.abc import Iterator

from agent.lore import manner
from agent.memory import Attempt, Memory, Place
from agent.prose.english import head
from agent.skills.base import Bidder, Offer
from agent.skills.story.things import Thing, around, carried

_ANY = {"read": 0.02, "open": 0.04, "search": 0.04, "turn": 0.025, "push": 0.04, "pull": 0.035}
_ANY |= dict.fromkeys(("rub", "shake", "touch", "smell", "turn on"), 0.015) | {"break": 0.012}
_ANY_FIXED = {"search": 0.09, "move": 0.06, "look under": 0.06, "look behind": 0.03}
_ANY_FIXED |= {"enter": 0.03, "climb": 0.03, "kick": 0.01, "listen to": 0.01}
_ANY_HELD = {"wear": 0.04, "wave": 0.03, "eat": 0.01, "throw": 0.008, "blow": 0.01}
_BY_KIND: dict[str, dict[str, float]] = {
    "building": {"enter": 0.45},
    "container": {"open": 1.0, "look in": 0.3},
    "control": {"push": 0.8, "pull": 0.55, "turn": 0.4},
    "cover": {"move": 0.7, "look under": 0.4, "look behind": 0.15},
    "device": {"turn on": 0.05, "push": 0.06},
    "door": {"open": 0.7},
    "furniture": {"search": 0.3, "look under": 0.25},
    "hideout": {"search": 0.8, "move": 0.2},
    "instrument": {"play": 0.45},
    "opening": {"enter": 0.5, "look in": 0.4},
    "perch": {"climb": 0.55},
    "plant": {"search": 0.15},
    "rope": {"pull": 0.4},
    "seat": {"sit on": 0.15, "look under": 0.3},
    "switched": {"turn on": 0.6},
    "vehicle": {"enter": 0.6},
    "writing": {"read": 0.6},
    "drink": {"drink": 0.12},
}
_BY_KIND_HELD: dict[str, dict[str, float]] = {
    "clothing": {"wear": 0.55, "search": 0.1},
    "food": {"eat": 0.1},
    "light": {"turn on": 0.25},
}
_HELD_VERBS = {*_ANY, *_ANY_HELD, "examine", "look in", "play", "drink"}
_BY_WORD = {
    "button": {"pull": 0.02, "turn": 0.02},
    "lever": {"pull": 0.9, "turn": 0.03},
    "bell": {"ring": 0.9, "push": 0.1, "turn": 0.02},
    "phone": {"answer": 0.5},
    "telephone": {"answer": 0.5},
    "whistle": {"blow": 0.6},
    "horn": {"blow": 0.6},
    "wand": {"wave": 0.4},
    "bed": {"sleep in": 0.05},
    "water": {"drink": 0.15, "swim in": 0.08},
    "window": {"open": 0.5, "look through": 0.12, "break": 0.08},
    **{x: {"turn": 0.8, "push": 0.1, "pull": 0.1} for x in ("dial", "wheel", "valve", "crank")},
}
# What a description gives away, and the verb that it calls for.
_TELLS = [
    (re.compile(words), verb, worth)
    for words, verb, worth in (
        (r"\b(?:closed|shut|lid|ajar|sealed)\b", "open", 1.2),
        (r"switched off|turned off|is off|currently off", "turn on", 1),
        (r"writing|written|inscri|engrav|words", "read", 0.3),
        (r"\b(?:loose|wobbl\w+|movable)\b", "move", 0.7),
        (r"\b(?:loose|sticking|protrud\w+)\b", "pull", 0.5),
        (r"something|hidden|glint|buried", "search", 0.6),
        (r"\b(?:under|beneath|underneath) it", "look under", 0.8),
        (r"behind it", "look behind", 0.8),
        (r"climb|footholds", "climb", 0.7),
    )
]


def handle(memory: Memory) -> Bidder:
    lore = memory.lore
    offered = dict.fromkeys(lore.hints.verbs, 0.15)

    def bid(place: Place) -> Iterator[Offer]:
        held = carried(memory) if place is memory.here else []
        for thing in (*held, *around(memory, place)):
            tried = memory.handled if thing.name in memory.ever_held else place.tried
            uses = offered | _uses(thing, tried)
            stressed = 1.5 if re.search(rf"\b{re.escape(thing.word)}\b", lore.hints.opening) else 1
            if stressed > 1 and (thing.loose or thing.held) and "writing" in thing.kinds:
                uses["read"] = 4  # The opening sends the player to it.
            for verb, worth in uses.items():
                command = f"{verb} {thing.word}"
                if command not in tried and not _is_so_already(memory, place, verb, thing):
                    worth *= thing.chance * lore.luck(manner(command), _usual(verb)) * stressed
                    yield Offer(command, worth, f"I haven't tried to {verb} the {thing.name}")

    return bid


def _is_so_already(memory: Memory, place: Place, verb: str, thing: Thing) -> bool:
    state = {"wear": "worn", "turn on": "providing light|lit|on", "open": "open"}.get(verb)
    if state is None:
        return False
    listed = memory.handled.get("inventory")
    said = f"{listed.text.lower() if listed else ''}\n{place.texts}"
    word = re.escape(head(thing.name))
    return bool(re.search(rf"\b{word} (?:\([\w ]*|is |stands )\b(?:{state})\b", said))


def _usual(verb: str) -> float:
    return 0.3 if verb == "open" else 0.12


def _uses(thing: Thing, tried: dict[str, Attempt]) -> dict[str, float]:
    uses = {"examine": 0.2 if thing.held else 0.26}
    if thing.alive:
        return uses
    uses |= _ANY | (_ANY_HELD if thing.held else _ANY_FIXED)
    for kind in sorted(thing.kinds):
        special = _BY_KIND.get(kind, {}) | (_BY_KIND_HELD.get(kind, {}) if thing.held else {})
        for verb, worth in special.items():
            if not thing.held or verb in _HELD_VERBS:
                uses[verb] = max(worth, uses.get(verb, 0))
    uses |= _BY_WORD.get(head(thing.name), {})
    looked, read, opened = (tried.get(f"{x} {thing.word}") for x in ("examine", "read", "open"))
    for tell, verb, worth in _TELLS if looked and not looked.refusal else ():
        if looked and tell.search(looked.text.partition("\n\n")[0]):
            uses[verb] = max(worth, uses.get(verb, 0))
    # In most games reading is examining, and looking in is searching.
    if read and not read.refusal:
        uses["examine"] *= 0.2
    if looked and len(looked.text) > 150:
        uses["read"] *= 0.4
    if "look in" in uses and (f"search {thing.word}" in tried or (opened and not opened.refusal)):
        uses["look in"] *= 0.15
    if f"look in {thing.word}" in tried:
        uses["search"] *= 0.2
    return uses
