"""Works out what the words of one command ask of the rules."""

from engine.adventure.language.command import ALL, ParsedCommand
from engine.adventure.language.grammar import MARKS, WORDED, divide, standard, takes_word
from engine.adventure.language.lexicon import (
    ABOUT_THE_GAME,
    ALIKE,
    ALONE,
    BUILT_IN,
    GOING,
    KNOWN,
    LISTING,
    SAYING,
)
from engine.adventure.language.names import bare, stems
from engine.adventure.parser import routes
from engine.adventure.parser.context import Context
from engine.adventure.parser.nouns import Nouns
from engine.adventure.parser.paraphrase import Paraphrase
from engine.adventure.parser.usual import usual
from engine.adventure.play import describe
from engine.adventure.play.referee import TRY_WAY, everything
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State
from engine.adventure.play.verbs import has_effect
from engine.game import Correction
from engine.words import clip

_ABOUT_HERE = {"where am i": "look", "exits": "look", "what do i have": "inventory"}


class CommandRefused(Exception):
    """The parser refuses a command, and `correction` says why."""

    def __init__(self, correction: Correction, understood: str | None = None) -> None:
        self.correction, self.understood = correction, understood


class Incomplete(Exception):
    """A command lacks a noun, which the next line may give."""

    def __init__(self, command: ParsedCommand, preposition: str, message: str) -> None:
        self.command, self.preposition = command, preposition
        self.correction = Correction(kind="unknown", message=message)


