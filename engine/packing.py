"""JSON in which each long text is stored once, however often it recurs.

A text is cut into clauses, and runs of those are joined into a tree. Texts that differ in a few
places, such as a description with a counter in it, share all the rest of their trees.
"""

import json
import re
from typing import Any

Piece = str | tuple[int, ...]
"""A clause, or the numbers of earlier pieces that are to be joined."""

_LONG_TEXT, _LONG_LIST = 120, 8
_CLAUSE = re.compile(r"[^.,\n]{1,400}[.,\n]*|[.,\n]+")
_LONGEST_RUN = 32


class Packer:
    """Packs JSON values, and gathers the `pieces` that an Unpacker needs to read them."""

    def __init__(self) -> None:
        self.size = 0
        """The characters that unpacking will make."""
        self._pieces: dict[Piece, int] = {}
        self._lengths: list[int] = []
        self._texts: dict[str, int] = {}

    @property
    def pieces(self) -> list[Piece]:
        return list(self._pieces)

    def pack(self, value: Any) -> Any:
        """The same JSON, with `{"$text": N}` and `{"$list": N}` standing for piece N."""
        if isinstance(value, str):
            return {"$text": self._text(value)} if len(value) > _LONG_TEXT else value
        if isinstance(value, dict):
            return {key: self.pack(inner) for key, inner in value.items()}
        if isinstance(value, list) and len(value) > _LONG_LIST:
            self.size += len(text := json.dumps(value))
            return {"$list": self._text(text)}
        return list(map(self.pack, value)) if isinstance(value, list) else value

    def _text(self, text: str) -> int:
        """The number of the piece that stands for a whole text."""
        if text not in self._texts:
            level = [self._number(clause, len(clause)) for clause in _CLAUSE.findall(text)]
            while len(level) > 1:
                level = self._join(level)
            self._texts[text] = level[0]
        return self._texts[text]

    def _join(self, level: list[int]) -> list[int]:
        """Join runs of pieces into the next level of the tree.

        Where a run ends depends on its own pieces, so a change doesn't shift the later runs.
        """
        runs: list[list[int]] = [[]]
        for number in level:
            if len(runs[-1]) == _LONGEST_RUN or (len(runs[-1]) > 3 and number % 8 == 0):
                runs.append([])
            runs[-1].append(number)
        return [self._number(tuple(run), sum(self._lengths[part] for part in run)) for run in runs]

    def _number(self, piece: Piece, length: int) -> int:
        if piece not in self._pieces:
            self._pieces[piece] = len(self._lengths)
            self._lengths.append(length)
            self.size += length
        return self._pieces[piece]


class Unpacker:
    """Reads what a Packer made. Raises ValueError, LookupError or TypeError on anything else."""

    def __init__(self, pieces: list[Piece], most: float) -> None:
        """`most` limits the characters made, since a few pieces can stand for any amount."""
        self._left = most
        self._texts: list[str] = []
        for piece in pieces:
            parts = [piece] if isinstance(piece, str) else [self._texts[number] for number in piece]
            self._spend(sum(map(len, parts)))
            self._texts.append("".join(parts))

    def unpack(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return list(map(self.unpack, value)) if isinstance(value, list) else value
        if "$text" in value:
            return self._texts[value["$text"]]
        if "$list" in value:
            self._spend(len(text := self._texts[value["$list"]]))
            return json.loads(text)
        return {key: self.unpack(inner) for key, inner in value.items()}

    def _spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise ValueError("it unpacks to more text than a save may hold")
