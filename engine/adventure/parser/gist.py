"""Finds the deed in a person's sentence, when the sentence is no command as it stands.

It takes the clause that asks for something, and puts that as plain commands: the clause's own verb
or a plainer one, and the things that its phrases stand for. Those are read as if they had been
typed, so a wrong verb, tool or place is as wrong here as anywhere.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from engine.adventure.language.command import ALL, ParsedCommand
from engine.adventure.language.grammar import WORDED
from engine.adventure.language.idioms import offered, plainly
from engine.adventure.language.lexicon import (
    DETERMINERS,
    GOING,
    LOOKING,
    POSTURES,
    SAME,
)
from engine.adventure.parser import routes
from engine.adventure.parser.clauses import LineClause, clauses
from engine.adventure.parser.commands import CommandRefused, Commands, Incomplete
from engine.adventure.parser.guesses import Guesses
from engine.adventure.parser.imperatives import Imperatives
from engine.adventure.parser.padding import Padding
from engine.adventure.parser.rewordings import Rewording, Rewordings
from engine.adventure.play import ordinary
from engine.adventure.play.rules import Rulebook, UnclearPhrase
from engine.adventure.play.state import State
from engine.adventure.play.verbs import LOOKS, has_effect
from engine.words import fold

_GUESSING = re.compile(
    r"^(?:an? |the )?(?!(?:oh|ah|aha|hmm|well|ok|yes|easy|please)$)\w+$"
    r"|\b(?:say|answer|reply|guess|type|enter|tell|try|code|password|is it|are you|to be|must be"
    r"|it(?:'s| is) (?!easy|obvious|simple))"
)
_HEDGING = re.compile(r"\b(?:or|not|no|maybe.*maybe)\b|n't")
_MOST_CLAUSES, _MOST_WORDINGS = 8, 100


class Deed(NamedTuple):
    """What a sentence comes to."""

    text: str
    """As a plain command."""
    commands: tuple[ParsedCommand, ...]
    rest: str = ""


class Gist:
    """Reads a line loosely, for the first deed in it that the game would answer."""

    def __init__(self, state: State, book: Rulebook, commands: Commands, padding: Padding) -> None:
        self._state, self._book, self._commands, self._padding = state, book, commands, padding
        self._guesses = Guesses(state, book, commands.nouns)
        self._imperatives = Imperatives(book, padding, self._guesses)
        self._rewordings = Rewordings(state, book, commands.nouns, self._guesses)

    def is_answered(self, command: ParsedCommand) -> bool:
        """Whether a rule or the game's own verb has something to say to a command."""
        state = self._state
        if self._book.bears_on(command, state):
            return True
        if command.verb == "go":
            return command.noun in state.exits()
        if command.verb == "take" and state.holds_directly(command.noun):
            return False
        is_look = command.verb in (*LOOKS, "read") and not command.second
        is_here = command.nouns and all(map(state.at_hand, command.nouns))
        return command.noun == ALL or bool(is_here and (is_look or has_effect(command, state.spec)))

    def deed(self, line: str) -> Deed | None:
        """The deed that a line asks for. One that fails is passed over only if it just leads up."""
        line, needs_a_rule = fold(line), False
        found = self._clauses(line)
        tool = "".join(f" {clause.text}" for clause in found if clause.text.startswith("with "))
        for at, clause in enumerate(found):
            following = found[at + 1 :]
            if not clause.asks or (following and following[0].is_means):
                continue
            text = self._imperatives.of(clause.text)
            rest = next((line[later.start :] for later in following if self._is_next(later)), "")
            if not text:
                continue
            wordings = self._rewordings.of(text + tool, line[: clause.start])
            deed = self._first_answered(wordings)
            if deed and (self._has_rule(deed) or not needs_a_rule):
                return deed._replace(rest=rest)
            if not self._leads_up(text):
                return None
            needs_a_rule = True
        return None

    def offer(self, line: str) -> Deed | None:
        """The gift in a line such as "Cheer up, I found your hat", if a rule takes it."""
        line = fold(line)
        for clause in self._clauses(line):
            if clause.asks and (gift := offered(clause.text)):
                wordings = self._rewordings.of_gift(gift, line[: clause.start], line)
                if deed := self._first_answered(wordings):
                    return deed
        return None

    def requests(self, line: str) -> list[str]:
        """The clauses of a line that ask for something, less their openings."""
        found = self._clauses(fold(line))
        return [plainly(self._imperatives.unframed(clause.text)) for clause in found if clause.asks]

    def attempts(self, line: str) -> list[str]:
        """The clauses that may give a code or an answer. A line that hedges or lists has none."""
        line = fold(line)
        found, numbers = self._clauses(line), set(re.findall(r"\d+", line))
        guesses = [clause for clause in found if _GUESSING.search(clause.text)]
        if len(guesses) > 1 + len(numbers) or len(numbers) > 1 or _HEDGING.search(line):
            return []
        texts = [clause.text for clause in guesses if clause.asks or "so" in clause.joint]
        for number in numbers:  # "The card said 1234, so type that in."
            texts += [re.sub(r" (?:it|that)\b", f" {number}", text) for text in self.requests(line)]
        return texts

    def _clauses(self, line: str) -> list[LineClause]:
        def starts_with_a_thing(text: str) -> bool:
            first, _, rest = text.partition(" ")
            is_verb = rest and self._padding.is_verb(first)
            return first in DETERMINERS or bool(self._guesses.named_in(first) and not is_verb)

        return clauses(line, starts_with_a_thing)[:_MOST_CLAUSES]

    def _is_next(self, clause: LineClause) -> bool:
        """Whether a clause is a further command, and not what the player hopes to see or hear."""
        verb = self._padding.removed(clause.text).partition(" ")[0]
        is_command = self._padding.is_verb(verb) or bool(routes.direction(verb, self._state))
        return clause.follows_on and is_command and verb not in ("see", "hear", "face")

    def _leads_up(self, text: str) -> bool:
        """Whether a clause that comes to nothing may be only the start of the next one's deed."""
        verb, _, rest = text.partition(" ")
        is_idle = verb in (*POSTURES, *LOOKING) or ordinary.needs_no_noun(ParsedCommand(verb))
        is_approach = verb in GOING or SAME.get(verb) == "go"
        return is_idle or not self._padding.is_verb(verb) or (is_approach and " to " in f" {rest}")

    def _has_rule(self, deed: Deed) -> bool:
        return any(self._book.bears_on(command, self._state) for command in deed.commands)

    def _is_stray_guess(self, command: ParsedCommand) -> bool:
        """Whether a rule such as `type anything` would take it as a wrong answer."""
        return command.verb in WORDED and command not in self._book.rules

    def _first_answered(self, wordings: Iterable[Rewording]) -> Deed | None:
        """The first wording that a rule answers, or else that a built-in verb does."""
        usual = None
        for wording, is_sure in islice(wordings, _MOST_WORDINGS):
            with suppress(UnclearPhrase, Incomplete, CommandRefused):
                deed = Deed(wording, tuple(self._commands.read(wording)))
                if not deed.commands or not all(map(self.is_answered, deed.commands)):
                    continue
                if any(map(self._is_stray_guess, deed.commands)):
                    continue
                is_fatal = any(map(self._commands.paraphrase.is_fatal, deed.commands))
                if self._has_rule(deed) and (is_sure or not is_fatal):
                    return deed
                usual = usual or (deed if is_sure else None)
        return usual
