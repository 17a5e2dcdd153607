"""What is worth keeping of a turn's text, and what kind of answer it asks for, if any."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from agent.perception.command import Command
from agent.perception.english import look_up, reply_to
from agent.priors import GRAMMAR, PHRASES, VERBS
from engine.game import Correction
from engine.words import clip

Source = Literal["room", "look", "writing", "speech", "refusal"]
LONGEST = 320
_WANTS, _STOCK = PHRASES["wants"], PHRASES["replies"]["stock"]
_READABLE = re.compile(r"\s*There is writing to read\.")
_SPOKEN = re.compile(r"^[^:\n]{1,40}: “(.*)”", re.DOTALL)
_WORKED = re.compile(r"\b(\w+)(?= (?:just |only )?(?:one|each|all|it|them|the|a|any|these)\b)")


@dataclass(frozen=True, slots=True)
class Note:
    """A passage that is kept because it may be a clue."""

    subject: str
    """The thing, person, way or room that it came from."""
    text: str
    source: Source
    readable: bool = False
    """Whether it only tells that there is something to read."""


@dataclass(frozen=True, slots=True)
class Wish:
    """The signs in a text of what it asks for."""

    word: bool
    """It asks for a word or a number."""
    keypad: bool
    """It speaks of a thing that takes one, or of a riddle."""
    verb: str
    """What the text says to do with that word or with the thing, if it says."""
    once: bool
    """It allows only one try."""
    order: bool
    """It asks for things to be worked in an order."""
    pair: bool
    """It asks for two things to be put together."""
    trouble: bool
    """It says that something is needed, stuck or broken."""
    riddle: bool
    number: bool
    name: bool

    @property
    def outright(self) -> bool:
        """Whether it tells the player to give a word, beyond any doubt."""
        return self.verb in VERBS["uttering"] - {"enter"}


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
        if shown := re.search(rf"^{re.escape(person)} is here\. (.+)", text, re.MULTILINE):
            yield Note(person, clip(shown[1], LONGEST), "look")
    if command is None or command.thing in ("", "all"):
        return
    answer = text.strip().partition("\n\n")[0]
    if refusal:
        authored = refusal.kind in ("blocked", "locked", "refused") and not refusal.needs
        trying = command.verb in ("go", "take", "open", "enter")
        if authored and trying and not _STOCK.search(refusal.message.lower()):
            yield Note(command.thing, clip(reply_to(text), LONGEST), "refusal")
    elif command.stem in ("talk", "ask"):
        speaker = next((name for name in people if answer.startswith(f"{name}:")), command.thing)
        said = _SPOKEN.match(answer)
        yield Note(speaker, clip(said[1] if said else answer, LONGEST), "speech")
    elif command.verb == "read":
        yield Note(command.thing, clip(text, LONGEST), "writing")
    elif command.verb == "examine" and not _STOCK.search(answer[:40].lower()):
        plain = _READABLE.sub("", answer)
        yield Note(command.thing, clip(plain, LONGEST), "look", readable=plain != answer)


@lru_cache(maxsize=512)
def wish_in(text: str) -> Wish:
    """Sort a text by the kind of answer that it asks for."""
    lower = text.lower()
    signs = {name: bool(pattern.search(lower)) for name, pattern in _WANTS.items()}
    words = re.findall(r"[\w'-]+|[.,:;!?]", lower)
    triples = zip(("", *words), words, (*words[1:], ""), strict=False)
    orders = [word for before, word, after in triples if _is_order(before, word, after)]
    # "Scratch your answer" and "key in the year" name their own verb.
    takers = {next(filter(None, groups)) for groups in _WANTS["word"].findall(lower)}
    uttering = [verb for verb in orders if verb in VERBS["uttering"]]
    uttering.sort(key=lambda verb: verb not in takers)
    taking = [verb for verb in reversed(orders) if verb in takers and look_up(verb).parts[0] != "a"]
    verbs = [*uttering, *taking]
    wants_word = signs["keypad"] or bool(verbs)
    if not wants_word:
        worked = [verb for verb in _WORKED.findall(lower) if verb in orders]
        # "Pulled" may stand for "pull", and "moved" for "move".
        passive = [word[:cut] for word in words if word.endswith("ed") for cut in (-2, -1)]
        deeds = [verb for verb in (*worked, *orders, *passive) if verb in VERBS["deeds"]]
        verbs = [*deeds, *worked]
    return Wish(**signs | {"word": wants_word}, verb=verbs[0] if verbs else "")


def _is_order(before: str, word: str, after: str) -> bool:
    """Whether it is a verb in the form that tells the player to do something."""
    entry = look_up(word)
    if before == "to" and word in VERBS["uttering"] and after not in GRAMMAR["articles"]:
        return False
    if "v" not in entry.parts or entry.inflected or word in VERBS["empty"]:
        return False
    subject = before in ("i", "we", "they", "he", "she", "of", "as", *GRAMMAR["articles"])
    return not subject and word not in GRAMMAR["stops"] and not word[3:].endswith(("ed", "ing"))
