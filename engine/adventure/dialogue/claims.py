"""Telling how far a player's message is about the game, and whether it asserts anything."""

import re
from dataclasses import dataclass

from engine.words import fold

YOU = r"(?:you|ye|ya|thou)"
PAST_VERB = (
    r"(?:\w+(?<!e)ed|did(?:n't)?|done|had|got|gave|given|brought|found|took|taken|put|left|lit|made"
    r"|paid|said|told|won|kept|lost|hid|sent|sold|bought|broke|threw|hung|read"
    r"|fought|saw|met|stole|sank|relit)"
)

_ASKING = re.compile(
    rf"\b(?:do|did|have|can|could|may|shall|should|will|would|if) (?:i|we|{YOU})\b"
)
_ASSERTION = re.compile(
    rf"\b(?:i|we|{YOU})(?:'ve| have| (?:already |just |never )?{PAST_VERB})\b"
    r"|(?:^|[.!?,] )(?:(?:the|your|my) \w+|he|she|they|someone)"
    rf" (?:{PAST_VERB}|says)\b"
    r"|(?:^|[.!?] )the (?:\w+ ){0,1}\w+(?: is| are| was|'s)\b"
    r"|\b(?:here|there)(?:'s| is| are)\b|\b(?:now that|since|already)\b"
    r"|, (?:right|yes|no|eh|correct|[a-z']+ (?:it|i|you|there|they|he|she|we))\?"
)
_PARTICULAR = re.compile(rf"\b(?:there|the|your|{YOU} (?:\w+ )?{PAST_VERB})\b")
_UNNAMED_THING = re.compile(
    r"\b(?:them|they|(?:any|some|every)(?:thing|one)|(?:up|down|in|out) there"
    r"|it(?! (?:\w+ to|like \w+ing)\b))\b"
)
_SHOWN_THING = re.compile(
    r"\b(?:this|these|those)\b(?! (?:job|work|life|place|coast|evening|night|morning|year|is\b))"
)
_WHERE = re.compile(rf"\b(?:where|which way)\b(?! \w+ {YOU} (?:from|born|live|grow))")
_OPEN_QUESTION = re.compile(r"(?:\w+, )?(?:wh(?:at|o|ere|en|ich)|how|tell me|(?:\w+ ){1,3}about)\b")
_ABOUT_THE_CHARACTER = re.compile(
    rf"\b(?:do|did|are|were|have|would)(?:n't)? {YOU} (?!have|got|keep|own|any|an?\b|sure|seen)"
)


@dataclass(frozen=True)
class Stance:
    """What a message does, as far as that limits a character's own words in reply."""

    is_of_the_game: bool
    """It names something of the world's, or may refer to it, as with "it" or "anything"."""
    is_a_claim: bool
    """It says that something in the game is so, or invites agreement that it is."""
    is_leading: bool
    """It names something of the world's outside an open question, and so may assume a fact."""
    holds_something_up: bool
    """It points to a thing without its name, as in "What is this for?"."""
    asks_where: bool
    may_be_agreed_with: bool
    """It asks about the character, or is a remark that refers to nothing."""


def stance_of(message: str, names: re.Pattern[str]) -> Stance:
    """Read a message. `names` matches the names of the world's."""
    text = fold(message)
    stated = _ASKING.sub("", text)
    asserts = bool(_ASSERTION.search(stated))
    holds_something_up = bool(_SHOWN_THING.search(text))
    is_of_the_game = holds_something_up or bool(names.search(text) or _UNNAMED_THING.search(text))
    sentences = re.split(r"(?<=[.!?]) ", text)
    if "?" in text:
        is_personal = bool(_ABOUT_THE_CHARACTER.search(text))
    else:
        is_personal = not re.search(r"\b(?:the|there|me)\b", text)
    return Stance(
        is_of_the_game=is_of_the_game,
        is_a_claim=asserts and (is_of_the_game or bool(_PARTICULAR.search(stated))),
        is_leading=any(names.search(part) and not _OPEN_QUESTION.match(part) for part in sentences),
        holds_something_up=holds_something_up,
        asks_where=bool(_WHERE.search(text)),
        may_be_agreed_with=is_personal and not asserts,
    )
