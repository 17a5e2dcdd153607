"""Keeping a model's own words away from the facts of the game.

Code can't tell whether a sentence is true, so the check doesn't try. It asks whether a sentence
could be about the game at all, and if so the author's lines speak in its place. The names come from
the world, and the rest knows English alone.
"""

import re
from collections.abc import Iterable
from functools import cached_property

from engine.adventure.dialogue.speech import key_words
from engine.adventure.loading.spec import WorldSpec
from engine.words import fold

_DETERMINER = r"(?:the|my|your|an?|that|this|those|these|his|her|our|some|any)"
_YOU = r"(?:you|ye|ya|thou)"
_CLAUSE = r"(?:^|[,;:—–] ?|\b(?:and|but|so|then|just|now|best|better|please|don't|never) )"
_DID = (
    r"(?:\w+(?<!e)ed|did(?:n't)?|done|had|got|gave|given|brought|found|took|taken|put|left|lit|made"
    r"|paid|said|told|won|kept|lost|hid|sent|sold|bought|broke|threw|hung|read)"
)

_DOUBTS = {
    "It reads as a hand-over or an unlocking.": (
        r"^here\b|\b(?:here|there) (?:you|ye|it|they) (?:go|are|is)\b|\byours\b"
        r"|\b(?:take|have|keep) (?:it|this|these|them|one|some)\b"
        r"|\b(?:gives?|giving|gave|given|handed|handing|lend|lent|borrow)\b"
        r"|\b(?:hand|pass|passed) (?:you|ye|it|them|over)\b|\bhelp yourself\b"
    ),
    "It tells the state of something.": (
        r"\b(?:(?:un)?lock\w*|open\w*|shut|closed|hid|hidden|empty|full|broken|missing|fixed"
        r"|mended|(?:un)?lit|ready|finished|done|secret)\b"
    ),
    "It says what there is, or where.": (
        r"\b(?:t?here's|t?here(?:'ll| is| are| was| were| be))\b"
        r"|\b(?:north|south|east|west)(?:east|west|ward)?\b"
        r"|\b(?:upstairs|downstairs|below|above|yonder|nearby|outside|inside|behind|beneath)\b"
        r"|\b(?:under|beside|next to) (?:the|my|your|an?)\b"
        r"|\b(?:up|down|over|in|out) there\b"
        r"|\bi(?:'ve| have| keep| own)(?: got)? (?:an?|some|one|plenty)\b"
    ),
    "It says what the player is, has or has done.": (
        rf"\b{_YOU}(?:'ve| have| hold| carry| (?:already |just |never )?{_DID})\b|\bwell done\b"
        rf"|\b{_YOU}(?:'re| are) (?:the|my|holding|carrying|wearing)\b"
    ),
    "It gives advice, or asks for something.": (
        rf"\b(?:{_YOU}|we)(?:'ll| will|'d)?(?: just| only| don't| won't)?"
        r" (?:need|must|should|ought|want|find|see|better|best|have to)\b"
        r"|\bi(?:'ll|'d)? (?:need|want)\b|\b(?:needs|requires)\b|\b(?:what|all) (?:you|we|i) need\b"
        rf"|{_CLAUSE}(?:try|look|search|check|take|use|find|fetch|bring|climb|head|put|read|press"
        r"|push|pull|turn|follow|dig|grab|wear|say|type|ask|go (?:to|up|down|back|through|and))\b"
    ),
    "It promises something.": (
        r"\bi(?:'ll| will| can| could| shall) (?:show|get|fetch|bring|come|go|take|make|let|pay"
        r"|reward|help|lead|call|send|find)\b"
    ),
}
"""What may not be said in a model's words, whatever the player said."""

