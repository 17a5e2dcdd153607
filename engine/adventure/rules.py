"""A world's rules, found by the command that they answer."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace

from engine.adventure.parser import Command, Unclear, Vocabulary, parse
from engine.adventure.spec import Condition, Rule, WorldSpec
from engine.directions import OPPOSITE, SHORT
from engine.words import closest, fold, listing

_NEED_AN_ITEM = ("take", "drop", "read", "use", "give")


def holds(when: Condition, room: str, held: Container[str], flags: Container[str]) -> bool:
    return (
        when.at in (None, room)
        and all(item in held for item in when.has)
        and not any(item in held for item in when.lacks)
        and all(flag in flags for flag in when.done)
        and not any(flag in flags for flag in when.not_done)
    )


class Rulebook:
    def __init__(self, spec: WorldSpec) -> None:
        self.things = {name: spec.item(name).aliases for name in spec.item_names()}
        firsts = (fold(text).partition(" ")[0] for rule in spec.rules for text in rule.on)
        self._exits = {way for room in spec.rooms.values() for way in room.exits}
        self.verbs = set(firsts) - {*OPPOSITE, *SHORT}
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

    def find(self, command: Command) -> list[Rule]:
        """The rules for a command. `use A on B` also finds those for `use B on A`."""
        if command.verb == "use" and command.second and command not in self.rules:
            command = replace(command, noun=command.second, second=command.noun)
        return self.rules.get(command, [])

    def fault(self, text: str) -> tuple[str, str] | None:
        """Why no player could ever set off a rule with this `on`, and what to do about it."""
        command = self._parse(text)
        if isinstance(command, Unclear):
            return f'"{text}" could mean {listing(command.choices, "or")}.', "Use the full name."
        if command is None or command.verb == "help":
            return f'"{text}" is not a command that a rule can answer.', "Start it with a verb."
        if command.verb in _NEED_AN_ITEM and command.noun not in self.things:
            guess = closest(command.noun, self.things)
            suggestion = f'Did you mean "{guess}"?' if guess else "Name an item of this world."
            return f'"{text}" names no item.', suggestion
        return None

    def _parse(self, text: str) -> Command | Unclear | None:
        # An author's spelling is never corrected: "search mat" must not become the Map.
        return parse(text, Vocabulary(self.things, self._exits, self.verbs, lambda _: True))
