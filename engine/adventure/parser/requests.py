"""Finds the rule that a sentence spoken to someone means: an offer, a question or a greeting."""

import re

from engine.adventure.dialogue.gifts import topics_in
from engine.adventure.language.command import ANYTHING, ParsedCommand
from engine.adventure.language.grammar import MARKS
from engine.adventure.language.lexicon import GRAMMAR
from engine.adventure.language.names import stems
from engine.adventure.parser import speech
from engine.adventure.parser.nouns import Nouns
from engine.adventure.parser.paraphrase import Paraphrase
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State
from engine.words import fold

_OFFER = re.compile(
    r"(?:.*[,.!:] )?(?:here(?:'s| is| are|,)|here you (?:go|are)[,:]|(?:please )?(?:have|accept)"
    r"|(?:would|do) you (?:like|want)|i(?:'ve| have)? brought(?: you| back)?"
    r"|take(?= this| your)|is this(?= your))"
    r" (?P<gift>.+?)(?: back| for you|,.*)?|(?P<subject>.+) (?:is|are) for you"
)
_ADDRESSING = ("ask", "tell", "talk to")
_SPEAKING = re.compile(r"(?:talk|speak|chat|greet|tell|ask|hello|hi|say (?:hello|hi))\b")
_GREETING = set(stems("talk speak chat greet say hello hi hey good morning evening day"))


def _offered(line: str) -> str:
    """The words for what a line holds out to someone. Empty if it is no offer."""
    found = _OFFER.fullmatch(fold(speech.message(line)).strip(MARKS))
    return (found["gift"] or found["subject"]) if found else ""


class Requests:
    """Matches speech to the rules on giving, asking, telling and talking."""

    def __init__(self, state: State, book: Rulebook, nouns: Nouns, paraphrase: Paraphrase) -> None:
        self._state, self._book, self._nouns, self._paraphrase = state, book, nouns, paraphrase
        self._rules = [command for command in book.rules if command.verb in _ADDRESSING]

    def may_match(self, line: str) -> bool:
        """Whether it is worth finding out whom the line is for."""
        return bool(self._rules or _offered(line))

    def offer(self, line: str, listener: str) -> ParsedCommand | None:
        """The rule on giving that a line such as "Here is your lantern" means."""
        gift = next(filter(self._state.has, self._nouns.find(_offered(line))), None)
        command = ParsedCommand("give", gift or "", "to" if listener else "", listener)
        return self._paraphrase.rule_for(command) if gift else None

    def question(self, line: str, listener: str) -> ParsedCommand | None:
        """The rule on asking, telling or talking that answers this speech, if any.

        A topic that can change the game comes before such a rule. Any topic comes before a rule
        that names no subject.
        """
        character = self._state.spec.characters.get(listener)
        topics = topics_in(line, character) if character else []
        if any(self._state.spec.has_effect(listener, topic) for topic in topics):
            return None
        words = set(stems(line))
        heard = [rule for rule in self._rules if self._is_addressed(rule, words, listener)]
        subjects = [rule for rule in heard if self._is_raised(rule.second, words)]
        candidates = sorted(subjects, key=lambda rule: -len(words & set(stems(rule.second))))
        for rule in heard if not topics else ():
            if command := self._with_any_subject(rule, line, words):
                candidates.append(command)
        live = (rule for rule in candidates if self._book.answer(rule, self._state) is not None)
        return next(live, None)

    def _is_addressed(self, rule: ParsedCommand, words: set[str], listener: str) -> bool:
        if rule.noun in self._state.spec.characters:
            return rule.noun == listener
        return bool(words & self._name_words(rule.noun)) or (bool(rule.second) and not listener)

    def _is_raised(self, subject: str, words: set[str]) -> bool:
        """Whether the words hold a rule's subject, or another name for the thing that it is."""
        names = self._book.names
        spellings = [subject]
        for name in names.as_spelt(subject) if subject not in ("", ANYTHING) else ():
            spellings += [name, name.rpartition(" ")[2], *self._state.spec.item(name).aliases]
        wanted = (set(stems(spelling)) - GRAMMAR for spelling in spellings)
        return subject != ANYTHING and any(some and some <= words for some in wanted)

    def _with_any_subject(
        self, rule: ParsedCommand, line: str, words: set[str]
    ) -> ParsedCommand | None:
        """The command for a rule such as `talk to X` or `ask X about anything`, if it fits."""
        others = words - GRAMMAR - _GREETING - self._name_words(rule.noun)
        if rule.second == ANYTHING:
            asks = others and (line.endswith("?") or "about" in words)
            return rule._replace(second="that") if asks else None
        has_script = rule.noun in self._state.spec.characters
        fits = not rule.second and _SPEAKING.match(fold(line)) and not (has_script and others)
        return rule if fits else None

    def _name_words(self, noun: str) -> set[str]:
        names = self._book.names
        return set(names.words(noun) if noun in names else stems(noun)) - GRAMMAR