_ACCEPTS = "It could seem to accept what the player claims."
_ASSENT = re.compile(
    r"\b(?:aye|yes|yeah|yep|indeed|right|true|sure|certainly|of course|correct|exactly|very well"
    r"|thanks?|obliged|grateful|plenty)\b|\bi (?:do|did|have|will)\W*$"
)
_DENIAL = re.compile(r"\b(?:no|nay|nope|not|never|none|nothing|cannot)\b|n't\b")
_POINTING = re.compile(r"\b(?:it|its|they|them|she|her|he|him|that|those|this|these|there|one)\b")
_IGNORANCE = re.compile(
    r"(?:(?:that|eh|hm+|well|sorry),? )?(?:i )?(?:(?:don't|do not|wouldn't) know"
    r"|(?:couldn't|can't|cannot) (?:say|tell you)|(?:have )?no idea|know nothing)"
    r"(?: (?:of|about) (?:that|it|such things))?(?:, \w+)?\W*"
)
_ONE_DENIAL = re.compile(
    r"(?:\w+, )?[\w' -]*(?:\b(?:no|not|never|nothing)\b|n't\b)[\w' -]*(?:, \w+)?\W*"
)
_MORE_THAN_A_DENIAL = re.compile(r"\b(?:and|but|so|only|just|except|unless|without|until|need)\b")
_DENIED = re.compile(r"\b(?:no|any|an?|of|about) (?=((?:(?!(?:in|on|at|to|of|for)\b)\w+ ?){1,2}))")
_NOUN_PHRASE = re.compile(
    r"\b(?:the|(?:in|on|near|by|at) (?:my|your|an?)) (?:old |only |\w+est )?(\w+)"
)
_EVERYDAY_NOUNS = (
    "best cold company dead day end job land least life like matter moment moon morning name night "
    "one past peace place quiet rest same sea silence sky solitude star sun time truth way work "
    "world worst year"
)
_NUMBER = re.compile(
    r"\b(?:\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred|thousand"
    r"|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
)

_DEED = re.compile(
    rf"\b(?:i|we|{_YOU})(?:'ve| have| (?:already |just |never )?{_DID})\b"
    r"|\b(?:here|there)(?:'s| is| are)\b|\b(?:now that|since|already)\b"
    r"|, (?:right|yes|no|eh|correct|[a-z']+ (?:it|i|you|there|they|he|she|we))\?"
)
_ASKING = re.compile(
    rf"\b(?:do|did|have|can|could|may|shall|should|will|would|if) (?:i|we|{_YOU})\b"
)
_OF_THE_GAME = re.compile(
    rf"\b(?:it|them|everything|anything|there|the|your|{_YOU} (?:\w+ )?{_DID})\b"
)
_WHERE = re.compile(
    rf"\b(?:where|which way)\b(?! (?:are|were|do|did) {_YOU} (?:from|born|live|grow))"
)
_OPEN_QUESTION = re.compile(r"(?:\w+, )?(?:wh(?:at|o|ere|en|ich)|how|tell me|(?:\w+ ){1,3}about)\b")
_ABOUT_THE_CHARACTER = re.compile(
    rf"\b(?:do|did|are|were|have|would)(?:n't)? {_YOU} (?!have|got|keep|own|any|an?\b|sure|seen)"
)
_COMMON_WORDS = frozenset(
    "a an the can will may it one him her he she them you me i no yes up down in out on well "
    "back left right way man lad".split()
)
"""Words that an author may use as a name, and that count as one only after "the" or the like."""


