"""The model picks every command from the state prompt: the honest baseline."""

from agent.memory import Memory
from agent.models.asker import Asker, Exchange
from agent.models.replies import read_command
from agent.policies.state_prompt import state_values
from engine.game import MAX_COMMAND, Decision, Observation
from engine.words import clip


class Direct:
    def __init__(self, seed: int, asker: Asker) -> None:
        self._asker = asker

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        return as_typed(self._asker.ask("direct", state_values(memory)), observation)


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
