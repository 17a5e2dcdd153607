"""Code walks the routes. The model chooses between close options, and has ideas about things."""

from agent.memory import Memory
from agent.models.asker import Asker
from agent.models.replies import find_command
from agent.policies.ideas import Ideas
from agent.policies.options import Option
from agent.policies.planner import Planner
from agent.policies.state_prompt import state_values
from engine.game import Decision, Observation
from engine.words import clip, fold, listing

CLOSE = 0.5
MOST_OPTIONS = 4


class Hybrid(Planner):
    def __init__(self, seed: int, asker: Asker) -> None:
        super().__init__(seed)
        self._asker = asker
        self._ideas = Ideas(asker)
        self._prospects.skills.append(self._ideas)

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        if memory.from_prose:
            self._ideas.gather(memory)
        return super().decide(observation, memory)

    def choose(self, options: list[Option], memory: Memory) -> tuple[Option, Decision]:
        best = options[0]
        if best.offer.by_model and not best.route.length:
            return best, Decision(best.command, best.reason, "model")
        close = [option for option in options if option.value >= best.value - CLOSE][:MOST_OPTIONS]
        if len(close) < 2 or all(option.command.startswith("take ") for option in close):
            return super().choose(options, memory)
        commands = [option.command for option in close]
        labels = [command.removeprefix("go ") for command in commands]
        schema = {"type": "string", "enum": labels}
        values = state_values(memory) | {
            "room": clip(memory.here.name, 40),
            "options": ", ".join(labels),
        }
        exchange = self._asker.ask("hybrid_choice", values, schema=schema)
        said = fold(exchange.reply.strip().strip('"'))
        meant = (said, f"go {said}", find_command(exchange.reply))
        for option in close:
            if fold(option.command) in meant:
                reason = f"The model chose among {listing(commands)}. Planner's note: "
                return option, Decision(option.command, reason + option.reason, "model")
        fault = exchange.fault or f'"{clip(exchange.reply, 40)}" is not an option'
        return best, Decision(
            best.command, f"No choice from the model ({fault}). {best.reason}", "fallback"
        )
