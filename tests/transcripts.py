"""A memory made from a few turns of prose."""

from agent.memory import Memory
from agent.perception.readers import Perception
from agent.planning.selector import Selector
from agent.policies.planner import Planner
from engine import Observation

SHED = "Shed\nSawdust covers everything in here, and a doorway leads north."


def after(opening, *turns):
    """A turn is a command, the answer, and optionally the score and the outcome."""
    memory = Memory()
    perception = Perception(memory)
    for command, text, *more in [(None, opening, 0), ("inventory", "You have nothing."), *turns]:
        fields = {"score": memory.latest.score} | dict(
            zip(("score", "outcome"), more, strict=False)
        )
        seen = Observation(text=text, **fields)
        memory.learn(perception.read(command, seen, opening=command is None))
    return memory


def next_move(memory):
    return Planner(0).decide(Observation(text=memory.latest.text), memory).command


def leads_here(memory):
    return [str(command) for command in Selector(0).commands_here(memory)]
