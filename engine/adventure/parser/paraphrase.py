"""Finds the rule that a command means when the player has the right idea in other words.

Every match needs the player to have named each thing and each secret word that the rule names.
So no reply gives away a tool or an answer.
"""

import re
from collections import defaultdict

from engine.adventure.language.command import ANYTHING, ParsedCommand
from engine.adventure.language.grammar import WORDED
from engine.adventure.language.lexicon import (
    ALIKE,
    GIVING,
    IDLE_PARTICLES,
    INERT,
    JOINING,
    POINTED,
    PUTTING,
    UNDOING,
    VIOLENT,
    WORKING,
)
from engine.adventure.language.names import bare
from engine.adventure.loading.conditions import Text
from engine.adventure.play import describe
from engine.adventure.play.rules import NumberedRule, Rulebook
from engine.adventure.play.state import State
from engine.game import Correction
from engine.words import listing

_PREAMBLE = re.compile(
    r"^(?:(?:the |my )?(?:answer|password|word|code) is|it is|is it|it's|you are) "
)


class Paraphrase:
    """Matches a typed command to the commands that the world's rules are written on."""

    def __init__(self, state: State, book: Rulebook) -> None:
        self._state, self._book = state, book
        self._naming: dict[str, list[ParsedCommand]] = defaultdict(list)
        for command in book.rules:
            if command.nouns:
                for noun in command.nouns:
                    self._naming[noun].append(command)
            elif command.verb != "go":
                self._naming[""].append(command)

    def meaning(self, typed: ParsedCommand) -> ParsedCommand | Correction | None:
        """The command of the rule that `typed` means, or a hint where that would be a guess."""
        nouns = typed.nouns or ("",)
        near = dict.fromkeys(rule for noun in nouns for rule in self._naming.get(noun, ()))
        live = [rule for rule in near if self._answer(rule) is not None]
        for fits in (_same_verb, _like_verb, self._tool_implied, self._given_away, _use):
            found = [rule for rule in live if fits(typed, rule)]
            acting = self._distinct(found)
            if len(acting) > 1:
                wordings = [f'"{self._book.spell(rule)}"' for rule in acting[:4]]
                return Correction(kind="unknown", message=f"Do you mean {listing(wordings, 'or')}?")
            if found and not (fits is _use and acting and self._is_fatal(acting[0])):
                return (acting or found)[0]
        if close := next(
            (rule for rule in live if _use(typed, rule) or _is_close(typed, rule)), None
        ):
            message = f'Not quite like that. Try "{self._book.spell(close)}".'
            return Correction(kind="refused", message=message, subject=typed.noun)
        return self._wildcard(typed)

    def missing_preposition(self, typed: ParsedCommand) -> str | None:
        """When the verb is right but a second noun is lacking, the word that would bring it in."""
        if typed.second or typed.verb == "use":
            return None
        for rule in self._naming.get(typed.noun, ()):
            completes = rule.second and rule.noun == typed.noun and _related(typed, rule)
            if completes and self._book.local(rule, self._state.room):
                return rule.preposition
        return None

    def turns_on_particle(self, typed: ParsedCommand) -> bool:
        """Whether a rule has the same verb and noun with another particle, as up is to down."""
        rules = self._naming.get(typed.noun, ()) if typed.particle else ()
        return any(
            rule.stem == typed.stem and rule.particle not in ("", typed.particle) for rule in rules
        )

    def uttered(self, words: str, target: str = "") -> ParsedCommand | None:
        """The rule that takes this password, answer or code here, by whatever verb."""
        word = bare(_PREAMBLE.sub("", words))
        for noun in (word, *self._book.names.exactly(word)):
            found = [rule for rule in self._naming.get(noun, ()) if _secret(rule) == noun]
            for rule in found:
                aimed = not target or len(rule.nouns) == 1 or target in rule.nouns
                if aimed and self._answer(rule) is not None:
                    return rule
        return None

    def _wildcard(self, typed: ParsedCommand) -> ParsedCommand | None:
        """The typed command with the verb of a rule on `anything` that would answer it."""
        for rule in self._book.wild:
            if _related(typed, rule) or {typed.verb, rule.verb} <= WORDED:
                command = typed._replace(verb=rule.verb)
                if ANYTHING not in typed.nouns and self._answer(command) is not None:
                    return command
        return None

    def _answer(self, command: ParsedCommand) -> NumberedRule | Text | None:
        return self._book.answer(command, self._state)

    def _distinct(self, commands: list[ParsedCommand]) -> list[ParsedCommand]:
        """One command for each rule that would apply."""
        found: dict[int, ParsedCommand] = {}
        for command in commands:
            if isinstance(answer := self._answer(command), NumberedRule):
                found.setdefault(answer.number, command)
        return list(found.values())

    def _is_fatal(self, command: ParsedCommand) -> bool:
        answer = self._answer(command)
        ending = isinstance(answer, NumberedRule) and answer.rule.then.ending
        return bool(ending and not self._state.spec.wins(ending))

    def _tool_implied(self, typed: ParsedCommand, rule: ParsedCommand) -> bool:
        """Whether `typed` names a tool that the rule only asks the player to have.

        An example is "sweep floor with broom", where the rule is on "sweep floor".
        """
        if not typed.second or rule.second or typed.preposition in POINTED:
            return False
        other = typed.second if rule.noun == typed.noun else typed.noun
        local = self._book.local(rule, self._state.room) if self._state.at_hand(other) else []
        generic = typed.verb == "use" and rule.verb not in INERT
        return (generic or _related(typed, rule)) and any(
            other in entry.rule.when.has for entry in local
        )

    def _given_away(self, typed: ParsedCommand, rule: ParsedCommand) -> bool:
        """Whether both give the same gift, though the author or the player names no receiver."""
        state = self._state
        gift, to = typed.noun, typed.second
        if typed.preposition == "with":
            gift, to = to, gift
        if gift != rule.noun or rule.verb not in GIVING or not state.spec.item(gift).portable:
            return False
        if not to:
            return _related(typed, rule) and bool(rule.second)
        people = state.people()
        there = (state.at_hand(to) and not state.has(to)) or bool(describe.mention(state, to))
        receives = (to in people) if people else (there or to == rule.second)
        offered = _related(typed, rule) or (typed.verb == "use" and to in people)
        return offered and receives and (not rule.second or rule.second not in self._book.names)


