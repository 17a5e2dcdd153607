"""Finds the rule that a command means when the player has the right idea in other words.

Every match needs the player to have named each thing and each secret word that the rule names.
So no reply gives away a tool or an answer.
"""

from collections import defaultdict
from dataclasses import dataclass

from engine.adventure.language.command import ANYTHING, ParsedCommand
from engine.adventure.language.grammar import WORDED
from engine.adventure.language.lexicon import (
    ALIKE,
    GIVING,
    INERT,
    LIGHTING,
    PLACING,
    POINTED,
    VIOLENT,
)
from engine.adventure.loading.conditions import Text
from engine.adventure.parser.likeness import (
    brought_together,
    is_close,
    joined,
    like_verb,
    related,
    same_verb,
    through_use,
)
from engine.adventure.play import describe
from engine.adventure.play.messages import refusal
from engine.adventure.play.rules import NumberedRule, Rulebook
from engine.adventure.play.state import State
from engine.game import Correction

_MOST_CHOICES = 4


@dataclass(frozen=True)
class RivalRules:
    """The commands of several rules that fit equally well."""

    wordings: list[str]


class Paraphrase:
    """Matches a typed command to the commands that the world's rules are written on."""

    def __init__(self, state: State, book: Rulebook) -> None:
        self._state, self._book = state, book
        self._naming: dict[str, list[ParsedCommand]] = defaultdict(list)
        for command in book.rules:
            if command.verb != "go":
                for noun in joined(command).nouns or ("",):
                    self._naming[noun].append(command)

    def rule_for(self, typed: ParsedCommand) -> ParsedCommand | None:
        """The command of the one rule that `typed` surely means."""
        if typed in self._book.rules and self._answer(typed) is not None:
            return typed
        meant = self._match(typed)
        return meant if isinstance(meant, ParsedCommand) else None

    def meaning(self, typed: ParsedCommand) -> ParsedCommand | RivalRules | Correction | None:
        """The command of the rule that `typed` means, or a hint where that would be a guess."""
        if meant := self._match(typed) or self._by_stand_in(typed):
            return meant
        for rule in self._live(typed):
            if is_close(typed, rule) or self._costs_a_shown_thing(typed, rule):
                return refusal(self._state, "not_quite", typed.noun, command=self._book.spell(rule))
        return self._wildcard(typed)

    def taken_up_by(self, phrase: str) -> list[str]:
        """What an item that is gone was put into or fixed to, if that is at hand."""
        state, found = self._state, []

        def is_gone(name: str) -> bool:
            return state.spec.item(name).portable and not state.get("place", name)

        for name in self._book.names.matching(phrase, is_gone):
            for rule in self._naming.get(name, ()):
                placed = rule.noun == name and rule.verb in {*PLACING, "use"} - {*GIVING, *VIOLENT}
                entries = self._book.local(rule, state.room) if placed else []
                is_used_up = any(name in entry.rule.then.consume for entry in entries)
                if state.at_hand(rule.second) and is_used_up:
                    found.append(rule.second)
        return list(dict.fromkeys(found))

    def _live(self, typed: ParsedCommand) -> list[ParsedCommand]:
        """The rules' commands that share a noun with this one, and that would get an answer."""
        nouns = joined(typed).nouns or ("",)
        near = dict.fromkeys(rule for noun in nouns for rule in self._naming.get(noun, ()))
        return [
            rule
            for rule in near
            if self._answer(rule) is not None or self._book.to_hold(rule, self._state)
        ]

    def _match(self, typed: ParsedCommand) -> ParsedCommand | RivalRules | None:
        """The rule that fits best, or the choice if several fit as well."""
        live = [rule for rule in self._live(typed) if not self._costs_a_shown_thing(typed, rule)]
        plain = joined(typed)
        for fits in (
            same_verb,
            like_verb,
            self._tool_implied,
            self._given_away,
            brought_together,
            self._tool_left_out,
            self._place_left_out,
            through_use,
        ):
            found = [rule for rule in live if fits(plain, joined(rule))]
            if fits is through_use and typed.verb in VIOLENT:
                found = list(filter(self._is_only_use, found))
            elif fits is through_use and typed.verb in LIGHTING and not typed.second:
                found = list(filter(self._may_be_lit, found))
            acting = self._distinct(found)
            if len(acting) > 1:
                return RivalRules([self._book.spell(rule) for rule in acting[:_MOST_CHOICES]])
            if found and not (fits is through_use and acting and self.is_fatal(acting[0])):
                return (acting or found)[0]
        return None

    def _by_stand_in(self, typed: ParsedCommand) -> ParsedCommand | None:
        """The rule for a command that names something which isn't at hand in its own right.

        That is a fuse that has gone into the lamp, a spade for `dig`, or the water of a spring
        that the author's own wording pours.
        """
        state = self._state
        if not typed.noun or typed.verb in INERT:
            return None
        if state.at_hand(typed.noun) and not typed.second:
            return self._worked_with(typed.noun) if typed.verb == "use" else None
        if state.at_hand(typed.noun):
            others = [typed._replace(second=name) for name in self.taken_up_by(typed.second)]
        else:
            others = [typed._replace(noun=name) for name in self.taken_up_by(typed.noun)]
        for other in others:
            if rule := self.rule_for(other):
                return rule
        for source in self._book.names.exactly(typed.noun) if state.at_hand(typed.second) else ():
            is_fixed = not state.spec.item(source).portable and source not in state.spec.characters
            if is_fixed and not state.at_hand(source):
                return self._other_wording(typed._replace(noun=source))
        return None

    def _worked_with(self, tool: str) -> ParsedCommand | None:
        """The one rule on a bare verb, such as `dig`, that needs this tool."""
        found = [
            rule
            for rule in self._naming.get("", ())
            if isinstance(entry := self._answer(rule), NumberedRule)
            and entry.rule.when.has == (tool,)
            and not self.is_fatal(rule)
        ]
        return found[0] if len(self._distinct(found)) == 1 else None

    def _other_wording(self, typed: ParsedCommand) -> ParsedCommand | None:
        """A wording that can be played, of the rule that has one like `typed` which can't."""
        for rule in self._naming.get(typed.noun, ()):
            if like_verb(typed, rule) or brought_together(typed, rule):
                for other in self._siblings(rule):
                    if typed.second in other.nouns and self._answer(other) is not None:
                        return other
        return None

    def _is_only_use(self, rule: ParsedCommand) -> bool:
        """Whether nothing tells how a rule's things are used, so that a blow may be meant."""
        is_on_a_person = any(noun in self._state.spec.characters for noun in rule.nouns)
        verbs = {wording.verb for wording in self._siblings(rule)}
        return not is_on_a_person and verbs <= {"use", *VIOLENT}

    def _may_be_lit(self, rule: ParsedCommand) -> bool:
        """Whether no wording of a rule on "use" has its thing used in some other way."""
        verbs = {wording.verb for wording in self._siblings(rule) if wording.noun == rule.noun}
        return verbs <= {"use", "burn", *LIGHTING}

    def _costs_a_shown_thing(self, typed: ParsedCommand, rule: ParsedCommand) -> bool:
        """Whether a rule on giving would take away what the player only shows, or lose the game."""
        if typed.verb != "show" or rule.verb not in GIVING or rule.noun != typed.noun:
            return False
        if typed.second and rule.second and typed.second != rule.second:
            return False
        answer = self._answer(rule)
        if not isinstance(answer, NumberedRule):
            return False
        effect = answer.rule.then
        return typed.noun in (*effect.consume, *effect.move) or self.is_fatal(rule)

    def _siblings(self, rule: ParsedCommand) -> list[ParsedCommand]:
        """Every wording of the rules on this command."""
        entries = self._book.local(rule, self._state.room)
        return [wording for entry in entries for wording in self._book.wordings[entry.number]]

    def missing_preposition(self, typed: ParsedCommand) -> str | None:
        """When the verb is right but a second noun is lacking, the word that would bring it in."""
        if typed.second or typed.verb == "use":
            return None
        for rule in self._naming.get(typed.noun, ()):
            if not rule.second or not self._book.local(rule, self._state.room):
                continue
            if rule.noun == typed.noun and related(typed, rule):
                return rule.preposition
            if rule.second == typed.noun and typed.verb in ("fill", "feed"):
                return "with"
        return None

    def turns_on_particle(self, typed: ParsedCommand) -> bool:
        """Whether a rule has the same verb and noun with another particle, as up is to down."""
        rules = self._naming.get(typed.noun, ()) if typed.particle else ()
        verbs = {typed.stem, *ALIKE.get(typed.stem, ())}
        return any(
            rule.stem in verbs and rule.particle not in ("", typed.particle) for rule in rules
        )

    def _wildcard(self, typed: ParsedCommand) -> ParsedCommand | None:
        """The typed command with the verb of a rule on `anything` that would answer it."""
        for rule in self._book.wild:
            if related(typed, rule) or (typed.verb == "enter" and rule.verb in WORDED):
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

    def is_fatal(self, command: ParsedCommand) -> bool:
        """Whether the rule that answers a command loses the game."""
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
        return (generic or related(typed, rule)) and any(
            other in (*entry.rule.when.has, *entry.rule.when.wearing) for entry in local
        )

    def _tool_left_out(self, typed: ParsedCommand, rule: ParsedCommand) -> bool:
        """Whether the verb is from a wording with a tool, and the rule has one without it too.

        An example is "catch fish", where the rule is on "catch fish with net" and "take fish".
        """
        if typed.second or rule.second or typed.noun != rule.noun:
            return False
        return any(
            other.preposition == "with" and other.noun == typed.noun and related(typed, other)
            for other in self._siblings(rule)
        )

    def _place_left_out(self, typed: ParsedCommand, rule: ParsedCommand) -> bool:
        """Whether "add milk" or "pour the milk in" is short for the rule's command."""
        goes_in = typed.verb == "add" or (typed.stem in PLACING and typed.particle == "in")
        takes_it = rule.verb in PLACING and rule.preposition in ("in", "to")
        is_held = self._state.has(typed.noun)
        return goes_in and takes_it and is_held and not typed.second and typed.noun == rule.noun

    def _given_away(self, typed: ParsedCommand, rule: ParsedCommand) -> bool:
        """Whether both give the same gift, though the author or the player names no receiver."""
        state = self._state
        gift, to = typed.noun, typed.second
        if typed.preposition == "with":
            gift, to = to, gift
        if gift != rule.noun or rule.verb not in GIVING or not state.spec.item(gift).portable:
            return False
        if not to:
            return related(typed, rule) and bool(rule.second)
        people = state.people()
        there = (state.at_hand(to) and not state.has(to)) or bool(describe.mention(state, to))
        receives = (to in people) if people else (there or to == rule.second)
        offered = related(typed, rule) or (typed.verb == "use" and to in people)
        return offered and receives and (not rule.second or rule.second not in self._book.names)
