"""The plain commands that an imperative may stand for, with its things named in full."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from engine.adventure.language import thesaurus
from engine.adventure.language.grammar import WORDED
from engine.adventure.language.idioms import APPLYING, WAYS
from engine.adventure.language.lexicon import (
    BODY,
    BUILT_IN,
    DETERMINERS,
    GIVING,
    GOING,
    IDLE_PARTICLES,
    KNOWN,
    PARTICLES,
    PHRASAL,
    PLACING,
    POINTED,
    PREPOSITIONS,
    SAME,
    TAKING,
)
from engine.adventure.language.names import stems
from engine.adventure.parser.guesses import GuessedThing, Guesses
from engine.adventure.parser.nouns import Nouns
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State
from engine.words import fold

_LINKS = {*PREPOSITIONS, *PARTICLES, "round", "towards", "toward", "near", "beside", "by", "along"}
_LINKS |= {"next to", "close to", "in front of"}
_LINKS -= {"and", "left", "right", "open", "shut", "north", "south", "east", "west"}
_ANY_LINK = "|".join(sorted(_LINKS, key=len, reverse=True))
_LINK = re.compile(rf"(?<!\bthe)(?<!\bmy)(?<!'s)((?:(?:^| )(?:{_ANY_LINK})\b(?!-))+)")
_PRONOUN = re.compile(
    r"it|them|him|her|(?:this|that)(?: one| thing)?|the thing|these|those|its \w+"
)
_SPEAKING = {*WORDED, "talk", "ask", "tell"}
_SOMEWHERE = ("him", "her", "them", "there")
_MOST_PHRASES, _MOST_ANTECEDENTS = 4, 3


class Rewording(NamedTuple):
    text: str
    is_sure: bool = False
    """False if a word of it is guessed, or something was left out."""


class _Phrase(NamedTuple):
    link: str
    """The particles and prepositions before it. A verb's own object has none."""
    words: str
    thing: GuessedThing | None = None

    def __str__(self) -> str:
        return f"{self.link} {fold(self.thing.name) if self.thing else self.words}".strip()


