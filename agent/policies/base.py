"""What a policy is: the public protocol, and the base class of Lamplight's own policies."""

from abc import ABC, abstractmethod
from typing import Protocol

from agent.memory import Memory
from agent.policies.turn import TurnContext
from engine.game import Decision, Observation


class Policy(Protocol):
    """What a class of your own needs in order to play.

    >>> class AlwaysNorth:
    ...     def decide(self, observation, memory):
    ...         return Decision("go north", "It is as good a way as any.")
    """

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        """Choose the next command. A policy never sees the world itself.

        Args:
            observation: What the game shows now.
            memory: What the agent has learnt from every turn so far.
        """


class TurnPolicy(ABC):
    """A policy that is given the whole turn: the model and the transcript too."""

    @abstractmethod
    def choose(self, turn: TurnContext) -> Decision:
        """Choose the next command."""

    def take_turn(self, turn: TurnContext) -> None:
        """Choose a command and play it."""
        turn.play(self.choose(turn))


class OwnPolicy(TurnPolicy):
    """Lets a user's `Policy` take a turn."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def choose(self, turn: TurnContext) -> Decision:
        return self._policy.decide(turn.observation, turn.memory)
