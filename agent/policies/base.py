"""The Policy protocol."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from agent.memory import Memory
from engine.game import Decision, Observation


class Policy(Protocol):
    def decide(self, observation: Observation, memory: Memory) -> Decision:
        """Choose the next command. A policy never sees the world itself."""


class Moment(NamedTuple):
    """What the game said, and to which command. An opening answers none."""

    command: str | None
    observation: Observation


class Reader(Protocol):
    """A policy that is handed the whole transcript before each decision."""

    def read_transcript(self, transcript: Sequence[Moment]) -> None: ...


class Courier(Protocol):
    """A policy that sends its own move, as one that plays through MCP does."""

    def deliver(self, command: str, play: Callable[[], Observation]) -> None: ...
