"""How a model's file is put together from parts of files on the hub."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from agent.models.builtin.hub import HubFile

PIECE_BYTES = 16 * 2**20
"""About this much is read at a time, so little is held in memory or lost to a cut."""


@dataclass(frozen=True)
class Piece:
    """A stretch of a file on the hub, and what it becomes in ours."""

    source: HubFile
    start: int
    size: int
    written_size: int
    convert: Callable[[bytes], bytes] = bytes


@dataclass(frozen=True)
class Blueprint:
    """The finished file is `header`, and then each piece in turn."""

    header: bytes
    pieces: Sequence[Piece]
    sha256: str = ""
    """Of the finished file, where the hub gives it."""

    @property
    def download_size(self) -> int:
        return sum(piece.size for piece in self.pieces)

    @property
    def file_size(self) -> int:
        return len(self.header) + sum(piece.written_size for piece in self.pieces)


def copy_of(file: HubFile) -> Blueprint:
    """The blueprint of a file that is wanted just as it is."""
    pieces = []
    for start in range(0, file.size, PIECE_BYTES):
        size = min(PIECE_BYTES, file.size - start)
        pieces.append(Piece(file, start, size, size))
    return Blueprint(b"", pieces, file.etag if len(file.etag) == 64 else "")
