"""How a name stands in a sentence: with "the" or without, and as one thing or several."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.adventure.language.lexicon import DETERMINERS, IRREGULAR_PLURALS
from engine.adventure.loading.spec import WorldSpec
from engine.words import clip, fold, listing

_NEEDS_NO_ARTICLE = re.compile(r"[A-Z]\w*['’]s |(?:Mrs?|Ms|Miss|Dr|Sir)\b|[A-Z]\w* the |.* \d+$")
_AFTER_THE_HEAD = re.compile(r" (?:of|in|on|with|from|for|to) .*")
_SINGULAR_IN_S = re.compile(r"(?:ss|us|is|'s|\b(?:lens|gas|canvas|atlas|news|chaos|thermos))$")


class Noun(NamedTuple):
    """A thing, or several, as a message speaks of it."""

    name: str
    definite: str
    """With "the", if it takes one."""
    is_plural: bool = False


def noun(spec: WorldSpec, room: str, name: str) -> Noun:
    """The noun for a thing, for scenery in `room`, or for words that the player typed."""
    details = spec.things.get(name) or spec.rooms[room].features.get(name)
    proper, plural = (details.proper, details.plural) if details else (None, None)
    if proper is None:
        proper = _seems_proper(spec, name)
    if plural is None:
        plural = _seems_plural(name) and not (proper and name in spec.characters)
    shown = name if details else clip(name, 40)
    return Noun(shown, shown if proper else f"the {shown}", plural)


def together(nouns: Sequence[Noun]) -> Noun:
    """Several nouns as one, such as "the hat and the rope"."""
    names, definite = [each.name for each in nouns], [each.definite for each in nouns]
    is_plural = len(nouns) > 1 or any(each.is_plural for each in nouns)
    return Noun(listing(names), listing(definite), is_plural)


def _seems_proper(spec: WorldSpec, name: str) -> bool:
    """Whether a name goes without "the". A character's does, unless the author gives it one."""
    if fold(name).partition(" ")[0] in DETERMINERS or _NEEDS_NO_ARTICLE.match(name):
        return True
    if name not in spec.characters or name[:1].islower():
        return False
    description = spec.characters[name].description
    texts = [description] if isinstance(description, str) else [each.text for each in description]
    return not re.search(rf"\bthe {re.escape(fold(name))}\b", fold(" ".join(texts)))


def _seems_plural(name: str) -> bool:
    """Whether the chief word of a name is a plural: "boots" is, and "bag of oats" is not."""
    head = _AFTER_THE_HEAD.sub("", fold(name)).rpartition(" ")[2]
    return head in IRREGULAR_PLURALS or (head.endswith("s") and not _SINGULAR_IN_S.search(head))
