"""Turns a game's bare text into the kind of observation that a file world reports."""

import re
from collections.abc import Mapping
from dataclasses import replace

from agent.lexicon import PORTABLE, USES
from agent.places import Place
from agent.prose.mentions import exits_in, names_in_list, noun_phrase, things_in
from agent.prose.outcomes import judge
from agent.prose.titles import Heading, find_heading, is_dark
from engine.directions import OPPOSITE, in_full
from engine.game import Observation

NOWHERE = "Somewhere"
DARKNESS = "Darkness"
_SHOWING = ("go", "look", "enter", "exit", "climb", "leave", "jump", "follow", "cross", "walk")
_TELLING = ("read", "examine", "inventory", "score", "help", "about", "take", "drop", "talk", "ask")
_SHORT = {"l": "look", "i": "inventory", "x": "examine", "get": "take", "z": "wait"}
_GOT = re.compile(r"^([^:\n]{2,50}): (?:taken|removed|you (?:take|pick)|got|ok|done)", re.I | re.M)
_GIVEN = re.compile(r"^You now have: (.*)\.$", re.MULTILINE)


def canonical(command: str) -> str:
    text = " ".join(command.lower().split())
    if (way := in_full(text.removeprefix("go "))) in OPPOSITE:
        return f"go {way}"
    verb, _, rest = text.replace("pick up ", "take ").partition(" ")
    if verb == "get" and rest.partition(" ")[0] in ("up", "out", "off", "in", "on", "down"):
        return text
    return f"{_SHORT.get(verb, verb)} {rest}".strip()


def _fingerprint(description: str) -> str:
    return description.partition(". ")[0].partition("\n")[0][:80]


