"""Reading the steps that a model proposes: plain orders, the names of tools, or calls in JSON."""

import json
import re
from contextlib import suppress
from typing import Any, get_args

from pydantic import ValidationError

from agent.models.replies import find_json
from agent.worm.aims import Mode
from agent.worm.helm import Helm
from agent.worm.orders import Unclear, read_order
from agent.worm.steps import Step
from agent.worm.tools import NAMES, WormTools
from engine.tools import Call, read_call
from engine.words import fold

ANSWER, ASK = "answer", "ask"
"""What a model says of a question, and of words that it makes nothing of."""

_DECLARED = WormTools(Helm(rivals=0)).box
_TOOLS = {fold(name): name for name in NAMES} | {"wait": "Wait"}
_WRAPPERS = ("tool_calls", "calls", "commands", "steps", "actions", "tool_call")
_ONE_ORDER = ("command", "action", "order", "call", "answer")
_SPOKEN = ("answer", "say", "reply", "response", "text")
_MOST_DEPTH = 6
_BULLET = re.compile(r"^\s*(?:\d{1,2}[.)]|[-*•])\s+")
_PREAMBLE = re.compile(r"^(?:[^:(]{0,60}:|(?:sure|ok|okay|yes)\W|i(?:'ll| will) )\s*", re.I)
_COMMANDING = re.compile(rf"(?:then|keep|stop|play|{'|'.join((*_TOOLS, *get_args(Mode)))})\b", re.I)
_NAMED = re.compile(r"(\w+)(?:\s*\((.*)\)|\s+(.+))?")


def read_proposal(reply: str) -> list[Step] | None:
    """Return the steps in a model's reply, or None if it has none or any can't be read."""
    with suppress(Unclear):
        found = _json_values(reply)
        return (
            _all([_from_json(value, 0) for value in found]) if found else _from_text(reply)
        ) or None
    return None


def read_answer(reply: str) -> str:
    """Return the model's answer to a question, or "" if it gave commands or data instead."""
    if isinstance(data := find_json(reply), dict):
        spoken = (data.get(key) for key in _SPOKEN)
        reply = next((text for text in spoken if isinstance(text, str)), "")
    is_code = _json_values(reply) or read_proposal(reply)
    return "" if says(reply, ANSWER) or says(reply, ASK) or is_code else reply


def says(reply: str, word: str) -> bool:
    """Whether the reply is `ANSWER` or `ASK`, bare or as the only value in some JSON."""
    return fold(reply.rpartition(":")[2]).strip(" \"'`*.[]{}") == word


def _all(parts: list[list[Step] | None]) -> list[Step] | None:
    """Join lists of steps, or return None if any of them is missing or empty."""
    return [step for part in parts for step in part or ()] if all(parts) else None


def _json_values(reply: str) -> list[Any]:
    """Return each JSON value in the reply, since models write several calls as several objects."""
    values, at = [], 0
    while start := re.compile(r'\{\s*"|\[\s*["{]').search(reply, at):
        try:
            value, at = json.JSONDecoder(strict=False).raw_decode(reply, start.start())
        except (ValueError, RecursionError):
            return [None]
        values.append(value)
    return values


def _from_json(data: Any, depth: int) -> list[Step] | None:
    if isinstance(data, str):
        return _from_text(data)
    if depth > _MOST_DEPTH or not isinstance(data, list | dict):
        return None
    if isinstance(data, list):
        return _all([_from_json(item, depth + 1) for item in data])
    if "name" in data or "function" in data or "tool" in data:
        call = read_call({"name": data.get("tool"), **data})
        return _checked(call.name, dict(call.args))
    inner = next((data[key] for key in (*_WRAPPERS, *_ONE_ORDER) if key in data), None)
    return _from_json(inner, depth + 1)


def _from_text(reply: str) -> list[Step] | None:
    """Read the steps in plain text, skipping any talk around them.

    A line that is in a list, or that starts like a step, must be readable, or the result is None.
    """
    parts = []
    for line in reply.replace("\u2019", "'").splitlines():
        bare = re.sub(r"[`*]|</?\w+>", "", _BULLET.sub("", line)).strip(" \"'[].")
        bare = _PREAMBLE.sub("", bare).strip(" \"'")
        pieces = [piece.strip() for piece in re.split(r";|(?<=\)),", bare) if piece.strip()]
        steps = read_order(bare, {}) or _all(
            [read_order(piece, {}) or _named(piece) for piece in pieces]
        )
        if steps or _BULLET.match(line) or _COMMANDING.match(bare):
            parts.append(steps)
    return _all(parts)


def _named(text: str) -> list[Step] | None:
    """Read a call by its tool's name: `ExecuteIntent eat`, or `Turn(left, degrees=90)`."""
    found = _NAMED.fullmatch(text)
    if found is None or (name := _TOOLS.get(fold(found[1]))) is None:
        return None
    keys = ["seconds"] if name == "Wait" else list(_DECLARED.arguments(name).model_fields)
    values = re.findall(r"(?:(\w+)\s*[=:]\s*)?[\"']?([-\w.]+)", found[2] or found[3] or "")
    if len(values) > len(keys):
        return None
    return _checked(name, {key or keys[n]: value for n, (key, value) in enumerate(values)})


def _checked(name: str, args: dict[str, Any]) -> list[Step] | None:
    """Validate a call's arguments as its tool would, and return its steps or None."""
    args = {
        key: fold(value) if isinstance(value, str) else value
        for key, value in args.items()
        if value is not None
    }
    tool = _TOOLS.get(fold(name))
    if tool is None:
        return None if args else _from_text(name)
    if tool == "Wait":
        return read_order(f"wait {args.get('seconds')} seconds", {})
    # The two tools that have a time of their own mean something else by it.
    seconds = args.pop("seconds", None) if "Turn" not in tool else None
    try:
        valid = _DECLARED.arguments(tool).model_validate(args).model_dump(exclude_unset=True)
    except ValidationError:
        return None
    step = Step(Call(tool, valid))
    return read_order(f"{step} for {seconds} seconds", {}) if seconds else [step]
