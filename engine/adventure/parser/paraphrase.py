"""A right idea in other words: the rule that a command is as good as.

Every match needs the player to have named each thing and each secret word that the rule names.
So no reply gives away a tool or an answer.
"""

import re
from collections import defaultdict

from engine.adventure.language.command import ANYTHING, Command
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
from engine.adventure.play.rules import Entry, Rulebook
from engine.adventure.play.state import State
from engine.game import Correction
from engine.words import listing

_PREAMBLE = re.compile(
    r"^(?:(?:the |my )?(?:answer|password|word|code) is|it is|is it|it's|you are) "
)


class Paraphrase:
    def __init__(self, state: State, book: Rulebook) -> None:
        self._state, self._book = state, book
        self._naming: dict[str, list[Command]] = defaultdict(list)
        for command in book.rules:
            for noun in command.nouns or ("",) * (command.verb != "go"):
                self._naming[noun].append(command)

    def meaning(self, typed: Command) -> Command | Correction | None:
        """The rule's own command; or a reply that points to it, where acting would be a guess."""
        nouns = typed.nouns or ("",)
        near = dict.fromkeys(x for noun in nouns for x in self._naming.get(noun, ()))
        live = [x for x in near if self._answer(x) is not None]
        for fits in (_same_verb, _like_verb, self._tool_implied, self._given_away, _use):
            found = [x for x in live if fits(typed, x)]
            acting = self._distinct(found)
            if len(acting) > 1:
                wordings = [f'"{self._book.spell(x)}"' for x in acting[:4]]
                return Correction(kind="unknown", message=f"Do you mean {listing(wordings, 'or')}?")
            if found and not (fits is _use and acting and self._is_fatal(acting[0])):
                return (acting or found)[0]
        if close := next((x for x in live if _use(typed, x) or _is_close(typed, x)), None):
            message = f'Not quite like that. Try "{self._book.spell(close)}".'
            return Correction(kind="refused", message=message, subject=typed.noun)
        return self._wildcard(typed)

    def missing_preposition(self, typed: Command) -> str | None:
        """When the verb is right but a second noun is lacking, the word that would bring it in."""
        if typed.second or typed.verb == "use":
            return None
        return next(
            (
                x.preposition
                for x in self._naming.get(typed.noun, ())
                if x.second and x.noun == typed.noun and _related(typed, x)
                if self._book.local(x, self._state.room)
            ),
            None,
        )

    def turns_on_particle(self, typed: Command) -> bool:
        """Whether a rule has the same verb and noun with another particle, as up is to down."""
        rules = self._naming.get(typed.noun, ()) if typed.particle else ()
        return any(x.stem == typed.stem and x.particle not in ("", typed.particle) for x in rules)

    def uttered(self, words: str, target: str = "") -> Command | None:
        """The rule that takes this password, answer or code here, by whatever verb."""
        word = bare(_PREAMBLE.sub("", words))
        for noun in (word, *self._book.names.exactly(word)):
            found = [x for x in self._naming.get(noun, ()) if _secret(x) == noun]
            for rule in found:
                aimed = not target or len(rule.nouns) == 1 or target in rule.nouns
                if aimed and self._answer(rule) is not None:
                    return rule
        return None

    def _wildcard(self, typed: Command) -> Command | None:
        for rule in self._book.wild:
            if _related(typed, rule) or {typed.verb, rule.verb} <= WORDED:
                command = typed._replace(verb=rule.verb)
                if ANYTHING not in typed.nouns and self._answer(command) is not None:
                    return command
        return None

    def _answer(self, command: Command) -> Entry | Text | None:
        return self._book.answer(command, self._state)

    def _distinct(self, commands: list[Command]) -> list[Command]:
        """One command for each rule that would apply."""
        found: dict[int, Command] = {}
        for command in commands:
            if isinstance(answer := self._answer(command), Entry):
                found.setdefault(answer.number, command)
        return list(found.values())

    def _is_fatal(self, command: Command) -> bool:
        answer = self._answer(command)
        ending = isinstance(answer, Entry) and answer.rule.then.ending
        return bool(ending and not self._state.spec.wins(ending))

    def _tool_implied(self, typed: Command, rule: Command) -> bool:
        """ "sweep floor with broom", where the rule is on "sweep floor" and asks for the broom."""
        if not typed.second or rule.second or typed.preposition in POINTED:
            return False
        other = typed.second if rule.noun == typed.noun else typed.noun
        local = self._book.local(rule, self._state.room) if self._state.at_hand(other) else []
        generic = typed.verb == "use" and rule.verb not in INERT
        return (generic or _related(typed, rule)) and any(other in x.rule.when.has for x in local)

    def _given_away(self, typed: Command, rule: Command) -> bool:
        """A gift needs no receiver named, by the author or by the player."""
        state = self._state
        gift, to = (typed.second, typed.noun) if typed.preposition == "with" else typed[1::2]
        if gift != rule.noun or rule.verb not in GIVING or not state.spec.item(gift).portable:
            return False
        if not to:
            return _related(typed, rule) and bool(rule.second)
        people = state.people()
        there = (state.at_hand(to) and not state.has(to)) or bool(describe.mention(state, to))
        receives = to in people if people else there or to == rule.second
        offered = _related(typed, rule) or (typed.verb == "use" and to in people)
        return offered and receives and (not rule.second or rule.second not in self._book.names)


