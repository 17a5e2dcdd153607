"""How a story took a line, to judge by the stock phrases in its reply."""

from agent.perception.english import reply_to
from agent.perception.prose.outcomes import fault_in
from engine.game import Reception

LONGEST_STOCK = 120
"""A longer reply is the author's, whatever phrases it has."""
_QUESTIONS = ("do you mean", "do you want")


def reception_of(text: str) -> Reception:
    """A question about the line counts as an answer, since the player can answer it in turn."""
    reply = reply_to(text)
    fault = fault_in(reply) if len(reply) <= LONGEST_STOCK else None
    if fault is None or fault in ("locked", "hands_full") or any(q in reply for q in _QUESTIONS):
        return "answered"
    return "not understood" if fault == "unknown" else "stock"
