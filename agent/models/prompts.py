"""Prompts as data: the built-in file, and a user's file that replaces parts of it."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import BaseModel, ConfigDict, Field

from agent.models.base import Message, as_text

FORMAT = 2
BUILT_IN = Path(__file__).parents[2] / "assets" / "prompts.yaml"
# A name in braces, single or double. The braces of JSON are followed by a quote, and stay.
PLACEHOLDER = re.compile(r"(\{)?\{ *(\w[\w .\[\]-]*?) *\}(?(1)\})")

Values = Mapping[str, object]
"""What to put in each placeholder. None leaves out the line that holds it."""


class Example(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    user: str
    assistant: str


class Prompt(BaseModel):
    """One prompt's templates, and the settings with which it is sent to the model."""

    model_config = ConfigDict(extra="forbid", frozen=True)
    system: str = ""
    examples: tuple[Example, ...] = ()
    user: Annotated[str, Field(min_length=1)]
    max_tokens: Annotated[int, Field(ge=1, le=32_000)]
    temperature: Annotated[float, Field(ge=0, le=2)]
    stop: tuple[Annotated[str, Field(min_length=1)], ...] = ()
    repeat_penalty: Annotated[float, Field(ge=0, le=2)] | None = None

    @property
    def placeholders(self) -> list[str]:
        turns = (text for example in self.examples for text in (example.user, example.assistant))
        found = PLACEHOLDER.findall("\n".join([self.system, *turns, self.user]))
        return list(dict.fromkeys(name for _, name in found))

    def messages(
        self, values: Values, history: Iterable[tuple[str, str]] = ()
    ) -> tuple[Message, ...]:
        """Build the conversation: the system message, the examples, `history`, the question.

        `values` fills the placeholders of all but `history`, which is sent as it is.
        """
        system = fill(self.system, values)
        messages = [Message("system", system)] if system else []
        examples = [
            (fill(example.user, values), fill(example.assistant, values))
            for example in self.examples
        ]
        for user, assistant in (*examples, *history):
            messages += [Message("user", user), Message("assistant", assistant)]
        return (*messages, Message("user", fill(self.user, values)))

    def text(self, values: Values) -> str:
        return as_text(self.messages(values))


@dataclass(frozen=True)
class Prompts:
    """Every prompt by name. It is hashable, since settings that hold it are keys."""

    entries: tuple[tuple[str, Prompt], ...]

    def __hash__(self) -> int:
        return hash(tuple(prompt.user for _, prompt in self.entries))  # Quick, and enough.

    def __getitem__(self, name: str) -> Prompt:
        return dict(self.entries)[name]

    def as_data(self) -> dict[str, object]:
        return {
            name: prompt.model_dump(mode="json", exclude_defaults=True)
            for name, prompt in self.entries
        }

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.as_data()).encode()).hexdigest()[:16]


def fill(template: str, values: Values) -> str:
    """Put `values` in the placeholders of `template`, leaving out lines whose value is None.

    `fill("In {room}.", {"room": "Porch"})` gives "In Porch.". It makes one pass, so braces inside a
    value are never read as a placeholder.
    """
    lines = (
        PLACEHOLDER.sub(lambda found: str(values[found[2]]), line)
        for line in template.splitlines()
        if all(values[name] is not None for _, name in PLACEHOLDER.findall(line))
    )
    return "\n".join(lines).strip()


@cache
def built_in() -> Prompts:
    data = yaml.safe_load(BUILT_IN.read_text("utf-8"))
    del data["format"]
    return Prompts(tuple((name, Prompt.model_validate(fields)) for name, fields in data.items()))
