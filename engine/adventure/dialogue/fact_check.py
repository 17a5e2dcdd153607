"""Keeping a model's own words away from the facts of the game.

Code can't tell whether a sentence is true, so the check doesn't try. It asks whether a sentence
could be about the game at all, and if so the author's lines speak in its place. The names come from
the world, and the rest knows English alone.
"""

import re
from functools import cached_property

from engine.adventure.dialogue.claims import PAST_VERB, YOU, stance_of
from engine.adventure.dialogue.mentions import name_pattern
from engine.adventure.dialogue.speech import key_words
from engine.adventure.loading.spec import WorldSpec
from engine.words import fold

TALL_TALE = 2
_CLAUSE = r"(?:^|[,;:—–] ?|\b(?:and|but|so|then|just|now|best|better|please|don't|never) )"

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
        r"|^(?:just|only|maybe|perhaps|probably) (?:an?|some)\b"
    ),
    "It says what the player is, has or has done.": (
        rf"\b{YOU}(?:'ve| have| hold| carry| (?:already |just |never )?{PAST_VERB})\b|\bwell done\b"
        rf"|\b{YOU}(?:'re| are) (?:the|my|holding|carrying|wearing)\b"
    ),
    "It gives advice, or asks for something.": (
        rf"\b(?:{YOU}|we)(?:'ll| will|'d)?(?: just| only| don't| won't)?"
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
    r"\b(?:the|of any|(?:in|on|near|by|at) (?:my|your|an?)) (?:old |only |\w+est )?(\w+)"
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


class FactCheck:
    """Judges a character's own words in answer to one message from the player."""

    def __init__(self, spec: WorldSpec, name: str, message: str) -> None:
        character = spec.characters[name]
        # A description that varies may speak of things that aren't so now.
        looks = character.description if isinstance(character.description, str) else ""
        given = [name, *character.aliases, character.persona, looks]
        self._familiar = key_words(" ".join([*given, _EVERYDAY_NOUNS]))
        self._spec = spec
        self._names = name_pattern(spec, name)
        self._message = message
        self.stance = stance_of(message, self._names)

    def doubt(self, sentence: str, *, beside_a_fact: bool) -> str | None:
        """Why a sentence can't be shown, or None if it can.

        Args:
            sentence: One sentence of the model's own.
            beside_a_fact: Whether the talk is of the game, so that "it" or "no" may be too.
        """
        text, stance = fold(sentence), self.stance
        is_of_the_game = beside_a_fact or stance.is_of_the_game
        if self._denies_an_invention(text):
            return None
        if _IGNORANCE.fullmatch(text):
            is_answered = beside_a_fact or self._names.search(fold(self._message))
            return "The author's line answers." if is_answered else None
        if named := self._names.search(text):
            return f'It names "{named[0]}", and only the author speaks of the game.'
        if stance.is_a_claim or stance.is_leading:
            return _ACCEPTS
        if stance.holds_something_up:
            return "Only the author says what a thing is."
        if stance.asks_where:
            return "Only the author says where things are."
        for why, pattern in _DOUBTS.items():
            if re.search(pattern, text):
                return why
        for word in (*_NOUN_PHRASE.findall(text), *_NUMBER.findall(text)):
            if not key_words(word) <= self._familiar:
                return f'The persona has no "{word}", so it may be made up.'
        if is_of_the_game:
            if _ASSENT.search(text) or _DENIAL.search(text) or _POINTING.search(text):
                return "It may confirm, deny or describe something in the game."
        elif _ASSENT.search(text) and not stance.may_be_agreed_with:
            return _ACCEPTS
        return None

    @cached_property
    def is_a_tall_tale(self) -> bool:
        """Whether the message states something in several words that the world's file never has."""
        strange = key_words(self._message) - self._words_of_the_world - self._familiar
        return self.stance.is_a_claim and "?" not in self._message and len(strange) >= TALL_TALE

    def _denies_an_invention(self, text: str) -> bool:
        """Whether it only denies a thing that the player named, and the world's file never does."""
        if not _ONE_DENIAL.fullmatch(text) or _MORE_THAN_A_DENIAL.search(text):
            return False
        things = [thing for thing in _DENIED.findall(text) if not self._names.search(thing)]
        denied = key_words(" ".join(things)) & key_words(self._message)
        return bool(denied and denied - self._words_of_the_world)

    @cached_property
    def _words_of_the_world(self) -> set[str]:
        return key_words(self._spec.model_dump_json(exclude_defaults=True).replace("\\n", " "))
