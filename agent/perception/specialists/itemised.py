"""Reads the text of Lamplight's own worlds, which itemises in lines such as "Exits: north, up."

Such text says outright what prose leaves to guesswork, so the reading is as exact as a report.
"""

import re
from dataclasses import replace

from agent.perception.command import Command
from agent.perception.mentions import mentioned
from agent.perception.percept import Expectations, Percept
from agent.perception.prose.outcomes import fault_in
from agent.perception.report import ReportReader
from agent.priors import PHRASES
from engine.game import Correction, Observation

_ROOM = re.compile(r"(?:^|\n\n)([^\n]+)\n((?:[^\n]+\n)*)Exits: ([^\n]+)\.$", re.MULTILINE)
_NOTES = re.compile(r"(?: \((?:closed|worn|lit|unlit|(?:in|on) [^()]+)\))+$")
_UNHEARD = ("I don't understand", "You never need to")
"""Traces of earlier releases have the second."""
_DONE = re.compile("Taken|Dropped|You (?:open|close|put|take off|light|lock|unlock) ")
_LOCK = re.compile(r"(?:The )?(.+) (?:is|are) locked(?:: you need (.+)\.)?")
_PERSON = re.compile(r"^(?:The )?([^.\n]+) (?:is|are) here\.", re.MULTILINE)
# An author words refusals freely. Mistaking a success for one only costs a second try.
_DENIED = re.compile(r"n't\b|\b(?:must|needs?|would|belongs|wants|only|no|not|nothing)\b", re.I)


def _entries(label: str, text: str) -> list[str]:
    lists = re.findall(rf"(?:^|\. )(?:{label}): ([^\n]+)\.$", text, re.MULTILINE)
    return [entry for names in lists for entry in names.split(", ") if entry != "nothing"]


def _names(label: str, text: str) -> list[str]:
    return [_NOTES.sub("", entry) for entry in _entries(label, text)]


def _prose_list(text: str) -> list[str]:
    return [name.removeprefix("the ") for name in re.split(", | and ", text)] if text else []


def _room(match: re.Match[str]) -> Observation:
    name, body, exits = match.groups()
    fixtures, entries = tuple(_names("Also here", body)), _entries("Also here|You see", body)
    lines = re.split(r"(?m)^(?:Also here|You see|Present): |^.+ (?:is|are) here\.", body)[0].split(
        "\n"
    )
    present = _names("Present", body)
    about_people = [line for line in lines[1:] if mentioned(line, present)]
    description = "\n".join(line for line in lines if line not in about_people)
    announced = [name for name in _PERSON.findall(body) if not mentioned(name, present)]
    return Observation(
        text="",
        room=name,
        description=description.strip(),
        exits=tuple(way for way in exits.split(", ") if way != "none"),
        objects=(*fixtures, *_names("You see", body)),
        fixtures=fixtures,
        closed=tuple(_NOTES.sub("", entry) for entry in entries if " (closed)" in entry),
        dark=body.rstrip().partition("\nAlso here")[0].endswith("It is too dark to see."),
        people=(*announced, *present),
    )


def _refusal(verb: str, noun: str, text: str) -> Correction | None:
    reply = text.partition("\n")[0]
    if verb in ("talk", "ask", "say", "inventory") or _DONE.match(reply):
        return None
    if reply.startswith(_UNHEARD):
        return Correction(kind="unknown", message=reply)
    if lock := _LOCK.match(reply):
        needs = tuple(_prose_list(lock[2]))
        return Correction(kind="locked", message=reply, subject=lock[1], needs=needs)
    if verb == "go":
        return Correction(kind="no_exit" if "no exit" in reply else "blocked", message=reply)
    kind = "no_item" if reply.startswith("You have no ") else fault_in(reply)
    if verb in ("examine", "read") and kind != "no_item":
        return Correction(kind="refused", message=reply) if "nothing written" in reply else None
    is_stock = PHRASES["replies"]["idle"].search(reply.lower())
    if kind is None and (verb == "take" or is_stock or _DENIED.search(reply)):
        kind = "refused"
    return kind and Correction(kind=kind, message=reply, subject=noun)


