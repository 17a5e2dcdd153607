"""Charts as HTML and inline SVG. Their text is HTML, so it keeps its size on any screen."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from html import escape

import pandas as pd

from evaluation.tables import fell_back, percent, players

SERIES = 8
"""How many colours results.css has, and so how many of the best players a plot shows."""
MOST_STACKED = 4
"""How many equal scores are drawn one above another. Any more lie over those."""


def scores(summary: pd.DataFrame, episodes: pd.DataFrame) -> str:
    """Draw each player's mean score as a bar, with a dot for each game, or each trial of one."""
    sample = "game" if episodes["game"].nunique() > 1 else "seed"
    dots = episodes.groupby([players(episodes), sample])["normalized"].mean()
    right = _round_up(dots.max())
    notes = (" (fell back: " + fell_back(summary) + ")").where(summary["fell_back"] > 0, "")
    rows = []
    for name, note, mean in zip(players(summary), notes, summary["mean_normalized"], strict=True):
        marks = "" if math.isnan(mean) else f'<i class="bar" style="width:{mean / right:.1%}"></i>'
        marks += _dots(dots.loc[name].dropna(), sample, right)
        rows.append(
            f'<span>{escape(name + note)}</span><div class="track" aria-hidden="true">{marks}</div>'
            f"<b>{percent(mean, '.1%')}</b>"
        )
    ticks = "".join(f"<small>{100 * right * share:.4g}%</small>" for share in (0, 0.5, 1))
    each = "game" if sample == "game" else "trial"
    return (
        f'<figure><h3>Share of the full score</h3><div class="ranks">{"".join(rows)}'
        f'<div class="ticks" aria-hidden="true">{ticks}</div></div>'
        f'<figcaption class="quiet">A bar is the mean, and a dot is one {each}.</figcaption>'
        "</figure>"
    )


def _dots(values: "pd.Series[float]", sample: str, right: float) -> str:
    places = [round(100 * value / right) for value in values]
    in_all, drawn, marks = Counter(places), Counter[int](), []
    for (name, value), place in zip(values.items(), places, strict=True):
        row = drawn[place] % MOST_STACKED - (min(in_all[place], MOST_STACKED) - 1) / 2
        drawn[place] += 1
        marks.append(
            f'<i class="mark" style="left:{place}%;--row:{row:g}" '
            f'title="{sample} {escape(str(name))}: {value:.1%}"></i>'
        )
    return "".join(marks)


def bars(title: str, summary: pd.DataFrame, column: str, style: str) -> str:
    """Draw a bar for each player's value in `column`, formatted with `style`."""
    values = summary[column].fillna(0)
    rows = (
        f'<span>{escape(name)}</span><div class="track" aria-hidden="true"><i class="bar" '
        f'style="width:{value / (values.max() or 1):.1%}"></i></div><b>{value:{style}}</b>'
        for name, value in zip(players(summary), values, strict=True)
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
    """Plot each player's score against the cost of an episode, which is in `column`, if any."""
    rows = summary.dropna(subset="mean_normalized").head(SERIES)
    costs, scores = rows[column], rows["mean_normalized"]
    if not costs.any():
        return ""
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
