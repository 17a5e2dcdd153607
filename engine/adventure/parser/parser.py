"""Turns a typed line into commands, a stretch at a time, each read in the state that it meets."""

import re
from dataclasses import dataclass, replace

from engine.adventure.language.command import ParsedCommand
from engine.adventure.language.grammar import MARKS
from engine.adventure.language.lexicon import (
    ABOUT_THE_GAME,
    ALONE,
    BUILT_IN,
    POSTURES,
    SAME,
)
from engine.adventure.parser import lines, routes, speech
from engine.adventure.parser.clauses import (
    declines,
    has_condition,
    has_remark,
    is_withdrawn,
    leaves_alone,
    seeks_advice,
    takes_itself_back,
)
from engine.adventure.parser.commands import CommandRefused, Commands, Incomplete
from engine.adventure.parser.context import Context, PendingQuestion
from engine.adventure.parser.gist import Deed, Gist
from engine.adventure.parser.padding import OPENING, Padding
from engine.adventure.parser.questions import answered
from engine.adventure.parser.requests import Requests
from engine.adventure.parser.second_thoughts import SecondThoughts
from engine.adventure.parser.slips import respelt
from engine.adventure.play import describe, ordinary
from engine.adventure.play.messages import refusal, say, sentences
from engine.adventure.play.referee import TRY_WAY
from engine.adventure.play.rules import Rulebook, UnclearPhrase
from engine.adventure.play.state import State
from engine.game import Correction, Fault
from engine.words import clip, fold, listing, tidy

_ALL_THE_WAY = re.compile(
    r"\ball the way\b|\bas far (?:\w+ )?as\b|\bto the very (?:top|bottom|end)\b"
)


@dataclass(frozen=True)
class Reading:
    """The first stretch of a line: its commands, or why it has none. Neither costs a turn yet."""

    commands: tuple[ParsedCommand, ...] = ()
    refusal: Correction | None = None
    understood: str | None = None
    """What a refused command was taken to be."""
    rest: str = ""
    is_understood: bool = False
    """Whether a refusal is the whole answer, so that no other wording is worth a try."""


