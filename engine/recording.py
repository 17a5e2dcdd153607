"""A game that only shows one moment of a trace."""

from engine.errors import BadInput
from engine.events import EventBus
from engine.game import Observation


class Recording:
    """A `Game` that always shows the same observation, and can't be played."""

    name = "recording"

    def __init__(self, moment: Observation) -> None:
        self.bus = EventBus()
        self._moment = moment

    def reset(self, seed: int = 0) -> Observation:
        return self._moment

    def step(self, command: str) -> Observation:
        raise BadInput("A recording can't be played.")

    def observe(self) -> Observation:
        return self._moment

    def fresh(self) -> "Recording":
        return Recording(self._moment)

    def close(self) -> None:
        """It holds nothing to release."""
