"""Turns a game's bare text into the kind of observation that a file world reports."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from agent.places import Place
from agent.prose import belongings
from agent.prose.english import head, is_portable, kinds
from agent.prose.mentions import choices_in, people_in, things_in
from agent.prose.outcomes import fault_in, is_no_way, judge, reply_to
from agent.prose.rooms import Rooms
from agent.prose.titles import DARKNESS, NOWHERE, Heading, find_heading, is_dark
from agent.prose.ways import BACK, LIKELY, ways_in
from engine.directions import in_full
from engine.game import Correction, Observation

_SHOWING = ("go", "look", "enter", "exit", "climb", "leave", "jump", "follow", "cross", "walk")
_TELLING = ("read", "examine", "inventory", "score", "help", "about", "take", "drop", "talk", "ask")
_WORDY = ("read", "inventory", "talk", "ask", "tell", "say", "go", "take", "drop", "show")
_SHORT = {"l": "look", "i": "inventory", "x": "examine", "get": "take", "z": "wait"}
_WAYS = {*BACK, "left", "right", "forward"}


@dataclass(frozen=True)
class Reading:
    key: str
    """The place that the player is now in."""
    seen: Observation
    ways: Mapping[str, float]
    """The chance that each direction named is an exit."""
    scenery: Mapping[str, float]
    """The chance that each noun is a thing that the game knows."""


def canonical(command: str) -> str:
    text = " ".join(command.lower().split())
    if (way := in_full(text.removeprefix("go "))) in _WAYS:
        return f"go {way}"
    verb, _, rest = text.replace("pick up ", "take ").partition(" ")
    if verb == "get" and rest.partition(" ")[0] in ("up", "out", "off", "in", "on", "down"):
        return text
    return f"{_SHORT.get(verb, verb)} {rest}".strip()


class Reader:
    def __init__(self, places: Mapping[str, Place]) -> None:
        self._places = places
        self._rooms = Rooms(places)

    def read(
        self, command: str | None, seen: Observation, here: Place, held: tuple[str, ...]
    ) -> Reading:
        command, text = None if command is None else canonical(command), seen.text
        verb = "look" if command is None else command.partition(" ")[0]
        way = command[3:] if command and verb == "go" else None
        heading = self._heading(command, verb, seen, here)
        key, name, description = here.key or NOWHERE, here.name or NOWHERE, None
        if command is None and not heading:
            name, description = DARKNESS if is_dark(text) else NOWHERE, text.rpartition("\n\n")[2]
            key = name
        if heading:
            name, description = heading.title, heading.body.partition("\n\n")[0]
            moving = verb != "look" or not command
            origin = here if command else Place("", "")
            key = self._rooms.identify(heading, origin, way, seen.place_id, moving=moving)
        correction = seen.correction
        if command is not None and not heading and seen.outcome == "playing":
            correction = correction or judge(command, text)

        place = self._places.get(key) or Place(key, name)
        inventory = belongings.after(command or "", text, held, failed=correction is not None)
        if heading or description:
            shown = heading.body if heading else description or ""
            ways = dict(ways_in(shown))
            first = not place.description
            described = first or shown.startswith(place.description[:40]) or verb == "look"
            loose, scenery = _in_room(shown, described=described, first=first)
        else:
            ways = _ways_told(text, way, correction)
            quiet = verb in _WORDY or correction is not None or seen.outcome != "playing"
            loose, scenery = ([], {}) if quiet else _in_reply(text, verb)
        scenery |= {x: 1.0 for x in choices_in(text) if x not in (*inventory, *place.things)}
        if heading:
            scenery = dict.fromkeys(people_in(heading.body), 0.6) | scenery
        if name == DARKNESS:
            loose, scenery = [], {}
        known = {head(x) for x in (*place.scenery, *inventory) if not heading}
        renamed = {head(x) for x in loose if heading and x not in place.things}
        things = [x for x in place.things if x in loose or head(x) not in renamed]
        things = [*things, *(x for x in loose if head(x) not in known or _is_a_find(x))]
        taken = belongings.answers(command or "", text)
        for thing, answer in taken.items():
            things = [x for x in things if head(x) != head(thing) or x != thing != head(x)]
            if fault_in(answer) == "hands_full":
                things.append(thing)
            elif not belongings.was_taken(answer) and fault_in(answer) != "no_item":
                scenery[thing] = 0 if "already have" in answer else 1.0
        if command == "take all" and not (correction and correction.kind == "unknown"):
            # What a sweep passes over is scenery, or another name for something that it listed.
            heavy = [x for x, answer in taken.items() if fault_in(answer) == "hands_full"]
            passed = {x: 0.3 if taken else 0.6 for x in things if x not in heavy}
            things, scenery = heavy, passed | scenery
        if verb == "drop":
            things += [item for item in held if item not in inventory]
        if correction and correction.kind == "no_item":
            things = [x for x in things if correction.subject not in (x, head(x))]
        carried = {*inventory, *(head(x) for x in inventory if x not in held)}
        filled = replace(
            seen,
            command=command,
            correction=correction,
            room=name,
            description=description,
            exits=tuple(dict.fromkeys([*place.exits, *(x for x in ways if ways[x] >= LIKELY)])),
            objects=tuple(x for x in dict.fromkeys(things) if not {x, head(x)} & carried),
            inventory=inventory,
        )
        return Reading(key, filled, ways, scenery)

    def _heading(
        self, command: str | None, verb: str, seen: Observation, here: Place
    ) -> Heading | None:
        text, known = seen.text, self._rooms.by_title
        if seen.outcome != "playing" or verb in ("read", "inventory", "help", "about", "score"):
            return None
        heading = find_heading(text, known, expected=verb in _SHOWING)
        # A title in a description is a label, unless an event has carried the player off.
        carried_off = heading and "\n\n" in text.partition(heading.title)[0]
        carried_off = heading and carried_off and heading.body.startswith(("You", "This is"))
        if heading and verb in _TELLING and heading.title not in known and not carried_off:
            return None
        if heading and verb == "go" and heading.title == here.name and is_no_way(text):
            return None
        entering = verb in _SHOWING and not is_no_way(text) and "can't" not in text[:30]
        if not heading and command and entering and is_dark(text):
            return Heading(DARKNESS, text)
        return heading


def _in_room(body: str, *, described: bool, first: bool) -> tuple[list[str], dict[str, float]]:
    """A room's first paragraph is its scenery. What follows tends to be what lies about."""
    opening, _, rest = body.partition("\n") if described else ("", "", body)
    scenery = {x.name: 0.75 if x.presented else 0.6 if x.new else 0.4 for x in things_in(opening)}
    loose = [x.name for x in things_in(opening) if x.presented and is_portable(x.name)]
    for mention in things_in(rest):
        prominent = mention.new and (mention.first or is_portable(mention.name))
        if mention.presented or (first and prominent):
            loose.append(mention.name)
        elif first or prominent:
            scenery.setdefault(mention.name, 0.5 if mention.new and first else 0.3)
    return loose, scenery


def _in_reply(text: str, verb: str) -> tuple[list[str], dict[str, float]]:
    """A description names the parts of a thing and what it is like; a search names finds."""
    reply, _, rest = text.partition("\n\n")
    found = [x for x in things_in(reply) if x.new or x.presented]
    finding = verb in ("open", "search", "move", "look", "dig")
    loose = [x.name for x in found if x.presented or (finding and _is_a_find(x.name))]
    loose += [x.name for x in things_in(rest) if x.presented and is_portable(x.name)]
    return loose, {x.name: 0.6 if finding else 0.27 for x in found if x.name not in loose}


def _is_a_find(name: str) -> bool:
    return is_portable(name) or "door" in kinds(name)


def _ways_told(text: str, tried: str | None, correction: Correction | None) -> dict[str, float]:
    """The exits that an answer points to: a refusal may list them, and a deed may open one."""
    if correction and not tried:
        return {}
    pointing = re.search(r"only|exits?\b|can (?:go|move)|should|better|lead|reveal|open", text)
    ways = ways_in(text if not tried else reply_to(text) + text.partition("\n\n")[2])
    return {x: odds * (1 if pointing else 0.5) for x, odds in ways.items() if x != tried}
