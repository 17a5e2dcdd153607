"""Finding the things that a phrase names, in time that doesn't grow with the world."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from engine.adventure.language.lexicon import DETERMINERS, GRAMMAR
from engine.words import fold, is_typo, unaccented

_WORD = re.compile(r"\w+(?:'\w+)*")
_SENTENCE = re.compile(r"(?<=[.!?])\s+")


def bare(phrase: str) -> str:
    """Without its articles."""
    while (parts := phrase.partition(" "))[0] in DETERMINERS and parts[2]:
        phrase = parts[2]
    return phrase


def stems(text: str) -> list[str]:
    """Its words, with no accents, possessives or plurals."""
    text = fold(text)
    return [_stem(x) for x in _WORD.findall(text if text.isascii() else unaccented(text))]


def _stem(word: str) -> str:
    word = word.removesuffix("'s")
    if word in GRAMMAR or len(word) < 4 or word.endswith("ss"):
        return word
    if word.endswith(("ches", "shes", "xes", "sses")):
        return word[:-2]
    return re.sub("lves$", "lf", re.sub("ies$", "y", word)).removesuffix("s")


def sentence_with(phrase: str, text: str) -> str | None:
    """The sentence of `text` that mentions `phrase`: all its words, or else its last."""
    words = [word for word in stems(phrase) if word not in GRAMMAR]
    sentences = [(set(stems(x)), x) for x in _SENTENCE.split(text)] if words else []
    whole = (sentence for found, sentence in sentences if found.issuperset(words))
    last = (sentence for found, sentence in sentences if words[-1] in found)
    return next(whole, None) or next(last, None)


class Names:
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
        return bool(self.exactly(phrase))

    def has_word(self, word: str) -> bool:
        return word in self._with_word

    def exactly(self, phrase: str, among: Callable[[str], bool] = bool) -> list[str]:
        for text in (phrase, bare(phrase)):
            if text in self._own and among(self._own[text]):
                return [self._own[text]]
            if found := list(filter(among, self._other.get(text, ()))):
                return list(dict.fromkeys(found))
        return []

    def matching(self, phrase: str, among: Callable[[str], bool] = bool) -> list[str]:
        """By a whole name, or else by some of the words of one."""
        if found := self.exactly(phrase, among):
            return found
        words = [word for word in stems(bare(phrase)) if word != "of"]
        if not words or GRAMMAR.issuperset(words):
            return []
        rarest, *others = sorted((self._with_word.get(word, {}) for word in words), key=len)
        found = [x for x in rarest if all(x in names for names in others) and among(x)]
        return [x for x in found if set(stems(x)) == set(words)] or found

    def as_spelt(self, phrase: str) -> list[str]:
        """Likewise, but to the letter: an author's "bricks" are not the brick."""
        typed = set(unaccented(bare(phrase)).split())
        return self.exactly(phrase) or [
            name
            for name in self.matching(phrase)
            if any(typed <= {*unaccented(fold(x)).split()} for x in (name, *self._aliases[name]))
        ]

    def misspelt(self, phrase: str, candidates: Iterable[str]) -> list[str]:
        typed = stems(bare(phrase))
        return [
            name
            for name in candidates
            if typed and all(any(t == w or is_typo(t, w) for w in self.words(name)) for t in typed)
        ]
