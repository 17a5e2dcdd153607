from html import escape
from itertools import product

import numpy as np
import pandas as pd
import pytest
from helpers import DATA
from model_server import lamplight
from scipy import stats

from evaluation.comparison import curves, pair_table, pairs_for_people
from evaluation.report import Report
from evaluation.store import Evaluation, read_folder
from evaluation.tables import as_records

SAMPLE = read_folder(DATA / "formats/results-1").records[0]


def report(scores, missing=()):
    """`scores` has each agent's points out of 10, by game and then by seed."""
    records = [
        SAMPLE
        | {"agent": agent, "game": game, "seed": seed, "best_score": score, "max_score": 10}
        | {"normalized": None if score is None else score / 10}
        | {"gains": [] if score is None else [[0, 0], [seed + 1, score]]}
        for agent, games in scores.items()
        for game, trials in games.items()
        for seed, score in enumerate(trials)
    ]
    return Report(Evaluation(records, 4, missing))


def test_a_pair_is_compared_on_what_both_played_with_an_interval_over_games():
    made = report(
        {
            "weak": {"a": [1, 3, 10], "b": [2], "c": [5], "d": [10], "unscored": [None]},
            "strong": {"a": [5, 5], "b": [6, 0], "c": [8], "unscored": [None]},
        }
    )
    (pair,) = as_records(made.pairs)
    interval = stats.ttest_rel([0.5, 0.6, 0.8], [0.2, 0.2, 0.5]).confidence_interval()
    assert (pair["agent"], pair["games"], pair["episodes"]) == ("strong", 3, 4)
    assert (pair["difference"], pair["ci_low"], pair["ci_high"]) == pytest.approx(
        (1 / 3, *interval)
    )
    assert pairs_for_people(made.pairs)["verdict"].tolist() == ["better"]
    assert "did not all play the same" in made.html()


@pytest.mark.parametrize(
    ("theirs", "verdicts"),
    [
        ({"a": [9], "b": [0]}, [("can't tell", "1/0/1")]),
        ({"a": [5], "b": [5]}, [("can't tell", "0/2/0")]),
        ({"a": [0], "b": [0]}, [("can't tell", "2/0/0")]),
        ({"a": [0]}, [("can't tell", "1/0/0")]),
        ({"c": [0]}, []),
    ],
)
def test_no_agent_is_called_better_without_the_evidence(theirs, verdicts):
    made = report({"ours": {"a": [5], "b": [5]}, "theirs": theirs})
    rows = pairs_for_people(made.pairs).to_numpy() if len(made.pairs) else []
    assert [(row[2], row[5]) for row in rows] == verdicts and made.html()


def test_one_game_is_judged_over_its_trials_and_only_for_that_game():
    made = report({"ours": {"a": [9, 8, 10]}, "theirs": {"a": [1, 2, 1]}})
    (pair,) = as_records(made.pairs)
    interval = stats.ttest_rel([0.9, 0.8, 1], [0.1, 0.2, 0.1]).confidence_interval()
    assert (pair["ci_low"], pair["trials_ci_low"]) == (None, pytest.approx(interval.low))
    assert pairs_for_people(made.pairs)["verdict"].tolist() == ["better in this game"]
    assert str(made.verdict) == (
        "ours beat theirs in this one game. It reached 90.0% of the full score and theirs 13.3%, "
        "a lead of 76.7 percentage points. Over 3 trials of one game, the lead's 95% interval is "
        "+38.7 to +100.0, all above zero. That says nothing about other games."
    )


def on_games(*scores):
    return {f"game {number}": [score] for number, score in enumerate(scores)}


GOOD, CLOSE, POOR = on_games(9, 8, 10, 9), on_games(8, 9, 9, 9), on_games(1, 1, 0, 2)
UNSURE = "This run can't tell a from b."