class FactCheck:
    """Judges a character's own words in answer to one message from the player."""

    def __init__(self, spec: WorldSpec, name: str, message: str) -> None:
        character = spec.characters[name]
        given = [name, *character.aliases, character.persona, character.description]
        self._familiar = key_words(" ".join([*given, _EVERYDAY_NOUNS]))
        self._spec = spec
        self._names = _pattern_of(_names_in(spec, name))
        self._message = fold(message)
        self._names_a_thing = bool(self._names.search(self._message))

    @property
    def is_a_claim(self) -> bool:
        """Whether the message says, or invites agreement, that something in the game is so."""
        stated = _ASKING.sub("", self._message)
        return bool(_DEED.search(stated) and (self._names_a_thing or _OF_THE_GAME.search(stated)))

    def doubt(self, sentence: str, *, beside_a_fact: bool) -> str | None:
        """Why a sentence can't be shown, or None if it can.

        Args:
            sentence: One sentence of the model's own.
            beside_a_fact: Whether the talk is of the game, so that "it" or "no" may be too.
        """
        text = fold(sentence)
        if self._denies_an_invention(text):
            return None
        if _IGNORANCE.fullmatch(text):
            return "The author's line answers." if beside_a_fact or self._names_a_thing else None
        if named := self._names.search(text):
            return f'It names "{named[0]}", and only the author speaks of the game.'
        if self.is_a_claim or self._suggests_a_fact():
            return _ACCEPTS
        if _WHERE.search(self._message):
            return "Only the author says where things are."
        for why, pattern in _DOUBTS.items():
            if re.search(pattern, text):
                return why
        for word in (*_NOUN_PHRASE.findall(text), *_NUMBER.findall(text)):
            if not key_words(word) <= self._familiar:
                return f'The persona has no "{word}", so it may be made up.'
        if beside_a_fact or self._names_a_thing:
            if _ASSENT.search(text) or _DENIAL.search(text) or _POINTING.search(text):
                return "It may confirm, deny or describe something in the game."
        elif _ASSENT.search(text) and not self._is_safe_to_agree_with():
            return _ACCEPTS
        return None

    def _denies_an_invention(self, text: str) -> bool:
        """Whether it only denies a thing that the player named, and the world's file never does."""
        if not _ONE_DENIAL.fullmatch(text) or _MORE_THAN_A_DENIAL.search(text):
            return False
        things = [thing for thing in _DENIED.findall(text) if not self._names.search(thing)]
        denied = key_words(" ".join(things)) & key_words(self._message)
        return bool(denied and denied - self._words_of_the_world)

    @cached_property
    def _words_of_the_world(self) -> set[str]:
        return key_words(self._spec.model_dump_json().replace("\\n", " "))

    def _suggests_a_fact(self) -> bool:
        """Whether the message names a thing outside an open question, as a leading one does."""
        parts = re.split(r"(?<=[.!?]) ", self._message)
        return any(self._names.search(part) and not _OPEN_QUESTION.match(part) for part in parts)

    def _is_safe_to_agree_with(self) -> bool:
        """Whether the message asks about the character, or is a remark that names no thing."""
        if _DEED.search(_ASKING.sub("", self._message)):
            return False
        if "?" in self._message:
            return bool(_ABOUT_THE_CHARACTER.search(self._message))
        return not re.search(r"\b(?:the|it|there|me)\b", self._message)


def _names_in(spec: WorldSpec, speaker: str) -> set[str]:
    """Every word for a room, thing or counter of the world, and for a topic of the speaker's."""
    character = spec.characters[speaker]
    names = [*spec.rooms, *spec.counters, *spec.things, *character.topics]
    names += [name for room in spec.rooms.values() for name in room.scenery]
    names += [alias for thing in spec.things.values() for alias in thing.aliases]
    whole = set(map(fold, names))
    last_words = {name.rpartition(" ")[2] for name in whole}
    raising = {fold(word) for topic in character.topics.values() for word in topic.words}
    own = {fold(name) for name in (speaker, *character.aliases)}
    return (whole | last_words | raising) - own - {""}


def _pattern_of(names: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the names, in the singular or the plural."""
    forms = [
        f"{_DETERMINER} {name}" if name in _COMMON_WORDS else re.escape(_singular(name))
        for name in sorted(names)
    ]
    return re.compile(rf"(?<!\w)(?:{'|'.join(forms)})(?:e?s)?(?!\w|'t)")


def _singular(name: str) -> str:
    return name[:-1] if len(name) > 4 and name.endswith("s") and name[-2] != "s" else name
