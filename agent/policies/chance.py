"""The `random` agent."""

import random

from agent.memory import Memory
from engine.game import Decision, Observation


class Chance:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        commands = [f"go {way}" for way in observation.exits or ()]
        commands += [f"take {thing}" for thing in observation.objects or ()]
        command = self._random.choice(commands or ["look"])
        return Decision(command, "Drawn from the exits and objects here.", "random")
