"""Finds the password, code or answer that a line gives, whatever words are round it.

The rest of the line must add nothing. So a line that denies the answer, or lists several, or only
happens to hold the word, gives none.
"""

import re
from functools import cached_property

from engine.adventure.language import thesaurus
from engine.adventure.language.command import ANYTHING, ParsedCommand
from engine.adventure.language.grammar import WORDED
from engine.adventure.language.lexicon import DETERMINERS, GRAMMAR, word_list
from engine.adventure.language.names import bare, stems
from engine.adventure.language.numbers import in_digits
from engine.adventure.play import describe
from engine.adventure.play.rules import NumberedRule, Rulebook
from engine.adventure.play.state import State
from engine.words import fold


def _words(text: str) -> list[str]:
    return in_digits(stems(text))


_REPORTING = re.compile(r"(?:the|that|this|my|it) (?:\w+ ){0,3}(?:says|said|reads)\b")
"""A remark on what is written somewhere, which is no try at it."""
_TOWARDS = word_list("to into in on onto at with using for")
_FILLERS = {*WORDED, *DETERMINERS, *_TOWARDS} | set(
    stems(
        "tell try it is be must are you you're i i'd i'll i'm think believe reckon know would will "
        "could might may maybe perhaps surely please well oh ah ok okay so then now just of course "
        "answer password passphrase word magic code number combination digits riddle solution "
        "aloud out loud loudly softly quietly him her let me let's final punch bet has have got "
        "that this"
    )
)
_ROUND_A_NUMBER = set(
    word_list(
        "press push set turn use open unlock put tap hit make give about exactly total all there"
    )
)
"""More that may stand beside a code, since no thing is called by a number."""


class Answers:
    """Matches lines to the rules that take a word or a number."""

    def __init__(self, state: State, book: Rulebook) -> None:
        self._state, self._book = state, book

    @cached_property
    def _secrets(self) -> dict[ParsedCommand, list[str]]:
        """The words of each rule's answer, by its command."""
        return {rule: words for rule in self._book.rules if (words := _words(self._secret(rule)))}

    @cached_property
    def are_wanted(self) -> bool:
        """Whether any rule takes a word or a number."""
        return bool(self._secrets) or any(pattern.verb in WORDED for pattern in self._book.wild)

    def rule_for(self, line: str) -> ParsedCommand | None:
        """The command of the rule whose answer the line gives, or of the one for a wrong number."""
        words, state = _words(line), self._state
        if _REPORTING.match(fold(line)) and _words(bare(fold(line))) not in self._secrets.values():
            return None
        found = [
            (not isinstance(answer, NumberedRule), order, command)
            for order, (command, secret) in enumerate(self._secrets.items())
            if self._gives(words, secret, command)
            and (answer := self._book.answer(command, state)) is not None
        ]
        if found:
            return min(found)[-1]
        numbers = list(filter(str.isdecimal, words))
        patterns = sorted(self._book.wild, key=lambda pattern: pattern.verb not in words)
        for pattern in patterns if len(numbers) == 1 else ():
            command = pattern._replace(noun=numbers[0])
            takes_any = pattern.verb in WORDED and pattern.noun == ANYTHING
            fits = takes_any and self._gives(words, numbers, command)
            if fits and self._book.answer(command, state) is not None:
                return command
        return None

    def are_numbers(self, verb: str) -> bool:
        """Whether the rules on this verb have right answers, and all of them are numbers."""
        secrets = [words for command, words in self._secrets.items() if command.verb == verb]
        return bool(secrets) and all(any(map(str.isdecimal, words)) for words in secrets)

    def _secret(self, rule: ParsedCommand) -> str:
        """The password or code in a rule's command. Empty if it has none."""
        verb, noun, preposition, second = rule
        if ANYTHING in rule.nouns:
            return ""
        if rule.stem in ("turn", "set") and preposition == "to":
            return second
        if verb == "tell" and not second:
            hearer, _, rest = noun.partition(" ")
            return (
                rest if self._book.names.matching(hearer) and noun not in self._book.names else ""
            )
        if verb not in WORDED:
            return next(filter(str.isdecimal, rule.nouns), "")
        is_one_phrase = (
            second and preposition not in ("to", "on") and second not in self._book.names
        )
        return f"{noun} {preposition} {second}" if is_one_phrase and not noun.isdecimal() else noun

    def _gives(self, words: list[str], secret: list[str], rule: ParsedCommand) -> bool:
        """Whether the words are the secret, with nothing round it that matters."""
        secret = self._core(secret)
        length = len(secret)
        start = next((at for at in range(len(words)) if words[at : at + length] == secret), None)
        if start is None or self._is_a_place(rule):
            return False
        is_number, is_aimed = any(map(str.isdecimal, secret)), False
        own = set(_words(" ".join(rule.nouns)))
        if is_number and not WORDED.isdisjoint(words[:start]):
            own.update(filter(self._is_unit, words[start + length :][:1]))
        for word in (*words[:start], *words[start + length :]):
            is_aimed = is_aimed or word in _TOWARDS
            if word in _FILLERS or word in own or self._is_hearer(word, rule):
                continue
            if (is_number and word in _ROUND_A_NUMBER) or (word == "talk" and "about" not in words):
                continue
            if is_number and is_aimed and self._is_imagined(word):
                continue
            if not (is_number or is_aimed) or not self._is_setting(word, rule):
                return False
        return True

    def _core(self, secret: list[str]) -> list[str]:
        """A number without its label or unit, as in "code 2347" or "30 marbles"."""
        numbers = list(filter(str.isdecimal, secret))
        others = (word for word in secret if not word.isdecimal())
        is_labelled = len(numbers) == 1 and all(
            word in _FILLERS or (len(word) > 2 and describe.mention(self._state, word))
            for word in others
        )
        return numbers if is_labelled else secret

    def _is_imagined(self, word: str) -> bool:
        """Whether a word is for a thing that the world doesn't have, as a safe's keypad may be."""
        return thesaurus.is_noun(word) and not self._book.names.has_word(word)

    def _is_unit(self, word: str) -> bool:
        """Whether the word after a number may be what it counts, as in "guess 30 marbles"."""
        return word not in GRAMMAR and word != "or" and not self._book.names.has_word(word)

    def _is_a_place(self, rule: ParsedCommand) -> bool:
        """Whether a rule such as `enter cave` or `call dog` is about something that is there."""
        if rule.verb not in ("enter", "call") or rule.second or rule.noun.isdecimal():
            return False
        is_room = fold(rule.noun) in map(fold, self._state.spec.rooms)
        return (
            is_room
            or rule.noun in self._book.names
            or bool(describe.mention(self._state, rule.noun))
        )

    def _is_hearer(self, word: str, rule: ParsedCommand) -> bool:
        """Whether the word names the rule's own target or, if it has none, someone who is here."""
        names = self._book.named(rule) or self._state.people()
        return any(word in self._book.names.words(name) for name in names)

    def _is_setting(self, word: str, rule: ParsedCommand) -> bool:
        """Whether the word names something here, other than a rival to the rule's own target."""
        if word.isdecimal() or word in ("not", "no", "or", "and", "than"):
            return False
        if things := self._book.names.matching(word, self._state.at_hand):
            is_fixed = not any(self._state.has(name) for name in things)
            return is_fixed and not self._book.named(rule)
        return bool(describe.mention(self._state, word))
