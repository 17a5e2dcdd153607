"""A memory made from a few turns of prose."""

from agent.memory import Memory
from engine import Observation

SHED = "Shed\nSawdust covers everything in here, and a doorway leads north."


def after(opening, *turns):
    """A turn is a command, the answer, and optionally the score and the outcome."""
    memory = Memory()
    memory.learn(None, Observation(text=opening, score=0), opening=True)
    for command, text, *more in [("inventory", "You are carrying nothing."), *turns]:
        fields = {"score": memory.latest.score} | dict(
            zip(("score", "outcome"), more, strict=False)
        )
        memory.learn(command, Observation(text=text, **fields), opening=command is None)
    return memory