def _secret(rule: ParsedCommand) -> str | None:
    """The password or code in a rule's command, if it has one."""
    if rule.stem in ("turn", "set") and rule.preposition == "to":
        return rule.second
    return rule.noun if rule.verb in WORDED else None


def _plain_verb(command: ParsedCommand) -> str:
    """The verb without a particle that adds nothing, such as "up" in "wind up"."""
    idle = command.particle in IDLE_PARTICLES and command.stem != "look"
    return command.stem if idle else command.verb


def _one_verb(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the two verbs are the same, apart from a particle that may be left out."""
    if typed.particle and rule.particle:
        return typed.verb == rule.verb
    # "turn switch" may be short for "turn off switch", but not the other way round.
    return _plain_verb(typed) == rule.verb or (typed.verb == rule.stem and rule.stem != "look")


def _related(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the typed verb is the rule's verb or a synonym of it."""
    if _one_verb(typed, rule) or rule.verb in ALIKE.get(typed.verb, ()):
        return True
    if rule.stem not in ALIKE.get(typed.stem, ()):
        return False
    with_rules_stem = typed._replace(verb=typed.verb.replace(typed.stem, rule.stem, 1))
    return _one_verb(with_rules_stem, rule)


def _same_things(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the two commands name the same things in the same roles."""
    prepositions = {typed.preposition, rule.preposition}
    if len(prepositions) > 1 and prepositions & POINTED:
        return False
    # "fill lamp with oil" turns "fill oil into lamp" round.
    turned = ("with" in prepositions and len(prepositions) > 1) or rule.verb in (*JOINING, "use")
    nouns = typed.noun, typed.second
    return nouns == (rule.noun, rule.second) or (turned and nouns == (rule.second, rule.noun))


def _same_verb(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the commands have the same things and the same verb."""
    return _same_things(typed, rule) and _one_verb(typed, rule)


def _like_verb(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the commands have the same things, and verbs that are the same or synonyms."""
    return _same_things(typed, rule) and _related(typed, rule)


def _puts_to_use(command: ParsedCommand) -> bool:
    """Whether a command works with its things, unlike "take" or "look under"."""
    return command.verb not in INERT and command.preposition not in POINTED


def _use(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the commands match through "use", which stands for any verb that uses the things."""
    if set(typed.nouns) != set(rule.nouns) or typed.verb in UNDOING:
        return False
    if not typed.second:
        return rule.verb == "use" and (
            typed.verb in WORKING or "light" in ALIKE.get(typed.verb, ())
        )
    return "use" in (typed.verb, rule.verb) and _puts_to_use(typed) and _puts_to_use(rule)


def _is_close(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether `typed` is near enough to the rule to earn a hint."""
    if not typed.second:
        return typed.verb == "use" and rule.nouns == typed.nouns and rule.verb in WORKING
    if not _puts_to_use(typed) or typed.verb in UNDOING:
        return False
    if not rule.second:
        tool = typed.second if typed.preposition == "with" else typed.noun
        return rule == ParsedCommand("use", tool)
    verbs = {typed.verb, rule.verb}
    at_odds = len(verbs) == 1 or (verbs & VIOLENT and verbs & {*GIVING, *PUTTING})
    return set(typed.nouns) == set(rule.nouns) and _puts_to_use(rule) and not at_odds
