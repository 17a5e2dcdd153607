"""Works out what the words of one command ask of the rules."""

import re
from collections.abc import Sequence
from functools import partial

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
    LOOKING,
    SAYING,
    SELF,
    TAKING,
    TYPING,
)
from engine.adventure.language.names import bare, stems
from engine.adventure.parser import routes, speech
from engine.adventure.parser.answers import Answers
from engine.adventure.parser.asides import Asides
from engine.adventure.parser.context import Context
from engine.adventure.parser.nouns import ALL_OF_THEM, Nouns
from engine.adventure.parser.paraphrase import Paraphrase
from engine.adventure.parser.usual import holders, usual
from engine.adventure.play import describe, ordinary
from engine.adventure.play.messages import refusal, say
from engine.adventure.play.referee import TRY_WAY, everything
from engine.adventure.play.rules import Rulebook, UnclearPhrase
from engine.adventure.play.state import State
from engine.adventure.play.verbs import LOOKS, absence, has_effect, no_effect
from engine.adventure.play.ways import with_exits
from engine.game import Correction
from engine.words import fold, listing

_ABOUT_HERE = {
    **dict.fromkeys(("where am i", "exits", "where can i go", "what is here"), "look"),
    **dict.fromkeys(("what can i see", "what do i see"), "look"),
    **dict.fromkeys(("what do i have", "what have i got"), "inventory"),
    **dict.fromkeys(("what am i carrying", "what am i holding"), "inventory"),
}
_SHUTTING = ("close", "lock")
_NO_ANSWER_YET = re.compile(
    r"(?P<label>code|password|passphrase|combination|number|answer|magic word)(?: in)?"
    r"|(?:it|that|this)(?: in)?|(?:on|into) \D+"
)
"""What a player may say or type, when they have yet to give the answer itself."""


class CommandRefused(Exception):
    """The parser refuses a command, and `correction` says why.

    `choices` are the commands that it asks the player to choose among, if it does.
    """

    def __init__(
        self, correction: Correction, understood: str | None = None, choices: Sequence[str] = ()
    ) -> None:
        self.correction, self.understood, self.choices = correction, understood, choices


class Incomplete(Exception):
    """A command lacks a noun, which the next line may give."""

    def __init__(self, command: ParsedCommand, preposition: str, correction: Correction) -> None:
        self.command, self.preposition, self.correction = command, preposition, correction


