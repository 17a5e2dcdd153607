"""Numbers, however they are typed."""

from collections.abc import Iterable
from itertools import groupby

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_UNITS += " fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_UNITS.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
_SCALES = {"hundred": 100, "thousand": 1000}


def in_digits(words: Iterable[str]) -> list[str]:
    """The words, with each run of numbers as one string of digits.

    Example:
        in_digits("dial twenty three 4 7".split())  # ["dial", "2347"]
    """
    found: list[str] = []
    for is_number, run in groupby(words, lambda x: x.isdecimal() or x in _VALUES or x in _SCALES):
        together = list(run)
        found += [_digits(together)] if is_number else together
    return found


def _digits(words: list[str]) -> str:
    if any(word in _SCALES for word in words):
        return str(_total(words))
    digits = ""
    for before, word in zip(["", *words], words, strict=False):
        if _VALUES.get(before, 0) >= 20 and 0 < _VALUES.get(word, 0) < 10:
            digits = digits[:-1]
        digits += str(_VALUES.get(word, word))
    return digits


def _total(words: list[str]) -> int:
    """The value of a number such as "two thousand three hundred five"."""
    thousands = rest = 0
    for word in words:
        if word == "thousand":
            thousands, rest = max(rest, 1) * 1000, 0
        elif word == "hundred":
            rest = max(rest, 1) * 100
        else:
            rest += _VALUES[word] if word in _VALUES else int(word)
    return thousands + rest
