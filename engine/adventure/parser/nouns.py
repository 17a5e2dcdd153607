"""Finds the things at hand that a noun phrase means."""

import re
from collections.abc import Callable

from engine.adventure.language import thesaurus
from engine.adventure.language.command import ALL, ParsedCommand
from engine.adventure.language.grammar import MARKS
from engine.adventure.language.lexicon import (
    BODY,
    CONTRASTING,
    DETERMINERS,
    GRAMMAR,
    HANDLES,
    MILD,
    OPPOSED,
    PAGES,
    PARTS,
    SELF,
)
from engine.adventure.language.names import bare, stems
from engine.adventure.parser.context import Context
from engine.adventure.play import describe
from engine.adventure.play.rules import Rulebook, UnclearPhrase
from engine.adventure.play.state import PLAYER, State
from engine.words import fold

ALL_OF_THEM = ("them all", "them both", "both")
_ALL = re.compile(
    r"(?:all|everything|both)(?: (?:of )?(?!but|except|save)(.+?))??"
    r"(?:,? (?:but|except(?: for)?|save) (.+))?"
)
_PLACED = re.compile(r"(.+?) (?:on|in|by|at|near|beside|next to|from|off|out of|above) (.+)")
_NEARBY = {"toward", "near", "beside", "by", "round", "past", "without", "while"}
_JOINING_CLAUSES = {"the", "a", "an", "before", "after", "instead", "than", "if", "unless", "when"}
"""Words that show a phrase to be more than one name."""
_DENYING = re.compile(r"\b(?:not|instead|than|but|except|apart|besides)\b|n't\b")
_ALL_BUT = re.compile(
    r"(?:any )?(.+?) (?:(?:that|which)(?: is| are|'s)(?: not|n't)|but|except|other than)"
    r" (?:the )?(.+?)(?: ones?)?"
)
_AND = re.compile(r"(, and |, ?| and | & )")


def denies(phrase: str) -> bool:
    """Whether a phrase names something only to turn it down, so that no loose reading is safe."""
    return bool(_DENYING.search(phrase))


