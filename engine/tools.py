"""Typed tools. A call is applied, or rejected with a reason.

A tool is a plain function. Its signature gives the validation and the schema that a model sees.
"""

import inspect
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from engine.words import clip, fold


@dataclass(frozen=True)
class Call:
    """A request to run a tool with these arguments."""

    name: str
    args: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return clip(f"{self.name}({', '.join(map(str, self.args.values()))})", 120)


@dataclass(frozen=True)
class Rejection:
    """What a tool returns when it won't do as it was asked."""

    reason: str


@dataclass(frozen=True)
class Ruling:
    """The result of one call: whether it was applied, and a note."""

    call: Call
    applied: bool
    note: str
    """What happened, or why not."""


Tool = Callable[..., "str | Rejection"]


@cache
def _arguments(function: Callable[..., object]) -> type[BaseModel]:
    """A pydantic model of a function's parameters."""
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {
        name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in inspect.signature(function).parameters.items()
        if name != "self"
    }
    return create_model(function.__name__, __config__=ConfigDict(extra="forbid"), **fields)


class Toolbox:
    """A set of tools by name. It describes them to a model, and checks and runs its calls."""

    def __init__(self, tools: Iterable[Tool]) -> None:
        self._tools = {tool.__name__: tool for tool in tools}

    def arguments(self, name: str) -> type[BaseModel]:
        return _arguments(getattr(self._tools[name], "__func__", self._tools[name]))

    def purpose(self, name: str) -> str:
        return inspect.getdoc(self._tools[name]) or ""

    def describe(self) -> list[str]:
        """A line for each tool, for a prompt."""
        return [
            f"{name}({', '.join(self.arguments(name).model_fields)}): {self.purpose(name)}"
            for name in self._tools
        ]

    def call_schema(self, name: str, **choices: Sequence[str]) -> dict[str, Any]:
        """The JSON Schema of one call, with some arguments narrowed to `choices`."""
        arguments = self.arguments(name).model_json_schema()
        for argument, values in choices.items():
            arguments["properties"][argument] = {"type": "string", "enum": list(values)}
        return {
            "type": "object",
            "properties": {"name": {"type": "string", "enum": [name]}, "args": arguments},
            "required": ["name", "args"],
            "additionalProperties": False,
        }

    def call(self, call: Call) -> Ruling:
        name = next((name for name in self._tools if fold(name) == fold(call.name)), None)
        if name is None:
            return Ruling(call, False, f'There is no tool called "{clip(call.name, 40)}".')
        try:
            arguments = self.arguments(name).model_validate(call.args)
        except ValidationError as error:
            faults = (
                f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()
            )
            return Ruling(call, False, clip("; ".join(faults), 200))
        result = self._tools[name](**dict(arguments))
        if isinstance(result, Rejection):
            return Ruling(call, False, result.reason)
        return Ruling(call, True, result)


def read_call(data: object) -> Call:
    """Read a call in any of the shapes that models write. Nonsense becomes a call to reject."""
    if not isinstance(data, dict):
        return Call(str(data))
    if isinstance(data.get("function"), dict):
        data = data["function"]
    args: object = next(
        (data[key] for key in ("args", "arguments", "parameters") if data.get(key)), {}
    )
    if isinstance(args, str):
        try:
            args = json.loads(args)
        except (ValueError, RecursionError):
            args = {"args": args}
    return Call(str(data.get("name")), args if isinstance(args, dict) else {"args": args})
