"""What a skill is."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from agent.memory import Memory, Place
from agent.perception.command import Command
from agent.priors import weights

URGENT, CERTAIN = weights("all")["urgent"], weights("all")["certain"]


class Offer(NamedTuple):
    command: Command | None
    """None when being there is all that it takes."""
    worth: float
    """What it is expected to bring. A likely way to a new room counts as 1."""
    reason: str
    again: bool = False
    """Worth a step even though it has been tried in that place."""
    by_model: bool = False


Bidder = Callable[[Place], Iterable[Offer]]
Skill = Callable[[Memory], Bidder | None]
"""Looks at the memory once for each plan, then bids in each place. None: it has no bids at all."""


def trust(odds: float) -> float:
    """What is certain comes well before any gamble."""
    return CERTAIN if odds == 1 else odds
