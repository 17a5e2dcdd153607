"""What the agent believes. It is built from percepts alone, so it can be wrong."""

from agent.memory.beliefs import Memory
from agent.memory.places import USEFUL, Attempt, Place

__all__ = ["USEFUL", "Attempt", "Memory", "Place"]
