"""Code explores, reads and walks. The model is asked what the things that it finds mean."""

from agent.memory import Memory
from agent.models.asker import Asker
from agent.planning.inquiry import Inquiry
from agent.policies.planner import Planner
from agent.skills import SKILLS
from agent.skills.base import CERTAIN
from engine.game import Decision, Observation

MOST_CALLS = 3
"""In one step. A second follows only an answer that gave nothing to try."""


class Hybrid(Planner):
    def __init__(self, seed: int, asker: Asker, inquiry: Inquiry) -> None:
        """`inquiry` is the game's, so that the model's work outlasts this policy."""
        self._asker, self._inquiry = asker, inquiry
        self._planned_with = inquiry.revision
        super().__init__(seed, SKILLS | {inquiry: CERTAIN})
        self._selector.veto = inquiry.holds_back

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        self._inquiry.follow(memory)
        self._heed_inquiry()
        for _ in range(MOST_CALLS):
            if not (question := self._inquiry.next_question(memory, self._plan_for(memory))):
                break
            exchange = self._asker.ask(question.prompt, question.values())
            if exchange.fault:
                planned = super().decide(observation, memory)
                reason = f"No answer from the model ({exchange.fault}). {planned.reason}"
                return Decision(planned.command, reason, "fallback")
            self._inquiry.add(question, exchange.reply, memory)
            self._heed_inquiry()
        return super().decide(observation, memory)

    def _heed_inquiry(self) -> None:
        if self._planned_with != self._inquiry.revision:
            self._planned_with = self._inquiry.revision
            self._rethink()
