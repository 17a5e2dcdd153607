"""What a skill is."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from agent.memory import Memory, Place
from agent.perception.command import Command
from agent.priors import weights

URGENT, CERTAIN = weights("all")["urgent"], weights("all")["certain"]


class Offer(NamedTuple):
    """A command that a skill proposes for a place, with its worth and its reason."""

    command: Command | None
    """The command, or None when being there is all that it takes."""
    worth: float
    """What it is expected to bring. A likely way to a new room counts as 1."""
    reason: str
    again: bool = False
    """Whether it is worth a step even though it has been tried in that place."""
    by_model: bool = False


Bidder = Callable[[Place], Iterable[Offer]]
Skill = Callable[[Memory], Bidder | None]
"""A function that reads memory once for each plan. It returns a bidder, or None for no bids."""


def trust(odds: float) -> float:
    """Turn odds into a worth, in which what is certain comes well before any gamble."""
    return CERTAIN if odds == 1 else odds
