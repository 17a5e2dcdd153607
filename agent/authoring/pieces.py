"""The finished pieces of a theme, kept so that the writing can go on after any break."""

import logging
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from engine.folders import write_whole


class Reply(BaseModel):
    """One reply of the model, and whether it was cut off at the token limit."""

    text: str
    cut_off: bool


class WrittenPiece(BaseModel):
    """The model's replies for one piece of a world, such as a room's description."""

    model: str
    replies: list[Reply]
    """Every reply, of which the last was accepted. Earlier ones may have named some rooms."""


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
        """Store a piece at `index`, and drop the later ones, which were built on the old piece."""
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
