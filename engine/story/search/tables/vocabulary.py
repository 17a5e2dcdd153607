"""The words that a story knows."""

import re
from dataclasses import dataclass

from engine.story.search.tables.strings import text_at, word_at

_WORD = re.compile(r"[a-z0-9][a-z0-9'-]*")


@dataclass(frozen=True)
class DictionaryEntry:
    """One word of the dictionary."""

    text: str
    """Cut to the length that the dictionary keeps."""
    data: bytes
    """What the story's parser knows of it. The first byte has a bit for each part of speech."""


class Vocabulary:
    """A story's dictionary."""

    def __init__(self, code: bytes) -> None:
        self.letters = 6 if code[0] <= 3 else 9
        """How many letters of a word count."""
        at = word_at(code, 8)
        at += 1 + int.from_bytes(code[at : at + 1])  # It starts with a list of word separators.
        size, count = int.from_bytes(code[at : at + 1]), word_at(code, at + 1)
        packed = 2 * self.letters // 3
        addresses = range(at + 3, min(len(code) - size + 1, at + 3 + size * count), size or 1)
        self.by_address = {
            address: DictionaryEntry(
                text_at(code, address, packed // 2),
                code[address + packed : address + size].ljust(3, b"\0"),
            )
            for address in addresses
        }
        typeable = (entry for entry in self.by_address.values() if _WORD.fullmatch(entry.text))
        self.entries = {entry.text: entry for entry in typeable}

    def find(self, word: str) -> DictionaryEntry | None:
        """The entry that a typed word would be taken for."""
        if entry := self.entries.get(word[: self.letters]):
            return entry
        # A digit or a hyphen takes the room of two letters.
        shortened = self.letters - sum(not letter.isalpha() for letter in word[: self.letters])
        return self.entries.get(word[:shortened]) if shortened < self.letters else None

    def known_in(self, text: str) -> list[str]:
        """The words of a text that the story knows, each once, in lower case and in order."""
        words = (word.removesuffix("'s").strip("'-") for word in _WORD.findall(text.lower()))
        return [word for word in dict.fromkeys(words) if self.find(word)]
