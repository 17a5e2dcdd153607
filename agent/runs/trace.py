"""A run as JSON Lines, one line a step, and back again."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from pydantic import TypeAdapter, ValidationError

from agent.runs.player import Entry, TracedTurn
from engine.errors import BadInput
from engine.game import Observation
from engine.session import Turn
from engine.text import decode

FORMAT = 4
MAX_STEPS = 20_000
_LINE_START = '{"format": '
_COSTS = ("seconds", "model_calls", "prompt_tokens", "output_tokens")


def _shown(seen: Observation) -> dict[str, Any]:
    fields = {key: value for key, value in vars(seen).items() if value is not None and value != ()}
    return fields | ({"correction": vars(seen.correction)} if seen.correction else {})


def trace_lines(log: Iterable[Entry], run: str = "") -> Iterator[str]:
    """What happened between steps, such as an opening, rides on the next step as `before`.

    `run` tells these lines from those of other runs that add to the same file meanwhile.
    """
    before = []
    for entry in log:
        turn, decision, seen = entry.turn, entry.turn.decision, entry.turn.observation
        if decision is None:
            before.append({"observation": _shown(seen), "opening": turn.opening})
            continue
        line = {
            "format": FORMAT,
            "step": entry.step,
            "command": seen.command or decision.command,
            "text": seen.text,
            "decided_by": decision.decided_by,
            "reason": decision.reason,
            "score": seen.score,
            "correction": entry.correction,
            **vars(turn.cost),
            "observation": {k: v for k, v in _shown(seen).items() if k not in ("text", "score")},
            "before": before,
            "calls": [asdict(call) for call in entry.calls],
            "answers": [asdict(answer) for answer in entry.answers],
        }
        yield json.dumps(line | ({"run": run} if run else {})) + "\n"
        before = []


def trace_text(log: Iterable[Entry]) -> str:
    return "".join(trace_lines(log))


def without_cut_line(text: str) -> str:
    """A kill can leave the last line unfinished. That step is lost, and no other."""
    whole, end, last = text.rpartition("\n")
    if last and _LINE_START.startswith(last[: len(_LINE_START)]):
        try:
            json.loads(last)
        except (ValueError, RecursionError):
            return whole + end
    return text


def read_trace(data: bytes, most: int | None = MAX_STEPS) -> list[Turn]:
    adapter, runs = TypeAdapter(list[TracedTurn]), defaultdict[object, list[Turn]](list)
    try:
        lines = without_cut_line(decode(data)).rstrip().split("\n")
    except UnicodeDecodeError:
        raise BadInput("This is not a trace: it isn't text.") from None
    if most and len(lines) > most:
        raise BadInput(f"A trace can be opened with at most {most:,} steps.")
    for number, text in enumerate(lines, 1):
        if not text.strip():
            continue
        try:
            line = json.loads(text)
            if line.get("format", FORMAT) > FORMAT:
                raise BadInput("This trace is from a newer release. Update Lamplight.")
            step = {
                "observation": line.get("observation", {})
                | {k: line[k] for k in ("text", "score")},
                "decision": {key: line[key] for key in ("command", "reason", "decided_by")},
                "cost": {key: line[key] for key in _COSTS if key in line},
                "calls": line.get("calls", ()),
                "answers": line.get("answers", ()),
            }
            runs[line.get("run")] += adapter.validate_python([*line.get("before", []), step])
        except (ValueError, ValidationError, KeyError, TypeError, AttributeError, RecursionError):
            raise BadInput(f"Line {number} is not a step of a Lamplight trace.") from None
    if not runs:
        raise BadInput("This trace has no steps.")
    return [turn for turns in runs.values() for turn in turns]
