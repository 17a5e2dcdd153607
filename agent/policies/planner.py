"""No model: the skills bid, and the selector's choice is walked to and played."""

from collections.abc import Mapping

from agent.memory import Memory
from agent.perception.command import Command
from agent.planning.selector import Plan, Selector
from agent.policies.base import TurnPolicy
from agent.policies.turn import TurnContext
from agent.skills import SKILLS
from agent.skills.base import Skill
from engine.game import Decision, Observation


class Planner(TurnPolicy):
    def __init__(self, seed: int, skills: Mapping[Skill, float] = SKILLS) -> None:
        self._selector = Selector(seed, skills)
        self._plan: Plan | None = None
        self._legs: list[tuple[str, Command]] = []
        self._news = self._step = -1

    def choose(self, turn: TurnContext) -> Decision:
        return self.decide(turn.observation, turn.memory)

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        """Take the next step of the walk to the best offer or, once there, play the offer."""
        if (plan := self._plan_for(memory)) is None:
            return Decision("wait", "I know of nothing left to try.")
        offer, refusal = plan.offer, memory.latest.correction
        reason = offer.reason + (": going there." if self._legs else ".")
        if refusal and refusal.needs:
            missing = ", ".join(need for need in refusal.needs if need not in memory.inventory)
            reason = f"{refusal.subject} needs {missing}. {reason}"
        command = self._legs[-1][1] if self._legs else offer.command
        assert command is not None
        by_model = offer.by_model and not self._legs
        return Decision(memory.wording.spell(command), reason, "model" if by_model else "planner")

    def _plan_for(self, memory: Memory) -> Plan | None:
        """Give the plan for this step: the one in hand, unless it went astray or there is news."""
        if self._step != memory.steps:
            self._step, here = memory.steps, memory.here.key
            if self._legs and self._legs[-1][0] != here:
                self._legs.pop()
            if not self._legs or self._legs[-1][0] != here or memory.facts_learnt != self._news:
                self._plan, self._news = self._selector.best(memory), memory.facts_learnt
                self._legs = self._plan.route.legs()[::-1] if self._plan else []
        return self._plan

    def _rethink(self) -> None:
        """Drop the plan in hand, because a skill knows something that memory doesn't."""
        self._selector.forget()
        self._news = self._step = -1
