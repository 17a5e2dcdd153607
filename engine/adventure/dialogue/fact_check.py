"""Keeping a character's words true to what was done.

It errs on the side of silence: a sentence that might claim a hand-over which didn't happen, or
that sends the player to the wrong place for a thing, is left out.
"""

import re
from collections.abc import Collection, Iterable, Mapping

from engine.words import fold

_HANDING = re.compile(
    r"^here\b[,.!]|\b(?:here|there)(?:'s| is| are) (?:your|the|my|it)\b"
    r"|\b(?:here|there) (?:you|ye) (?:go|are)\b|\bhere it is\b"
    r"|\b(?:take|have|keep) (?:it|this|these|them)\b|\b(?:is|are|it's|all) yours\b"
    r"|\b(?:gives?|giving|gave|given|hands?|handing|handed|pass(?:es|ed)?)"
    r" (?:you|ye|it|them|over)\b"
)
_OPENING = re.compile(r"\bunlock|\bopen(?:s|ed)?\b")
_RISKY = re.compile(r"unlock|open|have$|keep$")
_OFFERING = re.compile(
    r"\b(?:here|there|tak(?:e|en)|took|giv\w+|gave|hand\w*|yours?|got|now|can have|may have"
    r"|you have|you've|get|fetch|bring you|use|pass\w*|toss\w*|slid\w*|lend|offer\w*)\b"
)
_WITHHOLDING = re.compile(
    r"\b(?:won't|can't|cannot|shan't|wouldn't|will not|i'll not"
    r"|not (?:giv|hand|unlock|open|yours)\w*"
    r"|(?:don't|never|didn't|haven't) (?:give|gave|given|hand|get|have|unlock|open)\w*"
    r"|not (?:about|going) to|refuse|until|unless|first"
    r"|if you(?!'re| want| like| need| must| wish))\b|\?$"
)
_WHERE = "in|on|at|by|under|behind|inside|beside|near"
_PLACING = (
    r"(?:\b(?:find|keep|kept|left|hid|there's|there are)\b(?: \w+){{0,3}} {0}"
    r"|\b{0}(?:'s| is| are| lies| sits))"
    rf"(?: \w+)? (?:{_WHERE}) (?:the|my|a) (?P<place>\w+(?: \w+)?)"
)
_FILLERS = ("and", "of", "in", "on", "at", "by", "to", "if", "so", "but")


def is_true(sentence: str, withheld: Collection[str], *, gave: bool, opened: bool) -> bool:
    """Whether a sentence claims no hand-over or unlocking that didn't happen.

    `withheld` is every word for the things that the player wasn't handed.
    """
    text = fold(sentence)
    named = any(re.search(rf"\b{re.escape(word)}s?\b", text) for word in withheld)
    for clause in re.split(r";|\bbut\b", text):
        handing = bool(_HANDING.search(clause.strip()))
        claims_gift = handing and not gave
        claims_withheld = named and (handing or _OFFERING.search(clause))
        claims_opening = _OPENING.search(clause) and not (opened or gave)
        if (claims_gift or claims_withheld or claims_opening) and not _WITHHOLDING.search(clause):
            return False
    return True


def misplaces(sentence: str, things: Mapping[str, str], known: Iterable[str]) -> bool:
    """Whether it puts an item in a place that no `known` line about that item mentions.

    `things` gives the item for each of its names.
    """
    text = fold(sentence)
    for name, item in things.items():
        if name in text and (found := re.search(_PLACING.format(re.escape(name)), text)):
            names = [other for other in things if things[other] == item]
            lines = [line for line in map(fold, known) if any(other in line for other in names)]
            about = " ".join(lines)
            if not any(word in about for word in found["place"].split() if word not in _FILLERS):
                return True
    return False


def harmless_start(words: str, withheld: Collection[str], things: Collection[str]) -> str:
    """The words of an unfinished sentence, up to the first that could be part of a false claim."""
    shown: list[str] = []
    for word in words.split():
        bare = fold(word).strip(",;:\"'“”").removesuffix("'s")
        if _RISKY.match(bare) or _OFFERING.match(bare) or {bare, bare[:-1]} & set(withheld):
            break
        if re.fullmatch(_WHERE, bare) and any(thing in fold(" ".join(shown)) for thing in things):
            break
        shown.append(word)
    return " ".join(shown)