class Rewordings:
    """Offers other verbs, things for loose phrases and pronouns, and shorter forms."""

    def __init__(self, state: State, book: Rulebook, nouns: Nouns, guesses: Guesses) -> None:
        self._state, self._book, self._nouns, self._guesses = state, book, nouns, guesses

    def of(self, text: str, earlier: str) -> Iterator[Rewording]:
        """Plain commands for an imperative, closest first. `earlier` is the line before it."""
        verb, _, rest = text.partition(" ")
        phrases = self._phrases(verb, rest)
        if verb in WORDED - {"write", "enter", "cry"} or len(phrases) > _MOST_PHRASES:
            return
        sure = [verb, *WAYS.get(verb, ())]
        is_known = verb in KNOWN or verb in self._book.verbs
        plainer = [] if is_known else thesaurus.plainer_verbs(verb)
        verbs = [*sure, *(other for other in plainer if other in self._book.verbs - _SPEAKING)]
        readings = list(product(*(self._meanings(phrase, earlier) for phrase in phrases)))
        for other, chosen in product(verbs, readings):
            is_sure = other in sure and all(part.thing.is_sure for part in chosen if part.thing)
            yield Rewording(" ".join([other, *map(str, chosen)]), is_sure)
            yield from map(Rewording, self._shorter(SAME.get(other, other), chosen))
        if verb in APPLYING:
            yield from map(Rewording, filter(None, map(_as_use, readings)))
        if SAME.get(verb) == "go" or verb in GOING:
            yield Rewording(text, is_sure=True)
            places = (phrase.words for phrase in phrases if phrase.words)
            yield from (Rewording(f"go to {place}", is_sure=True) for place in places)

    def of_gift(self, gift: str, earlier: str, line: str) -> Iterator[Rewording]:
        """Commands that give a belonging to whoever the line names, or else whoever is here."""
        people = self._state.people()
        named = [name for name in self._guesses.named_in(line) if name in people]
        receiver = "".join(f" to {fold(name)}" for name in (named or people)[:1])
        phrases = self._phrases("", gift)
        meant_for = [phrase.words for phrase in phrases[1:] if phrase.link in ("for", "to")]
        if not all(words == "you" or self._guesses.named_in(words) for words in meant_for):
            return
        for phrase in phrases[:1]:
            for meant in self._meanings(phrase, earlier):
                if meant.thing and self._state.has(meant.thing.name):
                    yield Rewording(f"give {meant}{receiver}")

    def _shorter(self, verb: str, phrases: tuple[_Phrase, ...]) -> Iterator[str]:
        """Wordings without the phrases that name no thing, where those can't change the deed."""
        first, *others = phrases or (_Phrase("", ""),)
        moves = verb in (*PLACING, *GIVING, "throw")
        kept = [
            phrase
            for phrase in others
            if phrase.thing
            or not phrase.words
            or self._book.names.matching(phrase.words)
            or (phrase.link in ("with", "using") and BODY.isdisjoint(stems(phrase.words)))
            or (moves and phrase.link not in ("for", "from") and phrase.words not in _SOMEWHERE)
        ]
        if first.thing and kept != others:
            yield " ".join([verb, *map(str, (first, *kept))])
        if first.thing and first.link and _is_idle(verb, first.link):
            yield " ".join([verb, *map(str, (first._replace(link=""), *kept))])
        is_nothing = not first.thing and not self._book.names.matching(first.words)
        is_handled = moves or verb in BUILT_IN or verb in TAKING
        if is_nothing and not is_handled and kept and kept[0].thing and kept[0].link != "with":
            # "Scrape the mud off the boots" is something done to the boots.
            yield " ".join([verb, *map(str, (kept[0]._replace(link=""), *kept[1:]))])
            yield " ".join([verb, *map(str, kept)])

    def _phrases(self, verb: str, text: str) -> list[_Phrase]:
        """Divide what follows a verb at its prepositions. A receiver goes after the gift."""
        first, *pieces = (piece.strip() for piece in _LINK.split(text))
        phrases = list(map(_Phrase, pieces[::2], pieces[1::2]))
        words = first.split()
        if verb in (*GIVING, "show", "hand", "offer") and not self._book.names.matching(first):
            for at in range(1, len(words)):
                if words[at] in DETERMINERS and words[at - 1] not in ("of", "the"):
                    receiver, gift = " ".join(words[:at]), " ".join(words[at:])
                    return [_Phrase("", gift), _Phrase("to", receiver), *phrases]
        return [_Phrase("", first), *phrases] if first else phrases

    def _meanings(self, phrase: _Phrase, earlier: str) -> list[_Phrase]:
        """A phrase with each thing that it may stand for, or else as it is."""
        if _PRONOUN.fullmatch(phrase.words):
            things = list(map(GuessedThing, self._antecedents(phrase.words, earlier)))
        else:
            things = self._guesses.things(phrase.words, earlier) if phrase.words else []
        return [phrase._replace(thing=thing) for thing in things] or [phrase]

    def _antecedents(self, pronoun: str, earlier: str) -> list[str]:
        """What a pronoun may mean: what the line has named, or else the last or the only thing."""
        state, named = self._state, self._guesses.named_in(earlier)
        for noun in re.findall(r"\b(?:the|that|this|my) (\w+)", earlier):
            named += [guess.name for guess in self._guesses.things(noun)]
        named = list(dict.fromkeys(named))[:_MOST_ANTECEDENTS]
        is_personal = pronoun in ("him", "her") and state.people()
        last = list(filter(state.at_hand, self._nouns.find(pronoun if is_personal else "it")))
        if is_personal:
            return [name for name in named if name in state.people()] or (
                last if len(last) == 1 else []
            )
        things = [name for name in named if name not in state.people()]
        if pronoun in ("them", "these", "those") and len(things) > 1:
            return [" and ".join(things), *things]
        unnamed = last or state.lying()
        return named or (unnamed if len(unnamed) == 1 else [])


def _as_use(phrases: tuple[_Phrase, ...]) -> str:
    """The command that uses one of two things on the other. Empty if there aren't just two."""
    things = [fold(phrase.thing.name) for phrase in phrases if phrase.thing]
    links = [phrase.link for phrase in phrases if phrase.thing]
    if len(things) != 2 or not POINTED.isdisjoint(links):
        return ""
    tool, target = things[::-1] if links[-1] == "with" else things
    return f"use {tool} on {target}"


def _is_idle(verb: str, particles: str) -> bool:
    """Whether the particles after a verb may add nothing to it, as in "haul down on"."""
    words = particles.split()
    is_another_deed = verb in BUILT_IN or verb == "turn" or f"{verb} {words[0]}" in PHRASAL
    return not is_another_deed and IDLE_PARTICLES.issuperset(words)
