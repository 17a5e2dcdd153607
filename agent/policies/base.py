"""The Policy protocol."""

from collections.abc import Callable
from typing import Protocol

from agent.memory import Memory
from engine.game import Decision, Observation


class Policy(Protocol):
    def decide(self, observation: Observation, memory: Memory) -> Decision:
        """Choose the next command. A policy never sees the world itself."""


class Courier(Protocol):
    """A policy that sends its own move, as one that plays through MCP does."""

    def deliver(self, command: str, play: Callable[[], Observation]) -> None: ...
