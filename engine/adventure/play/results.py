"""What comes of a command."""

from dataclasses import dataclass

from engine.game import Correction, Reception

Result = str | Correction
"""The text to show, or why nothing was done."""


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
