"""Players side by side: on the episodes that they share, by game, and step by step."""

import math
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evaluation.tables import PLAYER, RISK, margin, percent, players

MOST_POINTS = 200
_PAIR = [
    *("agent", "model", "other_agent", "other_model", "games", "episodes"),
    *("mean_normalized", "other_mean_normalized", "difference", "ci_low", "ci_high"),
    *("games_ahead", "games_level", "games_behind", "trials_ci_low", "trials_ci_high"),
]
ROUNDING = 1e-12
_NO_INTERVAL = math.nan, math.nan


def shared(episodes: pd.DataFrame) -> pd.DataFrame:
    """Keep only the episodes on games and seeds that every player finished."""
    played = episodes.groupby(["game", "seed"])["agent"].transform("size")
    return episodes[played == len(episodes[PLAYER].drop_duplicates())]


def pair_table(episodes: pd.DataFrame) -> pd.DataFrame:
    """Compare every two players that share a scored episode: a row a pair, the leader first.

    Trials are averaged within a game and the games are the sample, so the interval says what to
    expect on other games of the kind. A pair that shares only one game has an interval over its
    trials instead, in columns of its own. The pairs share one risk of 5% (Bonferroni's correction).
    """
    scores = episodes.pivot(index=["game", "seed"], columns=PLAYER, values="normalized")
    # In NumPy, since a class of a hundred makes five thousand pairs.
    games = pd.factorize(scores.index.get_level_values("game"))[0]
    columns = dict(zip(scores.columns, scores.to_numpy(float).T, strict=True))
    compared = [
        (one, other, both)
        for one, other in combinations(columns, 2)
        if (both := ~np.isnan(columns[one] + columns[other])).any()
    ]
    intervals = sum(both.sum() > 1 for _, _, both in compared)
    risk = RISK / max(1, intervals)
    rows = []
    for one, other, both in compared:
        _, game, trials = np.unique(games[both], return_inverse=True, return_counts=True)
        ours, theirs = (
            np.bincount(game, columns[player][both]) / trials for player in (one, other)
        )
        if ours.mean() < theirs.mean():
            one, other, ours, theirs = other, one, theirs, ours
        lead = ours - theirs
        lead_by_episode = (columns[one] - columns[other])[both]
        over_games = _interval(lead, lead_by_episode, risk)
        over_trials = (
            _interval(lead_by_episode, lead_by_episode, risk) if len(lead) == 1 else _NO_INTERVAL
        )
        ahead, behind = (lead > ROUNDING).sum(), (lead < -ROUNDING).sum()
        rows.append(
            [
                *(*one, *other, len(lead), both.sum(), ours.mean(), theirs.mean()),
                *(lead.mean(), *over_games),
                *(ahead, len(lead) - ahead - behind, behind, *over_trials),
            ]
        )
    table = pd.DataFrame(rows, columns=_PAIR)
    order = ["mean_normalized", "other_mean_normalized"]
    return table.sort_values(order, ascending=False, kind="stable", ignore_index=True)


def _interval(sample: NDArray[Any], by_episode: NDArray[Any], risk: float) -> tuple[float, float]:
    """Return the ends of a lead's interval over `sample`, which are NaN if it gives none.

    Where scores are coarse, a few games or trials can show the very same lead by chance, and
    Student's interval then has no width. It stands only if the episodes pass a sign test.
    """
    mean, half = sample.mean(), margin(sample, risk)
    if np.ptp(sample) <= ROUNDING and mean >= ROUNDING:
        behind = int((by_episode < -ROUNDING).sum())
        unequal = int((abs(by_episode) > ROUNDING).sum())
        as_lopsided = 2 * sum(math.comb(unequal, count) for count in range(behind + 1))
        if as_lopsided / 2**unequal > risk:
            return _NO_INTERVAL
    return max(mean - half, -1.0), min(mean + half, 1.0)


def judged(pairs: pd.DataFrame) -> pd.DataFrame:
    """Add to `pair_table` both players' names, the interval that applies, and who is `better`."""
    low = pairs["ci_low"].fillna(pairs["trials_ci_low"])
    return pairs.assign(
        leader=players(pairs),
        rival=players(pairs[["other_agent", "other_model"]].set_axis(PLAYER, axis=1)),
        low=low,
        high=pairs["ci_high"].fillna(pairs["trials_ci_high"]),
        better=low > ROUNDING,
    )


def pairs_for_people(pairs: pd.DataFrame) -> pd.DataFrame:
    """Format `pair_table` for reading."""
    table = judged(pairs)

    def points(column: str) -> "pd.Series[str]":
        return table[column].map(lambda share: percent(share, "+.2%"))

    one_game = table["games"] == 1
    verdict = pd.Series("can't tell", table.index).mask(table["better"], "better")
    sample = pd.Series(" over games", table.index).mask(one_game, " over trials")
    interval = points("low") + " to " + points("high") + sample
    counts = table[["games_ahead", "games_level", "games_behind"]].astype(str)
    return pd.DataFrame(
        {
            "agent": table["leader"],
            "against": table["rival"],
            "verdict": verdict.mask(table["better"] & one_game, "better in this game"),
            "lead": points("difference"),
            "lead's 95% interval": interval.where(table["low"].notna(), "-"),
            "games ahead/level/behind": counts.agg("/".join, axis=1),
            "episodes": table["episodes"],
        }
    )


def game_table(episodes: pd.DataFrame) -> pd.DataFrame:
    """Summarise the episodes in a row for each game and player."""
    groups = episodes.groupby(["game", *PLAYER], as_index=False)
    return groups.agg(
        episodes=("seed", "size"),
        mean_score=("best_score", "mean"),
        max_score=("max_score", "max"),
        mean_normalized=("normalized", "mean"),
        wins=("won", "sum"),
        mean_steps=("steps", "mean"),
    )


def games_for_people(games: pd.DataFrame, order: "pd.Series[str]") -> pd.DataFrame:
    """Format `game_table` for reading: a row for each game, and a column for each of `order`."""
    points = games["mean_score"].map(
        lambda score: "" if pd.isna(score) else f" ({round(score, 1):g})"
    )
    shares = games["mean_normalized"].map(lambda share: percent(share, ".1%"))
    cells = games.assign(player=players(games), cell=shares + points)
    table = cells.pivot(index="game", columns="player", values="cell").reindex(columns=order)
    most = games.groupby("game")["max_score"].max().astype(float)
    table.insert(
        0, "out of", most.map(lambda maximum: percent(maximum, "g")), allow_duplicates=True
    )
    return table.rename_axis(columns=None).reset_index(allow_duplicates=True)


def curves(episodes: pd.DataFrame, limit: int) -> pd.DataFrame:
    """The mean normalized score that each player (a column) had reached by each step (a row)."""
    scored = episodes.dropna(subset="normalized")
    steps = np.unique(np.linspace(0, limit, MOST_POINTS + 1).round().astype(int))
    reached = np.zeros((len(scored), len(steps)))
    for row, gains, most in zip(reached, scored["gains"], scored["max_score"], strict=True):
        for step, score in gains:
            row[steps >= min(step, limit)] = max(0, score) / most
    by_episode = pd.DataFrame(reached, scored.index, steps)
    by_game = by_episode.groupby([players(scored), scored["game"]]).mean()
    return by_game.groupby(level=0).mean().T
