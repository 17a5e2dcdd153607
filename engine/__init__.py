"""What is true. The names in `__all__` are public; every submodule is internal."""

from engine.catalog import open_game
from engine.errors import BadInput
from engine.game import Correction, Decision, Game, Observation

__all__ = ["BadInput", "Correction", "Decision", "Game", "Observation", "open_game"]
