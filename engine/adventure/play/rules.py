"""A world's rules, found by the command or the moment that they answer."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.adventure.language.command import ALL, ANYTHING, ParsedCommand
from engine.adventure.language.grammar import MARKS, divide, standard, takes_word
from engine.adventure.language.lexicon import DETERMINERS, MAKING, ON_THINGS
from engine.adventure.language.names import NameIndex, bare
from engine.adventure.loading.conditions import Text
from engine.adventure.loading.rules import Rule
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.state import State
from engine.directions import OPPOSITE, in_full
from engine.words import closest, fold, listing

ANY, TURN, ENTERING = "any", "each turn", "entering"
_MOMENTS = {
    ANY: ("any", "any command", "every command", "*"),
    TURN: ("each turn", "every turn", "each_turn", "every_turn"),
}
_ENTERING = re.compile(r"(entering|arriving|enter)(?: (?:in |at )?(.+))?")
_NEED_AN_ITEM = ("take", "drop", "read", "use", "give")


class NumberedRule(NamedTuple):
    """A rule, with its place in the file."""

    number: int
    rule: Rule


class RuleTrigger(NamedTuple):
    """What sets off a rule other than a command. With no `room`, it may come in any room."""

    name: str
    room: str | None


class UnclearPhrase(Exception):
    """A phrase could mean any of several `choices`; or, with none, it means nothing here."""

    def __init__(self, phrase: str, choices: list[str]) -> None:
        self.phrase, self.choices = phrase, choices


class Rulebook:
    """An index of a world's rules by the command or the trigger that sets each off."""

    def __init__(self, spec: WorldSpec) -> None:
        self.spec = spec
        scenery: dict[str, tuple[str, ...]] = {}
        for room in spec.rooms.values():
            for name, feature in room.features.items():
                scenery[name] = (*scenery.get(name, ()), *feature.aliases)
        self.names = NameIndex(
            scenery | {name: thing.aliases for name, thing in spec.things.items()}
        )
        self._rooms = {fold(name): name for name in spec.rooms}
        self._exits = {way for room in spec.rooms.values() for way in room.ways}
        self.rules: dict[ParsedCommand, dict[str | None, list[NumberedRule]]] = {}
        """For each command, its rules by the room that they ask for."""
        self.afterwards: dict[ParsedCommand, list[NumberedRule]] = {}
        self.moments: dict[RuleTrigger, list[NumberedRule]] = {}
        self.exempt: dict[int, set[ParsedCommand]] = defaultdict(set)
        """What each rule on `any` lets pass."""
        self.written: dict[str, ParsedCommand] = {}
        """The author's own wordings, folded."""
        self.spelling: dict[ParsedCommand, str] = {}
        self.wordings: dict[int, list[ParsedCommand]] = defaultdict(list)
        """The commands that each rule is `on`."""
        self._refusing: dict[ParsedCommand, NumberedRule] = {}
        self.faults: list[tuple[int, str, str, str]] = []
        """Each command that no player could give: its rule, its key, why, and what to do."""
        for entry in map(NumberedRule._make, enumerate(spec.rules)):
            self._file(entry)
        self.verbs = {command.stem for command in self.spelling}
        self.wild = [command for command in self.spelling if ANYTHING in command.nouns]
        self._products = set(self._find_products())
        self._phrasings = set(map(_without_articles, self.written))
        self._nouns = {noun for command in self.spelling for noun in command.nouns}

    def spell(self, command: ParsedCommand) -> str:
        """Write a command in full. With two nouns, the author's own wording is used."""
        return self.spelling.get(command, str(command)) if command.second else str(command)

    def named(self, command: ParsedCommand) -> list[str]:
        """The things that must be at hand. A password isn't one, nor what the command makes."""
        nouns = command.nouns[1:] if takes_word(command) else command.nouns
        return [
            noun for noun in nouns if noun in self.names and (command, noun) not in self._products
        ]

    def is_written(self, text: str) -> bool:
        """Whether folded text is one of the author's own wordings, but for its articles."""
        return _without_articles(text) in self._phrasings

    def has_use_for(self, noun: str) -> bool:
        """Whether the command of any rule names it."""
        return noun in self._nouns

    def to_hold(self, command: ParsedCommand, state: State) -> str | None:
        """The thing that a command names and that lies here, if its rule waits only for that."""
        for _, rule in self.local(command, state.room):
            unmet = [test for test in rule.when.tests if not state.passes(test)]
            if rule.acts and len(unmet) == 1 and (unmet[0].kind, unmet[0].wanted) == ("has", True):
                name = unmet[0].name
                if name in command.nouns and all(map(state.at_hand, self.named(command))):
                    return name
        return None

    def answer(self, command: ParsedCommand, state: State) -> NumberedRule | Text | None:
        """The rule to apply, or a refusal, or None when the command should work as usual."""
        if not self.wild and command not in self.rules:
            return None
        forms = [form for form in self._forms(command, state) if form in self.rules]
        if not forms or not all(map(state.at_hand, self.named(command))):
            return None
        for form in forms:
            local = self.local(form, state.room)
            if entry := next((candidate for candidate in local if applies(candidate, state)), None):
                return entry if entry.rule.acts else None
            # A refusal for a walk belongs to its room; the same direction is free elsewhere.
            first = [self._refusing[form]] if form in self._refusing and form.verb != "go" else []
            for entry in (*first, *local):
                if entry.rule.otherwise and not spent(entry, state):
                    return entry.rule.otherwise
        return None

    def bears_on(self, command: ParsedCommand, state: State) -> bool:
        """Whether any rule answers the command now, or follows it."""
        return self.answer(command, state) is not None or command in self.afterwards

    def changes_anything(self, command: ParsedCommand) -> bool:
        """Whether any rule on it, or after it, does more than speak."""
        lists = (*self.rules.get(command, {}).values(), self.afterwards.get(command, ()))
        return any(not entry.rule.then.only_speaks for entries in lists for entry in entries)

    def local(self, command: ParsedCommand, room: str) -> list[NumberedRule]:
        """A command's rules that could apply in a room, in the file's order."""
        rules = self.rules.get(command, {})
        return sorted([*rules.get(room, ()), *rules.get(None, ())]) if rules else []

    def following(self, command: ParsedCommand, state: State) -> list[NumberedRule]:
        """The rules that come `after` a command, in the file's order."""
        if not self.afterwards:
            return []
        by_number = {
            entry.number: entry
            for form in self._forms(command, state)
            for entry in self.afterwards.get(form, ())
        }
        return sorted(by_number.values())

    def at(self, moment: str, room: str) -> list[NumberedRule]:
        """The rules that ANY, TURN or ENTERING may set off in a room, in the file's order."""
        lists = (self.moments.get(RuleTrigger(moment, where), ()) for where in (room, None))
        return sorted(entry for entries in lists for entry in entries) if self.moments else []

    def lets_pass(self, entry: NumberedRule, command: ParsedCommand) -> bool:
        """Whether a rule `on: any` lists the command under `except`."""
        exempt = self.exempt.get(entry.number, ())
        return command in exempt or ParsedCommand(command.verb) in exempt

    def _find_products(self) -> Iterator[tuple[ParsedCommand, str]]:
        """Each command that names the very item that it brings into the game, with that item."""
        spec = self.spec
        placed = {*spec.placed(), *(door for doors in spec.doors.values() for door in doors)}
        bringers: dict[str, set[int]] = defaultdict(set)
        for number, rule in enumerate(spec.rules):
            for name in {*rule.then.give, *rule.then.move} - placed - spec.characters.keys():
                bringers[name].add(number)
        for command, rooms in self.rules.items():
            own = {entry.number for entries in rooms.values() for entry in entries}
            for noun in filter(bringers.__contains__, command.nouns):
                if bringers[noun] <= own or (command.verb in MAKING and bringers[noun] & own):
                    yield command, noun

    def _forms(self, command: ParsedCommand, state: State) -> Iterator[ParsedCommand]:
        """The command, and then the patterns that it fits."""
        yield command
        if not self.wild or not command.nouns:
            return
        # The game's own verbs need a real thing. An author's may take a word, such as a code.
        if command.verb not in ON_THINGS or all(map(state.at_hand, command.nouns)):
            if command.second:
                yield command._replace(second=ANYTHING)
                yield command._replace(noun=ANYTHING)
                yield command._replace(noun=ANYTHING, second=ANYTHING)
            yield ParsedCommand(command.verb, ANYTHING)

    def _file(self, entry: NumberedRule) -> None:
        """Index one rule under each of its commands and triggers, or record its faults."""
        number, rule = entry
        for key, texts in (("on", rule.on), ("after", rule.after), ("except", rule.but)):
            for text in texts:
                if key == "on" and (moment := self.moment(text, rule)):
                    _add(self.moments.setdefault(moment, []), entry)
                    continue
                try:
                    command = self._parse(fold(text))
                    fault = self._fault(text, command, key)
                except UnclearPhrase as unclear:
                    choices = listing(unclear.choices[:10], "or")
                    fault = f'"{text}" could mean {choices}.', "Use the full name."
                if fault:
                    self.faults.append((number, key, *fault))
                    continue
                self.spelling.setdefault(command, text)
                if key == "except":
                    self.exempt[number].add(command)
                elif key == "after":
                    _add(self.afterwards.setdefault(command, []), entry)
                else:
                    self.written[fold(text)] = command
                    self.wordings[number].append(command)
                    _add(self.rules.setdefault(command, {}).setdefault(rule.when.at, []), entry)
                    if rule.otherwise:
                        self._refusing.setdefault(command, entry)

    def moment(self, text: str, rule: Rule) -> RuleTrigger | None:
        """The trigger that a rule's `on` text names; None if the text is a command."""
        text, newer = fold(text), self.spec.format > 1
        if newer and len(rule.on) == 1 and text == "turn":
            return RuleTrigger(TURN, rule.when.at)
        for name, spellings in _MOMENTS.items():
            if text in spellings:
                return RuleTrigger(name, rule.when.at)
        if not (match := _ENTERING.fullmatch(text)):
            return None
        room = rule.when.at
        if named := match[2]:
            room = self._rooms.get(named) or self._rooms.get(bare(named))
            if not room:
                return None
        # "enter cave" is the player's command wherever it reads as one.
        typed = rule.then.go or rule.otherwise or rule.when.at not in (None, room)
        typed = typed or not all(_ENTERING.fullmatch(fold(other)) for other in rule.on)
        if match[1] == "enter" and (typed or not newer or self.names.exactly(match[2] or "")):
            return None
        return RuleTrigger(ENTERING, room)

    def _parse(self, text: str) -> ParsedCommand:
        way = text if text in self._exits else in_full(text.strip(MARKS))
        if way in self._exits or way in OPPOSITE:
            return ParsedCommand("go", way)
        command = divide(text, self.names)
        verb, noun, preposition, second = command
        if verb == "go" or (verb == "move" and in_full(noun) in OPPOSITE):
            way = noun if noun in self._exits else bare(noun.removeprefix("to "))
            return ParsedCommand("go", in_full(way))
        second = self._noun(second) if len(command.nouns) > 1 else bare(second)
        noun = self._noun(noun, whole=takes_word(command))
        if preposition == "and" and not (noun in self.names and second in self.names):
            return ParsedCommand(verb, bare(f"{command.noun} and {command.second}"))
        return standard(ParsedCommand(verb, noun, preposition, second), self.spec)

    def _noun(self, phrase: str, *, whole: bool = False) -> str:
        # An author's spelling is never corrected: "search mat" must not become the Map.
        found = (self.names.exactly if whole else self.names.as_spelt)(phrase)
        if len(found) > 1:
            raise UnclearPhrase(phrase, found)
        if found:
            return found[0]
        return ANYTHING if phrase in ("*", "something") else bare(phrase)

    def _fault(self, text: str, command: ParsedCommand, key: str) -> tuple[str, str] | None:
        """The cause and a suggestion, if no player could give this command."""
        if key == "except":
            return None
        if command.noun in (ALL, "everything") and command.noun not in self.names:
            return f'"{text}" stands for several commands.', "Name one item, or write `anything`."
        if command.verb in ("help", "talk"):
            return f'"{text}" is not a command that a rule can answer.', "Choose another verb."
        if command.verb in ("entering", "arriving"):
            guess = closest(command.noun, self.spec.rooms)
            return f'"{text}" names no room.', f'Did you mean "{guess}"?' if guess else "Name one."
        names_one = command.noun in self.names or command.noun == ANYTHING
        if command.verb in _NEED_AN_ITEM and not names_one:
            guess = closest(command.noun, self.spec.things)
            advice = f'Did you mean "{guess}"?' if guess else "Name an item of this world."
            return f'"{text}" names no item.', advice
        return None


def _without_articles(text: str) -> tuple[str, ...]:
    return tuple(word for word in text.split() if word not in DETERMINERS)


def _add(entries: list[NumberedRule], entry: NumberedRule) -> None:
    """Append a rule unless it is there already: two of its wordings may be one command."""
    if not entries or entries[-1].number != entry.number:
        entries.append(entry)


def spent(entry: NumberedRule, state: State) -> bool:
    """Whether a rule that applies only once has done so."""
    return entry.rule.once and bool(state.get("applied", str(entry.number)))


def applies(entry: NumberedRule, state: State) -> bool:
    """Whether a rule's condition holds and it isn't spent."""
    return state.holds(entry.rule.when) and not spent(entry, state)
