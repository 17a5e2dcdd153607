"""The `random` agent."""

import random
import re

from agent.policies.base import TurnPolicy
from agent.policies.turn import TurnContext
from engine.game import Decision

# The random agent of the TALES benchmark, so that its figures can stand beside ours.
_COMMANDS = (
    *"north south east west up down look inventory drop take".split(),
    *("take all", "eat", "attack", "wait", "yes"),
)
_WITH_A_WORD = ("drop", "take", "eat", "attack")


class Chance(TurnPolicy):
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, turn: TurnContext) -> Decision:
        observation = turn.observation
        if observation.exits is None:
            return Decision(self._from_text(observation.text), "Drawn at random.", "random")
        commands = [f"go {way}" for way in observation.exits or ()]
        commands += [f"take {thing}" for thing in observation.objects or ()]
        command = self._random.choice(commands or ["look"])
        return Decision(command, "Drawn from the exits and objects here.", "random")

    def _from_text(self, text: str) -> str:
        command = self._random.choice(_COMMANDS)
        if command in _WITH_A_WORD and (words := re.findall(r"\b[a-zA-Z]{4,}\b", text)):
            return f"{command} {self._random.choice(words)}"
        return command
