"""Things to try that the game's own text suggests, such as "ring the bell"."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from agent.lexicon import ARTICLES, DEEDS, LINKS
from engine.words import fold

_CLAUSES = re.compile(r"[.,;:!?\n\"“”()]| and | then | but | or ")
_TALK = re.compile(r"\b(?:talk|ask)\b[^.!?]{0,30} about ([^.!?]+)")
_URGING = frozenset("please should must could can just first now simply better try".split())
_LONGEST = 8


@dataclass(frozen=True)
class Lead:
    command: str
    things: tuple[str, ...]
    quote: str
    whole: bool = True
    """False if it also names a second thing that isn't known."""


def words_of(text: str) -> list[str]:
    return re.findall(r"[\w'-]+", fold(text))


def best_match(words: Collection[str], things: Collection[str]) -> str | None:
    """The thing whose last word is among `words`, and that shares the most with them."""
    names = {thing: words_of(thing) for thing in things}
    matches = [thing for thing, parts in names.items() if parts and parts[-1] in words]
    return max(
        matches, key=lambda t: sum(1 if w in words else -0.5 for w in names[t]), default=None
    )


def mentioned(text: str, things: Collection[str]) -> list[str]:
    """The things that `text` names, in full or by their last word."""
    words = words_of(text)
    near = (best_match(words[max(0, i - 2) : i + 1], things) for i in range(len(words)))
    return list(dict.fromkeys(thing for thing in near if thing))


@lru_cache(maxsize=256)  # A game says the same things over and over.
def _phrases_in(text: str) -> tuple[tuple[tuple[str, ...], bool], ...]:
    """Each phrase that starts with a deed, and whether it reads as an order."""
    phrases = []
    for clause in _CLAUSES.split(fold(text.replace("\n", ". "))):
        words = words_of(clause)
        for i, word in enumerate(words[:-1]):
            if word not in DEEDS or words[i + 1] not in ARTICLES:
                continue
            noun = i > 0 and words[i - 1] in ARTICLES | {"you"}
            if not noun and {"never", "not", "don't"}.isdisjoint(words[:i]):
                phrases.append((tuple(words[i : i + _LONGEST]), i == 0 or words[i - 1] in _URGING))
    return tuple(phrases)


class Leads:
    """Keeps phrases as they were read, because the things in them may only be found later."""

    def __init__(self) -> None:
        self._phrases: dict[tuple[str, ...], bool] = {}
        self.topics: dict[str, None] = {}
        """What the text suggests talking about."""

    def read(self, text: str) -> None:
        for match in _TALK.finditer(text):
            self.topics |= dict.fromkeys(re.findall(r"\bthe (\w+)", match[1]))
        self._phrases.update(_phrases_in(text))

    def about(self, things: Collection[str], *, urged: bool = False) -> Iterator[Lead]:
        """`urged`: only what reads as an order. Long prose is full of verbs that are not."""
        for verb, *rest in (x for x, order in self._phrases.items() if order or not urged):
            cut = next((i for i, word in enumerate(rest) if word in LINKS), len(rest))
            if first := best_match(rest[: min(cut, 4)], things):
                quote = " ".join([verb, *rest])
                second = best_match(rest[cut + 1 : cut + 5], things)
                if second and second != first:
                    yield Lead(f"{verb} {first} {rest[cut]} {second}", (first, second), quote)
                else:
                    yield Lead(
                        f"{verb} {first}",
                        (first,),
                        quote,
                        whole=not ARTICLES & set(rest[cut + 1 : cut + 2]),
                    )
