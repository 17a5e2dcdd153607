"""Comparing and listing names the way people write them."""

import unicodedata
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA


def tidy(text: str) -> str:
    """The text on one line with single spaces, in one Unicode form."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(text: str) -> str:
    """The form in which names are compared: case, spacing and style of apostrophe don't count."""
    return tidy(unicodedata.normalize("NFKC", text)).casefold().replace("\u2019", "'")


def unaccented(text: str) -> str:
    return "".join(
        letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter)
    )


def is_typo(typed: str, word: str) -> bool:
    """Whether `typed` is a slip for `word`. Digits never are: "key 2" is not "key 3"."""
    longest = max(len(typed), len(word))
    if longest < 4 or _digits(typed) != _digits(word):
        return longest == 3 and len(typed) == len(word) and sorted(typed) == sorted(word)
    return OSA.distance(typed, word) <= (1 if longest < 8 else 2)


def _digits(text: str) -> list[str]:
    return [letter for letter in text if letter.isdigit()]


def closest(typed: str, names: Iterable[str]) -> str | None:
    """The name that was most likely meant, for a suggestion."""
    best = process.extractOne(
        typed, list(names), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=60
    )
    return best[0] if best else None


def listing(names: Sequence[str], last: str = "and") -> str:
    """Join names as in a sentence: ["a", "b", "c"] becomes "a, b and c"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"


def clip(text: str, length: int) -> str:
    """`text` on one line of at most `length` characters."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"
