"""Turns a typed line into commands, a stretch at a time, each read in the state that it meets."""

import re
from dataclasses import dataclass, replace

from engine.adventure.language.command import ALL, ParsedCommand
from engine.adventure.language.grammar import MARKS
from engine.adventure.language.lexicon import KNOWN, SAME
from engine.adventure.language.names import NameIndex, bare
from engine.adventure.parser import lines, routes, speech
from engine.adventure.parser.commands import CommandRefused, Commands, Incomplete
from engine.adventure.parser.context import Context, PendingQuestion
from engine.adventure.play.referee import TRY_WAY
from engine.adventure.play.rules import Rulebook, UnclearPhrase
from engine.adventure.play.state import State
from engine.game import Correction, Fault
from engine.words import clip, fold, is_typo, listing, tidy

_ORDINALS = ("first", "second", "third", "fourth", "fifth")


@dataclass(frozen=True)
class Reading:
    """The first stretch of a line: its commands, or why it has none. Neither costs a turn yet."""

    commands: tuple[ParsedCommand, ...] = ()
    refusal: Correction | None = None
    understood: str | None = None
    """What a refused command was taken to be."""
    rest: str = ""


class Parser:
    """Reads a player's lines, and keeps the context that one line leaves for the next."""

    def __init__(self, state: State, book: Rulebook, context: Context | None = None) -> None:
        self._state, self._book = state, book
        self.context = context or Context()
        self._commands = Commands(state, book, self.context)

    def spell(self, command: ParsedCommand) -> str:
        """Write a command in full, as a player could type it."""
        if command.verb == TRY_WAY:
            return f"open {command.noun}"
        return speech.spelt(command) if command.verb == "talk" else self._book.spell(command)

    def read(self, line: str) -> Reading:
        """Read the first command on a line. What follows it is left in `Reading.rest`."""
        context = self.context
        question, context.question = context.question, None
        if question:
            line = self._answered(question, line) or line
        line = tidy(line)
        text, rest = line, ""
        if fold(line) not in self._book.written and not self._is_exit(line):
            text, rest = lines.first_command(line, self._starts_command, self._book.names.is_whole)
        again = SAME.get(self._plain(text).strip(MARKS)) == "again"
        if again and fold(text) not in self._book.written:
            if not context.last:
                return _refusal("unknown", "There is no command to repeat.")
            return replace(self.read(context.last), rest=rest)
        reading = self._command(text, rest)
        if self._is_speech(line, reading):
            text, reading = line, self._speech(line)
        self._remember(text, reading.commands)
        return reading

    def _remember(self, text: str, commands: tuple[ParsedCommand, ...]) -> None:
        context, things = self.context, self._state.spec.things
        if commands and commands[0].verb not in ("undo", "help"):
            context.last = text
        named = [command.noun for command in commands if command.nouns and command.noun in things]
        if commands and commands[0].noun == ALL and not named:
            named = self._commands.everything(commands[0].verb)
        if len(set(named)) > 1:
            context.them = named
        if commands and (
            nouns := [noun for noun in commands[-1].nouns if noun != ALL] or named[-1:]
        ):
            context.it = nouns

    def _command(self, text: str, rest: str) -> Reading:
        plain = fold(text) if fold(text) in self._book.written else self._plain(text)
        try:
            commands = self._commands.read(fold(text) if self._is_exit(text) else plain)
            commands = commands or self._commands.read(self._respelt(plain))
        except UnclearPhrase as unclear:
            found = re.search(rf"(?<!\w){re.escape(unclear.phrase)}(?!\w)", plain)
            if found:
                start, end = found.span()
            else:
                plain += " "
                start = end = len(plain)
            after = plain[end:]
            if rest:
                after += f". {rest}"
            return self._which(unclear, PendingQuestion(before=plain[:start], after=after))
        except Incomplete as lacking:
            self.context.question = PendingQuestion(
                before=f"{plain.rstrip(MARKS)} {lacking.preposition} "
            )
            return Reading(refusal=lacking.correction, understood=str(lacking.command))
        except CommandRefused as refused:
            return Reading(refusal=refused.correction, understood=refused.understood)
        if commands:
            return Reading(tuple(commands), rest=rest)
        opening = f'I don\'t understand "{clip(text, 40)}".' if text else "Type a command."
        advice = self._commands.advice(plain)
        advice = advice or "Try go north, take and a thing's name, look, inventory or help."
        return _refusal("unknown", f"{opening} {advice}")

    def _which(self, unclear: UnclearPhrase, question: PendingQuestion) -> Reading:
        """Ask which thing was meant, and keep the command waiting for the answer."""
        if not unclear.choices:
            return _refusal(
                "no_item", f'I can\'t tell what you mean by "{clip(unclear.phrase, 40)}".'
            )
        self.context.question = question.model_copy(update={"choices": unclear.choices})
        choices = unclear.choices[:10]
        if len(unclear.choices) > 10:
            choices.append("another")
        return _refusal("unknown", f"Which do you mean: {listing(choices, 'or')}?")

    def _answered(self, question: PendingQuestion, line: str) -> str | None:
        """The waiting command with the answer in it; None if the line is a new command."""
        text, choices = bare(fold(line).strip(MARKS + " ")), question.choices
        if not choices:
            text = text.removeprefix(question.before.split()[-1] + " ")
            is_noun = self._book.names.matching(text, self._state.at_hand)
            fits = text and (is_noun or not self._starts_command(text))
            return question.before + text if fits else None
        text = re.sub(r" one$", "", text)
        numbered = dict(zip(_ORDINALS, choices, strict=False)) | {"last": choices[-1]}
        numbered |= {str(number): name for number, name in enumerate(choices, start=1)}
        found = NameIndex({name: self._state.spec.item(name).aliases for name in choices}).matching(
            text
        )
        if text in ("both", "all", "all of them", "both of them"):
            found = [" and ".join(choices)]
        if not found and text in numbered:
            found = [numbered[text]]
        answer = found[0] if len(found) == 1 else text
        return question.before + answer + question.after if found else None

    def _is_speech(self, line: str, reading: Reading) -> bool:
        state, commands = self._state, reading.commands
        if any(self._book.answer(command, state) is not None for command in commands):
            return False
        if speech.is_certain(line, state, self._book.names):
            return True
        if commands and commands[0].verb == "talk":
            return True
        sound = commands and all(
            state.at_hand(noun) for command in commands for noun in command.nouns
        )
        return not sound and not self.context.question and speech.is_likely(line, state, commands)

    def _speech(self, line: str) -> Reading:
        state, context = self._state, self.context
        context.question = None
        if not (message := speech.message(line)):
            return _refusal("unknown", "Say what? Try talk and then your words.")
        try:
            name = speech.listener(line, state, self._book.names, context.listener)
        except UnclearPhrase as unclear:
            return self._which(unclear, PendingQuestion(before="", after=f", {message}"))
        if name and not state.at_hand(name):
            return _refusal("no_item", f"{name} isn't here.", name)
        context.listener = name
        return Reading((ParsedCommand("talk", message, "", name),))

    def _is_exit(self, text: str) -> bool:
        return fold(text) in self._state.spec.rooms[self._state.room].ways

    def _is_verb(self, word: str) -> bool:
        return word in KNOWN or word in self._book.verbs

    def _plain(self, text: str) -> str:
        return lines.plain(text, self._is_verb, self._book.names.is_whole)

    def _starts_command(self, text: str) -> bool:
        """Whether the text starts a new command.

        "take hat and drink" may end in a thing's name, where "and drink it" doesn't.
        """
        plain = re.split(r"[,.;] | and | then ", self._plain(text))[0].strip(MARKS)
        first = plain.partition(" ")[0]
        if routes.direction(plain, self._state):
            return True
        is_verb = self._is_verb(first) or first in ("ask", "tell")
        return is_verb and not self._book.names.matching(plain, self._state.at_hand)

    def _respelt(self, plain: str) -> str:
        """The command with a slip in its first word mended; empty if there is no sure way to."""
        first, space, rest = plain.partition(" ")
        if not rest and (way := routes.misspelt_direction(first.strip(MARKS), self._state)):
            return way
        verbs = (*SAME, *self._book.verbs)
        slips = {
            SAME.get(verb, verb): verb
            for verb in verbs
            if verb[0] == first[:1] and is_typo(first, verb)
        }
        if len(slips) != 1:
            return ""
        (mended,) = slips.values()
        return mended + space + rest


def _refusal(kind: Fault, message: str, subject: str = "") -> Reading:
    return Reading(refusal=Correction(kind=kind, message=message, subject=subject))
