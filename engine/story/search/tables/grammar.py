"""The sentences that a story's parser accepts, from the tables that Inform and Infocom left."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from engine.story.search.tables.strings import word_at
from engine.story.search.tables.vocabulary import DictionaryEntry, Vocabulary

THING, TOPIC = "{thing}", "{topic}"
"""What stands in a pattern for something at hand, and for any word or number."""
PLAIN_PREPOSITIONS = "with to in on up down under about at from off out over behind for".split()
"""Preferred to their synonyms."""
MOST_LINES = 64
"""Of one verb. More means that the table is of another kind."""


@dataclass(frozen=True)
class Syntax:
    """One line of grammar."""

    verbs: tuple[str, ...]
    """Synonyms, any of which may start it."""
    rest: tuple[str, ...]
    """Prepositions and slots, as in ("{thing}", "with", "{thing}")."""
    action: int
    """Lines with the same action do the same."""


def is_inform(code: bytes) -> bool:
    """Infocom's serial numbers are dates of the 1980s, and Inform 6 signs the header."""
    return code[60:62] == b"6." or (code[18:19] != b"8" and code[56:60] != b"ZAPF")


def read_grammar(code: bytes, vocabulary: Vocabulary) -> list[Syntax]:
    """Every line of the grammar, less Inform's commands to the program, such as `save`.

    Where the tables are of an unknown kind, each verb gets a line alone and one with a thing.
    """
    tables = (
        _InformTables(code, vocabulary) if is_inform(code) else _InfocomTables(code, vocabulary)
    )
    try:
        return list(tables.lines())
    except LookupError:
        return [
            Syntax(tuple(verbs), rest, number)
            for number, verbs in tables.verbs.items()
            for rest in ((), (THING,))
        ]


class _Tables:
    """A table of verbs at the start of static memory, each pointing to its lines."""

    def __init__(self, code: bytes, vocabulary: Vocabulary) -> None:
        self._code, self._vocabulary = code, vocabulary
        self.verbs: dict[int, list[str]] = defaultdict(list)
        self._prepositions: dict[int, str] = {}

    def _first_line(self, verb: int) -> tuple[int, int]:
        """Where a verb's lines start, and how many there are. Raises LookupError."""
        at = word_at(self._code, word_at(self._code, 0x0E) + 2 * verb)
        if not at or self._code[at] > MOST_LINES:
            raise LookupError(verb)
        return at + 1, self._code[at]


class _InformTables(_Tables):
    VERB, META, PREPOSITION = 1, 2, 8
    END_OF_LINE, FIRST_TEXT_TOKEN = 15, 7

    def __init__(self, code: bytes, vocabulary: Vocabulary) -> None:
        super().__init__(code, vocabulary)
        for entry in vocabulary.entries.values():
            if entry.data[0] & (self.VERB | self.META) == self.VERB:
                self.verbs[255 - entry.data[1]].append(entry.text)
            if entry.data[0] & self.PREPOSITION:
                self._prepositions[entry.data[2]] = entry.text

    def lines(self) -> Iterator[Syntax]:
        # Only the first version of the tables numbers its prepositions.
        read = self._fixed_line if any(self._prepositions) else self._open_line
        for verb, words in self.verbs.items():
            at, count = self._first_line(verb)
            for _ in range(count):
                rest, action, at = read(at)
                yield Syntax(tuple(words), tuple(rest), action)

    def _fixed_line(self, at: int) -> tuple[list[str], int, int]:
        """Eight bytes: the number of slots, six tokens and the action."""
        slots, rest = self._code[at], []
        for token in self._code[at + 1 : at + 7]:
            if token >= 180:
                rest.append(self._prepositions.get(token, "?"))
            elif slots:
                slots -= 1
                is_text = self.FIRST_TEXT_TOKEN <= token < 16 or 48 <= token < 128
                rest.append(TOPIC if is_text else THING)
        return rest, self._code[at + 7], at + 8

    def _open_line(self, at: int) -> tuple[list[str], int, int]:
        """The action, and then tokens of three bytes until the end mark."""
        code, rest = self._code, []
        action, at = word_at(code, at) & 0x3FF, at + 2
        while code[at] != self.END_OF_LINE:
            kind, value, is_alternative = code[at] & 15, word_at(code, at + 1), code[at] & 0x10
            if kind == 2 and not is_alternative:
                rest.append(self._vocabulary.by_address[value].text)
            elif kind != 2:
                is_text = kind in (5, 6) or (kind == 1 and value >= self.FIRST_TEXT_TOKEN)
                rest.append(TOPIC if is_text else THING)
            at += 3
        return rest, action, at + 1


class _InfocomTables(_Tables):
    VERB, PREPOSITION = 0x40, 0x08
    FIRST_VALUE: ClassVar[dict[int, int]] = {VERB: 1, PREPOSITION: 0}
    """The low two bits of an entry's flags, when its first value is for this part of speech."""

    def __init__(self, code: bytes, vocabulary: Vocabulary) -> None:
        super().__init__(code, vocabulary)
        for entry in vocabulary.entries.values():
            if entry.data[0] & self.VERB:
                self.verbs[255 - self._value(entry, self.VERB)].append(entry.text)
            if entry.data[0] & self.PREPOSITION:
                number = self._value(entry, self.PREPOSITION)
                if number not in self._prepositions or entry.text in PLAIN_PREPOSITIONS:
                    self._prepositions[number] = entry.text

    def lines(self) -> Iterator[Syntax]:
        starts = {verb: self._first_line(verb) for verb in self.verbs}
        is_compact = any(
            self._code[at + 8 * line] > 2 for at, count in starts.values() for line in range(count)
        )
        if is_compact:
            self._read_prepositions()
        read = self._compact_line if is_compact else self._full_line
        for verb, (at, count) in starts.items():
            for _ in range(count):
                slots, links, action, at = read(at)
                rest = []
                for slot, link in enumerate(links):
                    rest += [self._prepositions.get(link, "?")] if link else []
                    rest += [THING] if slot < slots else []
                yield Syntax(tuple(self.verbs[verb]), tuple(rest), action)

    def _value(self, entry: DictionaryEntry, part: int) -> int:
        return entry.data[1 if entry.data[0] & 3 == self.FIRST_VALUE[part] else 2]

    def _read_prepositions(self) -> None:
        """Some late stories number their prepositions only in a table before the dictionary."""
        at = word_at(self._code, 8) - 3
        while entry := self._vocabulary.by_address.get(word_at(self._code, at)):
            self._prepositions[self._code[at + 2]] = entry.text
            at -= 3

    def _full_line(self, at: int) -> tuple[int, tuple[int, int], int, int]:
        code = self._code
        return code[at], (code[at + 1], code[at + 2]), code[at + 7], at + 8

    def _compact_line(self, at: int) -> tuple[int, tuple[int, int], int, int]:
        """Two, four or seven bytes, by the number of slots."""
        code = self._code
        slots = code[at] >> 6
        first, second = code[at] & 63, code[at + 4] & 63 if slots == 2 else 0
        links = (first and first | 0xC0, second and second | 0xC0)
        return slots, links, code[at + 1], at + (2, 4, 7)[slots]
