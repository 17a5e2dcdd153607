"""The wordings in a world's rules that will never fire as their author meant."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.adventure.language.command import ANYTHING, ParsedCommand
from engine.adventure.language.lexicon import ALONE, KNOWN, ON_THINGS
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.rules import NumberedRule, Rulebook
from engine.adventure.play.verbs import has_effect
from engine.adventure.solver.causes import MOST
from engine.adventure.solver.hiding import contradicts_itself, hiders
from engine.adventure.solver.vocabulary import Slip, WorldVocabulary
from engine.adventure.solver.whereabouts import PossiblePlaces
from engine.words import clip, fold, listing

_BETWEEN_COMMANDS = re.compile(r"[,;/|]| or ")
_PLACEHOLDER = re.compile(r"<\w+>|\{\w+\}|\[\w+\]")


class RuleWording(NamedTuple):
    """One command under a rule's `on`, `after` or `except`."""

    entry: NumberedRule
    key: str
    text: str
    command: ParsedCommand


def dead_wordings(spec: WorldSpec) -> list[str]:
    """A warning for each such wording, in the order of the file."""
    if not spec.rules:
        return []
    found = list(_Proofreader(Rulebook(spec)).warnings())
    if len(found) > MOST:
        found[MOST:] = [f"{len(found) - MOST:,} more wordings have faults like these."]
    return found


