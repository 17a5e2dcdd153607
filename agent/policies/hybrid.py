"""Code explores, reads and walks. The model gives the odds of what to do with what is found."""

from agent.models.asker import Exchange
from agent.planning.inquiry import Inquiry
from agent.planning.odds import read_odds
from agent.planning.questions import FOR_ODDS, Answer, Question
from agent.planning.reading import read_reasoned
from agent.policies.planner import Planner
from agent.policies.turn import TurnContext
from agent.skills import SKILLS
from agent.skills.base import CERTAIN
from engine.game import Decision

MOST_QUESTIONS = 6
"""In one step."""


class Hybrid(Planner):
    def __init__(self, seed: int, inquiry: Inquiry) -> None:
        """`inquiry` is the game's, so that the model's work outlasts this policy."""
        self._inquiry = inquiry
        # An Inquiry is a skill too: it offers the commands that try the model's ideas.
        super().__init__(seed, SKILLS | {inquiry: CERTAIN})
        self._selector.veto = inquiry.holds_back

    def choose(self, turn: TurnContext) -> Decision:
        """Put the questions that are due to the model, and then plan with its answers."""
        memory = turn.memory
        # The model's odds give offers of every worth, which must be weighed against the walk.
        self._selector.sure_first = not (self._inquiry.answers and memory.here.reported)
        for _ in range(MOST_QUESTIONS):
            if not (question := self._inquiry.next_question(memory, self._plan_for(memory))):
                break
            exchange = self._ask(question, turn)
            if exchange.fault:
                planned = super().choose(turn)
                reason = f"No answer from the model ({exchange.fault}). {planned.reason}"
                return Decision(planned.command, reason, "fallback")
            self._rethink()
        return super().choose(turn)

    def _ask(self, question: Question, turn: TurnContext) -> Exchange:
        """Ask one question, and hand the answer to the inquiry unless the call failed."""
        if question.kind in FOR_ODDS:
            exchange = turn.ask_for_odds(question.prompt, question.values())
            guesses, reason = read_odds(question, exchange.reply, exchange.tokens), ""
        else:
            exchange = turn.ask(question.prompt, question.values())
            guesses, reason = read_reasoned(question, exchange.reply)
        if not exchange.fault:
            answer = Answer(question, turn.memory.steps, guesses, reason, exchange.question)
            self._inquiry.add(answer, turn.memory)
        return exchange
