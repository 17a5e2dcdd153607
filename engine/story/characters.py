"""The characters that a story has beyond ASCII, and how they pass through an 8-bit interpreter."""

import unicodedata

STANDARD = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿"
"""The Z-machine's characters from 155 on, in a story with no table of its own."""
# Frotz takes these bytes for Latin-1 capitals, and changes them to small letters in a typed line.
_CAPITAL_BYTES = [byte for byte in range(0xC0, 0xDF) if byte != 0xD7]
_OTHER_BYTES = [byte for byte in range(0xA0, 0x100) if byte not in _CAPITAL_BYTES]


def own_characters(code: bytes) -> str:
    """The story's characters from 155 on, if it has a Unicode table of its own."""
    if not (table := _table_address(code)):
        return ""
    return "".join(shown_as(_word(code, table + 1 + 2 * index)) for index in range(code[table]))


def shown_as(number: int) -> str:
    """The character with this Unicode number, or "?" if it is a control code or half of a pair."""
    return "?" if unicodedata.category(chr(number)) in ("Cc", "Cs") else chr(number)


class Recoding:
    """Gives each character of a story's own table a byte, since Frotz knows only Latin-1.

    Attributes:
        code: The story to run, whose table names those bytes in place of the characters.
    """

    def __init__(self, code: bytes) -> None:
        self.code = code
        self._bytes: dict[str, int] = {}
        characters = own_characters(code)
        if max(characters, default="") > "\xff":
            self._bytes = _bytes_for(characters)
            self.code = _with_table(code, [self._byte(character) for character in characters])
        self._characters = {byte: character for character, byte in self._bytes.items()}

    def encode(self, text: str) -> bytes:
        if self._bytes:
            return bytes(map(self._byte, text))
        return text.encode("latin-1", "replace")

    def decode(self, printed: bytes) -> str:
        text = printed.decode("latin-1")
        return text.translate(self._characters) if self._characters else text

    def _byte(self, character: str) -> int:
        return ord(character) if character.isascii() else self._bytes.get(character, ord("?"))


def _bytes_for(characters: str) -> dict[str, int]:
    """Share out the 96 bytes. Small letters choose first, so that typing leaves them alone."""
    wanted = [character for character in dict.fromkeys(characters) if not character.isascii()]
    wanted.sort(key=lambda character: (not character.islower(), character.isupper()))
    return dict(zip(wanted, _OTHER_BYTES + _CAPITAL_BYTES, strict=False))


def _with_table(code: bytes, numbers: list[int]) -> bytes:
    """The story with other numbers in its Unicode table, and a checksum to match."""
    start = _table_address(code) + 1
    table = b"".join(number.to_bytes(2) for number in numbers)
    end = start + len(table)
    checksum = (_word(code, 28) + sum(table) - sum(code[start:end])) % 0x10000
    return code[:28] + checksum.to_bytes(2) + code[30:start] + table + code[end:]


def _table_address(code: bytes) -> int:
    """Where the story's Unicode table is, or 0. It is the third word of the header's extension."""
    extension = _word(code, 54) if code[0] >= 5 else 0
    table = _word(code, extension + 6) if extension and _word(code, extension) >= 3 else 0
    is_whole = 64 <= table < len(code) and table + 2 * code[table] < len(code)
    return table if is_whole else 0


def _word(code: bytes, address: int) -> int:
    return int.from_bytes(code[address : address + 2])
