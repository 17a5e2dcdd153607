"""The tables and charts of an evaluation, as files and as HTML that needs nothing else."""

import json
from html import escape
from pathlib import Path

import pandas as pd

from engine.errors import BadInput
from engine.folders import write_whole
from engine.words import listing
from evaluation import charts, comparison
from evaluation.grading import gradebook
from evaluation.store import Evaluation
from evaluation.tables import (
    PLAYER,
    as_csv,
    episode_table,
    flat,
    for_people,
    players,
    summary_table,
)
from evaluation.verdict import verdict

ASSETS = Path(__file__).parents[1] / "assets"
PAGE = "report.html"
MOST_PAIRS = 300
_SUMMARY = (
    "The score is a share of each game's maximum. “With other seeds” is where its mean would lie, "
    "with 95% confidence, on these same games. It needs two trials, and doesn't compare players."
)
_PAIRS = (
    "Each pair is compared on the games and seeds that both played. An agent is better if the "
    "whole interval of its lead is above zero. One over games speaks for other games like these, "
    "and one over trials only for the game played. The intervals are widened for the number of "
    "pairs, so that 95% holds for all of them together."
)


class Report:
    """An evaluation's tables, which can be shown as HTML or written to a folder."""

    def __init__(self, results: Evaluation) -> None:
        """Build the tables. A partial run compares only the games and seeds that all finished."""
        self._results = results
        self.partial = bool(results.missing)
        self.records = [*results.records, *results.interrupted]
        self.episodes = episode_table(self.records)
        self._ended = self.episodes.iloc[: len(results.records)]
        shared = comparison.shared(self._ended)
        self._compared = shared if self.partial else self._ended
        self.summary = summary_table(self._compared) if len(self._compared) else pd.DataFrame()
        self.pairs = comparison.pair_table(self._compared)
        self.verdict = verdict(self.summary, self.pairs)
        self.gradebook = gradebook.gradebook(self.episodes, results.missing)
        self.notes = list(results.notes)
        if self.partial:
            causes = dict.fromkeys(record["status"] for record in results.interrupted)
            self.notes[:0] = [self._how_partial(), *(f"Some have {cause}" for cause in causes)]
        elif len(shared) < len(self.episodes):
            self.notes.append(
                "These agents did not all play the same games and seeds, so their means can't be "
                "ranked. Read the pairs."
            )

    def _how_partial(self) -> str:
        ended, missing = len(self._ended), self._results.missing
        note = f"Partial: {ended:,} of {ended + len(missing):,} episodes have ended. "
        wanted = players(pd.DataFrame([place[:2] for place in missing], columns=PLAYER))
        absent = sorted(set(wanted) - set(players(self._ended)))
        if absent:
            note += f"Left out, with none: {listing(absent)}. "
        everyone = "every other agent" if absent else "every agent"
        if self._compared.empty:
            return f"{note}No game and seed was finished by {everyone}, so none is compared."
        count = len(self._compared) // len(self.summary)
        return (
            f"{note}Only the games and seeds that {everyone} finished are compared: {count} each."
        )

    def html(self) -> str:
        """Draw the verdict with its chart, then the tables, and last the other charts."""
        parts = [self._conclusion()]
        if len(self.gradebook):
            grades = gradebook.grades_for_people(self.gradebook)
            parts.append(f'<div class="grades">{_table("Gradebook", grades, gradebook.NOTE)}</div>')
            parts.append(gradebook.tracebacks_html(self.episodes))
        if len(self.summary):
            parts.append(_table("Summary", for_people(self.summary), _SUMMARY))
            if len(self.pairs):
                shown = comparison.pairs_for_people(self.pairs.head(MOST_PAIRS))
                caption = _PAIRS
                if len(self.pairs) > MOST_PAIRS:
                    caption += f" These are the first {MOST_PAIRS}; pairs.csv has all."
                parts.append(_table("Pairs", shown, caption))
            games = comparison.game_table(self._compared)
            by_game = comparison.games_for_people(games, players(self.summary))
            parts.append(_table("Score by game", by_game))
            parts.append(
                '<details class="more-charts"><summary class="chip">More charts'
                f"</summary>{self._plots()}{self._bars()}</details>"
            )
        return f'<div class="results">{"".join(parts)}</div>'

    def _conclusion(self) -> str:
        notes = "".join(f'<p class="caveat">{escape(note)}</p>' for note in self.notes)
        has_scores = self._compared["normalized"].notna().any()
        chart = charts.scores(self.summary, self._compared) if has_scores else ""
        style = "conclusion has-winner" if self.verdict.has_winner else "conclusion"
        return (
            f'<section class="card {style}"><div>'
            f"<h3>{'Verdict so far' if self.partial else 'Verdict'}</h3>"
            f"<h2>{escape(self.verdict.headline)}</h2><p>{escape(self.verdict.evidence)}</p>"
            f"{notes}</div>{chart}</section>"
        )

    def _bars(self) -> str:
        return _row(
            charts.bars("Rooms found", self.summary, "mean_rooms", ".1f"),
            charts.bars("Seconds an episode", self.summary, "mean_seconds", ".2f"),
        )

    def _plots(self) -> str:
        summary = self.summary
        if summary["mean_normalized"].isna().all():
            return ""
        curves = comparison.curves(self._compared, self._results.steps)
        best = f" (the best {charts.SERIES})" if len(curves.columns) > charts.SERIES else ""
        return _row(
            charts.lines(f"Score against steps{best}", curves, players(summary)),
            charts.points(
                f"Score against time{best}",
                summary,
                "mean_seconds",
                "seconds an episode",
                "{:,.2f} s".format,
            ),
            charts.points(
                f"Score against tokens{best}",
                summary,
                "mean_tokens",
                "tokens an episode",
                "{:,.0f}".format,
            ),
        )

    def write(self, folder: Path) -> None:
        """Write the CSV tables, episodes.jsonl and report.html into `folder`."""
        styles = "".join(
            (ASSETS / sheet).read_text("utf-8") for sheet in ("base.css", "results.css")
        )
        title = "Lamplight results (partial)" if self.partial else "Lamplight results"
        details = _table("Episodes", flat(self.episodes).drop(columns=["id", "format"]))
        page = (
            f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
            f'<meta name="viewport" content="width=device-width"><style>{styles}</style>'
            f'<body class="gradio-container report"><h1>{title}</h1>{self.html()}{details}'
        )
        games = comparison.game_table(self._compared)
        files = {
            "episodes.jsonl": "".join(json.dumps(record) + "\n" for record in self.records),
            "episodes.csv": as_csv(flat(self.episodes)),
            "summary.csv": as_csv(self.summary.assign(partial=self.partial)),
            "pairs.csv": as_csv(self.pairs.assign(partial=self.partial)),
            "games.csv": as_csv(games.assign(partial=self.partial)),
            PAGE: page,
        }
        if len(self.gradebook):
            # Without a byte order mark, Excel reads UTF-8 as the local code page.
            files["gradebook.csv"] = "\ufeff" + as_csv(self.gradebook.assign(partial=self.partial))
        try:
            for name, text in files.items():
                write_whole(folder / name, text.encode(errors="replace"), private=False)
        except OSError as error:
            raise BadInput(f"Can't write the report in {folder}: {error.strerror}.") from error


def require_report_folder(folder: Path) -> None:
    """Raise BadInput unless `folder` is empty, or holds only an earlier report with no episodes."""
    held = {path.name for path in folder.glob("*")}
    if held and (PAGE not in held or "episodes" in held):
        raise BadInput(f"{folder} holds other files. Choose an empty folder with -o.")


def _row(*cards: str) -> str:
    return f'<div class="trio">{"".join(cards)}</div>'


def _table(title: str, table: pd.DataFrame, note: str = "") -> str:
    rows = table.to_html(index=False, border=0, escape=True, na_rep="-")
    note = f'<p class="quiet">{note}</p>' if note else ""
    return (
        f'<section class="card"><h2>{title}</h2>{note}<div class="table" tabindex="0" '
        f'role="region" aria-label="{title}">{rows}</div></section>'
    )
