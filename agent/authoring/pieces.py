"""The finished pieces of a theme, kept so that the writing can go on after any break."""

import logging
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from engine.folders import write_whole


class Reply(BaseModel):
    text: str
    cut_off: bool


class WrittenPiece(BaseModel):
    model: str
    replies: list[Reply]
    """The last one was accepted. Those before it may have given some of the rooms' names."""


_PIECES = TypeAdapter(list[WrittenPiece])


class Pieces:
    """The pieces in the order of writing. With a file, they outlast the process."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self.written: list[WrittenPiece] = []
        if file:
            with suppress(OSError, ValueError):
                self.written = _PIECES.validate_json(file.read_bytes())

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(piece.model for piece in self.written))

    def put(self, index: int, piece: WrittenPiece) -> None:
        """Keep a piece. Any later ones were built on the one that it replaces, and go."""
        self.written[index:] = [piece]
        if self._file:
            try:
                write_whole(self._file, _PIECES.dump_json(self.written))
            except OSError as error:
                logging.getLogger(__name__).warning("A theme's piece was not saved: %s", error)

    def discard(self) -> None:
        self.written = []
        if self._file:
            with suppress(OSError):
                self._file.unlink()