class Reader:
    def __init__(self, places: Mapping[str, Place]) -> None:
        self._places = places
        self._by_title: dict[str, list[str]] = {}
        self._attached = False
        """Whether this game puts a description right under its heading."""
        self._by_id: dict[tuple[str, int], str] = {}

    def read(
        self, command: str | None, seen: Observation, here: Place, held: tuple[str, ...]
    ) -> tuple[str, Observation]:
        """The key of the place that the player is now in, and the observation filled in."""
        command, text = None if command is None else canonical(command), seen.text
        verb = "look" if command is None else command.partition(" ")[0]
        way = command[3:] if command and verb == "go" else None
        heading = None
        if verb not in _TELLING and seen.outcome == "playing":
            heading = find_heading(text, self._by_title, expected=verb in _SHOWING)
            if way and not heading and is_dark(text) and "can't" not in text.partition(".")[0]:
                heading = Heading(DARKNESS, text)
        key, name, description = here.key or NOWHERE, here.name or NOWHERE, None
        if command is None and not heading:
            key, name, description = NOWHERE, NOWHERE, text.rpartition("\n\n")[2]
        if heading:
            name, description = heading.title, heading.body.partition("\n\n")[0]
            key = self._identify(
                heading, here, way, seen.place_id, moving=verb != "look" or not command
            )
        correction = seen.correction
        if command is not None and not heading and seen.outcome == "playing":
            correction = correction or judge(command, text)

        place = self._places.get(key) or Place(key, name)
        shown = heading.body if heading else description or ""
        ways, complete = exits_in(shown)
        if (
            correction
            and correction.kind == "no_exit"
            and re.search(r"only|exits|can go", text, re.I)
        ):
            ways, complete = exits_in(text)
            ways, complete = tuple(x for x in ways if x != way), complete or bool(ways)
        inventory = self._inventory(command or "", text, held, failed=correction is not None)
        if verb in ("open", "search", "examine", "move", "pull", "push", "look") and not correction:
            shown = shown or text
        listed, mentioned = things_in(shown)
        taken = {item.split()[-1] for item in inventory if item not in held}
        put_down = [item for item in held if item not in inventory] if verb == "drop" else []
        things = [x for x in (*place.things, *listed, *put_down) if x.split()[-1] not in taken]
        if correction and correction.kind == "no_item":
            things = [x for x in things if x != correction.subject]
        if not heading:
            mentioned = tuple(x for x in mentioned if x.split()[-1] in USES.keys() | PORTABLE)
        if command == "take all":  # Its refusals are a list of what is really here.
            named = filter(None, map(noun_phrase, re.findall(r"^([^:\n]{2,40}): ", text, re.M)))
            things += [x for x in named if x.split()[-1] not in taken]
        return key, replace(
            seen,
            command=command,
            correction=correction,
            room=name,
            description=description,
            exits=tuple(dict.fromkeys([*place.exits, *ways])),
            objects=tuple(x for x in dict.fromkeys(things) if x not in inventory),
            fixtures=mentioned,
            inventory=inventory,
        )

    def _identify(
        self, heading: Heading, here: Place, way: str | None, place_id: int | None, *, moving: bool
    ) -> str:
        """Which of the rooms with this title it is, or a new one."""
        title = heading.title
        if title == here.name and not (moving and way):
            return here.key
        keys = self._by_title.setdefault(title, [])
        if place_id:
            found = self._by_id.get((title, place_id))
        else:
            found = self._by_evidence(heading, here, way, [self._places[key] for key in keys])
        if found is None:
            found = f"{title} ({len(keys) + 1})" if keys else title
            keys.append(found)
            self._attached |= heading.attached
        if place_id:
            self._by_id[title, place_id] = found
        return found

    def _by_evidence(
        self, heading: Heading, here: Place, way: str | None, namesakes: list[Place]
    ) -> str | None:
        known = here.exits.get(way or "")
        mark = _fingerprint(heading.body)
        # A game in brief mode describes a room only once, and later lists just its contents.
        brief = len(heading.body) < 30 or mark.startswith(("You can see", "There is a"))
        brief |= self._attached and not heading.attached
        brief |= len(heading.body) < 160 and not exits_in(heading.body)[0] and len(namesakes) == 1
        alike = [x for x in namesakes if brief or _fingerprint(x.description) == mark]
        for place in namesakes:
            if (
                known
                and known.to == place.key
                and (known.walked or place in alike or len(namesakes) == 1)
            ):
                return place.key
        if way is None:
            return next((place.key for place in alike or namesakes), None)
        others = [place for place in alike if place is not here]
        if len(namesakes) == 1 and others and heading.title != DARKNESS:
            return others[0].key
        if brief and (
            linked := [x for x in others if any(e.to == here.key for e in x.exits.values())]
        ):
            return linked[0].key
        for place in others:
            back = place.exits.get(OPPOSITE.get(way, ""))
            if back and back.to in (None, here.key) and heading.title != DARKNESS:
                return place.key
        # A maze would otherwise grow a new room at every step.
        return others[0].key if others and (brief or len(alike) >= 6) else None

    def _inventory(
        self, command: str, text: str, held: tuple[str, ...], *, failed: bool
    ) -> tuple[str, ...]:
        verb, _, noun = command.partition(" ")
        items = list(held)
        if verb == "inventory" and not failed:
            lines = [line for line in text.split("\n") if line.startswith(" ")]
            sentence = re.sub(r"^.*?(?:carrying|holding|have):?", "", text.partition("\n")[0])
            items = [x for line in lines if (x := noun_phrase(line))] or names_in_list(sentence)
        elif verb == "take":
            items += [x for match in _GOT.finditer(text) if (x := noun_phrase(match[1]))]
            if listed := re.findall(r"^Taken: (.*)\.$", text, re.MULTILINE):
                items += [name.lower() for name in listed]
            elif (
                noun != "all" and not failed and re.search(r"taken|take |pick|got|ok\b", text, re.I)
            ):
                items.append(noun.partition(" from ")[0])
        elif verb in ("drop", "give", "eat", "put", "throw", "insert") and not failed:
            first = re.split(r" (?:to|in|on|at|into) ", noun)[0]
            items = [x for x in items if noun != "all" and x != first and x.split()[-1] != first]
        items += [name.lower() for match in _GIVEN.finditer(text) for name in match[1].split(", ")]
        return tuple(dict.fromkeys(filter(None, items)))
