"""Code walks the routes. The model has ideas about things."""

from agent.memory import Memory
from agent.models.asker import Asker
from agent.policies.ideas import Ideas
from agent.policies.planner import Planner
from agent.skills import SKILLS
from engine.game import Decision, Observation


class Hybrid(Planner):
    def __init__(self, seed: int, asker: Asker) -> None:
        self._ideas = Ideas(asker)
        super().__init__(seed, SKILLS | {self._ideas: 1})

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        if (fault := self._ideas.gather(memory)) is not None:
            self._selector.forget()
        decision = super().decide(observation, memory)
        reason = f"No idea from the model ({fault}). {decision.reason}"
        return Decision(decision.command, reason, "fallback") if fault else decision
