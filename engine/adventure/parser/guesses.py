"""Finds the thing at hand that a phrase may stand for, though it isn't the thing's name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.adventure.language import thesaurus
from engine.adventure.language.lexicon import (
    BODY,
    CONTRASTING,
    GRAMMAR,
    PARTS,
    SELF,
)
from engine.adventure.language.names import bare, stems
from engine.adventure.parser.nouns import Nouns, contradicts, denies
from engine.adventure.play import describe
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State
from engine.words import fold, is_typo

_QUALIFIED = re.compile(
    r"(?<=\w) (?:that|which|who|where|you|you've|i|he|she|myself|again|back|all|too|there|one"
    r"|(?:\w+|a few) times|\w{3,}(?:ing|ly))\b.*"
)
"""What may follow a name and add nothing to it: "the key that I found"."""
_OF_A_BODY = BODY | {"nose", "mouth", "lap", "back"}
_PARTS = PARTS | _OF_A_BODY | {"door", "lock", "keyhole", "surface", "bottom", "front", "slot"}
_OWNED = re.compile(r"(.+?)'s (.+)")


class GuessedThing(NamedTuple):
    name: str
    is_sure: bool = True
    """False if the words may as well mean something that is only described."""


class Guesses:
    """Guesses at things from their descriptions and a thesaurus. It never looks at a rule."""

    def __init__(self, state: State, book: Rulebook, nouns: Nouns) -> None:
        self._state, self._names, self._nouns = state, book.names, nouns

    def things(self, phrase: str, earlier: str = "") -> list[GuessedThing]:
        """The thing at hand that a phrase may mean, if there is just one.

        Of several that have its words in their names, it means one that the `earlier` text names.
        """
        found = self._guess(phrase, earlier)
        return [thing for thing in found if not contradicts(phrase, thing.name)]

    def _guess(self, phrase: str, earlier: str) -> list[GuessedThing]:
        people, words = self._state.people(), stems(phrase)
        if len(people) == 1 and words[:1] in (["his"], ["her"]) and words[-1] in _OF_A_BODY:
            return [GuessedThing(people[0], is_sure=False)]
        if denies(phrase):
            found = self._nouns.find(phrase)
            return [GuessedThing(found[0])] if len(found) == 1 else []
        forms = list(self._forms(bare(phrase)))
        for form in forms:
            if found := self._nouns.find(form):
                found = [name for name in found if name in self.named_in(earlier)] or found
                return [GuessedThing(found[0])] if len(found) == 1 else []
        for form in filter(self._is_free, forms):
            word = stems(form)[-1]
            for fits in (self._is_other_word, self._is_amount, self._is_in_description):
                found = [name for name in self._nouns.near() if fits(word, name)]
                if len(found) > 1:
                    return []  # Which of several like things to work may be the very puzzle.
                if found:
                    return [GuessedThing(found[0], is_sure=not describe.mention(self._state, word))]
        return [GuessedThing(name, is_sure=False) for name in self._named_first(phrase)]

    def named_in(self, text: str) -> list[str]:
        """The things at hand that a text has a word for, in its order."""
        found = (self._names.matching(word, self._state.at_hand) for word in stems(text))
        return list(dict.fromkeys(some[0] for some in found if len(some) == 1))

    def _named_first(self, phrase: str) -> list[str]:
        """The thing whose name has words after it, if those make it no other thing."""
        words = stems(bare(phrase))
        named = self.named_in(" ".join(words[:1] + [word for word in words if word not in _PARTS]))
        if len(named) != 1 or "and" in words:
            return []
        others = set(words) - set(self._names.words(named[0])) - _PARTS
        is_another = words[-1] in others and thesaurus.is_noun(words[-1])
        rivals = (
            word in CONTRASTING or word.isdecimal() or self._names.has_word(word)
            for word in others - GRAMMAR
        )
        return [] if is_another or any(rivals) else named

    def _forms(self, phrase: str) -> Iterator[str]:
        """The phrase, and then the shorter ones that may name the same thing."""
        yield phrase
        yield (phrase := bare(_QUALIFIED.sub("", phrase).removeprefix("of ")))
        if owned := _OWNED.fullmatch(phrase):
            is_part = not _PARTS.isdisjoint(stems(owned[2])[-1:])
            yield from (owned[2], owned[1]) if is_part else (owned[2],)
        first, has_of, last = phrase.partition(" of ")
        if has_of:
            yield from (bare(last), first)
        *before, head = phrase.split() or [""]
        if before and CONTRASTING.isdisjoint(before) and GRAMMAR.isdisjoint(before):
            rivals = self._names.matching(head)
            if len(rivals) == 1 and not any(map(str.isdecimal, before)):
                yield head

    def _is_free(self, phrase: str) -> bool:
        """Whether a phrase is short, and neither names another thing nor picks one out."""
        words = stems(phrase)
        if not 0 < len(words) <= 3 or not phrase[-1].isalpha() or self._names.matching(phrase):
            return False
        return not {*words} & (CONTRASTING | GRAMMAR) and words[-1] not in (*BODY, *SELF)

    def _heads(self, name: str) -> set[str]:
        """The words that say what a thing is: "key" for the iron key."""
        spellings = (name, *self._state.spec.item(name).aliases)
        parts = (part for spelling in spellings for part in fold(spelling).split(" of "))
        return {word for part in parts for word in stems(part)[-1:]}

    def _is_other_word(self, word: str, name: str) -> bool:
        heads = self._heads(name)
        if not thesaurus.is_noun(word):
            return any(len(head) > 4 and is_typo(word, head) for head in heads)
        return any(thesaurus.may_name(word, head) for head in heads)

    def _is_amount(self, word: str, name: str) -> bool:
        """Whether the room has the word before the thing's name, as in "a drift of snow"."""
        described = " ".join(stems(describe.description(self._state)))
        return any(f" {word} of {head} " in f" {described} " for head in self._heads(name))

    def _is_in_description(self, word: str, name: str) -> bool:
        """Whether only the thing's own description, and not the room's, has this noun."""
        is_elsewhere = word in stems(describe.description(self._state))
        return thesaurus.is_noun(word) and not is_elsewhere and word in self._nouns.own_words(name)
