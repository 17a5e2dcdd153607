"""Tokens and time per step, as a pandas table and charts of it."""

from collections.abc import Sequence

import pandas as pd

from agent.player import Entry
from ui.views.cards import quiet

MOST_STEPS = 40
_HEIGHT, _PITCH = 60, 10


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
    return pd.DataFrame(rows, columns=["step", "command", "decided by", "tokens", "ms"])


def costs(log: Sequence[Entry]) -> str:
    table = cost_table(log)
    if table.empty:
        return quiet("Play a step to see what it costs.")
    charts = _bars(table, "tokens", "Tokens") + _bars(table, "ms", "Milliseconds")
    rows = table[::-1].to_html(index=False, border=0, escape=True)
    return (
        f'<div class="charts">{charts}</div><div class="table" tabindex="0" role="region" '
        f'aria-label="Cost of each step">{rows}</div>'
    )


def _bars(table: pd.DataFrame, column: str, label: str) -> str:
    most = table[column].max()
    heights = (table[column] / (most or 1) * _HEIGHT).clip(lower=1)
    bars = "".join(
        f'<rect class="{by}" x="{i * _PITCH}" y="{_HEIGHT - height:.1f}" width="{_PITCH - 2}" '
        f'height="{height:.1f}"><title>Step {step}: {value:g}</title></rect>'
        for i, (step, by, value, height) in enumerate(
            zip(table["step"], table["decided by"], table[column], heights, strict=True)
        )
    )
    return (
        f"<h3>{label} per step (peak {most:,g})</h3>"
        f'<svg class="bars" viewBox="0 0 {MOST_STEPS * _PITCH} {_HEIGHT}" role="img" '
        f'preserveAspectRatio="none" aria-label="{label} per step">{bars}</svg>'
    )