class Commands:
    """Reads the text of one command against the present state and the world's rules."""

    def __init__(self, state: State, book: Rulebook, context: Context) -> None:
        self._state, self._book, self._context = state, book, context
        self._nouns = Nouns(state, book, context)
        self._paraphrase = Paraphrase(state, book)

    def everything(self, verb: str) -> list[str]:
        return everything(self._state, "drop" if verb in ("drop", "put", "give") else "take")

    def read(self, text: str) -> list[ParsedCommand]:
        """The commands that the text stands for; none if its verb is unknown.

        Raises UnclearPhrase, Incomplete or CommandRefused.
        """
        state, book, trimmed = self._state, self._book, text.strip(MARKS + " ")
        if not text:
            return []
        if text in book.written and book.answer(book.written[text], state) is not None:
            return [book.written[text]]
        if way := routes.direction(text, state) or routes.direction(trimmed, state):
            return [ParsedCommand("go", way)]
        if trimmed in _ABOUT_HERE:
            return [ParsedCommand(_ABOUT_HERE[trimmed])]
        typed = divide(text, book.names)
        if typed.verb in ABOUT_THE_GAME and not typed.noun:
            return [typed]
        if typed.verb == "go":
            return [self._going(typed.noun)]
        if typed.stem not in KNOWN and typed.stem not in book.verbs:
            return self._without_verb(trimmed)
        if typed.preposition == "and" and not self._is_pair(typed):
            typed = ParsedCommand(typed.verb, f"{typed.noun} and {typed.second}")
        return [
            meant for command in self._with_things(typed) for meant in self._meant(command, text)
        ]

    def advice(self, text: str) -> str:
        """Suggest a command when the things are here but the verb is no use.

        It reads the same for any things, so it gives nothing away.
        """
        typed = divide(text or "?", self._book.names)
        found = [self._book.names.matching(noun, self._state.at_hand) for noun in typed.nouns]
        if not found or any(len(names) != 1 for names in found):
            return ""
        things = [names[0] for names in found]
        if len(things) == 1:
            return "Try another verb, such as use or examine."
        if typed.preposition == "with":
            things.reverse()
        return f'Try "use {" on ".join(things)}".'

    def _without_verb(self, text: str) -> list[ParsedCommand]:
        """Read text with no verb as the answer to a riddle, or the name of a neighbouring room."""
        if rule := self._paraphrase.uttered(text):
            return [rule]
        wanted = stems(bare(text))
        for direction, way in self._state.exits().items():
            if stems(way.to) == wanted:
                return [ParsedCommand("go", direction)]
        return []

    def _is_pair(self, typed: ParsedCommand) -> bool:
        """Whether "A and B" are the two nouns of one command, and not a list."""
        names = (self._book.names.matching(noun, self._state.at_hand) for noun in typed.nouns)
        return all(names) and typed.verb not in BUILT_IN - {"use"}

    def _with_things(self, typed: ParsedCommand) -> list[ParsedCommand]:
        """Resolve the noun phrases to things, and make one command for each thing listed."""
        state, nouns, (verb, phrase, preposition, other) = self._state, self._nouns, typed
        if takes_word(typed):
            return [ParsedCommand(verb, nouns.word(phrase), preposition, nouns.one(other))]
        second = nouns.one(other) if len(typed.nouns) > 1 else bare(other)

        def prefer(name: str) -> bool:
            if verb in ("drop", "put", "give", "wear", "remove"):
                return state.has(name)
            return not state.has(name) if verb == "take" else bool(name)

        every = self.everything(verb) if nouns.is_all(phrase) else []
        if preposition == "from" and verb == "take":
            every = state.shown(("thing", second)) if state.get("open", second) else []
        names = nouns.several(phrase, every, prefer) if phrase else [""]
        means_all = names == [ALL] and ALL not in state.spec.things
        referee_expands = verb in ("take", "drop") and not second
        if means_all and not referee_expands and verb in LISTING:
            names = [name for name in every if name != second]
        if not names:
            message = f"There is nothing to {verb}."
            raise CommandRefused(
                Correction(kind="no_item", message=message, subject=ALL), str(typed)
            )
        return [ParsedCommand(verb, name, preposition, second) for name in names]

    def _meant(self, command: ParsedCommand, text: str) -> list[ParsedCommand]:
        """What to play for a command: itself, a rule that it paraphrases, or a plainer form."""
        state, book = self._state, self._book
        command = standard(command, state.spec)
        answered = book.answer(command, state) is not None
        if answered and command in book.rules:
            return [command]
        if has_effect(command, state.spec):
            return self._picked_up(command)
        if command.verb in ALONE or command.verb == TRY_WAY or command.noun == ALL:
            return [command]
        if rule := self._by_word(command):
            return [rule]
        meaning = self._paraphrase.meaning(command)
        if isinstance(meaning, ParsedCommand):
            return [meaning]
        if answered:
            return [command]
        if not self._paraphrase.turns_on_particle(command) and (plainer := usual(command, state)):
            return self._meant(plainer, text)
        if meaning:
            raise CommandRefused(meaning, str(command))
        if way := self._way(command, text):
            return [ParsedCommand("go", way)]
        return [self._checked(command, text)]

    def _picked_up(self, command: ParsedCommand) -> list[ParsedCommand]:
        """The command, after a "take" if its thing must be in hand and isn't."""
        state, noun = self._state, command.noun
        in_hand = state.holds_directly(noun) or (command.verb == "put" and state.has(noun))
        wanted = command.verb in ("put", "wear") and state.at_hand(noun) and not in_hand
        there = state.get("place", noun) == ("thing", command.second)
        return [ParsedCommand("take", noun), command] if wanted and not there else [command]

    def _by_word(self, command: ParsedCommand) -> ParsedCommand | None:
        """The rule that takes the password or code in this command, if any."""
        if command.stem in ("turn", "set") and command.preposition == "to":
            return self._paraphrase.uttered(command.second, command.noun)
        if command.verb in WORDED:
            thing = command.second if command.second in self._state.spec.things else ""
            return self._paraphrase.uttered(command.noun.casefold(), thing)
        return None

    def _way(self, command: ParsedCommand, text: str) -> str | None:
        """The exit that a verb such as "climb" or "enter" leads through, if any."""
        state, verb = self._state, command.stem
        words = text.partition(" ")[2].strip(MARKS)
        aboard = verb == "take" and not state.at_hand(command.noun) and routes.is_passage(words)
        shifted = verb == "move" and state.at_hand(command.noun)
        if (verb in GOING and not shifted) or aboard:
            way = routes.route(verb, words, state, self._context.came_from)
            if way and (way in state.exits() or not state.at_hand(command.noun)):
                return way
        return None

    def _going(self, phrase: str) -> ParsedCommand:
        """The command for "go" and this phrase. Raises CommandRefused if it leads nowhere."""
        state = self._state
        named = ParsedCommand("go", bare(phrase.removeprefix("to ")))
        if not phrase or self._book.answer(named, state) is not None:
            return named
        if way := routes.route("go", phrase, state, self._context.came_from):
            return ParsedCommand("go", way)
        thing = self._nouns.one(routes.destination(phrase))
        if isinstance(
            rule := self._paraphrase.meaning(ParsedCommand("enter", thing)), ParsedCommand
        ):
            return rule
        message = f'No way from here goes "{clip(phrase, 40)}".'
        if thing and set(stems(thing)) <= set(stems(state.room)):
            message = f"You are already in {state.room}."
        elif state.at_hand(thing) or describe.mention(state, thing):
            message = f"You can get no closer to the {clip(thing, 40)}."
        message += f" Exits: {', '.join(state.exits()) or 'none'}."
        raise CommandRefused(
            Correction(kind="no_exit", message=message, subject=thing), f"go {thing}"
        )

    def _checked(self, command: ParsedCommand, text: str) -> ParsedCommand:
        """Pass on a command that will have no effect, or raise Incomplete or CommandRefused."""
        state, book, verb = self._state, self._book, command.verb
        there = state.at_hand(command.noun) or describe.mention(state, command.noun)
        lacking = self._paraphrase.missing_preposition(command) if there else None
        if not lacking and verb == "put" and there and not command.second:
            lacking = "in"
        if lacking:
            message = f"What do you want to {verb} {command.noun} {lacking}?"
            raise Incomplete(command, lacking, message)
        if verb in BUILT_IN or command.stem in book.verbs or book.verbs & ALIKE.get(verb, set()):
            if not command.noun and verb != "talk" and command not in book.spelling:
                raise Incomplete(command, "", f"{verb.capitalize()} what? Name a thing.")
            return command
        if verb in SAYING or verb == "talk to":
            return ParsedCommand("talk")
        message = f'You never need to "{clip(verb, 40)}" in this world. {self.advice(text)}'
        raise CommandRefused(Correction(kind="unknown", message=message.strip()))
