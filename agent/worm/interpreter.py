"""Asking the model what an order means, and checking its proposal against the order."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from agent.models.asker import Asker, Exchange
from agent.models.base import Message
from agent.models.prompts import Prompts, Values
from agent.worm.cues import Cues
from agent.worm.guide_file import GuideFile
from agent.worm.orders import TIME, normal, stages
from agent.worm.proposals import ANSWER, ASK, read_proposal, says
from agent.worm.steps import Step, in_words
from engine.tools import Call
from engine.words import clip

PROMPT = "guide_order"
MOST_EXAMPLES = 40
_HELD = re.compile(r"\b(?:keep|hold|circl|spin|loop|round|around|while)", re.IGNORECASE)
_COMMANDS = {
    "Turn": ("turn left", "turn right"),
    "HoldTurn": ("keep turning left", "keep turning right"),
    "ExecuteIntent": ("eat", "hunt", "avoid", "survive"),
    "Pause": ("pause",),
    "Resume": ("resume",),
    "Start": ("restart",),
    "SetAutopilot": ("start the autopilot", "stop the autopilot"),
    "EnableMusic": ("play the music", "stop the music"),
    "Status": ("report",),
}


class OrderInterpreter:
    """Builds the guide's prompts and sends them to the model.

    Orders and questions share one prompt up to its last message, so a server can reuse its cache.
    """

    def __init__(self, file: GuideFile) -> None:
        self._file = file
        self.cues = Cues(file)
        self._examples = list(self._example_turns())[:MOST_EXAMPLES]

    def messages(self, order: str, state: str, prompts: Prompts) -> tuple[Message, ...]:
        return prompts[PROMPT].messages(self._values(order, state), self._examples)

    def ask(self, order: str, state: str, asker: Asker) -> Exchange:
        return self._put(self._values(order, state), asker)

    def answer(self, question: str, senses: str, asker: Asker) -> Exchange:
        values = {**self._values("", ""), "order": None, "senses": senses, "question": question}
        return self._put(values, asker, self._file.model.max_tokens)

    def _put(self, values: Values, asker: Asker, max_tokens: int | None = None) -> Exchange:
        temperature = self._file.model.temperature
        return asker.ask(
            PROMPT, values, history=self._examples, max_tokens=max_tokens, temperature=temperature
        )

    def _values(self, order: str, state: str) -> Values:
        allowed = [tool for tool in _COMMANDS if tool in self._file.tools]
        commands = [command for tool in allowed for command in _COMMANDS[tool]]
        return {
            "instructions": self._file.instructions,
            "commands": ", ".join(commands),
            "state": state or None,
            "hints": self.cues.hints(order) or None,
            "order": order,
            "senses": None,
            "question": None,
        }

    def _example_turns(self) -> Iterator[tuple[str, str]]:
        for order, label in self._file.examples.items():
            steps = read_proposal(label)
            if steps and all(step.tool in ("", *self._file.tools) for step in steps):
                yield clip(order, 200), in_words(steps)
            elif word := next((keyword for keyword in (ANSWER, ASK) if says(label, keyword)), None):
                yield clip(order, 200), word


def ignored_lines(file: GuideFile) -> list[str]:
    """Return a warning for each cue and example whose label means nothing."""
    cues = [
        label
        for label in file.cues
        if not all(step.call for step in read_proposal(label) or [Step()])
    ]
    examples = [
        label
        for label in dict.fromkeys(file.examples.values())
        if not (read_proposal(label) or says(label, ANSWER) or says(label, ASK))
    ]
    return [
        f'At {key}: "{clip(label, 60)}" is no call, so it is ignored. '
        'A call looks like "Turn left" or "ExecuteIntent hunt".'
        for key, labels in (("cues", cues), ("examples", examples))
        for label in labels
    ]


def without_inventions(steps: list[Step], order: str, tools: Collection[str]) -> list[Step]:
    """Remove what the model added to an order: held turns, and targets that weren't named."""
    held = _HELD.search(order) or re.search(TIME, normal(order)) or "Turn" not in tools

    def checked(step: Step) -> Step:
        if step.call and step.tool == "HoldTurn" and "seconds" not in step.call.args and not held:
            return Step(Call("Turn", step.call.args))
        if step.call is None or str(step.call.args.get("target_id", "")) in order:
            return step
        args = {key: value for key, value in step.call.args.items() if key != "target_id"}
        return replace(step, call=Call(step.tool, args))

    return [checked(step) for step in steps]


def falls_short(steps: list[Step], order: str) -> bool:
    """Say whether the order has more stages, a count or a time that the steps lack."""
    text = normal(order)
    counts = [int(count) for count in re.findall(r"\b(\d{1,9}) times\b", text)]
    timed = any(step.seconds or (step.call and "seconds" in step.call.args) for step in steps)
    too_few_steps = len(steps) < max([stages(order), *counts])
    lacks_the_time = bool(re.search(TIME, text)) and not timed
    return too_few_steps or lacks_the_time
