"""Finds the things at hand that a noun phrase means."""

import re
from collections.abc import Callable

from engine.adventure.language.command import ALL
from engine.adventure.language.grammar import MARKS
from engine.adventure.language.lexicon import MILD
from engine.adventure.language.names import bare, stems
from engine.adventure.parser.context import Context
from engine.adventure.play import describe
from engine.adventure.play.rules import Rulebook, UnclearPhrase
from engine.adventure.play.state import PLAYER, State
from engine.words import fold

_ALL = re.compile(
    r"(?:all|everything|both)(?: (?:of )?(?!but|except|save)(.+?))??"
    r"(?:,? (?:but|except(?: for)?|save) (.+))?"
)
_AND = re.compile(r"(, and |, ?| and | & )")


class Nouns:
    """Resolves noun phrases, with their pronouns, lists and slips, in the present state."""

    def __init__(self, state: State, book: Rulebook, context: Context) -> None:
        self._state, self._book, self._context = state, book, context
        self._names = book.names
        self._words = {noun for command in book.spelling for noun in command.nouns} - {
            *state.spec.things
        }

    def one(self, phrase: str, prefer: Callable[[str], bool] = bool) -> str:
        """The name of the thing meant, or else the phrase. Raises UnclearPhrase if several fit."""
        found = self._find(phrase) if phrase else [""]
        found = list(filter(prefer, found)) or found
        if len(found) > 1:
            raise UnclearPhrase(phrase, found)
        if found:
            return found[0]
        words = bare(phrase)
        last = words.rpartition(" ")[2]
        known = words not in self._words and last in self._words
        return last if known and describe.mention(self._state, words) else words

    def is_all(self, phrase: str) -> bool:
        return bool(_ALL.fullmatch(bare(phrase)))

    def word(self, phrase: str) -> str:
        """Resolve a password or a code, which is never taken for a slip or a part of a name."""
        found = self._names.exactly(phrase, self._state.at_hand)
        return found[0] if len(found) == 1 else bare(phrase)

    def several(self, phrase: str, every: list[str], prefer: Callable[[str], bool]) -> list[str]:
        """The things meant by a list, "them", or some of `every`. Plain "all" stays as it is."""
        if self._names.exactly(phrase) or bare(phrase) in self._words:
            return [self.one(phrase, prefer)]
        if phrase in ("them", "these", "those", "them all", "them both", "both"):
            return self._context.them or [self.one("it")]
        if match := _ALL.fullmatch(bare(phrase)):
            if not match[1] and not match[2]:
                return [ALL]
            kind = self._find(match[1]) if match[1] else every
            left = self._left_out(match[2]) if match[2] else ()
            return [name for name in every if name in kind and name not in left]
        names = []
        for part in self._parts(phrase):
            found = self._find(part)
            plural = len(found) > 1 and part.endswith("s") and not fold(found[0]).endswith("s")
            if plural:
                names += list(filter(prefer, found)) or found
            else:
                names.append(self.one(part, prefer))
        return list(dict.fromkeys(names))

    def _left_out(self, phrase: str) -> list[str]:
        """The things listed after "all but".

        A word that names nothing here is refused, lest the wrong thing be taken.
        """
        names = []
        for part in self._parts(phrase):
            if not (found := self._find(part)):
                raise UnclearPhrase(part, [])
            names += found
        return names

    def _parts(self, phrase: str) -> list[str]:
        """Split a list of nouns.

        A name may itself hold "and" or a comma, so the longest run that names a thing wins.
        """
        pieces, parts = _AND.split(phrase), []
        while pieces:
            runs = range(len(pieces), 1, -2)
            length = 1
            for run in runs:
                if self._names.matching("".join(pieces[:run]), self._joins):
                    length = run
                    break
            parts.append("".join(pieces[:length]).strip(MARKS + " "))
            pieces = pieces[length + 1 :]
        return list(filter(None, parts)) or [phrase]

    def _joins(self, name: str) -> bool:
        """Whether a name or one of its aliases holds "and" or a comma."""
        return any(
            _AND.search(fold(spelling)) for spelling in (name, *self._state.spec.item(name).aliases)
        )

    def _find(self, phrase: str) -> list[str]:
        state, names, words = self._state, self._names, bare(phrase)
        if found := names.matching(phrase, state.at_hand):
            return found
        if words in ("it", "that", "this", "one", "them"):
            still_here = list(filter(state.at_hand, self._context.it))
            return (still_here or self._context.it)[:1]
        if words in ("him", "her"):
            listener = self._context.listener
            return [listener] if listener in state.people() else state.people()
        if names.exactly(words) or words in self._words:
            return []
        described = f" {' '.join(stems(describe.description(state)))} "
        if f" {' '.join(stems(words))} " in described:
            return []
        return self._with_adjectives(words) or names.misspelt(words, self._near())

    def _with_adjectives(self, phrase: str) -> list[str]:
        """Find a thing that the player named with extra adjectives.

        "The spare fuse" is the fuse, but "the red key" is never the blue one.
        """
        state, words = self._state, phrase.split()
        if " of " in phrase and (whole := self._find(phrase.rpartition(" of ")[2])):
            return whole
        for start in range(1, len(words)):
            extra = set(stems(" ".join(words[:start]))) - MILD
            if any(map(self._names.has_word, extra)):
                continue
            for name in self._names.matching(" ".join(words[start:]), state.at_hand):
                own = stems(state.wording(state.spec.item(name).description))
                if all(word in own or describe.mention(state, word) for word in extra):
                    return [name]
        return []

    def _near(self) -> list[str]:
        state = self._state
        scenery = filter(state.at_hand, state.spec.rooms[state.room].scenery)
        return [*state.lying(), *state.doors(), *state.people(), *state.exposed(PLAYER), *scenery]
