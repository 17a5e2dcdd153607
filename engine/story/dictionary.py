"""Which words a story's dictionary has, and how it spells the accented ones."""

import re

from engine.story.characters import STANDARD, own_characters
from engine.words import unaccented


def respell(line: str, code: bytes) -> str:
    """Drop the accents from each word that the story knows only without them, such as "café"."""

    def known_form(word: re.Match[str]) -> str:
        plain = unaccented(word[0])
        return plain if knows(code, plain) and not knows(code, word[0]) else word[0]

    own_alphabet = code[0] >= 5 and any(code[52:54])  # Made for a language that has accents.
    return line if line.isascii() or own_alphabet else re.sub(r"\w+", known_form, line)


def knows(code: bytes, word: str) -> bool:
    """Whether a word is in the story's dictionary."""
    at = int.from_bytes(code[8:10])  # The header gives the dictionary's address.
    at += 1 + int.from_bytes(code[at : at + 1])  # It starts with a list of word separators.
    size, count = int.from_bytes(code[at : at + 1]), int.from_bytes(code[at + 1 : at + 3])
    entry = _encoded(word.lower(), 6 if code[0] <= 3 else 9, own_characters(code) or STANDARD)
    return any(code.startswith(entry, at + 3 + size * index) for index in range(count))


def _encoded(word: str, length: int, extra: str) -> bytes:
    """A word as the Z-machine's dictionary stores it.

    Five bits to a letter and three letters to two bytes, of which the last pair is marked.
    """
    units: list[int] = []
    for letter in word:
        if letter.isascii():
            number = ord(letter)
        else:
            number = 155 + extra.index(letter) if letter in extra else ord("?")
        units += [number - 91] if "a" <= letter <= "z" else [5, 6, number >> 5, number & 31]
    units += [5] * length
    triples = [units[start : start + 3] for start in range(0, length, 3)]
    pairs = [first << 10 | second << 5 | third for first, second, third in triples]
    pairs[-1] |= 0x8000
    return b"".join(pair.to_bytes(2) for pair in pairs)