def _secret(rule: Command) -> str | None:
    if rule.stem in ("turn", "set") and rule.preposition == "to":
        return rule.second
    return rule.noun if rule.verb in WORDED else None


def _plain_verb(command: Command) -> str:
    """Without a particle that adds nothing."""
    idle = command.particle in IDLE_PARTICLES and command.stem != "look"
    return command.stem if idle else command.verb


def _one_verb(typed: Command, rule: Command) -> bool:
    if typed.particle and rule.particle:
        return typed.verb == rule.verb
    # "turn switch" may be short for "turn off switch", but not the other way round.
    return _plain_verb(typed) == rule.verb or (typed.verb == rule.stem and rule.stem != "look")


def _related(typed: Command, rule: Command) -> bool:
    if _one_verb(typed, rule) or rule.verb in ALIKE.get(typed.verb, ()):
        return True
    stems_alike = rule.stem in ALIKE.get(typed.stem, ())
    return stems_alike and _one_verb(
        typed._replace(verb=typed.verb.replace(typed.stem, rule.stem, 1)), rule
    )


def _same_things(typed: Command, rule: Command) -> bool:
    prepositions = {typed.preposition, rule.preposition}
    if len(prepositions) > 1 and prepositions & POINTED:
        return False
    # "fill lamp with oil" turns "fill oil into lamp" round.
    turned = ("with" in prepositions and len(prepositions) > 1) or rule.verb in (*JOINING, "use")
    return typed[1::2] == rule[1::2] or (turned and typed[1::2] == rule[:0:-2])


def _same_verb(typed: Command, rule: Command) -> bool:
    return _same_things(typed, rule) and _one_verb(typed, rule)


def _like_verb(typed: Command, rule: Command) -> bool:
    return _same_things(typed, rule) and _related(typed, rule)


def _puts_to_use(command: Command) -> bool:
    return command.verb not in INERT and command.preposition not in POINTED


def _use(typed: Command, rule: Command) -> bool:
    """ "use" doesn't say how, so it stands for any verb that puts the same things to use."""
    if set(typed.nouns) != set(rule.nouns) or typed.verb in UNDOING:
        return False
    if not typed.second:
        return rule.verb == "use" and (
            typed.verb in WORKING or "light" in ALIKE.get(typed.verb, ())
        )
    return "use" in (typed.verb, rule.verb) and _puts_to_use(typed) and _puts_to_use(rule)


def _is_close(typed: Command, rule: Command) -> bool:
    if not typed.second:
        return typed.verb == "use" and rule.nouns == typed.nouns and rule.verb in WORKING
    if not _puts_to_use(typed) or typed.verb in UNDOING:
        return False
    if not rule.second:
        tool = typed.second if typed.preposition == "with" else typed.noun
        return rule == Command("use", tool)
    verbs = {typed.verb, rule.verb}
    at_odds = len(verbs) == 1 or (verbs & VIOLENT and verbs & {*GIVING, *PUTTING})
    return set(typed.nouns) == set(rule.nouns) and _puts_to_use(rule) and not at_odds
