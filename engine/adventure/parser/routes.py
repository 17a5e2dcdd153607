"""The exit that a phrase means: a direction, a neighbouring room, a door or a flight of stairs."""

import re

from engine.adventure.language.lexicon import GRAMMAR
from engine.adventure.language.names import stems
from engine.adventure.play import describe
from engine.adventure.play.rules import UnclearPhrase
from engine.adventure.play.state import State, way_name
from engine.directions import OPPOSITE, SHORT, in_full
from engine.words import is_typo

_OTHERWISE = {"upstairs": "up", "downstairs": "down", "inside": "in", "outside": "out"}
_OTHERWISE |= {"indoors": "in", "outdoors": "out", "below": "down", "aloft": "up"}
_OTHERWISE |= {way + end: way for way in OPPOSITE for end in ("ward", "wards")}
_TOWARDS = re.compile(r"^(?:(?:to|towards?|into|through|back|over|on|along|for|the) )+")
_USUAL = {"enter": "in", "descend": "down", "abseil": "down", "rappel": "down"}
_USUAL |= dict.fromkeys(("climb", "ascend", "scale", "clamber"), "up")
_ENDS = {"top": "up", "bottom": "down"}
_STAIRS = {"stair", "staircase", "stairway", "step", "ladder"}
_DOORS = {"door", "doorway", "lock", "way", "exit"}
_WAYS = _STAIRS | {"path", "road", "passage", "tunnel", "trail", "exit"}
_LONGEST_RUN = 20


def direction(text: str, state: State) -> str | None:
    """The direction that the text names outright, whether or not there is such an exit."""
    exits = state.spec.rooms[state.room].ways
    way = text if text in exits else _OTHERWISE.get(text, in_full(text))
    return way if way in exits or way in OPPOSITE else None


def misspelt_direction(text: str, state: State) -> str | None:
    """The one direction that the text is a typing slip for, if any."""
    near = {way for way in (*OPPOSITE, *state.exits()) if text not in SHORT and is_typo(text, way)}
    near = {way for way in near if way[0] == text[0]} or near
    return near.pop() if len(near) == 1 else None


def destination(phrase: str) -> str:
    """The phrase without leading words such as "to the" or "into"."""
    return re.sub("^(?:in|inside) ", "", _TOWARDS.sub("", phrase))


def is_passage(phrase: str) -> bool:
    """Whether "take" or "get" before it is a way of going, as it isn't in "pick up key"."""
    first, _, rest = phrase.partition(" ")
    if first in ("in", "into", "to") or phrase.startswith("out of "):
        return True
    return (first in ("out", "up", "down") and not rest) or bool(_words(phrase) & _WAYS)


def route(verb: str, phrase: str, state: State, came_from: str) -> str | None:
    """The exit that a verb of going leads through. Raises UnclearPhrase if several fit."""
    exits = state.exits()
    text = phrase if phrase in exits else _TOWARDS.sub("", phrase)
    if text not in exits:
        for heading, leads in exits.items():
            if stems(leads.to) == stems(text):
                return heading
    first, _, rest = text.partition(" ")
    ends = [direction(words, state) for words in (text, first, text.rpartition(" ")[2])]
    way = next((end for end in ends if end in exits), ends[0] or ends[1])
    # With no such exit, "in" and "out" mean entering and leaving, except in a bare "go in".
    is_literal = way not in ("in", "out") or (verb, text) == ("go", "in")
    if way in exits or (way and is_literal):
        return way
    if way:
        verb, text = {"in": "enter", "out": "leave"}[way], rest
    back = [name for name, details in exits.items() if details.to == came_from]
    if text == "back" or (verb == "return" and not text):
        return next(iter(back), None)
    leaving = verb in ("leave", "exit") and _words(text) <= {*stems(state.room), "room", "here"}
    if leaving or (verb == "enter" and not text):
        plain = "out" if leaving else "in"
        if len(exits) > 1 and plain not in exits:
            raise UnclearPhrase(phrase, list(exits))
        return plain if plain in exits else next(iter(exits), plain)
    usual = _USUAL.get(verb)
    if verb in ("ascend", "descend") or not text:
        return usual
    ways = leading_to(text, state)
    if not ways and _words(text) & _STAIRS:
        ways = [name for name in ("up", "down") if name in exits]
    if not ways:
        ways = [way for end, way in _ENDS.items() if end in _words(text) and way in exits]
    is_trail = verb == "follow" and describe.mention(state, text) and not state.people()
    if not ways and (is_trail or _words(text) <= _DOORS | _WAYS - _STAIRS):
        ways = list(exits)
    if len(ways) > 1 and usual not in ways:
        raise UnclearPhrase(phrase, ways)
    chosen = usual if len(ways) > 1 else next(iter(ways), None)
    return chosen or misspelt_direction(text, state)


def length_of_run(way: str, state: State) -> int:
    """How many steps lead on in one direction, before they end or come round again."""
    rooms, passed = state.spec.rooms, [state.room]
    while (onward := rooms[passed[-1]].ways.get(way)) and onward.to not in passed:
        if len(passed) > _LONGEST_RUN:
            break
        passed.append(onward.to)
    return len(passed) - 1


def leading_to(phrase: str, state: State) -> list[str]:
    """The exits that go by that name, or that the room's description ties to it."""
    exits, words = state.exits(), _words(phrase)
    if not words:
        return []
    names = {
        way: [way, details.to, *_door_names(details.door, state)] for way, details in exits.items()
    }
    for fits in (set.__eq__, set.__le__, _each_near):
        found = {
            exits[way].to: way
            for way in exits
            if any(fits(words, _words(name)) for name in names[way])
        }
        if found:
            return list(found.values())
    for marks in ("[.;:,!?]", "[.;!?]"):
        for part in map(stems, re.split(marks, describe.description(state))):
            ways = [way for way in exits if way in part and way != "in"]
            if words <= set(part) and len(ways) == 1:
                return ways
    return []


def doorway(phrase: str, state: State) -> str | None:
    """The exit that `open north`, `open door` or `unlock ROOM` means. A locked one comes first."""
    exits, words = state.exits(), _words(phrase)
    named = [way for way in exits if way in (in_full(phrase), *phrase.split())]
    ways = named or leading_to(phrase, state)
    if not ways and words & _DOORS:
        ways = leading_to(" ".join(words - _DOORS), state) if words - _DOORS else list(exits)
    for way in ways:
        if keys_for(way, state) is not None:
            return way
    return ways[0] if ways else None


def keys_for(way: str, state: State) -> tuple[str, ...] | None:
    """The items that unlock an exit; None if it isn't locked."""
    details = state.spec.rooms[state.room].ways[way]
    if details.door and state.get("locked", details.door):
        return state.spec.item(details.door).needs
    if state.get("barred", way_name(state.room, way)):
        return details.needs
    return state.spec.rooms[details.to].needs if state.get("sealed", details.to) else None


def _door_names(door: str | None, state: State) -> list[str]:
    return [door, *state.spec.item(door).aliases] if door else []


def _words(text: str) -> set[str]:
    """The stems of a text, less articles, prepositions and the like."""
    return set(stems(text)) - GRAMMAR


def _each_near(typed: set[str], name: set[str]) -> bool:
    """Whether each typed word is a word of the name, or a slip for one."""
    return all(
        any(word == own or (len(word) > 4 and is_typo(word, own)) for own in name) for word in typed
    )
