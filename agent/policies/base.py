"""The Policy protocol."""

from typing import Protocol

from agent.memory import Memory
from engine.game import Decision, Observation


class Policy(Protocol):
    def decide(self, observation: Observation, memory: Memory) -> Decision:
        """Choose the next command. A policy never sees the world itself."""
