"""Which thing a player's or a story's words mean."""

from collections.abc import Collection, Mapping, Set

from agent.perception.english import head, kinds, words_of
from agent.priors import GRAMMAR

_EMPTY = GRAMMAR["articles"] | GRAMMAR["small"]
_NARROW = frozenset("light blade rope key writing seat flame weapon".split())
"""Kinds whose members go by each other's names, as a lantern answers to "lamp"."""


def which(
    said: str, names: Collection[str], *, strict: bool = False, in_full: Mapping[str, str] = {}
) -> str | None:
    """Find the one of `names` that the words `said` mean, if any.

    With `strict`, `said` is a whole name, so a shared adjective is not enough. `in_full` gives the
    longer wording of any name that has one.
    """
    if said in names:
        return said
    words = [word for word in words_of(said) if word not in _EMPTY]
    if not words:
        return None

    def fit(name: str) -> float:
        own = words_of(in_full.get(name, name))
        shared = [any(_same(word, part) for part in own) for word in words]
        if not shared[-1] or (strict and words[-1].rstrip("s") != head(name).rstrip("s")):
            return 0
        # "Red key" is not the blue key, though it may be the plain "key".
        if not all(shared) and len(own) > sum(shared):
            if strict:
                return 0.5
            return 0.1 if sum(shared) > 1 else 0
        points = shared.count(True)
        if _same(words[-1], head(name)):
            points += 1
        if words[-1] in own:
            points += 2
        return points

    if (best := max(names, key=fit, default=None)) and fit(best):
        return best
    return None if strict or len(words) > 1 else of_a_kind(words[0], names, _NARROW)


def of_a_kind(said: str, names: Collection[str], among: Set[str] | None = None) -> str | None:
    """The one thing that the dictionary puts closest to a word which is none of their names."""
    wanted = kinds(said) & among if among else kinds(said)
    closeness = {name: len(wanted & kinds(name)) for name in names}
    closest = [name for name in names if closeness[name] == max(closeness.values()) > 0]
    return closest[0] if len(closest) == 1 else None


def _same(typed: str, word: str) -> bool:
    """Whether a typed word names `word`. Parsers take part of a word, or its plural."""
    if typed == word or typed.rstrip("s") == word.rstrip("s") or typed in word.split("-"):
        return True
    return len(typed) >= 4 and (word.startswith(typed) or word.endswith(typed))
