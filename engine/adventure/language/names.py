"""Finding the things that a phrase names, in time that doesn't grow with the world."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache

from engine.adventure.language.lexicon import DETERMINERS, GRAMMAR, IRREGULAR_PLURALS
from engine.words import fold, is_typo, unaccented

_WORD = re.compile(r"\w+(?:'\w+)*")
_SENTENCE = re.compile(r"(?<=[.!?])\s+")


def bare(phrase: str) -> str:
    """The phrase without its leading articles and other determiners."""
    while (parts := phrase.partition(" "))[0] in DETERMINERS and parts[2]:
        phrase = parts[2]
    return phrase


def stems(text: str) -> list[str]:
    """The words of a text, with no accents, possessives or plurals."""
    text = fold(text)
    return [_stem(word) for word in _WORD.findall(text if text.isascii() else unaccented(text))]


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """One word without its possessive or plural ending."""
    word = word.removesuffix("'s")
    if word in IRREGULAR_PLURALS:
        return IRREGULAR_PLURALS[word]
    if word in GRAMMAR or len(word) < 4 or word.endswith("ss"):
        return word
    if word.endswith(("ches", "shes", "xes", "sses")):
        return word[:-2]
    return re.sub("lves$", "lf", re.sub("ies$", "y", word)).removesuffix("s")


def sentence_with(phrase: str, text: str) -> str | None:
    """The sentence of `text` that mentions `phrase`: all its words, or else its last."""
    words = [word for word in stems(phrase) if word not in GRAMMAR]
    sentences = (
        [(set(stems(sentence)), sentence) for sentence in _SENTENCE.split(text)] if words else []
    )
    whole = (sentence for found, sentence in sentences if found.issuperset(words))
    last = (sentence for found, sentence in sentences if words[-1] in found)
    return next(whole, None) or next(last, None)


class NameIndex:
    """An index of things by their names, their aliases and the words in those."""

    def __init__(self, aliases: Mapping[str, Collection[str]]) -> None:
        self._aliases = aliases
        self._own = {fold(name): name for name in aliases}
        self._other: dict[str, list[str]] = defaultdict(list)
        self._with_word: dict[str, dict[str, None]] = defaultdict(dict)
        for name, more in aliases.items():
            for alias in more:
                self._other[fold(alias)].append(name)
            for word in self.words(name):
                self._with_word[word][name] = None

    def __contains__(self, name: str) -> bool:
        return name in self._aliases

    def words(self, name: str) -> list[str]:
        return stems(" ".join([name, *self._aliases[name]]))

    def is_whole(self, phrase: str) -> bool:
        """Whether the phrase is the whole name or alias of something."""
        return bool(self.exactly(phrase))

    def has_word(self, word: str) -> bool:
        return word in self._with_word

    def exactly(self, phrase: str, among: Callable[[str], bool] = bool) -> list[str]:
        """The things that `among` accepts and that have the phrase as a whole name or alias."""
        for text in (phrase, bare(phrase)):
            if text in self._own and among(self._own[text]):
                return [self._own[text]]
            if found := list(filter(among, self._other.get(text, ()))):
                return list(dict.fromkeys(found))
        return []

    def matching(self, phrase: str, among: Callable[[str], bool] = bool) -> list[str]:
        """The things that a phrase names: by a whole name, or else by some of its words."""
        if found := self.exactly(phrase, among):
            return found
        words = [word for word in stems(bare(phrase)) if word != "of"]
        if not words or GRAMMAR.issuperset(words):
            return []
        rarest, *others = sorted((self._with_word.get(word, {}) for word in words), key=len)
        found = [name for name in rarest if all(name in names for names in others) and among(name)]
        return [name for name in found if set(stems(name)) == set(words)] or found

    def as_spelt(self, phrase: str) -> list[str]:
        """Like `matching`, but to the letter: an author's "bricks" are not the brick."""
        typed = set(unaccented(bare(phrase)).split())

        def has_typed_words(name: str) -> bool:
            spellings = (name, *self._aliases[name])
            return any(typed <= set(unaccented(fold(text)).split()) for text in spellings)

        return self.exactly(phrase) or list(filter(has_typed_words, self.matching(phrase)))

    def misspelt(self, phrase: str, candidates: Iterable[str]) -> list[str]:
        """The candidates that the phrase names if typing slips are forgiven."""
        typed = stems(bare(phrase))
        if not typed:
            return []

        def resembles(word: str, name: str) -> bool:
            return any(word == own or is_typo(word, own) for own in self.words(name))

        return [name for name in candidates if all(resembles(word, name) for word in typed)]
