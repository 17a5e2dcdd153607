"""A world's rules, found by the command that they answer."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace

from engine.adventure.loading.spec import (
    Character,
    Condition,
    Effect,
    Gift,
    Rule,
    WorldSpec,
    asked,
)
from engine.adventure.play.parser import ALL, Command, Unclear, Vocabulary, parse
from engine.directions import OPPOSITE, SHORT
from engine.words import closest, fold, listing

_NEED_AN_ITEM = ("take", "drop", "read", "use", "give")


def holds(when: Condition, room: str, held: Container[str], flags: Container[str]) -> bool:
    return (
        when.at in (None, room)
        and all(item in held for item in when.has)
        and not any(item in held for item in when.lacks)
        and all(flag in flags for flag in when.flags())
        and not any(flag in flags for flag in when.not_done)
    )


class Rulebook:
    def __init__(self, spec: WorldSpec) -> None:
        self.things = {name: spec.item(name).aliases for name in spec.item_names()}
        firsts = (fold(text).partition(" ")[0] for rule in spec.rules for text in rule.on)
        self._exits = {way for room in spec.rooms.values() for way in room.exits}
        self.verbs = set(firsts) - {*OPPOSITE, *SHORT}
        self._people = {name: x.aliases for name, x in spec.characters.items()}
        self._characters = spec.characters
        self.rules: dict[Command, list[Rule]] = defaultdict(list)
        self.spelling: dict[Command, str] = {}
        """Each command in the author's words."""
        for rule in spec.rules:
            for text in rule.on:
                if isinstance(command := self._parse(text), Command):
                    self.rules[command].append(rule)
                    self.spelling.setdefault(command, text)
        self.rules = dict(self.rules)
        self._words = {fold(x) for name, more in self.things.items() for x in (name, *more)}
        self._words |= {noun for command in self.rules for noun in (command.noun, command.second)}

    def is_word(self, phrase: str) -> bool:
        return phrase in self._words

    def spell(self, command: Command) -> str:
        """A command in full. With two nouns, the author's own words keep their preposition."""
        return self.spelling.get(command, str(command)) if command.second else str(command)

    def answer(
        self,
        command: Command,
        room: str,
        lying: Container[str],
        held: Container[str],
        flags: Container[str],
    ) -> Rule | str | None:
        """The rule to apply, or a refusal, or None when the command should work as usual."""
        if command.verb == "use" and command.second and command not in self.rules:
            command = replace(command, noun=command.second, second=command.noun)
        rules = self.rules.get(command)
        if not rules or any(x not in lying and x not in held for x in self._named(command)):
            return None
        for rule in rules:
            if holds(rule.when, room, held, flags):
                return rule if rule.then.model_fields_set else None
        # A refusal for a walk belongs to its room; the same direction is free elsewhere.
        refusing = (x for x in rules if command.verb != "go" or x.when.at in (None, room))
        return next((rule.otherwise for rule in refusing if rule.otherwise), None)

    def chances(self) -> list[tuple[tuple[str, ...], Condition, Effect]]:
        """Each way to change the world and live: what must be in view, when, and to what effect."""
        gifts = [
            ((), gift.when.model_copy(update={"at": character.room}), effect)
            for character in self._characters.values()
            for gift, effect in _effects(character)
        ]
        return gifts + [
            (self._named(command), rule.when, rule.then)
            for command, rules in self.rules.items()
            for rule in rules
            if not rule.then.lose
        ]

    def _named(self, command: Command) -> tuple[str, ...]:
        nouns = () if command.verb == "go" else (command.noun, command.second)
        return tuple(noun for noun in nouns if noun in self.things)

    def fault(self, text: str) -> tuple[str, str] | None:
        """Why no player could ever set off a rule with this `on`, and what to do about it."""
        command = self._parse(text)
        if isinstance(command, Unclear):
            return f'"{text}" could mean {listing(command.choices, "or")}.', "Use the full name."
        if isinstance(command, Command) and command.noun == ALL:
            return f'"{text}" stands for several commands.', "Write a rule for each item."
        if command is None or command.verb in ("help", "talk"):
            return f'"{text}" is not a command that a rule can answer.', "Start it with a verb."
        if command.verb in _NEED_AN_ITEM and command.noun not in self.things:
            guess = closest(command.noun, self.things)
            suggestion = f'Did you mean "{guess}"?' if guess else "Name an item of this world."
            return f'"{text}" names no item.', suggestion
        return None

    def _parse(self, text: str) -> Command | Unclear | None:
        # An author's spelling is never corrected: "search mat" must not become the Map.
        things = self.things | self._people
        words = Vocabulary(things, self._exits, self.verbs, lambda _: True, self._people)
        return parse(text, words)


def _effects(character: Character) -> Iterator[tuple[Gift, Effect]]:
    for topic in character.topics:
        yield Gift(about=()), Effect(set=(asked(topic),))
    for item, gift in character.gives.items():
        yield gift, Effect(give=(item,), set=gift.set)
    for room, gift in character.unlocks.items():
        yield gift, Effect(unlock=(room,), set=gift.set)
    for gift in character.clues.values():
        yield gift, Effect(set=gift.set)
