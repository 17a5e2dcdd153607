"""The Z-machine's words of memory, and its packed text."""

from collections.abc import Iterator

_ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    " \n0123456789.,!?_#'\"/\\-:()",
)
LONGEST = 200
"""In words of memory. No name is longer, so a damaged one ends here."""


def word_at(memory: bytes, address: int) -> int:
    """The unsigned 16-bit number at an address. Past the end of memory it is 0."""
    return int.from_bytes(memory[address : address + 2])


def text_at(code: bytes, address: int, words: int = LONGEST, *, nested: bool = False) -> str:
    """Decode the packed text at an address. A character outside ASCII becomes "?"."""
    alphabets = _alphabets(code)
    units, letters, shift = _units(code, address, words), [], 0
    for unit in units:
        row, shift = shift, 0
        if unit == 0:
            letters.append(" ")
        elif unit <= 3:
            entry = word_at(code, 0x18) + 2 * (32 * (unit - 1) + next(units, 0))
            if not nested:
                letters.append(text_at(code, 2 * word_at(code, entry), nested=True))
        elif unit <= 5:
            shift = unit - 3
        elif row == 2 and unit == 6:
            number = next(units, 0) << 5 | next(units, 0)
            letters.append(chr(number) if 32 <= number < 127 else "?")
        else:
            letters.append(alphabets[row][unit - 6])
    return "".join(letters)


def _alphabets(code: bytes) -> tuple[str, ...]:
    own = word_at(code, 0x34) if code[0] >= 5 else 0
    if not own or own + 78 > len(code):
        return _ALPHABETS
    return tuple(code[start : start + 26].decode("latin-1") for start in range(own, own + 78, 26))


def _units(code: bytes, address: int, words: int) -> Iterator[int]:
    """Each word of memory holds three units of five bits, and a mark if it is the last."""
    for at in range(address, address + 2 * words, 2):
        packed = word_at(code, at)
        yield from (packed >> 10 & 31, packed >> 5 & 31, packed & 31)
        if packed & 0x8000:
            return
