"""A story's objects: their names, and where in memory their places and attributes are."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from engine.story.search.tables.strings import text_at, word_at
from engine.story.search.tables.vocabulary import Vocabulary

MOST_OBJECTS = 4000
DEEPEST = 10
"""How far up the tree to look. A damaged tree may have a cycle."""


@dataclass(frozen=True)
class StoryObject:
    """What the story file says of one object."""

    name: str
    words: tuple[str, ...]
    """What the parser lets it be called."""
    properties: int
    """How many it has. One with few is seldom more than scenery."""


class ObjectTable:
    """Reads the tree of objects out of any copy of a story's memory. Objects count from 1."""

    def __init__(self, code: bytes, vocabulary: Vocabulary) -> None:
        self._code, self._is_small = code, code[0] <= 3
        self.entry_size = 9 if self._is_small else 14
        self.attribute_bytes = 4 if self._is_small else 6
        self.link_size = 1 if self._is_small else 2
        self.start = word_at(code, 0x0A) + 2 * (31 if self._is_small else 63)
        tables = list(self._property_tables())
        self.count = len(tables)
        self.end = self.start + self.count * self.entry_size
        properties = [dict(self._properties(table)) for table in tables]
        naming = _naming_properties(properties, vocabulary)
        self.objects = {
            number: StoryObject(
                text_at(code, table + 1, code[table]).strip(),
                tuple(word for key in naming for word in _words(own.get(key, b""), vocabulary)),
                len(own),
            )
            for number, (table, own) in enumerate(zip(tables, properties, strict=True), 1)
        }

    def address(self, number: int) -> int:
        return self.start + (number - 1) * self.entry_size

    def attributes(self, memory: bytes, number: int) -> int:
        """An object's attributes, as one bit each."""
        at = self.address(number)
        return int.from_bytes(memory[at : at + self.attribute_bytes])

    def parent(self, memory: bytes, number: int) -> int:
        return self._link(memory, number, 0)

    def ancestors(self, memory: bytes, number: int) -> list[int]:
        """What holds an object, from the inside out."""
        around: list[int] = []
        while (number := self.parent(memory, number)) and len(around) < DEEPEST:
            around.append(number)
        return around

    def contents(self, memory: bytes, number: int) -> list[int]:
        """All that is in an object, however deep."""
        found, waiting = dict[int, None](), [self._link(memory, number, 2)]
        while waiting:
            if (inner := waiting.pop()) and inner not in found:
                found[inner] = None
                waiting += [self._link(memory, inner, 1), self._link(memory, inner, 2)]
        return list(found)

    def _link(self, memory: bytes, number: int, which: int) -> int:
        """An object's parent (0), next sibling (1) or first child (2). It is 0 if there is none."""
        if not number:
            return 0
        at = self.address(number) + self.attribute_bytes + which * self.link_size
        linked = memory[at] if self._is_small else memory[at] << 8 | memory[at + 1]
        return linked if linked <= self.count else 0

    def _property_tables(self) -> Iterator[int]:
        """No count is stored: the entries end where the first table of properties begins."""
        end = min(len(self._code), word_at(self._code, 0x0E))
        for number in range(1, (255 if self._is_small else MOST_OBJECTS) + 1):
            after = self.address(number + 1)
            table = word_at(self._code, after - 2)
            if after > end or not 0 < table < len(self._code):
                return
            if table >= after:
                end = min(end, table)
            yield table

    def _properties(self, table: int) -> Iterator[tuple[int, bytes]]:
        code = self._code
        at = table + 1 + 2 * code[table]
        while at + 1 < len(code) and code[at]:
            if self._is_small:
                number, size, header = code[at] & 31, (code[at] >> 5) + 1, 1
            elif code[at] & 0x80:
                number, size, header = code[at] & 63, code[at + 1] & 63 or 64, 2
            else:
                number, size, header = code[at] & 63, 2 if code[at] & 0x40 else 1, 1
            yield number, code[at + header : at + header + size]
            at += header + size


def _words(value: bytes, vocabulary: Vocabulary) -> list[str]:
    """The dictionary's words that a property lists."""
    addresses = (word_at(value, at) for at in range(0, len(value) - 1, 2))
    entries = map(vocabulary.by_address.get, addresses)
    return [entry.text for entry in entries if entry and entry.text in vocabulary.entries]


def _naming_properties(properties: list[dict[int, bytes]], vocabulary: Vocabulary) -> list[int]:
    """The properties that nearly always list words: the nouns and, in some, the adjectives."""
    present, wordy = Counter[int](), Counter[int]()
    for own in properties:
        present.update(own.keys())
        wordy.update(
            key for key, value in own.items() if word_at(value, 0) in vocabulary.by_address
        )
    return [key for key, count in wordy.most_common(2) if count > 0.7 * present[key]]
