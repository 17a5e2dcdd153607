"""A typed line to a verb and up to two nouns. It knows the words, never the rules."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from engine.directions import OPPOSITE, SHORT, in_full
from engine.words import fold, is_typo, tidy, unaccented

_SYNONYMS = {
    "go": ("walk", "move", "head", "run"),
    "take": ("get", "grab", "pick up", "pickup"),
    "drop": ("put down", "discard"),
    "examine": ("x", "inspect", "look at", "look in", "look inside", "check"),
    "open": (),
    "read": (),
    "use": (),
    "give": ("offer", "hand"),
    "look": ("l", "look around"),
    "inventory": ("i", "inv"),
    "wait": ("z",),
    "help": ("?", "h"),
}
VERBS = {word: verb for verb, words in _SYNONYMS.items() for word in (verb, *words)}
_SPEECH = ("talk", "say", "ask", "tell")
ALL = "all"
_ARTICLES = re.compile(r"^(?:(?:the|teh|a|an|some|my|your) )+")
_TOWARDS = re.compile(r"^(?:(?:to|towards?|into|through|the) )+")
_PREPOSITION = re.compile(r" (?:on|onto|with|in|into|to|at|from|under) ")
_LEADING = re.compile(r"^(?:on|with|in|into|to|at|under|behind|up|down|through) ")
_MARKS = ".,!?;:\"'`"


@dataclass(frozen=True)
class Command:
    """A noun that names something in view is that thing's own name; any other stays as typed."""

    verb: str
    noun: str = ""
    second: str = ""

    def __str__(self) -> str:
        link = " on " if self.verb == "use" else " with "
        return f"{self.verb} {self.noun}".strip() + (link + self.second if self.second else "")


@dataclass(frozen=True)
class Unclear:
    """The line could mean any of several things."""

    choices: tuple[str, ...]


@dataclass(frozen=True)
class Vocabulary:
    things: Mapping[str, Collection[str]]
    """What is in view, each with its aliases."""
    exits: Collection[str] = ()
    verbs: Collection[str] = ()
    """The verbs of the world's own rules."""
    is_word: Callable[[str], bool] = lambda _: False
    """Whether the world uses this phrase for something, in which case it is no misspelling."""
    people: Collection[str] = ()
    """Those of `things` that are characters."""


def parse(line: str, words: Vocabulary) -> Command | Unclear | None:
    """None when the line starts with no known verb or direction."""
    text = fold(line)
    if text in words.exits:
        return Command("go", text)
    first, _, rest = text.partition(" ")
    first = first.strip(_MARKS) or first
    if first in _SPEECH and (words.people or first not in words.verbs):
        return Command("talk", tidy(line).partition(" ")[2].strip('"“” '))
    second, _, tail = rest.partition(" ")
    if pair := VERBS.get(f"{first} {second.rstrip(_MARKS)}"):
        return _complete(pair, tail, words)
    if first in ("pick", "put") and rest.rstrip(_MARKS).endswith((" up", " down")):
        thing, _, particle = rest.rstrip(_MARKS).rpartition(" ")
        if pair := VERBS.get(f"{first} {particle}"):
            return _complete(pair, thing, words)
    if first in VERBS or first in words.verbs:
        return _complete(VERBS.get(first, first), rest, words)
    if way := _direction(text.strip(_MARKS), words):
        return Command("go", way)
    slips = {
        VERBS.get(word, word)
        for word in (*VERBS, *words.verbs)
        if word[0] == first[:1] and is_typo(first, word)
    }
    return _complete(slips.pop(), rest, words) if len(slips) == 1 else None


def _complete(verb: str, rest: str, words: Vocabulary) -> Command | Unclear:
    if verb == "go":
        way = rest if rest in words.exits else _TOWARDS.sub("", rest.strip(_MARKS))
        return Command(verb, _direction(way, words) or way)
    if verb == "look" and rest.strip(_MARKS):
        verb = "examine"
    if exact := _exactly(rest, words):
        return _command(verb, exact)
    phrase = _LEADING.sub("", rest.strip(_MARKS + " "))
    if _ARTICLES.sub("", phrase) in (ALL, "everything"):
        return Command(verb, ALL)
    splits = [(phrase[: m.start()], phrase[m.end() :]) for m in _PREPOSITION.finditer(phrase)]
    if verb == "give":
        whole = not splits or _exactly(_ARTICLES.sub("", phrase), words)
        return _gift(phrase if whole else splits[-1][0], words)
    if not splits or _exactly(_ARTICLES.sub("", phrase), words):
        return _command(verb, _noun(phrase, words))
    # A name may hold a preposition itself, so prefer the split whose first half is a whole name.
    left, right = next((s for s in splits if _exactly(_ARTICLES.sub("", s[0]), words)), splits[0])
    return _command(verb, _noun(left, words), _noun(right, words))


def _gift(phrase: str, words: Vocabulary) -> Command | Unclear:
    """A room holds one character, so "give him the cup" and "give cup" are the same command."""
    for name in words.people:
        for called in (name, *words.things[name]):
            phrase = _ARTICLES.sub("", phrase).removeprefix(f"{fold(called)} ")
    return _command("give", _noun(phrase, words))


def _command(verb: str, *nouns: list[str]) -> Command | Unclear:
    for choices in nouns:
        if len(choices) > 1:
            return Unclear(tuple(choices))
    return Command(verb, *(choices[0] for choices in nouns))


def _direction(text: str, words: Vocabulary) -> str | None:
    way = in_full(text)
    if way in words.exits or way in OPPOSITE:
        return way
    near = {x for x in (*OPPOSITE, *words.exits) if text not in SHORT and is_typo(text, x)}
    near = {x for x in near if x[0] == text[0]} or near
    return near.pop() if len(near) == 1 else None


def _exactly(phrase: str, words: Vocabulary) -> list[str]:
    named = [name for name in words.things if fold(name) == phrase]
    return named or [name for name, more in words.things.items() if phrase in map(fold, more)]


def _noun(phrase: str, words: Vocabulary) -> list[str]:
    """The things that `phrase` may mean, best reading only; or the phrase itself."""
    bare = _ARTICLES.sub("", phrase)
    if found := _exactly(phrase, words) or _exactly(bare, words):
        return found
    typed = unaccented(bare).split()
    names = {
        name: [unaccented(fold(x)).split() for x in (name, *more)]
        for name, more in words.things.items()
    }

    def matching(same: Callable[[str, str], bool]) -> list[str]:
        return [
            name
            for name, spellings in names.items()
            if any(all(any(same(t, w) for w in parts) for t in typed) for parts in spellings)
        ]

    if not typed:
        return [""]
    return (
        matching(str.__eq__)
        or ([] if words.is_word(bare) else matching(lambda t, w: t == w or is_typo(t, w)))
        or [bare]
    )
