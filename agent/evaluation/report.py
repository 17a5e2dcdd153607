"""The tables and charts of an evaluation, as HTML that needs nothing else."""

import json
import math
from collections.abc import Sequence
from html import escape
from pathlib import Path

import pandas as pd

from agent.evaluation.store import Record
from agent.evaluation.tables import as_csv, episode_table, fell_back, for_people, summary_table
from engine.folders import write_whole

ASSETS = Path(__file__).parents[2] / "assets"


def write_results(folder: Path, records: Sequence[Record]) -> pd.DataFrame:
    """Returns the summary."""
    episodes = episode_table(records)
    summary = summary_table(episodes)
    styles = "".join((ASSETS / name).read_text("utf-8") for name in ("base.css", "results.css"))
    details = _table("Episodes", episodes.drop(columns=["id", "format"]))
    page = (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Lamplight results</title>'
        f'<meta name="viewport" content="width=device-width"><style>{styles}</style>'
        '<body class="gradio-container report"><h1>Lamplight results</h1>'
        f"{results_html(episodes, summary)}{details}"
    )
    for name, text in {
        "episodes.jsonl": "".join(json.dumps(record) + "\n" for record in records),
        "episodes.csv": as_csv(episodes),
        "summary.csv": as_csv(summary),
        "report.html": page,
    }.items():
        write_whole(folder / name, text.encode(errors="replace"))
    return summary


def results_html(episodes: pd.DataFrame, summary: pd.DataFrame) -> str:
    named = episodes.assign(player=_players(episodes))
    by_game = named.groupby(["game", "player"])["normalized"].mean().unstack()
    by_game = by_game.map(lambda share: "-" if pd.isna(share) else f"{share:.1%}")
    charts = (
        _chart("Normalized score, with its 95% interval", summary, "mean_normalized", ".1%")
        + _chart("Rooms found", summary, "mean_rooms", ".1f")
        + _chart("Seconds an episode", summary, "mean_seconds", ".2f")
    )
    return (
        f'<div class="results">{_table("Summary", for_people(summary))}<div class="trio">{charts}'
        f"</div>{_table('Score by game', by_game.rename_axis(columns=None).reset_index())}</div>"
    )


def _players(table: pd.DataFrame) -> "pd.Series[str]":
    return table["agent"] + (" · " + table["model"]).where(table["model"] != "none", "")


def _table(title: str, table: pd.DataFrame) -> str:
    rows = table.to_html(index=False, border=0, escape=True, na_rep="-")
    return (
        f'<section class="card"><h2>{title}</h2><div class="table" tabindex="0" role="region" '
        f'aria-label="{title}">{rows}</div></section>'
    )


def _chart(title: str, summary: pd.DataFrame, column: str, style: str) -> str:
    values = summary[column].fillna(0)
    ranged = column == "mean_normalized"
    scale = 100 / (max(values.max(), summary["ci_high"].fillna(0).max() if ranged else 0) or 1)
    notes = (" (fell back: " + fell_back(summary) + ")").where(summary["fell_back"] > 0, "")
    rows = []
    for name, value, low, high in zip(
        _players(summary) + notes,
        summary[column],
        summary["ci_low"],
        summary["ci_high"],
        strict=True,
    ):
        bar = "" if math.isnan(value) else f'<rect y="3" height="10" width="{value * scale:.1f}"/>'
        if ranged and not math.isnan(low):
            bar += f'<path d="M{low * scale:.1f} 2v12m0 -6H{high * scale:.1f}m0 -6v12"/>'
        label = "-" if math.isnan(value) else format(value, style)
        rows.append(
            f'<span>{escape(name)}</span><svg viewBox="-1 0 102 16" preserveAspectRatio="none" '
            f'aria-hidden="true">{bar}</svg><b>{label}</b>'
        )
    return (
        f'<section class="card"><h3>{title}</h3><div class="ranks">{"".join(rows)}</div></section>'
    )