class Commands:
    """Reads the text of one command against the present state and the world's rules."""

    def __init__(self, state: State, book: Rulebook, context: Context) -> None:
        self._state, self._book, self._context = state, book, context
        self.nouns, self.paraphrase = Nouns(state, book, context), Paraphrase(state, book)
        self.answers = Answers(state, book)
        self._asides = Asides(state, book, self.nouns, self.paraphrase)

    def everything(self, verb: str) -> list[str]:
        """What "all" means for a verb. What is in a bag goes with the bag."""
        state = self._state
        if verb == "remove":
            return [name for name in self.nouns.near() if state.get("worn", name)]
        if verb == "wear":
            clothes = (name for name in self.nouns.near() if state.spec.item(name).wears)
            return [name for name in clothes if not state.get("worn", name)]
        names = everything(state, "drop" if verb in ("drop", "put", "give") else "take")
        bags = [name for name in names if state.spec.item(name).holds]
        return [
            name
            for name in names
            if not any(bag != name and state.encloses(bag, name) for bag in bags)
        ]

    def is_settled(self, command: ParsedCommand) -> bool:
        """Whether a rule is on this very command and answers it, or a built-in verb does it."""
        is_ruled = command in self._book.rules and self._book.answer(command, self._state)
        return bool(is_ruled) or has_effect(command, self._state.spec)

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
            return [self._heading(way, trimmed)]
        if trimmed in _ABOUT_HERE:
            return [ParsedCommand(_ABOUT_HERE[trimmed])]
        typed = divide(text, book.names)
        if typed.verb in ABOUT_THE_GAME and not typed.noun:
            return [typed]
        if typed.verb == "go":
            return [self._going(typed.noun)]
        if typed.stem not in BUILT_IN | book.verbs and (way := self._room_called(trimmed)):
            return [ParsedCommand("go", way)]
        if typed.stem not in KNOWN and typed.stem not in book.verbs:
            return []
        if typed.preposition == "and" and not self._is_pair(typed):
            typed = ParsedCommand(typed.verb, f"{typed.noun} and {typed.second}")
        commands = self._with_things(typed)
        if len(commands) == 1 and (rule := self._wordy(commands[0], text)):
            return [rule]
        return [meant for command in commands for meant in self._meant(command, text)]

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
            return say(self._state, "try_another_verb")
        if typed.preposition == "with":
            things.reverse()
        return say(self._state, "try_this", command=f"use {' on '.join(things)}")

    def _heading(self, way: str, typed: str) -> ParsedCommand:
        """The walk for a bare direction. With no exit of that name, "out" is the only exit."""
        walk, exits = ParsedCommand("go", way), list(self._state.exits())
        if way != "out" or way in exits or not exits or walk in self._book.spelling:
            return walk
        if len(exits) > 1:
            raise UnclearPhrase(typed, exits)
        return ParsedCommand("go", exits[0])

    def _room_called(self, text: str) -> str | None:
        """The exit to the neighbouring room that the text names."""
        wanted, exits = stems(bare(text)), self._state.exits()
        return next((name for name, way in exits.items() if stems(way.to) == wanted), None)

    def _wordy(self, command: ParsedCommand, text: str) -> ParsedCommand | None:
        """The rule that the text means without its needless phrases, if it means none with them."""
        command = standard(command, self._state.spec)
        if command.verb in WORDED or self.is_settled(command) or command in self._book.spelling:
            return None
        return None if self.paraphrase.rule_for(command) else self._asides.rule_for(text)

    def _is_pair(self, typed: ParsedCommand) -> bool:
        """Whether "A and B" are the two nouns of one command, and not a list."""
        names = (self._book.names.matching(noun, self._state.at_hand) for noun in typed.nouns)
        is_done_to_each = typed.stem in (*TAKING, *LOOKING, "leave")
        return all(names) and typed.verb not in BUILT_IN - {"use"} and not is_done_to_each

    def _with_things(self, typed: ParsedCommand) -> list[ParsedCommand]:
        """Resolve the noun phrases to things, and make one command for each thing listed."""
        state, nouns, (verb, phrase, preposition, other) = self._state, self.nouns, typed
        if takes_word(typed):
            return [ParsedCommand(verb, nouns.word(phrase), preposition, nouns.one(other))]
        second = nouns.one(other) if len(typed.nouns) > 1 else bare(other)
        prefer = partial(self._suits, verb)
        if phrase == "it" and verb in _SHUTTING:
            phrase = self._thing_to_shut(verb) or phrase
        if preposition == "from" and verb == "take":
            every = state.shown(("thing", second)) if state.get("open", second) else []
        elif phrase in ALL_OF_THEM:
            every = self.everything(verb)
        elif nouns.is_all(phrase):
            every = self.everything(verb) if verb in LISTING else nouns.near()
        else:
            every = []
        names = nouns.several(phrase, every, prefer) if phrase else [""]
        means_all = names == [ALL] and ALL not in state.spec.things
        referee_expands = verb in ("take", "drop") and not second
        if means_all and not referee_expands and verb in LISTING:
            names = [name for name in every if name != second]
        if not names:
            message = say(state, "nothing_to", verb=verb)
            raise CommandRefused(
                Correction(kind="no_item", message=message, subject=ALL), str(typed)
            )
        return [ParsedCommand(verb, name, preposition, second) for name in names]

    def _suits(self, verb: str, name: str) -> bool:
        """Whether a verb is likelier meant for this thing, where a phrase fits several."""
        state = self._state
        if verb in ("drop", "put", "give", "wear", "remove"):
            return state.has(name)
        if verb == "take":
            is_loose = name in state.spec.things and state.spec.item(name).portable
            return is_loose and not state.has(name)
        return state.spec.item(name).opens if verb in _SHUTTING else bool(name)

    def _thing_to_shut(self, verb: str) -> str:
        """The one open thing here, if "it" is nothing that shuts and no rule has the verb."""
        if verb in self._book.verbs or any(self._suits(verb, name) for name in self._context.it):
            return ""
        shuttable = (name for name in self.nouns.near() if self._suits(verb, name))
        ajar = [name for name in shuttable if not self._state.is_closed(name)]
        return fold(ajar[0]) if len(ajar) == 1 else ""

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
        lacking = command.verb in WORDED and _NO_ANSWER_YET.fullmatch(command.noun)
        if lacking and self.answers.are_wanted and not text.startswith("enter into "):
            label = lacking["label"] or ("code" if command.verb in TYPING else "answer")
            asking = refusal(state, "what_word", kind="unknown", words=label)
            raise CommandRefused(asking, str(command))
        is_entering = command.verb == "enter" and not self.paraphrase.rule_for(command)
        if is_entering and (room := self._room_called(command.noun)):
            return [ParsedCommand("go", room)]
        meaning = self.paraphrase.meaning(command)
        if isinstance(meaning, ParsedCommand) and self._is_only_talk(command, meaning):
            return [ParsedCommand("talk")]
        if isinstance(meaning, ParsedCommand):
            return [meaning]
        if answered:
            return [command]
        plainer = None if self.paraphrase.turns_on_particle(command) else usual(command, state)
        if plainer and not self._hides_a_wrong_tool(command, plainer):
            return self._meant(plainer, text)
        if isinstance(meaning, Correction):
            raise CommandRefused(meaning, str(command))
        if meaning:
            wordings = listing([f'"{wording}"' for wording in meaning.wordings], "or")
            asking = refusal(state, "which_command", kind="unknown", list=wordings)
            raise CommandRefused(asking, str(command), meaning.wordings)
        if way := self._way(command, text):
            return [ParsedCommand("go", way)]
        return [self._checked(command, text)]

    def _hides_a_wrong_tool(self, typed: ParsedCommand, plainer: ParsedCommand) -> bool:
        """Whether a rule would take the plainer command, though it has no use for the tool."""
        drops_the_tool = typed.preposition == "with" and typed.second not in plainer.nouns
        return drops_the_tool and self._book.answer(plainer, self._state) is not None

    def _picked_up(self, command: ParsedCommand) -> list[ParsedCommand]:
        """The command, after a "take" if its thing must be in hand and isn't."""
        state, noun = self._state, command.noun
        in_hand = state.holds_directly(noun) or (command.verb == "put" and state.has(noun))
        wanted = command.verb in ("put", "wear") and state.at_hand(noun) and not in_hand
        there = state.get("place", noun) == ("thing", command.second)
        return [ParsedCommand("take", noun), command] if wanted and not there else [command]

    def _is_only_talk(self, typed: ParsedCommand, meant: ParsedCommand) -> bool:
        """Whether words that a rule such as `guess anything` would take are no guess at all."""
        if typed.verb not in SAYING or typed.verb == meant.verb or meant in self._book.rules:
            return False
        is_said = typed.verb not in ("answer", "guess", "reply", "respond")
        wants_a_number = self.answers.are_numbers(meant.verb)
        return is_said and (wants_a_number or speech.is_small_talk(typed.noun, self._state))

    def _way(self, command: ParsedCommand, text: str) -> str | None:
        """The exit that a verb such as "climb" or "enter" leads through, if any."""
        state, verb = self._state, command.stem
        words = text.partition(" ")[2].strip(MARKS)
        aboard = verb == "take" and not state.at_hand(command.noun) and routes.is_passage(words)
        shifted = verb == "move" and state.at_hand(command.noun)
        if (verb in (*GOING, "get") and not shifted) or aboard:
            verb = "enter" if verb == "get" else verb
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
        link, _, rest = phrase.partition(" ")
        verb = {"up": "climb", "down": "climb", "through": "search"}.get(link, "enter")
        thing = self.nouns.one(routes.destination(rest if link in ("up", "down") else phrase))
        for command in (ParsedCommand("enter", thing), ParsedCommand(verb, thing)):
            if rule := self.paraphrase.rule_for(command):
                return rule
        raise CommandRefused(self._no_way(thing), f"go {thing}")

    def _no_way(self, place: str) -> Correction:
        """Why the player can't walk to something that no exit is known to lead to."""
        state, key = self._state, "no_route"
        if place and set(stems(place)) <= set(stems(state.room)):
            key = "already_there"
        elif state.at_hand(place) or describe.mention(state, place):
            key = "no_closer"
        return with_exits(state, refusal(state, key, place, kind="no_exit"))

    def _checked(self, command: ParsedCommand, text: str) -> ParsedCommand:
        """Pass on a command that will have no effect, or raise Incomplete or CommandRefused."""
        state, book, verb = self._state, self._book, command.verb
        there = state.at_hand(command.noun) or describe.mention(state, command.noun)
        lacking = self.paraphrase.missing_preposition(command) if there else None
        if not lacking and verb == "put" and there and not command.second:
            is_hung = text.startswith("hang") or (holders(state, "on") and not holders(state, "in"))
            lacking = "on" if is_hung else "in"
        if lacking:
            asking = refusal(
                state, "what_else", command.noun, kind="unknown", verb=verb, preposition=lacking
            )
            raise Incomplete(command, lacking, asking)
        if command in book.spelling or verb == "talk":
            return command
        if verb == "talk to" or (verb in SAYING and verb not in book.verbs):
            return ParsedCommand("talk")
        if not command.noun and not ordinary.needs_no_noun(command):
            raise Incomplete(command, "", refusal(state, "what", kind="unknown", verb=verb))
        is_about_self = command.noun in SELF and verb not in LOOKS
        if not command.noun or is_about_self:
            raise CommandRefused(no_effect(state, ParsedCommand(verb)), str(command))
        if verb in GOING and verb not in ("move", "enter") and not state.at_hand(command.noun):
            raise CommandRefused(with_exits(state, refusal(state, "no_route", kind="no_exit")))
        if verb in BUILT_IN or command.stem in book.verbs or book.verbs & ALIKE.get(verb, set()):
            return command
        # No rule has a use for the verb, so it is answered here and costs no turn.
        absent = None if ordinary.needs_no_noun(command) else absence(state, book, command)
        raise CommandRefused(absent or no_effect(state, command), str(command))
