"""What comes of a command."""

from dataclasses import dataclass
from typing import Literal

from engine.game import Correction

Result = str | Correction
"""The text to show, or why nothing was done."""

Reception = Literal["not understood", "stock", "small talk", "answered"]
"""How the game took a line.

- `not understood`: the parser made no command of it, or asks a question about it.
- `stock`: it changed nothing, and got only one of the game's own refusals or replies.
- `small talk`: a character heard it, and it raised none of their topics.
- `answered`: it was carried out, or the author's own words answered it.
"""


@dataclass(frozen=True)
class TurnResult:
    """What the player reads after a turn, and the correction if the command did nothing."""

    text: str
    correction: Correction | None = None
    reception: Reception = "answered"

    @classmethod
    def refused(cls, correction: Correction) -> "TurnResult":
        """The result of a command that the game turns down in its own words."""
        reception: Reception = "not understood" if correction.kind == "unknown" else "stock"
        return cls(correction.message, correction, reception)
