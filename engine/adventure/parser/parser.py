"""A typed line to commands, a stretch at a time: each is read in the state that it meets."""

import re
from dataclasses import dataclass, replace

from engine.adventure.language.command import ALL, Command
from engine.adventure.language.grammar import MARKS
from engine.adventure.language.lexicon import KNOWN, SAME
from engine.adventure.language.names import Names, bare
from engine.adventure.parser import lines, routes, speech
from engine.adventure.parser.commands import Commands, Incomplete, Refused
from engine.adventure.parser.context import Context, Question
from engine.adventure.play.referee import TRY_WAY
from engine.adventure.play.rules import Rulebook, Unclear
from engine.adventure.play.state import State
from engine.game import Correction, Fault
from engine.words import clip, fold, is_typo, listing, tidy

_ORDINALS = ("first", "second", "third", "fourth", "fifth")


@dataclass(frozen=True)
class Reading:
    """The first stretch of a line: its commands, or why it has none. Neither costs a turn yet."""

    commands: tuple[Command, ...] = ()
    refusal: Correction | None = None
    understood: str | None = None
    """What a refused command was taken to be."""
    rest: str = ""


class Parser:
    def __init__(self, state: State, book: Rulebook, context: Context | None = None) -> None:
        self._state, self._book = state, book
        self.context = context or Context()
        self._commands = Commands(state, book, self.context)

    def spell(self, command: Command) -> str:
        """In full, as a player could type it."""
        if command.verb == TRY_WAY:
            return f"open {command.noun}"
        return speech.spelt(command) if command.verb == "talk" else self._book.spell(command)

    def read(self, line: str) -> Reading:
        context = self.context
        question, context.question = context.question, None
        line = tidy((question and self._answered(question, line)) or line)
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

    def _remember(self, text: str, commands: tuple[Command, ...]) -> None:
        context, things = self.context, self._state.spec.things
        if commands and commands[0].verb not in ("undo", "help"):
            context.last = text
        named = [x.noun for x in commands if x.nouns and x.noun in things]
        if commands and commands[0].noun == ALL and not named:
            named = self._commands.everything(commands[0].verb)
        if len(set(named)) > 1:
            context.them = named
        if commands and (nouns := [x for x in commands[-1].nouns if x != ALL] or named[-1:]):
            context.it = nouns

    def _command(self, text: str, rest: str) -> Reading:
        plain = fold(text) if fold(text) in self._book.written else self._plain(text)
        try:
            commands = self._commands.read(fold(text) if self._is_exit(text) else plain)
            commands = commands or self._commands.read(self._respelt(plain))
        except Unclear as unclear:
            found = re.search(rf"(?<!\w){re.escape(unclear.phrase)}(?!\w)", plain)
            plain += " " * (not found)
            start, end = found.span() if found else (len(plain), len(plain))
            after = plain[end:] + f". {rest}" * bool(rest)
            return self._which(unclear, Question(before=plain[:start], after=after))
        except Incomplete as lacking:
            self.context.question = Question(before=f"{plain.rstrip(MARKS)} {lacking.preposition} ")
            return Reading(refusal=lacking.correction, understood=str(lacking.command))
        except Refused as refused:
            return Reading(refusal=refused.correction, understood=refused.understood)
        if commands:
            return Reading(tuple(commands), rest=rest)
        opening = f'I don\'t understand "{clip(text, 40)}".' if text else "Type a command."
        advice = self._commands.advice(plain)
        advice = advice or "Try go north, take and a thing's name, look, inventory or help."
        return _refusal("unknown", f"{opening} {advice}")

    def _which(self, unclear: Unclear, question: Question) -> Reading:
        if not unclear.choices:
            return _refusal(
                "no_item", f'I can\'t tell what you mean by "{clip(unclear.phrase, 40)}".'
            )
        self.context.question = question.model_copy(update={"choices": unclear.choices})
        choices = [*unclear.choices[:10], *["another"] * (len(unclear.choices) > 10)]
        return _refusal("unknown", f"Which do you mean: {listing(choices, 'or')}?")

    def _answered(self, question: Question, line: str) -> str | None:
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
        found = Names({x: self._state.spec.item(x).aliases for x in choices}).matching(text)
        if text in ("both", "all", "all of them", "both of them"):
            found = [" and ".join(choices)]
        found = found or [numbered[x] for x in [text] if x in numbered]
        answer = found[0] if len(found) == 1 else text
        return question.before + answer + question.after if found else None

    def _is_speech(self, line: str, reading: Reading) -> bool:
        state, commands = self._state, reading.commands
        if any(self._book.answer(x, state) is not None for x in commands):
            return False
        if speech.is_certain(line, state, self._book.names):
            return True
        if commands and commands[0].verb == "talk":
            return True
        sound = commands and all(state.at_hand(noun) for x in commands for noun in x.nouns)
        return not sound and not self.context.question and speech.is_likely(line, state, commands)

    def _speech(self, line: str) -> Reading:
        state, context = self._state, self.context
        context.question = None
        if not (message := speech.message(line)):
            return _refusal("unknown", "Say what? Try talk and then your words.")
        try:
            name = speech.listener(line, state, self._book.names, context.listener)
        except Unclear as unclear:
            return self._which(unclear, Question(before="", after=f", {message}"))
        if name and not state.at_hand(name):
            return _refusal("no_item", f"{name} isn't here.", name)
        context.listener = name
        return Reading((Command("talk", message, "", name),))

    def _is_exit(self, text: str) -> bool:
        return fold(text) in self._state.spec.rooms[self._state.room].ways

    def _is_verb(self, word: str) -> bool:
        return word in KNOWN or word in self._book.verbs

    def _plain(self, text: str) -> str:
        return lines.plain(text, self._is_verb, self._book.names.is_whole)

    def _starts_command(self, text: str) -> bool:
        """ "take hat and drink" may end in a thing's name, where "and drink it" doesn't."""
        plain = re.split(r"[,.;] | and | then ", self._plain(text))[0].strip(MARKS)
        first = plain.partition(" ")[0]
        if routes.direction(plain, self._state):
            return True
        is_verb = self._is_verb(first) or first in ("ask", "tell")
        return is_verb and not self._book.names.matching(plain, self._state.at_hand)

    def _respelt(self, plain: str) -> str:
        first, space, rest = plain.partition(" ")
        if not rest and (way := routes.misspelt_direction(first.strip(MARKS), self._state)):
            return way
        verbs = (*SAME, *self._book.verbs)
        slips = {SAME.get(x, x): x for x in verbs if x[0] == first[:1] and is_typo(first, x)}
        return slips.popitem()[1] + space + rest if len(slips) == 1 else ""


def _refusal(kind: Fault, message: str, subject: str = "") -> Reading:
    return Reading(refusal=Correction(kind=kind, message=message, subject=subject))
