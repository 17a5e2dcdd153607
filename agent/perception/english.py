"""What a dictionary knows of a word: its parts of speech, and the kinds of thing that it names."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from agent.priors import FOLDER, GRAMMAR, VERBS, WORDS
from engine.directions import OPPOSITE
from engine.words import fold

BACK = OPPOSITE | {"port": "starboard", "starboard": "port", "fore": "aft", "aft": "fore"}
CARDINAL = ("north", "south", "east", "west")
DIAGONAL = ("northeast", "northwest", "southeast", "southwest")
_PLURALS = (("ves", "f"), ("ves", "fe"), ("ies", "y"), ("s", ""), ("es", ""), ("men", "man"))


@dataclass(frozen=True, slots=True)
class Word:
    """A dictionary entry."""

    parts: str = ""
    """Its parts of speech, commonest first: n(oun), v(erb), a(djective) and r for adverb."""
    kinds: frozenset[str] = frozenset()
    inflected: bool = False
    """Whether it was found by taking off an ending such as "s"."""


@cache
def _dictionary() -> dict[str, Word]:
    words: dict[str, Word] = {}
    for line in (FOLDER / "dictionary.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            label, _, members = line.partition(": ")
            parts, *kinds = label.split()
            words |= dict.fromkeys(members.split(), Word(parts, frozenset(kinds)))
    for kind, some in WORDS["kinds"].items():
        for member in some:
            known = words.get(member, Word("n"))
            words[member] = Word(known.parts, known.kinds - {"place", "person", "body"} | {kind})
    return words


@lru_cache(maxsize=8192)
def look_up(word: str) -> Word:
    """Find a word's entry, or its singular's. An unknown word gets an empty entry."""
    words = _dictionary()
    whole = words.get(word)
    if whole and (whole.kinds or word.endswith("ss")):
        return whole
    for ending, stem in _PLURALS:
        if word.endswith(ending) and (found := words.get(word.removesuffix(ending) + stem)):
            return Word(found.parts, found.kinds, inflected=True)
    return whole or Word()


def singular(word: str) -> str:
    return word.removesuffix("s") if look_up(word).inflected else word


def head(name: str) -> str:
    """The last word of a name, which is the one that a parser is likeliest to know."""
    return name.rpartition(" ")[2].lower()


@lru_cache(maxsize=8192)
def kinds(name: str) -> frozenset[str]:
    """The kinds of thing that a name stands for, such as "container" or "light"."""
    found = look_up(head(name)).kinds
    if " of " in name:
        found |= look_up(head(name.partition(" of ")[0])).kinds & {"hideout", "container"}
    return found - {"container"} if "vehicle" in found else found


@lru_cache(maxsize=8192)
def signs_of(name: str) -> tuple[str, ...]:
    """What the dictionary tells of a thing, for the fitted odds."""
    word = look_up(head(name))
    sorts = (f"kind {kind}" for kind in sorted(kinds(name)))
    plural = ["plural"] if word.inflected else []
    return f"is {head(name)}", f"parts {word.parts[:2]}", *plural, *sorts


def is_portable(name: str) -> bool:
    return not WORDS["groups"]["portable"].isdisjoint(kinds(name))


def is_alive(name: str) -> bool:
    found = kinds(name)
    return bool(found & {"person", "animal"}) and found <= {"person", "animal", "food"}


@lru_cache(maxsize=2048)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[\w'-]+", fold(text)))


@lru_cache(maxsize=256)
def reply_to(text: str) -> str:
    """The line that answers the command, without a parser's asides or later events."""
    lines = [line for line in map(str.strip, text.split("\n")) if line] or [""]
    asides = r"\(.*\)$|\[(?:taking|The \w+ ?\w*\]$)"
    return next((line for line in lines if not re.match(asides, line)), lines[0])[:400]


@lru_cache(maxsize=2048)
def topics_of(text: str) -> frozenset[str]:
    """The stems of the words that say what a text is about."""
    common = {*GRAMMAR["stops"], *GRAMMAR["definite"], *GRAMMAR["numbers"], *VERBS["empty"]}
    words = (word.removesuffix("'s") for word in words_of(text))
    telling = (word for word in words if len(word) > 2 and word not in common)
    return frozenset(re.sub("(?:ing|ed|es|e|s)$", "", word) for word in telling)
