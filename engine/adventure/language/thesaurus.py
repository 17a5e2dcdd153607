"""Which words may stand for which, by a thesaurus that scripts/build_thesaurus.py makes."""

from functools import cache, lru_cache
from pathlib import Path

from engine.adventure.language.lexicon import word_list
from engine.adventure.language.names import stems

_VAGUE_NOUNS = frozenset(
    word_list("thing object item article stuff material matter substance tool implement device")
    + word_list("equipment part piece unit one word answer solution")
)
_VAGUE_VERBS = frozenset(word_list("move make use go get take put set turn change touch give"))
"""Nearly any deed is a kind of one of these."""


@cache
def _entries() -> dict[str, dict[str, str]]:
    """By part of speech and word, the words that mean the same or a little more."""
    entries: dict[str, dict[str, str]] = {"n": {}, "v": {}}
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            label, _, others = line.partition(":")
            part, *words = label.split()
            entries[part].update(dict.fromkeys(words, others))
    return entries


def may_name(typed: str, noun: str) -> bool:
    """Whether one noun is another word for the other, or for a kind of it.

    "Line" may name a rope, and so may "lasso". "Chain" may not, and nor may "thing".
    """
    is_near = typed in _broader(noun) or noun in _broader(typed)
    return is_near and typed not in _VAGUE_NOUNS


@lru_cache(maxsize=4096)
def _broader(noun: str) -> list[str]:
    """The stems of a stem's synonyms and broader words. Some, such as "pliers", are plurals."""
    nouns = _entries()["n"]
    return stems(f"{nouns.get(noun, '')} {nouns.get(f'{noun}s', '')}")


def is_noun(word: str) -> bool:
    """Whether the word can name a physical thing."""
    return bool(_broader(word))


def is_verb(word: str) -> bool:
    return word in _entries()["v"]


def plainer_verbs(verb: str) -> list[str]:
    """The verbs whose deed this one is, or is a way of doing: "cut" for "whittle"."""
    return [other for other in _entries()["v"].get(verb, "").split() if other not in _VAGUE_VERBS]
