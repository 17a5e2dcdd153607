"""Tokens and time per step, as a pandas table and charts of it."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from agent.models.asker import Exchange
from agent.runs.player import Entry

MOST_STEPS = 40
_HEIGHT, _PITCH = 60, 10
_COLUMNS = pd.Index(["step", "command", "decided by", "tokens", "ms"], dtype=object)


def charged_calls(entries: Sequence[Entry]) -> list[list[Exchange]]:
    """Give each of the latest entries the calls whose cost is its own.

    A call is charged to the first step that it decided. Until then, and for good if it decides
    none, it is charged to the step before which it was made.
    """
    first_uses = [entry.basis for entry in entries if entry.basis and entry.basis.is_first_use]
    moved = {id(basis.call) for basis in first_uses}
    charged = []
    for entry in entries:
        calls = [call for call in entry.calls if call.sent and id(call) not in moved]
        if entry.basis and entry.basis.is_first_use:
            calls.append(entry.basis.call)
        charged.append(calls)
    return charged


def in_words(calls: Sequence[Exchange]) -> str:
    return f"{_tokens(calls)} tokens · {sum(call.seconds for call in calls):.1f} s"


def _tokens(calls: Sequence[Exchange]) -> int:
    return sum(call.prompt_tokens + call.output_tokens for call in calls)


def _milliseconds(entry: Entry, charged: Sequence[Exchange]) -> float:
    """The time of the calls that are charged to a step, and of its own code."""
    own_code = max(0, entry.turn.cost.seconds - sum(call.seconds for call in entry.calls))
    return round((own_code + sum(call.seconds for call in charged)) * 1000, 1)


def cost_table(log: Sequence[Entry]) -> pd.DataFrame:
    entries = log[-MOST_STEPS:]
    rows = [
        (
            entry.step,
            entry.turn.decision.command,
            entry.turn.decision.decided_by,
            _tokens(charged),
            _milliseconds(entry, charged),
        )
        for entry, charged in zip(entries, charged_calls(entries), strict=True)
        if entry.turn.decision
    ]
    # From one block: pandas takes three times as long over a list of rows.
    cells = np.array(rows, dtype=object).reshape(-1, len(_COLUMNS))
    return pd.DataFrame(cells, columns=_COLUMNS, dtype=object, copy=False)


def costs(log: Sequence[Entry]) -> str:
    """Draw the charts and the table of what the latest steps cost, once any has cost anything."""
    table = cost_table(log)
    # Drawn from plain lists: `to_html` alone takes longer than all the rest of a step.
    rows = table.to_numpy().tolist()
    if not any(tokens or ms for *_, tokens, ms in rows):
        return ""
    columns = dict(zip(table.columns, zip(*rows, strict=True), strict=True))
    charts = _bars(columns, "tokens", "Tokens") + _bars(columns, "ms", "Milliseconds")
    head = "".join(f"<th>{name}</th>" for name in columns)
    body = "".join(
        f'<tr data-key="{step}"><td>{step}</td><td>{escape(command)}</td><td>{by}</td>'
        f"<td>{tokens}</td><td>{ms}</td></tr>"
        for step, command, by, tokens, ms in reversed(rows)
    )
    return (
        f'<div class="charts">{charts}</div><div class="table" tabindex="0" role="region" '
        f'aria-label="Cost of each step"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def _bars(columns: Mapping[str, Sequence[Any]], column: str, label: str) -> str:
    values = columns[column]
    if not (most := max(values)):
        return ""
    heights = [max(1, value / most * _HEIGHT) for value in values]
    bars = "".join(
        f'<rect class="{by}" x="{i * _PITCH}" y="{_HEIGHT - height:.1f}" width="{_PITCH - 2}" '
        f'height="{height:.1f}"><title>Step {step}: {value:g}</title></rect>'
        for i, (step, by, value, height) in enumerate(
            zip(columns["step"], columns["decided by"], values, heights, strict=True)
        )
    )
    return (
        f"<h3>{label} per step (peak {most:,g})</h3>"
        f'<svg class="bars" viewBox="0 0 {MOST_STEPS * _PITCH} {_HEIGHT}" role="img" '
        f'preserveAspectRatio="none" aria-label="{label} per step">{bars}</svg>'
    )