@pytest.mark.parametrize(
    ("scores", "headline", "evidence"),
    [
        ([POOR, GOOD], "b beat a.", "Over 4 games, the lead's 95% interval is +57.5 to +100.0"),
        ([GOOD, *[POOR] * 4], "a beat b, c and 2 others.", "widened for 10 pairs"),
        ([GOOD, CLOSE], UNSURE, "That includes zero"),
        ([GOOD, CLOSE, POOR], "a beat c, but this run can't tell it from b.", "and b 87.5%"),
        ([GOOD, GOOD], UNSURE, "both reached 90.0% of the full score. They were level"),
        ([on_games(9), on_games(0)], UNSURE, "One trial of one game"),
        ([on_games(9, 9), on_games(0, 0)], UNSURE, "2 games, which are too few"),
        ([{"x": [9] * 3}, {"x": [0] * 3}], UNSURE, "3 trials of one game, which are too few"),
        ([{"x": [9] * 6}, {"x": [0] * 6}], "a beat b in this one game.", "a sign test"),
        ([on_games(5, 4), on_games(4, 4, 10, 10)], UNSURE, "45.0% of the full score and b 40.0%"),
        ([GOOD, POOR, {"x": [10]}], "a beat b, but this run can't tell it from c.", "over c"),
        ([GOOD, {"x": [1]}], "This run can't tell the players apart.", "No two"),
        ([GOOD, on_games(None)], "a reached 90.0% of the full score.", "No other player"),
        ([on_games(None)], "There is no verdict.", "no scores"),
    ],
)
def test_the_verdict_claims_no_more_than_the_run_shows(scores, headline, evidence):
    made = report(dict(zip("abcde", scores, strict=False)))
    assert made.verdict.headline == headline and evidence in made.verdict.evidence
    assert escape(headline) in made.html().partition("<table")[0]


def test_the_command_opens_with_the_verdict_and_says_if_it_is_partial(tmp_path):
    folder = DATA / "formats/results-4"
    _, printed, _ = lamplight("report", folder, "-o", tmp_path)
    assert printed.splitlines()[0] == f"So far: {Report(read_folder(folder)).verdict}"


def test_a_trial_that_lacks_a_game_does_not_widen_the_summarys_interval():
    (row,) = as_records(report({"ours": {"a": [9, 9, 9], "b": [1, 1]}}).summary)
    assert (row["ci_low"], row["mean_normalized"], row["ci_high"]) == pytest.approx((0.5,) * 3)


def test_a_partial_run_compares_only_what_every_agent_finished(tmp_path):
    missing = [("slow", "none", "b", 0), ("absent", "big", "a", 0)]
    made = report({"quick": {"a": [2], "b": [10]}, "slow": {"a": [4]}}, missing)
    ranking = [(x["agent"], x["mean_normalized"]) for x in as_records(made.summary)]
    assert ranking == [("slow", 0.4), ("quick", 0.2)] and len(made.episodes) == 3
    assert made.notes[0].startswith("Partial: 3 of 5 episodes") and "absent · big" in made.notes[0]
    apart = report({"quick": {"a": [2]}, "slow": {"b": [4]}}, missing)
    apart.write(tmp_path)
    assert apart.summary.empty and "none is compared" in (tmp_path / "report.html").read_text()


def test_a_curve_is_the_mean_over_games_of_the_best_score_so_far():
    made = report({"ours": {"a": [4, 8], "b": [10]}, "blind": {"c": [None]}})
    table = curves(made.episodes, 4)
    assert table["ours"].tolist() == pytest.approx([0, 0.6, 0.8, 0.8, 0.8]) and "blind" not in table
    assert "60.0% (6)" in made.html() and report({"blind": {"c": [None]}}).html()


def test_equal_agents_are_seldom_told_apart_however_many_pairs_they_make():
    chance = np.random.default_rng(0)

    def finds_a_better_one():
        episodes = pd.DataFrame(product("vwxyz", "abcdef"), columns=["agent", "game"])
        scores = chance.normal(0.5, 0.1, len(episodes))
        pairs = pair_table(episodes.assign(model="none", seed=0, normalized=scores))
        return (pairs["ci_low"] > 0).any()

    assert sum(finds_a_better_one() for _ in range(40)) <= 4


def test_the_same_lead_in_every_game_counts_once_enough_episodes_show_it():
    made = report({"ours": {"a": [9] * 3, "b": [9] * 3}, "theirs": {"a": [0] * 3, "b": [0] * 3}})
    assert pairs_for_people(made.pairs)["verdict"].tolist() == ["better"]