class Parser:
    """Reads a player's lines, and keeps the context that one line leaves for the next."""

    def __init__(self, state: State, book: Rulebook, context: Context | None = None) -> None:
        self._state, self._book = state, book
        self.context = context or Context()
        self._commands = commands = Commands(state, book, self.context)
        self._padding = Padding(state, book)
        self._gist = Gist(state, book, commands, self._padding)
        self._requests = Requests(state, book, commands.nouns, commands.paraphrase)
        self._second_thoughts = SecondThoughts(state, book, commands.nouns, self._starts_command)

    def spell(self, command: ParsedCommand) -> str:
        """Write a command in full, as a player could type it."""
        if command.verb == TRY_WAY:
            return f"open {command.noun}"
        return speech.spelt(command) if command.verb == "talk" else self._book.spell(command)

    def read(self, line: str, *, person: bool = False) -> Reading:
        """Read the first command on a line. What follows it is left in `Reading.rest`.

        A person's line that would come to nothing is read again, for its gist.
        """
        context, book = self.context, self._book
        question, context.question = context.question, None
        if question:
            line = answered(question, line, self._state, book.names, self._starts_command) or line
        line = tidy(line)
        text, rest = line, ""
        if fold(line) not in book.written and not self._is_exit(line):
            if not speech.is_certain(line, self._state, book.names):
                if is_withdrawn(fold(line)) and self._starts_command(line):
                    return self._no_deed("withdrawn")
                line = lines.in_order(self._second_thoughts.applied(line), self._starts_command)
            text, rest = lines.first_command(line, self._starts_command, book.names.is_whole)
        if rest and self._ends_speech(line, text, rest):
            said = self.read(text, person=person)
            return replace(said, rest=rest) if said.commands else said
        if leaves_alone(fold(text)) and fold(text) not in book.written:
            return self.read(rest, person=person) if rest else self._no_deed("withdrawn")
        goes_far = person and _ALL_THE_WAY.search(fold(text))
        plain = fold(text) if fold(text) in book.written else self._plain(text)
        if SAME.get(plain.strip(MARKS)) == "again" and plain not in book.written:
            if not context.last:
                return self._refused("nothing_to_repeat")
            return replace(self.read(context.last), rest=rest)
        if takes_itself_back(fold(line)) and OPENING.match(fold(line)):
            plain = fold(text)  # With its "I could" left on, it is no command.
        reading = self._command(text, plain, rest)
        if rest and self._only_prepares(text, reading):
            return self.read(self._with_object(rest), person=person)
        text, reading = self._reconsidered(line, text, rest, reading, person=person)
        if self._is_a_gamble(line, reading):
            return self._no_deed("your_choice")
        context.remember(text, reading.commands, self._state, self._commands.everything)
        return self._with_further_steps(reading) if goes_far else reading

    def _reconsidered(
        self, line: str, text: str, rest: str, reading: Reading, *, person: bool
    ) -> tuple[str, Reading]:
        """Read a line as an answer, a sentence or speech, where its plain `reading` falls short.

        `text` and `rest` are its first command and what follows. Gives the text that was read too.
        """
        refused, is_open = reading.refusal, not self._is_settled(reading)
        is_pastime = person and refused and ordinary.is_harmless(reading.understood or "")
        if is_open and (answer := self._answer_in(text)):
            return text, replace(answer, rest=rest)
        if is_open and (spoken := self._spoken_rule(line, reading)):
            return line, spoken
        if is_pastime and rest and refused and refused.kind == "refused":
            return text, replace(reading, rest=rest)
        if (person or has_remark(fold(line))) and (deed := self._loosely(line, reading)):
            return deed.text, Reading(deed.commands, rest=deed.rest)
        if self._is_speech(line, reading):
            return line, self._speech(line)
        if refused and seeks_advice(fold(line)):
            return text, self._no_deed("your_choice")
        if refused and not reading.understood and declines(fold(line)):
            return text, self._refused("withdrawn")
        return text, replace(reading, rest=rest) if is_pastime else reading

    def _is_a_gamble(self, line: str, reading: Reading) -> bool:
        """Whether a deed would lose the game, and hangs on an "if" that can't be weighed."""
        stretch = fold(line).removesuffix(fold(reading.rest))
        is_fatal = self._commands.paraphrase.is_fatal
        return has_condition(stretch) and any(map(is_fatal, reading.commands))

    def _no_deed(self, key: str) -> Reading:
        """The reply to a line that was understood, and asks for nothing to be done."""
        return replace(self._refused(key), is_understood=True)

    def _ends_speech(self, line: str, text: str, rest: str) -> bool:
        """Whether `text` is a whole speech, and `rest` a command. Not in "about oil and light"."""
        joint = line.removeprefix(text).removesuffix(rest)
        is_more_than_a_word = " " in rest or routes.direction(fold(rest).strip(MARKS), self._state)
        is_apart = is_more_than_a_word or re.search("[.;!]|then", joint)
        return bool(speech.is_complete(text) and is_apart and self._starts_command(rest))

    def _with_further_steps(self, reading: Reading) -> Reading:
        """For a walk such as "go all the way up", add the steps after the first to the rest."""
        walks = [command.noun for command in reading.commands if command.verb == "go"]
        if not walks:
            return reading
        steps = [f"go {walks[0]}"] * (routes.length_of_run(walks[0], self._state) - 1)
        return replace(reading, rest=". ".join(filter(None, [*steps, reading.rest])))

    def _is_settled(self, reading: Reading) -> bool:
        """Whether the commands are plainly what the player meant."""
        return bool(reading.commands) and all(
            self._commands.is_settled(command)
            or (command.verb in ALONE | ABOUT_THE_GAME and not command.noun)
            for command in reading.commands
        )

    def _loosely(self, line: str, reading: Reading) -> Deed | None:
        """The deed in a line that would otherwise come to nothing. Speech stays speech."""
        gist, question = self._gist, self.context.question
        for command in reading.commands:
            if gist.is_answered(command) or command.verb in (*ALONE, *ABOUT_THE_GAME, TRY_WAY):
                return None
        deed = gist.offer(line) or self._answer_among(line)
        if not deed and not speech.is_certain(line, self._state, self._book.names):
            deed = self._reported_speech(line) or gist.deed(line)
        named = {noun for command in deed.commands for noun in command.nouns} if deed else set()
        if question and question.choices and named.isdisjoint(question.choices):
            deed = None  # It would pass over the thing that has to be asked about.
        self.context.question = None if deed else question
        return deed

    def _answer_among(self, line: str) -> Deed | None:
        """The password or code that one clause gives, if the others only remark on it."""
        for text in self._gist.attempts(line):
            if answer := self._answer_in(text):
                return Deed(text, answer.commands)
        return None

    def _reported_speech(self, line: str) -> Deed | None:
        """What a line's one request asks someone, as in "find out about the ferry"."""
        requests = self._gist.requests(line)
        if not self._state.people() or not requests or not requests[0].startswith("ask "):
            return None
        asking = self._spoken_rule(requests[0], Reading()) or self._speech(requests[0])
        return Deed(requests[0], asking.commands) if asking.commands else None

    def _only_prepares(self, text: str, reading: Reading) -> bool:
        """Whether a command does nothing but lead up to the next: "go to the bell and ring it"."""
        state, refused = self._state, reading.refusal
        if refused and refused.kind == "no_exit" and refused.subject:
            thing = refused.subject
            prepares = bool(state.at_hand(thing) or describe.mention(state, thing))
        elif refused:
            thing, prepares = "", self._plain(text).partition(" ")[0] in POSTURES
        else:
            command, *others = reading.commands
            thing = command.noun
            is_held = state.holds_directly(thing)
            is_gripped = state.at_hand(thing) and not state.spec.item(thing).portable
            following = self._with_object(reading.rest).rstrip(MARKS)
            goes_on = is_held or (is_gripped and following.endswith(" it"))
            is_plain_take = command == ParsedCommand("take", thing) and not others
            prepares = is_plain_take and goes_on and command not in self._book.spelling
        if prepares:
            self.context.question, self.context.it = None, [thing] if thing else self.context.it
        return prepares

    def _with_object(self, rest: str) -> str:
        """The rest of a line, with "it" after a lone verb: "grab the cord and pull"."""
        plain = self._plain(rest).strip(MARKS)
        is_lone = (
            " " not in plain and plain in self._book.verbs and not self._book.is_written(plain)
        )
        return f"{plain} it" if is_lone else rest

    def _answer_in(self, text: str) -> Reading | None:
        """The rule whose password or code the text gives."""
        answers = self._commands.answers
        if not answers.are_wanted:
            return None
        if rule := answers.rule_for(text) or answers.rule_for(self._plain(text)):
            self.context.question = None
            return Reading((rule,))
        return None

    def _spoken_rule(self, line: str, reading: Reading) -> Reading | None:
        """The rule that takes the whole line as an answer, an offer or a question."""
        if answer := self._answer_in(line):
            return answer
        if not self._requests.may_match(line):
            return None
        try:
            name = speech.listener(line, self._state, self._book.names, self.context.listener)
        except UnclearPhrase:
            listeners = self._state.people()
        else:
            listeners = [name]
        is_speech = line.endswith("?") or self._is_speech(line, replace(reading, commands=()))
        for name in listeners:
            rule = self._requests.offer(line, name)
            if rule := rule or (self._requests.question(line, name) if is_speech else None):
                self.context.question, self.context.listener = None, name
                return Reading((rule,))
        return None

    def _command(self, text: str, plain: str, rest: str) -> Reading:
        try:
            commands = self._commands.read(fold(text) if self._is_exit(text) else plain)
            commands = commands or self._commands.read(respelt(plain, self._state, self._book))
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
            if refused.choices:
                after = f". {rest}" if rest else ""
                question = PendingQuestion(before="", after=after, choices=list(refused.choices))
                self.context.question = question
            return Reading(refusal=refused.correction, understood=refused.understood)
        if commands:
            return Reading(tuple(commands), rest=rest)
        state = self._state
        opening = say(state, "not_understood" if text else "empty_line", words=clip(text, 40))
        message = sentences(opening, self._commands.advice(plain) or say(state, "try_basics"))
        return Reading(refusal=Correction(kind="unknown", message=message))

    def _refused(
        self, key: str, thing: str = "", kind: Fault = "unknown", **values: str
    ) -> Reading:
        return Reading(refusal=refusal(self._state, key, thing, kind=kind, **values))

    def _which(self, unclear: UnclearPhrase, question: PendingQuestion) -> Reading:
        """Ask which thing was meant, and keep the command waiting for the answer."""
        if not unclear.choices:
            return self._refused("unclear", kind="no_item", words=clip(unclear.phrase, 40))
        self.context.question = question.model_copy(update={"choices": unclear.choices})
        choices = unclear.choices[:10]
        if len(unclear.choices) > 10:
            choices.append("another")
        return self._refused("which", list=listing(choices, "or"))

    def _is_speech(self, line: str, reading: Reading) -> bool:
        state, commands = self._state, reading.commands
        if any(self._book.answer(command, state) is not None for command in commands):
            return False
        if speech.is_certain(line, state, self._book.names):
            return True
        if commands and commands[0].verb == "talk":
            return True
        walks = [command.noun for command in commands if command.verb == "go"]
        if walks and walks[0] not in state.exits() and line.endswith("?"):
            return bool(state.people())
        if reading.understood and reading.refusal and reading.refusal.kind == "refused":
            return bool(state.people()) and speech.is_chat(line)
        sound = commands and all(
            state.at_hand(noun) for command in commands for noun in command.nouns
        )
        return not sound and not self.context.question and speech.is_likely(line, state, commands)

    def _speech(self, line: str) -> Reading:
        state, context = self._state, self.context
        context.question = None
        if not (message := speech.message(line)):
            return self._refused("say_what")
        try:
            name = speech.listener(line, state, self._book.names, context.listener)
        except UnclearPhrase as unclear:
            return self._which(unclear, PendingQuestion(before="", after=f", {message}"))
        if name and not state.at_hand(name):
            return self._refused("person_absent", name, "no_item")
        context.listener = name
        return Reading((ParsedCommand("talk", message, "", name),))

    def _is_exit(self, text: str) -> bool:
        return fold(text) in self._state.spec.rooms[self._state.room].ways

    def _plain(self, text: str) -> str:
        return self._padding.removed(text)

    def _starts_command(self, text: str) -> bool:
        """Whether the text starts a new command.

        "take hat and drink" may end in a thing's name, where "and drink it" doesn't. The name of a
        thing that is elsewhere is a verb only if the world has a rule with that verb.
        """
        plain = re.split(r"[,.;] | and | then ", self._plain(text))[0].strip(MARKS)
        first = plain.partition(" ")[0]
        if routes.direction(plain, self._state):
            return True
        is_verb = self._padding.is_verb(first) or first in ("ask", "tell")
        names = self._book.names
        is_played_here = first in self._book.verbs or first in BUILT_IN
        is_only_a_name = not is_played_here and names.exactly(plain)
        return is_verb and not is_only_a_name and not names.matching(plain, self._state.at_hand)
