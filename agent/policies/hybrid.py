"""Code explores, reads and walks. The model is asked what the things that it finds mean."""

from agent.planning.inquiry import Inquiry
from agent.policies.planner import Planner
from agent.policies.turn import TurnContext
from agent.skills import SKILLS
from agent.skills.base import CERTAIN
from engine.game import Decision

MOST_CALLS = 3
"""In one step. A second follows only an answer that gave nothing to try."""


class Hybrid(Planner):
    def __init__(self, seed: int, inquiry: Inquiry) -> None:
        """`inquiry` is the game's, so that the model's work outlasts this policy."""
        self._inquiry = inquiry
        self._planned_with = inquiry.revision
        # An Inquiry is a skill too: it offers the commands that try the model's proposals.
        super().__init__(seed, SKILLS | {inquiry: CERTAIN})
        self._selector.veto = inquiry.holds_back

    def choose(self, turn: TurnContext) -> Decision:
        """Ask the model about any problem that is due, and then plan with its proposals."""
        memory = turn.memory
        self._inquiry.follow(memory)
        self._heed_inquiry()
        for _ in range(MOST_CALLS):
            if not (question := self._inquiry.next_question(memory, self._plan_for(memory))):
                break
            exchange = turn.ask(question.prompt, question.values())
            if exchange.fault:
                planned = super().choose(turn)
                reason = f"No answer from the model ({exchange.fault}). {planned.reason}"
                return Decision(planned.command, reason, "fallback")
            self._inquiry.add(question, exchange.reply, memory)
            self._heed_inquiry()
        return super().choose(turn)

    def _heed_inquiry(self) -> None:
        """Plan anew if the inquiry's offers have changed since the plan in hand was made."""
        if self._planned_with != self._inquiry.revision:
            self._planned_with = self._inquiry.revision
            self._rethink()
