"""The gradebook: a row for each student, as a table, as text and as HTML."""

import math
from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import Any

import pandas as pd

from evaluation.settings import Cell
from evaluation.tables import PLAYER

NOTE = (
    "Points are the engine's: the best reached in an episode, as a mean over trials. What an "
    "agent claimed counts for nothing. A blank is no zero: the status says why there is no score."
)


def _of_submissions(episodes: pd.DataFrame) -> pd.DataFrame:
    return episodes[episodes["server"].notna()] if "server" in episodes else episodes.iloc[:0]


def gradebook(episodes: pd.DataFrame, missing: Sequence[Cell] = ()) -> pd.DataFrame:
    """Build a row for each student and model. The table is empty if no submission played.

    A student with episodes in `missing` has no overall score yet.
    """
    groups = _of_submissions(episodes).groupby(PLAYER)
    unfinished = {place[:2] for place in missing}
    blank: dict[str, Any] = {"mean_normalized": math.nan, "mean_score": math.nan}
    rows = [_row(group) | (blank if player in unfinished else {}) for player, group in groups]
    return pd.DataFrame(sorted(rows, key=lambda row: row["student"].casefold()))


def _mean(episodes: pd.DataFrame, column: str) -> float:
    """The mean over games of each game's mean. It is blank while an episode lacks its score."""
    if not episodes["scored"].all():
        return math.nan
    return float(episodes.groupby("game")[column].mean().mean())


def _row(group: pd.DataFrame) -> dict[str, Any]:
    """Build one student's row from their episodes with one model."""
    games = group.groupby("game", sort=False)
    statuses = Counter(group["status"])
    told = [f"{status} ({count} of {len(group)})" for status, count in statuses.items()]
    used = dict.fromkeys(
        kind for line in group["help"] for kind in line.split(", ") if kind != "none"
    )
    return {
        "student": group["agent"].iloc[0],
        "model": group["model"].iloc[0],
        "mean_normalized": _mean(group, "normalized"),
        "mean_score": _mean(group, "best_score"),
        "claimed_score": group["claimed_score"].astype(float).mean(),
        "status": "; ".join(told if len(statuses) > 1 else statuses),
        **{f"score:{game}": _mean(played, "best_score") for game, played in games},
        "episodes": len(group),
        "wins": int(group["won"].sum()),
        "mean_steps": group["steps"].mean(),
        "model_calls": int(group["model_calls"].sum()),
        "failed_calls": int(group["failed_calls"].sum()),
        "tokens": int((group["prompt_tokens"] + group["output_tokens"]).sum()),
        "server": group["server"].iloc[0],
        "help": ", ".join(used) or "none",
    }


def grades_for_people(book: pd.DataFrame) -> pd.DataFrame:
    """Format the gradebook for reading. The model's column is left out if there is only one."""

    def shown(column: str, style: str = "g") -> "pd.Series[str]":
        return book[column].map(
            lambda value: "-" if pd.isna(value) else format(round(value, 3), style)
        )

    failed = (" (" + book["failed_calls"].astype(str) + " failed)").where(
        book["failed_calls"] > 0, ""
    )
    table = {
        "student": book["student"],
        "model": book["model"],
        "score": shown("mean_normalized", ".1%"),
        "points": shown("mean_score"),
        "claimed": shown("claimed_score"),
        "steps": shown("mean_steps"),
        "calls": book["model_calls"].astype(str) + failed,
        "help": book["help"],
        "status": book["status"],
    }
    if book["model"].nunique() == 1:
        del table["model"]
    return pd.DataFrame(table)


def grades_text(book: pd.DataFrame) -> str:
    """Format the gradebook for a terminal. The status comes last, unpadded, as it may be long."""
    table = grades_for_people(book)
    lines = table.drop(columns="status").to_string(index=False).split("\n")
    return "\n".join(map("{}  {}".format, lines, ["status", *table["status"]]))


def tracebacks_html(episodes: pd.DataFrame) -> str:
    played = _of_submissions(episodes)
    entries = "".join(
        f"<details><summary>{escape(row['agent'])} on {escape(row['game'])}, "
        f"seed {int(row['seed'])}"
        f'</summary><pre tabindex="0">{escape(row["traceback"])}</pre>'
        f'<p class="quiet">All that it printed: output/{escape(row["id"])}.txt</p></details>'
        for row in played.to_dict("records")
        if isinstance(row["traceback"], str)
    )
    return entries and f'<section class="card"><h2>Tracebacks</h2>{entries}</section>'