def contradicts(phrase: str, name: str) -> bool:
    """Whether an adjective of the phrase is the opposite of one in the name."""
    said, own = set(stems(phrase)), set(stems(name))
    return any(
        (said & one and own & other) or (said & other and own & one) for one, other in OPPOSED
    )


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
        if phrase == "it" and (fitting := self._earlier(prefer)):
            return fitting[0]
        found = self.find(phrase) if phrase else [""]
        found = list(filter(prefer, found)) or found
        if len(found) > 1:
            raise UnclearPhrase(phrase, found)
        if found:
            return found[0]
        words = bare(phrase)
        if words in SELF:
            return next(filter(self._words.__contains__, SELF), words)
        last = words.rpartition(" ")[2]
        is_beside = words.partition(" ")[0] in (*_NEARBY, "across", "around")
        known = words not in self._words and last in self._words and not is_beside
        return last if known and describe.mention(self._state, words) else words

    def _earlier(self, prefer: Callable[[str], bool]) -> list[str]:
        """The things that "it" may mean, which are at hand and suit the verb."""
        return [name for name in self._context.it if self._state.at_hand(name) and prefer(name)]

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
        if phrase in ("them", "these", "those", *ALL_OF_THEM):
            can_be_all = "all" in phrase or len(every) == 2
            return self._context.them or (every if can_be_all else []) or [self.one("it")]
        if match := _ALL.fullmatch(bare(phrase)):
            if not match[1] and not match[2]:
                return [ALL]
            kind = self.find(match[1]) if match[1] else every
            left = self._left_out(match[2]) if match[2] else ()
            return [name for name in every if name in kind and name not in left]
        names = []
        for part in self._parts(phrase):
            found = self.find(part)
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
            if not (found := self.find(part)):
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

    def find(self, phrase: str) -> list[str]:
        """The things at hand that a phrase could mean."""
        state, names, words = self._state, self._names, bare(phrase)
        if found := names.matching(phrase, state.at_hand):
            return found
        if words in ("him", "her") and state.people():
            listener = self._context.listener
            return [listener] if listener in state.people() else state.people()
        if words in ("it", "that", "this", "one", "them", "him", "her"):
            still_here = list(filter(state.at_hand, self._context.it))
            return (still_here or self._context.it)[:1] or self._context.them
        if not words or names.exactly(words) or words in self._words:
            return []
        if denies(words):
            return self._other_than(words)
        if found := self._the_other(words) or self._by_opening(words):
            return found
        if found := self._within(words) or self._with_modifiers(words) or self._by_part(words):
            return found
        if self._is_described(words):
            return []
        return self._by_slip(words) or self._by_compound(words) or self._by_ending(words)

    def _by_ending(self, word: str) -> list[str]:
        """Find the things whose names end in a noun: the "paper" may be the newspaper."""
        if len(word) < 4 or not thesaurus.is_noun(word) or self._names.has_word(word):
            return []
        compound = re.compile(rf"\w{{3,}}{re.escape(word)}")
        return [name for name in self.near() if compound.fullmatch("".join(stems(name)[-1:]))]

    def _the_other(self, phrase: str) -> list[str]:
        """Find "the other one": a thing of the same kind as the last that was named."""
        if not (phrase.startswith("other") and self._context.it):
            return []
        last = self._context.it[0]
        kind = "".join(stems(last)[-1:])
        if stems(phrase) not in (["other"], ["other", "one"], ["other", kind]):
            return []
        return [name for name in self._names.matching(kind, self._state.at_hand) if name != last]

    def _by_opening(self, phrase: str) -> list[str]:
        """Find the thing whose own door or lid is named, though another door may be here."""
        whole, _, part = phrase.rpartition(" ")
        named = self._names.matching(whole, self._state.at_hand) if part in ("door", "lid") else []
        return [name for name in named if self._state.spec.item(name).opens]

    def _by_slip(self, phrase: str) -> list[str]:
        """Find a misspelt thing. A real word with another initial is no slip: boots, roots."""
        initials = {word[0] for word in stems(phrase) if thesaurus.is_noun(word)}
        found = self._names.misspelt(phrase, self.near())
        return [name for name in found if initials <= {own[0] for own in self._names.words(name)}]

    def _other_than(self, phrase: str) -> list[str]:
        """Find the things meant by "the button that isn't red"."""
        if not (parts := _ALL_BUT.fullmatch(phrase)):
            return []
        left_out = self._names.matching(parts[2], self._state.at_hand)
        return [name for name in self.find(parts[1]) if left_out and name not in left_out]

    def _by_compound(self, word: str) -> list[str]:
        """Find the thing that a longer word is a kind of: a "necktie" is a tie."""
        if " " in word or self._names.has_word(word):
            return []
        endings = (word[start:] for start in range(3, len(word) - 2))
        found = (self._names.matching(ending, self._state.at_hand) for ending in endings)
        return next(filter(None, found), [])

    def described_with(self, phrase: str) -> list[str]:
        """The things at hand whose own descriptions have all the words of a phrase."""
        words = set(stems(phrase)) - GRAMMAR
        return [name for name in self.near() if words and words <= self.own_words(name)]

    def _is_described(self, phrase: str) -> bool:
        """Whether the room's description has these very words."""
        described = f" {' '.join(stems(describe.description(self._state)))} "
        return f" {' '.join(stems(phrase))} " in described

    def _within(self, phrase: str) -> list[str]:
        """Find the thing in "the key on the hook", "a jug of water" or "the top of the box"."""
        state = self._state
        if placed := _PLACED.fullmatch(phrase):
            is_here = self._names.matching(placed[2], state.at_hand)
            return self.find(placed[1]) if is_here or describe.mention(state, placed[2]) else []
        first, has_of, last = phrase.rpartition(" of ")
        if not has_of:
            return []
        inner = self.find(last)
        outer = [name for name in self.find(first) if " of " not in name and state.has(name)]
        return outer if outer and not any(map(state.has, inner)) else inner

    def _with_modifiers(self, phrase: str) -> list[str]:
        """Find a thing that the player named with more words before it.

        "The spare fuse" is the fuse and "the apple tree" the tree, but "the red key" is never the
        blue one.
        """
        words = phrase.split()
        for start in range(1, len(words)):
            modifiers = [word for word in words[:start] if not self._is_owner(word)]
            extra = set(stems(" ".join(modifiers))) - MILD - DETERMINERS
            if extra & (GRAMMAR | _NEARBY) or any(map(str.isdecimal, extra)):
                break
            if not _JOINING_CLAUSES.isdisjoint(words[1:start]):
                break
            head = " ".join(words[start:])
            named = self._names.matching(head, self._state.at_hand)
            named = [name for name in named if not contradicts(phrase, name)]
            if found := [name for name in named if self._fits(name, extra, head, phrase)]:
                return [name for name in found if extra <= self.own_words(name)] or found
        return []

    def _is_owner(self, word: str) -> bool:
        """Whether a word says whose a thing is, and is no part of any thing's name: "Ann's"."""
        named = self._names.matching(word) if word.endswith("'s") else []
        return bool(named) and all(name in self._state.spec.characters for name in named)

    def _fits(self, name: str, extra: set[str], head: str, phrase: str) -> bool:
        """Whether words that aren't in a thing's name, put before `head`, may still describe it."""
        names, extra = self._names, extra - set(self._names.words(name))
        if any(names.matching(f"{word} {head}") for word in extra):
            return False
        extra -= self.own_words(name)
        unsaid = set() if name in names.exactly(head) else set(stems(name)) - set(stems(phrase))
        if extra & CONTRASTING and set(stems(name)) & CONTRASTING:
            return False
        if extra and unsaid and self._is_described(phrase) and self._is_described(name):
            return False
        doubtful = extra if unsaid else extra & CONTRASTING
        return all(describe.mention(self._state, word) for word in doubtful)

    def own_words(self, name: str) -> set[str]:
        """The words of a thing's own description."""
        state = self._state
        scenery = state.spec.rooms[state.room].scenery
        return set(stems(state.wording(scenery.get(name) or state.spec.item(name).description)))

    def _by_part(self, phrase: str) -> list[str]:
        """Find the thing whose part is named: "tree trunk", "the handle", "the last page"."""
        whole, _, last = phrase.rpartition(" ")
        part = "".join(stems(last))
        is_general = part in PARTS | BODY | {"thing", "object", "one"}
        wholes = self._names.matching(whole, self._state.at_hand)
        if found := [name for name in wholes if is_general or part in self.own_words(name)]:
            return [] if self._names.has_word(part) and not is_general else found
        if part in HANDLES:
            return self.described_with(part)
        if part in PAGES and not describe.mention(self._state, part):
            return list(filter(self._is_readable, self.near()))
        return []

    def _is_readable(self, name: str) -> bool:
        has_rule = ParsedCommand("read", name) in self._book.spelling
        return has_rule or bool(self._state.spec.item(name).text)

    def near(self) -> list[str]:
        """Every thing at hand."""
        state = self._state
        scenery = filter(state.at_hand, state.spec.rooms[state.room].scenery)
        return [*state.lying(), *state.doors(), *state.people(), *state.exposed(PLAYER), *scenery]
