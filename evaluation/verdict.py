"""Who won an evaluation, and how surely, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from engine.words import listing
from evaluation.comparison import ROUNDING, judged
from evaluation.episodes import Record
from evaluation.tables import players

MOST_NAMED = 3


@dataclass(frozen=True)
class Conclusion:
    headline: str
    evidence: str
    """The figures behind the headline, and how far they reach."""
    has_winner: bool = False

    def __str__(self) -> str:
        return f"{self.headline} {self.evidence}"


def verdict(summary: pd.DataFrame, pairs: pd.DataFrame) -> Conclusion:
    """Judge a `summary_table` and its `pair_table`.

    A player wins only if it is better than each of the others that has a score.
    """
    scored = summary.dropna(subset="mean_normalized") if len(summary) else summary
    if scored.empty:
        return Conclusion("There is no verdict.", "There are no scores to compare.")
    names = list(players(scored))
    if len(names) == 1:
        score = scored["mean_normalized"].iloc[0]
        return Conclusion(
            f"{names[0]} reached {score:.1%} of the full score.",
            "No other player has a score to compare it with.",
        )
    if pairs.empty:
        return Conclusion(
            "This run can't tell the players apart.",
            "No two of them played the same game and seed.",
        )

    table = judged(pairs)
    # A mean over easier games can top the summary, so the leader is whoever is behind the fewest.
    behind = list(table.loc[table["difference"] > ROUNDING, "rival"])
    leader = min((name for name in names if name in set(table["leader"])), key=behind.count)
    its_pairs = table[table["leader"] == leader]
    beaten = list(its_pairs.loc[its_pairs["better"], "rival"])
    unbeaten = [name for name in names if name != leader and name not in beaten]
    # The evidence is that of the least certain pair.
    closest: Record = dict(its_pairs.sort_values(["better", "low", "difference"]).iloc[0])
    evidence = f"{_lead(closest)} {_certainty(closest, int(table['low'].notna().sum()))}"
    if strangers := [name for name in unbeaten if name not in set(its_pairs["rival"])]:
        evidence += f" Its lead over {_some(strangers)} isn't shown by any game that both played."
    where = " in this one game" if (its_pairs["games"] == 1).all() else ""
    if not unbeaten:
        return Conclusion(f"{leader} beat {_some(beaten)}{where}.", evidence, has_winner=True)
    if beaten:
        headline = f"{leader} beat {_some(beaten)}{where}, but this run can't tell it from"
    else:
        headline = f"This run can't tell {leader} from"
    return Conclusion(f"{headline} {_some(unbeaten, 'or')}.", evidence)


def _some(names: Sequence[str], conjunction: str = "and") -> str:
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} others"]
    return listing(list(names), conjunction)


def _lead(pair: Record) -> str:
    ours, theirs = pair["mean_normalized"], pair["other_mean_normalized"]
    if pair["difference"] <= ROUNDING:
        return f"It and {pair['rival']} both reached {ours:.1%} of the full score."
    return (
        f"It reached {ours:.1%} of the full score and {pair['rival']} {theirs:.1%}, "
        f"a lead of {100 * pair['difference']:.1f} percentage points."
    )


def _certainty(pair: Record, intervals: int) -> str:
    """Say what the lead's interval is over, and what follows from it."""
    if pair["episodes"] == 1:
        return "One trial of one game can't show whether that is chance. Add games or trials."
    one_game = pair["games"] == 1
    sample = f"{pair['episodes']:,} trials of one game" if one_game else f"{pair['games']:,} games"
    reach = " That says nothing about other games." if one_game else ""
    advice = "Add games or trials." if one_game else "Add games."
    if pd.isna(pair["low"]):
        return f"The lead was the same over {sample}, which are too few to rule out luck. {advice}"
    if pair["high"] - pair["low"] <= ROUNDING:
        if not pair["better"]:
            return f"They were level throughout {sample}. {advice}"
        return (
            f"The lead was the same over {sample}, so it has no interval, "
            f"but a sign test of the episodes backs it at 95%.{reach}"
        )
    widened = f", widened for {intervals:,} pairs," if intervals > 1 else ""
    interval = (
        f"Over {sample}, the lead's 95% interval{widened} is "
        f"{100 * pair['low']:+.1f} to {100 * pair['high']:+.1f}"
    )
    if not pair["better"]:
        return f"{interval}. That includes zero, so either may be the better. {advice}"
    if one_game:
        return f"{interval}, all above zero.{reach}"
    return f"{interval}, so expect it to lead on average in other games like these."
