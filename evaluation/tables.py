"""Episodes as pandas tables."""

import json
import math
from collections.abc import Sequence
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from agent.models.settings import NO_MODEL
from evaluation.episodes import Record

RISK = 0.05
"""The chance that an interval misses the truth."""
DECIDERS = ("model", "planner", "fallback", "random", "client", "policy")
PLAYER = ["agent", "model"]
"""The columns that say whose episode a row is."""


def episode_table(records: Sequence[Record]) -> pd.DataFrame:
    rows = [
        {key: value for key, value in record.items() if key != "decided_by"}
        | {"failed_calls": record.get("failed_calls", 0), "scored": record.get("scored", True)}
        | {f"by_{name}": record["decided_by"].get(name, 0) for name in DECIDERS}
        for record in records
    ]
    return pd.DataFrame(rows).astype({"normalized": float, "best_score": float})


def flat(episodes: pd.DataFrame) -> pd.DataFrame:
    """Drop the columns that don't fit in a spreadsheet's cell."""
    return episodes.drop(columns=["gains", "traceback"], errors="ignore")


def players(table: pd.DataFrame) -> "pd.Series[str]":
    """Name each row's player: its agent, and its model if it has one."""
    return table["agent"] + (" · " + table["model"]).where(table["model"] != NO_MODEL, "")


def margin(sample: "pd.Series[float] | NDArray[Any]", risk: float = RISK) -> float:
    """Return half the width of Student's interval for the mean, or NaN with under two values."""
    if len(sample) < 2:
        return math.nan
    from scipy.special import stdtrit  # Slow to import, and the app starts without it.

    quantile = stdtrit(len(sample) - 1, 1 - risk / 2)
    return float(quantile * sample.std(ddof=1)) / math.sqrt(len(sample))


def percent(share: float, style: str = ".2%") -> str:
    return "-" if pd.isna(share) else format(share, style)


def summary_table(episodes: pd.DataFrame) -> pd.DataFrame:
    groups = episodes.groupby(PLAYER, sort=False)
    table = pd.DataFrame([_summary(group) for _, group in groups])
    return table.sort_values("mean_normalized", ascending=False, kind="stable", ignore_index=True)


def _summary(group: pd.DataFrame) -> dict[str, Any]:
    """Summarise one player's episodes.

    The games are fixed and the trials are the sample, so the interval is over the trials' means.
    """
    scores = group.pivot(index="seed", columns="game", values="normalized").dropna(
        axis=1, how="all"
    )
    # A trial that lacks a game would differ from the others by that game, and not by chance.
    trial_means = scores.dropna().mean(axis=1).dropna()
    half = margin(trial_means)
    mean = float(scores.mean().mean())
    steps = max(1, group["steps"].sum())
    return {
        "agent": group["agent"].iloc[0],
        "model": group["model"].iloc[0],
        "episodes": len(group),
        "games": group["game"].nunique(),
        "mean_score": group["best_score"].mean(),
        "mean_normalized": mean,
        "ci_low": max(mean - half, 0.0),
        "ci_high": min(mean + half, 1.0),
        "wins": int(group["won"].sum()),
        "mean_steps": group["steps"].mean(),
        "mean_rooms": group["rooms"].mean(),
        "invalid_share": group["invalid"].sum() / steps,
        "mean_tokens": (group["prompt_tokens"] + group["output_tokens"]).mean(),
        "mean_seconds": group["seconds"].mean(),
        **{f"{name}_share": group[f"by_{name}"].sum() / steps for name in DECIDERS},
        "fell_back": int((group["by_fallback"] + group["failed_calls"] > 0).sum()),
        "failed": int((group["status"] != "ok").sum()),
        "unscored": int(group["normalized"].isna().sum()),
        "help": "; ".join(sorted(set(group["help"]))),
        "version": group["version"].iloc[0],
    }


def fell_back(summary: pd.DataFrame) -> "pd.Series[str]":
    """Describe each player's fallbacks, as in "2/5, 10% of steps" for two episodes of five."""
    episodes = summary["fell_back"].astype(str) + "/" + summary["episodes"].astype(str)
    steps = summary["fallback_share"].map(
        lambda share: f", {max(share, 0.01):.0%} of steps" if share > 0 else ""
    )
    return (episodes + steps).where(summary["fell_back"] > 0, "0")


def for_people(summary: pd.DataFrame) -> pd.DataFrame:
    """Format `summary_table` for reading."""
    low, high = summary["ci_low"].map(percent), summary["ci_high"].map(percent)
    # Trials that all scored alike give an interval of no width, which would claim too much.
    seeds = (low + " to " + high).mask(low == high, "trials agree").mask(low == "-", "-")
    return pd.DataFrame(
        {
            "agent": summary["agent"],
            "model": summary["model"],
            "score": summary["mean_normalized"].map(percent),
            "with other seeds": seeds,
            "games": summary["games"],
            "wins": summary["wins"].astype(str) + "/" + summary["episodes"].astype(str),
            "steps": summary["mean_steps"].round(1),
            "rooms": summary["mean_rooms"].round(1),
            "invalid": summary["invalid_share"].map("{:.0%}".format),
            "by model": summary["model_share"].map("{:.0%}".format),
            "tokens": summary["mean_tokens"].round().astype(int),
            "seconds": summary["mean_seconds"].round(2),
            "fell back": fell_back(summary),
            "failed": summary["failed"],
            "unscored": summary["unscored"],
        }
    )


def as_records(table: pd.DataFrame) -> list[Record]:
    """Convert a table to records for JSON, with None in place of NaN."""
    records: list[Record] = json.loads(table.to_json(orient="records"))
    return records


def as_csv(table: pd.DataFrame) -> str:
    """Write a table as CSV. Text that a spreadsheet would run as a formula gets a leading quote."""

    def defuse(cell: Any) -> Any:
        if not isinstance(cell, str):
            return cell
        risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(tuple("=+-@"))
        return f"'{cell}" if risky else cell

    # Only the characters of the line terminator get a cell quoted, so it must have both.
    return table.map(defuse).to_csv(index=False, lineterminator="\r\n")
