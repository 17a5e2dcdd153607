"""What a skill is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from agent.memory import Memory, Place

URGENT = 100.0
"""The worth of what comes before any gamble."""


@dataclass(frozen=True)
class Offer:
    command: str
    """Empty when being there is all that it takes."""
    worth: float
    """In a world that reports its state, how many steps it is worth walking past an offer of
    worth 0. In prose, what it is expected to bring, a new room counting as 1."""
    reason: str
    again: bool = False
    """Worth a step even though it has been tried in that place."""
    by_model: bool = False


Bidder = Callable[[Place], Iterable[Offer]]
Skill = Callable[[Memory], Bidder]
"""Looks at the memory once for each plan, then bids in each place that it is asked about."""
