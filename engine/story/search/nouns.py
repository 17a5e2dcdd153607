"""What can be named in a place: the things of the object tree, and those of the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from engine.directions import OPPOSITE, SHORT
from engine.story.search.commands import StoryNoun
from engine.story.search.positions import Position
from engine.story.search.tables.grammar import PLAIN_PREPOSITIONS
from engine.story.search.tables.objects import ObjectTable
from engine.story.search.tables.vocabulary import Vocabulary

NO_NOUNS = {*OPPOSITE, *SHORT, *PLAIN_PREPOSITIONS} | set(
    "a an the of and or but all then it its them him her his you your me my i one two three some "
    "this that these those is are no yes other another each every everything both except any "
    "anything something nothing either".split()
)
NOUN_FLAG = 0x80
MOST_WORDINGS = 6
"""How many names are tried for one object."""
MOST_REMEMBERED = 100_000
"""Of the texts that have been read, and of the situations in which an object was asked for."""
_STRESSED = re.compile(r"""\b\d{1,6}\b|(?<=["'])[A-Za-z]+(?=[.,!]?["'])|\b[A-Z]{3,}\b""")
_CHOICES = re.compile(r"\b(?:the|an?|your) ([a-z' -]{3,40}?)(?=,| or |\?)")
_LETTERS = re.compile(r"[a-z]+")


@dataclass
class NounsAtHand:
    """The nouns at hand in one position."""

    held: list[StoryNoun]
    around: list[StoryNoun]
    states: dict[StoryNoun, int]
    """For each, a number that stands for it as it now is: open or shut, empty or not."""
    is_hindered: bool = False
    """It is dark, or the game is about to end."""

    @cached_property
    def at_hand(self) -> dict[StoryNoun, None]:
        return dict.fromkeys([*self.around, *self.held])


class NounFinder:
    """Proposes names to be put to the story, and keeps those that it accepts.

    Attributes:
        topics: Each word of the texts that the story has for a noun.
        stressed: Numbers, and words that were quoted or in capitals, which may be codes.
    """

    def __init__(self, vocabulary: Vocabulary, objects: ObjectTable) -> None:
        self._vocabulary, self._objects = vocabulary, objects
        self.topics: dict[StoryNoun, None] = {}
        self.stressed: dict[StoryNoun, None] = {}
        self._called: dict[str, set[int]] = defaultdict(set)
        for number, thing in objects.objects.items():
            for word in thing.words:
                self._called[word].add(number)
        self._own_words = [word for word, meant in self._called.items() if len(meant) == 1]
        self._named: dict[int, StoryNoun] = {}
        self._words: dict[str, StoryNoun] = {}
        self._in_full: dict[str, str] = {}
        """The words of the texts, by what the dictionary keeps of them."""
        self._asked = Counter[tuple[int, ...]]()
        self._read: set[int] = set()
        self._mentioned: dict[int, dict[str, None]] = defaultdict(dict)
        """For each room, the words of its texts that are yet to be put to the story."""
        self._scenery: dict[int, dict[str, StoryNoun]] = defaultdict(dict)
        """For each room, the nouns from its texts, by what the story says of them."""
        self._refusals = Counter[tuple[int, str]]()

    def read(self, room: int, text: str) -> None:
        """Take the nouns out of a text, unless it has been read in this room before."""
        if (key := hash((room, text))) in self._read:
            return
        if len(self._read) + len(self._asked) > MOST_REMEMBERED:
            self._read.clear()
            self._asked.clear()
        self._read.add(key)
        for word in self._vocabulary.known_in(text):
            entry = self._vocabulary.find(word)
            if entry and entry.data[0] & NOUN_FLAG and word not in NO_NOUNS:
                self._in_full.setdefault(entry.text, word)
                self.topics[self.word(word)] = None
                if self._refusals[room, word] < 2:  # What was only spoken of may turn up later.
                    self._mentioned[room][word] = None
        for word in map(str.lower, _STRESSED.findall(text)):
            if word.isdecimal() or (self._vocabulary.find(word) and word not in NO_NOUNS):
                self.stressed[self.word(word)] = None

    def word(self, word: str) -> StoryNoun:
        """The one noun for a word of the text."""
        if word not in self._words:
            names = [self._objects.objects[number].name for number in self._meant(word)][:8]
            self._words[word] = StoryNoun(-1 - len(self._words), word, _words_of(word, *names))
        return self._words[word]

    def to_ask(self, position: Position, memory: bytes, near: list[int]) -> list[StoryNoun]:
        """Names to put to the story: for the objects `near` that lack one, and then from texts."""
        unnamed = (number for number in near if number not in self._named)
        names = [self._next_name(number, position, memory) for number in unnamed]
        if any(names):
            return list(filter(None, names))
        room, named = position.place.room, self._named.keys() & near
        # Of an adjective and its noun, the noun comes later, and is the better name.
        mentioned = list(self._mentioned.pop(room, {}))[::-1]
        self._refusals.update((room, word) for word in mentioned)
        return [
            self.word(name)
            for name in mentioned
            if " " in name or named.isdisjoint(self._meant(name))
        ]

    def far_from(self, near: list[int], count: int) -> list[StoryNoun]:
        """Words for things that aren't here, whose reply is the one that says so."""
        far = [word for word in self._own_words[::-7] if self._called[word].isdisjoint(near)]
        return [self.word(word) for word in far[:count]]

    def accept(self, noun: StoryNoun, meant: int, room: int, description: str) -> bool:
        """Keep a name that the story understood. Says whether it names anything new.

        Args:
            meant: The object that the parser took it for, or 0 if that isn't known.
            description: The reply. Of words that get the same, only the first is kept.
        """
        if noun.number > 0:
            if meant in (0, noun.number):
                self._named[noun.number] = noun
                noun.meant.add(noun.number)
            return noun.number in self._named
        noun.meant.add(meant)
        self._refusals[room, noun.phrase] = 2
        if meant in self._named:
            return False
        return self._scenery[room].setdefault(description, noun) is noun

    def scene(self, position: Position, memory: bytes, near: list[int]) -> NounsAtHand:
        named = [self._named[number] for number in near if number in self._named]
        numbers = {noun.number for noun in named}
        scenery = self._scenery[position.place.room].values()
        held = [noun for noun in named if noun.number in position.held]
        around = [noun for noun in named if noun.number not in position.held]
        around += [noun for noun in scenery if numbers.isdisjoint(noun.meant)]
        return NounsAtHand(
            held, around, {noun: self._state(noun, memory) for noun in (*held, *around)}
        )

    def read_choices(self, room: int, question: str) -> None:
        """Take the fuller names out of a question about which thing was meant."""
        for name in _CHOICES.findall(question.lower().partition(" mean")[2]):
            if self._refusals[room, name] < 2:
                self._mentioned[room][name] = None

    def _state(self, noun: StoryNoun, memory: bytes) -> int:
        objects, meant = self._objects, sorted(filter(None, noun.meant))
        states = [(objects.attributes(memory, n), bool(objects.contents(memory, n))) for n in meant]
        return hash((noun.number, *states))

    def _meant(self, name: str) -> set[int]:
        """The objects that answer to a word, or to the last of several."""
        entry = self._vocabulary.find(name.rpartition(" ")[2])
        return self._called.get(entry.text, set()) if entry else set()

    def _next_name(self, number: int, position: Position, memory: bytes) -> StoryNoun | None:
        """The next wording to try. All are tried afresh when the object's surroundings change."""
        objects = self._objects
        parent = objects.parent(memory, number)
        attributes = (objects.attributes(memory, which) for which in (number, parent))
        situation = (number, parent, position.place.shown, *attributes)
        tries = self._asked[situation]
        if tries >= MOST_WORDINGS:
            return None
        wordings = list(dict.fromkeys(self._wordings(number)))
        self._asked[situation] = tries + 1 if tries + 1 < len(wordings) else MOST_WORDINGS
        if tries >= len(wordings):
            return None
        thing = objects.objects[number]
        return StoryNoun(
            number, wordings[tries], _words_of(wordings[tries], thing.name, *thing.words)
        )

    def _wordings(self, number: int) -> Iterator[str]:
        """What an object may answer to: first as a reader would call it, and then less plainly."""
        thing = self._objects.objects[number]
        printed = "" if thing.name.startswith("(") else thing.name
        spelt = [word for word in self._vocabulary.known_in(printed) if word not in NO_NOUNS]
        own = [self._in_full.get(word, word) for word in thing.words if word not in NO_NOUNS]
        rarest = sorted(own, key=lambda word: (len(self._meant(word)), word not in spelt[-1:]))
        if spelt and len(self._meant(spelt[-1])) == 1:
            yield spelt[-1]
        if " of " in printed and len(spelt) > 1:
            yield printed.lower()
        if spelt:
            yield " ".join(spelt[-3:])
        if len(own) > 1 and len(self._meant(rarest[0])) > 1:
            yield " ".join(rarest[:2])
        yield from rarest[:1]
        yield from spelt[-1:]
        yield from rarest


def _words_of(*names: str) -> frozenset[str]:
    return frozenset(_LETTERS.findall(" ".join(names).lower()))
