"""The model picks every command from the state prompt: the honest baseline."""

from agent.models.asker import Exchange
from agent.models.replies import read_command
from agent.policies.base import TurnPolicy
from agent.policies.state_prompt import state_values
from agent.policies.turn import TurnContext
from engine.game import MAX_COMMAND, Decision, Observation
from engine.words import clip


class Direct(TurnPolicy):
    def __init__(self, seed: int) -> None:
        """It keeps nothing between turns, and the model's calls have seeds of their own."""

    def choose(self, turn: TurnContext) -> Decision:
        return as_typed(turn.ask("direct", state_values(turn.memory)), turn.observation)


def as_typed(exchange: Exchange, observation: Observation) -> Decision:
    """The model's command, unaltered. Without one, a step that changes nothing."""
    said, command = f'"{clip(exchange.reply, 80)}"', read_command(exchange.reply)
    if command and len(command) <= MAX_COMMAND:
        return Decision(command, f"The model answered {said}.", "model")
    if not (exchange.fault or exchange.reply) and observation.exits is None:
        # It may be meant: a story that says "press any key" takes an empty line.
        return Decision("", "The model answered with nothing, so I press Enter.", "fallback")
    fault = exchange.fault or f"{said} holds no single command"
    return Decision("look", f"No command from the model ({fault}), so I look.", "fallback")
