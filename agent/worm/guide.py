"""The guide: words in, validated tool calls out. It runs beside the game, which never waits."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent.models.asker import Asker
from agent.models.prompts import Prompts, Values
from agent.worm.cues import shortlist
from agent.worm.guide_file import GuideFile
from agent.worm.helm import Helm
from agent.worm.orders import clauses, plain_order, with_details
from agent.worm.tools import WormTools
from engine.tools import Call, Ruling
from engine.words import clip, fold

MOST_CLAUSES = 5
HELP = "Try left, right, eat, hunt, avoid, survive, pause, or autopilot off."


@dataclass(frozen=True)
class Line:
    text: str
    by: str = "rules"
    """Who understood the order: `rules` or `model`."""
    ruling: Ruling | None = None


class Guide:
    def __init__(self, helm: Helm, file: GuideFile) -> None:
        self.file = file
        self._helm = helm
        self.tools = WormTools(helm)

    def menu(self) -> dict[str, Call | None]:
        """Each allowed tool with each value of its first argument, and the two ways to talk."""
        menu: dict[str, Call | None] = {}
        for name in self.file.tools:
            arguments = self.tools.box.arguments(name).model_json_schema()["properties"]
            if not arguments:
                menu[name] = Call(name)
                continue
            key, first = next(iter(arguments.items()))
            values = (
                {x: x for x in first["enum"]} if "enum" in first else {"on": True, "off": False}
            )
            menu |= {f"{name} {label}": Call(name, {key: value}) for label, value in values.items()}
        return menu | {"Answer": None, "Ask": None}

    def prompt(self, order: str, prompts: Prompts) -> str:
        return prompts["guide_order"].text(self._values(order))

    def _values(self, order: str, options: Sequence[str] = ()) -> Values:
        menu = self.menu()
        examples = (f'"{x}" means: {y}' for x, y in self.file.examples.items() if y in menu)
        return {
            "instructions": self.file.instructions,
            "commands": ", ".join(menu),
            "examples": "\n".join(examples) or None,
            "senses": self.tools.Status(),
            "order": clip(order, 200),
            "among": f" ({' or '.join(options)})" if options else "",
        }

    def hear(self, message: str, asker: Asker | None) -> Iterator[Line]:
        """A new message outranks what is left of the one before, as any act of the person does."""
        helm = self._helm
        helm.overrides += 1
        planned_at, parts = helm.overrides, clauses(message, helm.intent.mode)
        if len(parts) > MOST_CLAUSES:
            yield Line(f"That is more than {MOST_CLAUSES} orders at once. Give me fewer.")
            return
        for index, clause in enumerate(parts):
            while index and helm.turning and helm.running and helm.arena.alive:
                if helm.overrides != planned_at or not self.wait():
                    break
            line = self._carry_out(clause, asker, planned_at)
            yield line
            if line.text.endswith("?") or (line.ruling and not line.ruling.applied):
                return

    def wait(self) -> bool:
        """Let a turn go on for a moment. False if the game isn't ticking."""
        ticks = self._helm.arena.ticks
        time.sleep(0.15)
        return self._helm.arena.ticks != ticks

    def _carry_out(self, clause: str, asker: Asker | None, planned_at: int) -> Line:
        meaning, by = plain_order(clause, self._helm.intent.mode), "rules"
        if meaning is None:
            meaning, by = self._interpret(clause, asker)
        if isinstance(meaning, str):
            return Line(meaning, by)
        if meaning.name not in self.file.tools:
            return Line(f"This guide may not use {meaning.name}.", by, Ruling(meaning, False, ""))
        ruling = self.tools.call(meaning, planned_at)
        return Line(ruling.note, by, ruling)

    def _interpret(self, clause: str, asker: Asker | None) -> tuple[Call | str, str]:
        menu = self.menu()
        labels = {fold(label): label for label in menu}
        cues = {labels[fold(x)]: words for x, words in self.file.cues.items() if fold(x) in labels}
        options = [label for label in shortlist(clause, cues) if label in menu]
        label, by, fault = options[0] if len(options) == 1 else None, "rules", "I have no model"
        if label is None and asker:
            # A turn needs a side, and an order that names none can't mean one.
            offered = options or [x for x in menu if "Turn" not in x]
            schema = {"type": "string", "enum": offered}
            values, temperature = self._values(clause, options), self.file.model.temperature
            exchange = asker.ask("guide_order", values, schema=schema, temperature=temperature)
            label, by = labels.get(fold(exchange.reply.strip(' "\n'))), "model"
            fault = f"The model didn't help ({exchange.fault or 'its reply was no call'})"
        if label and (call := menu[label]):
            return with_details(call, clause), by
        if label == "Answer":
            return self._answer(clause, asker)
        if options:
            return f"Do you mean {' or '.join(options)}?", "rules"
        if label == "Ask":
            return f"{HELP} Which do you mean?", by
        return f"{fault}, so I need a plain order. {HELP} Which do you mean?", "rules"

    def _answer(self, question: str, asker: Asker | None) -> tuple[str, str]:
        settings, senses = self.file.model, self.tools.Status()
        if asker:
            values = {
                "instructions": self.file.instructions,
                "senses": senses,
                "question": clip(question, 200),
            }
            exchange = asker.ask(
                "guide_answer",
                values,
                max_tokens=settings.max_tokens,
                temperature=settings.temperature,
            )
            if exchange.reply:
                return clip(exchange.reply, 400), "model"
        return f"Pellets make you grow, and touching a body kills. Now: {senses}.", "rules"
