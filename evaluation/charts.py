"""Charts as HTML and inline SVG. Their text is HTML, so it keeps its size on any screen."""

import math
from collections.abc import Callable, Iterable
from html import escape

import pandas as pd

from evaluation.tables import fell_back, percent, players

SERIES = 8
"""How many colours results.css has, and so how many of the best players a plot shows."""


def bars(title: str, summary: pd.DataFrame, column: str, style: str) -> str:
    """Draw a bar for each player's value in `column`, formatted with `style`."""
    ranged = column == "mean_normalized"
    interval_end = summary["ci_high"].fillna(0).max() if ranged else 0
    most = max(summary[column].fillna(0).max(), interval_end)
    scale = 100 / (most or 1)
    notes = (" (fell back: " + fell_back(summary) + ")").where(summary["fell_back"] > 0, "")
    columns = players(summary) + notes, summary[column], summary["ci_low"], summary["ci_high"]
    rows = []
    for name, value, low, high in zip(*columns, strict=True):
        bar = "" if math.isnan(value) else f'<rect y="3" height="10" width="{value * scale:.1f}"/>'
        if ranged and not math.isnan(low):
            bar += f'<path d="M{low * scale:.1f} 2v12m0 -6H{high * scale:.1f}m0 -6v12"/>'
        rows.append(
            f'<span>{escape(name)}</span><svg viewBox="-1 0 102 16" preserveAspectRatio="none" '
            f'aria-hidden="true">{bar}</svg><b>{percent(value, style)}</b>'
        )
    return _card(title, f'<div class="ranks">{"".join(rows)}</div>')


def lines(title: str, curves: pd.DataFrame, order: Iterable[str]) -> str:
    """Plot score against steps. `curves` has a column for each player, indexed by step."""
    names = [name for name in order if name in curves][:SERIES]
    right, top = _round_up(curves.index.max()), _round_up(curves[names].max().max())
    marks = []
    for number, name in enumerate(names):
        (_, first), *rest = (
            (100 * step / right, 100 - 100 * score / top)
            for step, score in zip(curves.index, curves[name], strict=True)
        )
        path = f"M0 {first:.1f}" + "".join(f"H{x:.1f}V{y:.1f}" for x, y in rest)
        marks.append(f'<path class="s{number}" d="{path}"/>')
    drawn = f'<svg viewBox="0 0 100 100" preserveAspectRatio="none">{"".join(marks[::-1])}</svg>'
    key = _key((name, f"{curves[name].iloc[-1]:.1%}") for name in names)
    return _card(title, _plot(drawn, right, top, "steps") + key)


def points(
    title: str, summary: pd.DataFrame, column: str, unit: str, show: Callable[[float], str]
) -> str:
    """Plot each player's score against the cost of an episode, which is in `column`."""
    rows = summary.dropna(subset="mean_normalized").head(SERIES)
    costs, scores = rows[column], rows["mean_normalized"]
    if not costs.any():
        return _card(title, f'<p class="quiet">Every agent took 0 {unit}.</p>')
    right, top = _round_up(costs.max()), _round_up(scores.max())
    marks = [
        f'<i class="dot s{n}" style="left:{cost / right:.1%};bottom:{score / top:.1%}">{n + 1}</i>'
        for n, (cost, score) in enumerate(zip(costs, scores, strict=True))
    ]
    key = _key(zip(players(rows), costs.map(show), strict=True))
    return _card(title, _plot("".join(marks[::-1]), right, top, unit) + key)


def _round_up(value: float) -> float:
    """Round `value` up to the end of an axis: a round number whose half is round too."""
    if not value > 0:
        return 1
    unit = 10.0 ** math.floor(math.log10(value))
    factors = (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10)
    return unit * next(factor for factor in factors if factor * unit >= value * 0.9999)


def _plot(marks: str, right: float, top: float, unit: str) -> str:
    heights = "".join(f"<span>{100 * top * share:.4g}%</span>" for share in (1, 0.5, 0))
    widths = "".join(f"<span>{right * share:,.10g}</span>" for share in (0, 0.5, 1))
    return (
        f'<div class="plot" aria-hidden="true"><div class="y">{heights}</div>'
        f'<div class="area">{marks}</div><div class="x">{widths}</div>'
        f'<div class="unit">{unit}</div></div>'
    )


def _key(entries: Iterable[tuple[str, str]]) -> str:
    rows = (
        f'<i class="dot s{n}">{n + 1}</i><span>{escape(name)}</span><b>{value}</b>'
        for n, (name, value) in enumerate(entries)
    )
    return f'<div class="key">{"".join(rows)}</div>'


def _card(title: str, body: str) -> str:
    return f'<section class="card"><h3>{title}</h3>{body}</section>'
