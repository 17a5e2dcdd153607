"""A run as JSON Lines, one line a step."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from agent.player import Entry

FORMAT = 1


def trace_line(entry: Entry) -> dict[str, Any] | None:
    """None for an entry that isn't a step."""
    decision, seen = entry.turn.decision, entry.turn.observation
    if decision is None:
        return None
    return {
        "format": FORMAT,
        "step": entry.step,
        "command": seen.command or decision.command,
        "text": seen.text,
        "decided_by": decision.decided_by,
        "reason": decision.reason,
        "score": seen.score,
        "correction": entry.correction,
        **asdict(entry.turn.cost),
    }


def trace_text(log: Iterable[Entry]) -> str:
    return "".join(json.dumps(line) + "\n" for line in map(trace_line, log) if line)
