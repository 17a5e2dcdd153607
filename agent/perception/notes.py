"""What is worth keeping of a turn's text, since it may be a clue."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from agent.perception.command import Command
from agent.perception.english import reply_to
from agent.priors import PHRASES
from engine.game import Correction
from engine.words import clip

Source = Literal["room", "look", "writing", "speech", "refusal", "outcome"]
LONGEST = 320
_STOCK = PHRASES["replies"]["stock"]
_READABLE = re.compile(r"\s*There is writing to read\.")
_SPOKEN = re.compile(r"^[^:\n]{1,40}: “(.*)”", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Note:
    """A passage that is kept because it may be a clue."""

    subject: str
    """The thing, person, way or room that it came from."""
    text: str
    source: Source


def _looks(person: str, text: str, description: str) -> str:
    """What a room's text says of someone: after "X is here.", or in a line that names them."""
    name = re.escape(person)
    if announced := re.search(rf"(?im)^(?:the )?{name} (?:is|are) here\. (.+)", text):
        return announced[1]
    above, is_listed, _ = text.rpartition("\nPresent: ")
    lines = above.rpartition(description or "\n\n")[2].splitlines() if is_listed else []
    return next((line for line in lines if re.search(rf"(?i)\b{name}\b", line)), "")


def notes_in(
    text: str,
    command: Command | None,
    refusal: Correction | None,
    room: str,
    description: str,
    people: Collection[str],
) -> Iterator[Note]:
    """Pick out what to keep of one turn: descriptions, writing, speech and authors' refusals."""
    if description:
        quoting = re.search(r'\w: |["“]', description)
        yield Note(room, clip(description, LONGEST), "writing" if quoting else "room")
    for person in people:
        if looks := _looks(person, text, description):
            yield Note(person, clip(looks, LONGEST), "look")
    if command is None or command.thing in ("", "all"):
        return
    answer = text.strip().partition("\n\n")[0]
    if refusal:
        authored = refusal.kind in ("blocked", "locked", "refused") and not refusal.needs
        if authored and not _STOCK.search(refusal.message.lower()):
            yield Note(command.thing, clip(reply_to(text), LONGEST), "refusal")
    elif command.stem in ("talk", "ask"):
        speaker = next((name for name in people if answer.startswith(f"{name}:")), command.thing)
        said = _SPOKEN.match(answer)
        yield Note(speaker, clip(said[1] if said else answer, LONGEST), "speech")
    elif command.verb == "read":
        yield Note(command.thing, clip(text, LONGEST), "writing")
    elif _STOCK.search(reply_to(answer).lower()) or command.verb in ("go", "take", "drop"):
        return
    elif command.verb != "examine":
        yield Note(command.thing, clip(reply_to(text), LONGEST), "outcome")
    elif description := _READABLE.sub("", answer):
        yield Note(command.thing, clip(description, LONGEST), "look")