class ItemisedReader(ReportReader):
    """Rebuilds from the text what the game would have reported, and reads that as a report."""

    def __init__(self) -> None:
        super().__init__()
        self._room = Observation(text="")
        self._held: list[str] = []
        self._goal = ""
        self._things: dict[str, None] = {}
        self._rooms: dict[str, None] = {}

    def suits(self, opening: Observation) -> bool:
        return bool(_ROOM.search(opening.text) and re.search(r"^Goal: ", opening.text, re.M))

    def read(
        self, command: Command | None, seen: Observation, expected: Expectations, opening: bool
    ) -> Percept:
        text = seen.text
        verb, _, noun = str(command or "").partition(" ")
        if opening or (command and seen.turn == 0 and self.suits(seen)):
            self._held, self._goal = [], re.findall(r"^Goal: (.+)", text, re.MULTILINE)[0]
        if shown := _ROOM.search(text):
            self._room = _room(shown)
            self._rooms[shown[1]] = None
        correction = None if shown or not command else _refusal(verb, noun, text)
        self._move_things(verb, noun, text, correction)
        room, goal = self._room, self._goal
        self._things |= dict.fromkeys([*self._held, *(room.objects or ())])
        wanted = mentioned(goal, [name for name in self._things if name not in room.fixtures])
        understood = command and not text.startswith(_UNHEARD)
        report = replace(
            room,
            text=text,
            score=seen.score,
            max_score=seen.max_score,
            outcome=seen.outcome,
            turn=seen.turn,
            command=str(command) if understood else None,
            turns_left=0,  # The text doesn't say whether time ran out, so no command is blamed.
            correction=correction,
            inventory=tuple(self._held),
            goal=goal,
            goal_items=tuple(wanted),
            goal_room=next((name for name in self._rooms if name.lower() in goal.lower()), None),
        )
        return super().read(command, report, expected, opening)

    def _move_things(self, verb: str, noun: str, text: str, refusal: Correction | None) -> None:
        """Update what is carried, what lies here and what is closed, from one answer."""
        room = self._room
        objects, dropped = list(room.objects or ()), _names("Dropped", text)
        missing = refusal is not None and refusal.kind == "no_item"
        if _entries("You are carrying", text) or text.startswith("You are carrying:"):
            self._held = _names("You are carrying", text)
        # The text doesn't say when a thing is used up, so one that did its work is taken to be.
        spent = missing or (verb in ("give", "use") and not refusal)
        lost = list(dropped)
        if spent:
            lost += mentioned(noun.partition(" on ")[0], self._held)[:1]
        gained = _names("Taken|You now have", text)
        opened = re.findall(r"^You open (?:the )?(.+?)\.(?: |$)", text)
        if opened and opened[0] in self._held:
            gained += _names("Inside you see", text)
        put = re.match(r"You put (?:the )?(.+) (?:in|on) (?:the )?(.+)\.$", text, re.M)
        if put and put[2] in objects:
            lost, dropped = [put[1]], [put[1]]
        self._held = [name for name in dict.fromkeys([*self._held, *gained]) if name not in lost]
        if missing:
            objects = [name for name in objects if name not in mentioned(noun, objects)]
        objects += [*dropped, *_names("You see|Inside you see|On (?:it|them) you see", text)]
        for spilled in re.findall(r"hands are full, so (.+) (?:is|are) set down", text):
            objects += _prose_list(spilled)
        shut = (
            _NOTES.sub("", entry)
            for entry in _entries("You are carrying", text)
            if " (closed)" in entry
        )
        closed = [*room.closed, *shut, *re.findall(r"(?m)^You close (?:the )?(.+)\.$", text)]
        self._room = replace(
            room,
            objects=tuple(name for name in dict.fromkeys(objects) if name not in self._held),
            closed=tuple(name for name in dict.fromkeys(closed) if name not in opened),
        )
