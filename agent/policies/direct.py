"""The model picks every command from the state prompt: the honest baseline."""

from agent.memory import Memory
from agent.models.asker import Asker
from agent.models.replies import find_command
from agent.policies.state_prompt import state_values
from engine.game import Decision, Observation
from engine.words import clip


class Direct:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        exchange = self._asker.ask("direct", state_values(memory))
        said = f'"{clip(exchange.reply, 80)}"'
        if command := find_command(exchange.reply):
            return Decision(command, f"The model answered {said}.", "model")
        fault = exchange.fault or f"{said} holds no single command"
        return Decision("look", f"No command from the model ({fault}), so I look.", "fallback")
