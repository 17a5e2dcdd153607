"""The words of a world, against which a rule's own are checked for slips.

A rule may name what only a description mentions, and a password need appear nowhere else.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.adventure.language.command import ANYTHING, ParsedCommand
from engine.adventure.language.grammar import WORDED
from engine.adventure.language.lexicon import GRAMMAR, KNOWN, MILD, PUTTING
from engine.adventure.language.names import stems
from engine.adventure.language.thesaurus import is_verb
from engine.adventure.play.rules import ENTERING, Rulebook
from engine.directions import OPPOSITE
from engine.words import fold, is_typo

_WORD = re.compile(r"[^\W\d_]+")
_HANDLING = frozenset(
    "push pull turn open close lift move pour fill empty cut break throw tie untie light".split()
) | frozenset(PUTTING)
"""Verbs whose noun can only be a thing."""
_INSPECTING = frozenset("examine look search touch smell climb kick hit rub shake ring".split())
"""Verbs whose noun is most often a thing."""
_ALWAYS_THERE = "me myself self floor ground wall ceiling room hand finger foot feet eye head mouth"
_LONG = 6
"""Letters. A shorter word is one slip away from too many others of any prose."""


class Slip(NamedTuple):
    written: str
    meant: str


class WorldVocabulary:
    """The words in a world's names and texts. The wordings of its rules don't count."""

    def __init__(self, book: Rulebook) -> None:
        self._names, spec = book.names, book.spec
        data = spec.model_dump(
            exclude_unset=True, exclude={"rules": {"__all__": {"on", "after", "but"}}}
        )
        ways = [way for room in spec.rooms.values() for way in room.ways]
        scenery = [name for room in spec.rooms.values() for name in room.scenery]
        aliases = [alias for thing in spec.things.values() for alias in thing.aliases]
        self._of_things = _words(*spec.things, *aliases, *scenery)
        self._of_places = _words(*OPPOSITE, *ways, *spec.rooms)
        prose = _words(*_texts(data))
        self._prose = [word for word in prose if word not in GRAMMAR]
        self._long_prose = [word for word in prose if len(word) >= _LONG]
        every = [*self._of_things, *self._of_places, *prose, *GRAMMAR, *MILD, _ALWAYS_THERE]
        self._stems = {ANYTHING, *stems(" ".join(every))}

    def slip(self, command: ParsedCommand) -> Slip | None:
        """A word that the world doesn't have, if it is close to one that it does."""
        verb = command.stem
        if verb not in KNOWN and self._is_new(verb) and (meant := _verb_meant(verb)):
            return Slip(verb, meant)
        if command.verb == "go":
            phrases, candidates = [command.noun], self._of_places
        else:
            phrases, candidates = self._loose_nouns(command), self._of_things
        for word in filter(self._is_new, _words(*phrases)):
            meant = _nearest(word, candidates)
            if not meant and command.verb in _HANDLING:
                meant = _nearest(word, self._long_prose)
            if meant:
                return Slip(word, meant)
        return None

    def slip_for_prose(self, command: ParsedCommand) -> Slip | None:
        """A word that is close to any in the world's texts, in a command that names no thing.

        This is weaker evidence than `slip`, since a short word is close to many.
        """
        if command.stem not in _HANDLING | _INSPECTING or command.noun in self._names:
            return None
        words = [word for word in _words(command.noun) if word not in GRAMMAR]
        if not all(map(self._is_new, words)):
            return None
        slips = (Slip(word, meant) for word in words if (meant := _nearest(word, self._prose)))
        return next(slips, None)

    def unknown_thing(self, command: ParsedCommand) -> str | None:
        """The noun that the command handles as a thing, if no word of it is in the world."""
        if command.verb not in _HANDLING or command.noun not in self._loose_nouns(command):
            return None
        words = [word for word in _words(command.noun) if word not in GRAMMAR]
        return command.noun if words and all(map(self._is_new, words)) else None

    def _loose_nouns(self, command: ParsedCommand) -> list[str]:
        """The nouns that name no thing, apart from those that may be a password or a setting."""
        nouns = command.nouns
        if command.verb in WORDED:
            nouns = nouns[1:]
        elif command.stem in ("turn", "set") and command.preposition == "to":
            nouns = nouns[:1]
        return [noun for noun in nouns if noun not in self._names]

    def _is_new(self, word: str) -> bool:
        return not self._stems.issuperset(stems(word))


def _texts(value: object) -> Iterator[str]:
    """Every text among the values of nested data."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts(list(value.values()))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _texts(inner)


def _words(*texts: str) -> list[str]:
    return list(dict.fromkeys(_WORD.findall(fold(" ".join(texts)))))


def _nearest(word: str, candidates: Collection[str]) -> str | None:
    """The candidate that `word` is a slip for. With another first letter, "song" is no "gong"."""
    for candidate, _, _ in process.extract(word, candidates, scorer=OSA.distance, score_cutoff=2):
        alike = candidate[0] == word[0] or sorted(candidate) == sorted(word) or len(word) >= _LONG
        if alike and is_typo(word, candidate):
            return candidate
    return None


def _verb_meant(verb: str) -> str | None:
    """The known verb that this one is a slip for.

    An author may use any verb, and "sift" is not "lift". So in a short verb only swapped letters
    count, or a double letter written once. A verb that the thesaurus has is no slip.
    """
    for known in sorted({*KNOWN, ENTERING}):
        if len(known) < 4 or OSA.distance(verb, known) != 1:
            continue
        undoubled = re.sub(r"(.)\1", r"\1", known)
        if sorted(verb) == sorted(known) or verb == undoubled or len(known) > _LONG:
            return None if is_verb(verb) else known
    return None
