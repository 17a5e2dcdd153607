"""Tokens and time per step, as a pandas table and charts of it."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from agent.runs.player import Entry
from ui.page.views.cards import quiet

MOST_STEPS = 40
_HEIGHT, _PITCH = 60, 10
_COLUMNS = pd.Index(["step", "command", "decided by", "tokens", "ms"], dtype=object)


def cost_table(log: Sequence[Entry]) -> pd.DataFrame:
    rows = [
        (
            entry.step,
            entry.turn.decision.command,
            entry.turn.decision.decided_by,
            entry.turn.cost.prompt_tokens + entry.turn.cost.output_tokens,
            round(entry.turn.cost.seconds * 1000, 1),
        )
        for entry in log[-MOST_STEPS:]
        if entry.turn.decision
    ]
    # From one block: pandas takes three times as long over a list of rows.
    cells = np.array(rows, dtype=object).reshape(-1, len(_COLUMNS))
    return pd.DataFrame(cells, columns=_COLUMNS, dtype=object, copy=False)


def costs(log: Sequence[Entry]) -> str:
    """Draw the charts and the table of what the latest steps cost."""
    table = cost_table(log)
    # Drawn from plain lists: `to_html` alone takes longer than all the rest of a step.
    rows = table.to_numpy().tolist()
    if not rows:
        return quiet("Play a step to see what it costs.")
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
    most = max(values)
    heights = [max(1, value / (most or 1) * _HEIGHT) for value in values]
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