class _Proofreader:
    """Reads each wording of one world, and gives the first fault that it has."""

    def __init__(self, book: Rulebook) -> None:
        self._book, self._spec = book, book.spec
        self._vocabulary, self._whereabouts = WorldVocabulary(book), PossiblePlaces(book)
        self._directions = {way for room in book.spec.rooms.values() for way in room.ways}
        self._answered: dict[str, set[ParsedCommand]] = defaultdict(set)
        """By verb, the commands that some rule carries out."""
        self._wordings: dict[int, list[RuleWording]] = defaultdict(list)
        for wording in _wordings(book):
            self._wordings[wording.entry.number].append(wording)
            if wording.key == "on" and wording.entry.rule.acts:
                self._answered[wording.command.verb].add(wording.command)

    def warnings(self) -> Iterator[str]:
        for number, rule in enumerate(self._spec.rules):
            if rule.acts and contradicts_itself(rule.when):
                yield f"Rule {number + 1} can never apply. Its `when` asks for opposite things."
                continue
            for wording in self._wordings[number]:
                if fault := self._fault(wording):
                    yield f'"{clip(wording.text, 80)}" (rule {number + 1}) {fault}'

    def _fault(self, wording: RuleWording) -> str | None:
        fault = self._taken_literally(wording) or self._misspelt(wording)
        if fault or wording.key == "except":
            return fault
        if wording.key == "after":
            return self._never_carried_out(wording.command)
        return self._not_at_hand(wording) or self._hidden(wording) or self._unheard_of(wording)

    def _taken_literally(self, wording: RuleWording) -> str | None:
        """A list or a pattern that is read as one plain command, which no player would type."""
        text, command = fold(wording.text), wording.command
        names_things = command.nouns and all(noun in self._book.names for noun in command.nouns)
        if names_things and "/" not in command.verb:
            return None
        verbs = [part.split()[0] for part in _BETWEEN_COMMANDS.split(text) if part.strip()]
        if sum(verb in KNOWN or verb in self._book.verbs for verb in verbs) > 1:
            return "is read as one command. List each in full, as in `[pull rope, tug rope]`."
        if placeholder := _PLACEHOLDER.search(text):
            return f'fires only if the player types "{placeholder[0]}". Write `anything`.'
        if command == ParsedCommand("go", ANYTHING):
            return "matches no direction, since `anything` stands for a noun. List the directions."
        return None

    def _misspelt(self, wording: RuleWording) -> str | None:
        slip = self._vocabulary.slip(wording.command) or self._slip_for_prose(wording)
        if not slip:
            return None
        # An author may list a common misspelling beside the right one.
        mended = fold(wording.text).replace(slip.written, slip.meant)
        if any(fold(other.text) == mended for other in self._wordings[wording.entry.number]):
            return None
        return f'has "{slip.written}", which is no word of this world. Did you mean "{slip.meant}"?'

    def _slip_for_prose(self, wording: RuleWording) -> Slip | None:
        """A slip for a word of some text. Beside another noun, it is more likely a synonym."""
        nouns = {other.command.noun for other in self._wordings[wording.entry.number]}
        return self._vocabulary.slip_for_prose(wording.command) if len(nouns) == 1 else None

    def _unheard_of(self, wording: RuleWording) -> str | None:
        """A rule that changes something, and whose every wording handles a thing that isn't."""
        number, rule = wording.entry
        unknown = self._vocabulary.unknown_thing
        if rule.then.only_speaks or not all(unknown(w.command) for w in self._wordings[number]):
            return None
        return (
            f'names "{unknown(wording.command)}", which is never at hand: no thing or text of '
            "this world has that word. Add it as an item or as scenery."
        )

    def _not_at_hand(self, wording: RuleWording) -> str | None:
        names = self._book.named(wording.command)
        cause = self._whereabouts.why_apart(names, wording.entry.rule.when)
        if not cause or self._plays_as_another(wording):
            return None
        text = fold(wording.text)
        aliases = [
            f'"{alias}" is another name for "{name}".'
            for name in names
            for alias in self._spec.item(name).aliases
            if f" {fold(alias)} " in f"{text} " and fold(name) not in text
        ]
        return " ".join(["can never fire.", *aliases, cause])

    def _plays_as_another(self, wording: RuleWording) -> bool:
        """Whether the parser takes it for another wording of its rule.

        It does for what comes from a fixed thing elsewhere, such as the water of a spring.
        """
        source, target = wording.command.noun, wording.command.second
        if self._spec.item(source).portable or source in self._spec.characters:
            return False
        when = wording.entry.rule.when
        return any(
            target in other.command.nouns
            and not self._whereabouts.why_apart(self._book.named(other.command), when)
            for other in self._wordings[wording.entry.number]
        )

    def _hidden(self, wording: RuleWording) -> str | None:
        numbers = [str(number + 1) for number in hiders(self._book, wording.command, wording.entry)]
        if not numbers:
            return None
        who = f"Rule {numbers[0]}" if len(numbers) == 1 else f"One of rules {listing(numbers)}"
        return (
            f"is hidden. {who} answers it first whenever this rule would apply. "
            "Put the narrower rule first, or give the earlier one a `when`."
        )

    def _never_carried_out(self, command: ParsedCommand) -> str | None:
        """An `after` needs its command to succeed, by a rule or by the game's own verb."""
        if self._works_by_itself(command):
            return None
        if any(_overlap(command, other) for other in self._answered[command.verb]):
            return None
        if command.verb == "go":
            return (
                f'can never fire. No exit is called "{command.noun}". '
                "For arriving in a room, write `on: entering ROOM`."
            )
        return (
            "can never fire. `after` follows a command that is carried out, and neither the game "
            "nor a rule carries out this one in these words. Write `on` in place of `after`."
        )

    def _works_by_itself(self, command: ParsedCommand) -> bool:
        verb, noun = command.verb, command.noun
        item = self._spec.things.get(noun)
        if verb == "go":
            return noun in self._directions
        if ANYTHING in command.nouns:
            return verb in ON_THINGS
        if verb in ALONE or has_effect(command, self._spec):
            return True
        if command.second:
            return False
        if verb == "read":
            return not item or bool(item.text or item.description)
        if verb == "search":
            return bool(item and item.holds)
        return verb in ("examine", "look in")


def _wordings(book: Rulebook) -> Iterator[RuleWording]:
    rules = book.spec.rules
    for entry in map(NumberedRule._make, enumerate(rules)):
        for text in entry.rule.on:
            if not book.moment(text, entry.rule):
                yield RuleWording(entry, "on", text, book.written[fold(text)])
    for command, entries in book.afterwards.items():
        for entry in entries:
            yield RuleWording(entry, "after", book.spelling[command], command)
    for number, commands in book.exempt.items():
        entry = NumberedRule(number, rules[number])
        for command in sorted(commands):
            yield RuleWording(entry, "except", book.spelling[command], command)


def _overlap(one: ParsedCommand, other: ParsedCommand) -> bool:
    """Whether one typed command could fit both of these, which have the same verb."""
    if ParsedCommand(one.verb, ANYTHING) in (one, other):
        return True
    parts = zip(one, other, strict=True)
    return all(ours == theirs or ANYTHING in (ours, theirs) for ours, theirs in parts)
