"""What `check` says of a world's points and endings."""

import json

import pytest
import typer
from helpers import adventure, typed

from engine.adventure.solver.findings import examine
from engine.adventure.solver.survey import survey
from ui.cli.authoring import check
from ui.page import checking

WORLD = """
start: Hall
goal: {has: gem}
rooms:
  Hall: {passages: {north: Vault}, items: [bun]}
  Vault: {items: [gem]}
  Attic: {}
rules:
  - {on: eat bun, then: {consume: bun, set: fed, score: 1}}
"""
IN_THE_ATTIC = "  - {on: sing, when: {at: Attic}, then: {score: 2}}\n"


def surveyed(more):
    return examine(adventure(WORLD + more).spec).survey


def test_the_full_score_comes_with_its_walkthrough():
    found = surveyed("  - {on: jump, then: {end: fell}}\nendings: {fell: {win: false}}")
    assert found.summary() == (
        "Every point and ending can be had. The full score of 2 can be had in one game."
    )
    assert typed(adventure(WORLD), *found.best_solution).score == 2


@pytest.mark.parametrize(
    ("more", "sentence"),
    [
        (
            IN_THE_ATTIC,
            "The 2 points for \"sing\" (rule 2) can't be had. Attic can't be reached. "
            "No exits lead from Hall to Attic.",
        ),
        ("  - {on: eat bun, then: {score: 1}}", "Rule 1 always answers that command first."),
        (
            "  - {on: rub bun, when: {done: fed}, then: {score: 1}}",
            'It needs the deed "fed", and the rule that does that uses up bun.',
        ),
        (
            "  - {on: sing, when: {has: gem}, then: {score: 1}}",
            "No order of moves brings it about.",
        ),
        (
            "endings: {rich: {win: true}}",
            'The ending "rich" can\'t be had. No rule has `end: rich`',
        ),
        ("endings: {lost: Too late.}", "there is no `turn_limit`."),
    ],
)
def test_it_names_what_cannot_be_had(more, sentence):
    findings = examine(adventure(WORLD + more).spec)
    assert len(findings.problems) == 1 and sentence in findings.problems[0]
    assert findings.survey.full_score == more.startswith("endings")
    assert not any("ending" in warning for warning in findings.warnings)


def test_running_out_of_time_is_an_ending_that_can_be_had():
    found = surveyed("turn_limit: 50\nendings: {lost: Too late.}")
    assert not found.impossible and not found.unsettled


def test_a_choice_between_points_is_no_fault():
    findings = examine(adventure(WORLD + "  - {on: burn bun, then: {consume: bun, score: 3}}").spec)
    assert not findings.problems
    assert "The full score of 5 can't be had in one game. The most is 4." in (
        findings.survey.summary()
    )
    assert findings.warnings[0] == (
        'One game can have only one of the point for "eat bun" (rule 1) '
        'and the 3 points for "burn bun" (rule 2).'
    )


def test_a_search_that_gives_up_claims_nothing():
    found = survey(adventure(WORLD).spec, ("go north", "take gem"), budget=1)
    assert (found.full_score, found.is_proven_best, found.impossible) == (None, False, ())
    assert found.unsettled == (
        'The search couldn\'t settle whether the point for "eat bun" (rule 1) can be had.',
    )


def test_a_point_that_cannot_be_had_fails_the_check(tmp_path, capsys):
    (tmp_path / "w.yaml").write_text(WORLD + IN_THE_ATTIC)
    with pytest.raises(typer.Exit) as done:
        check(str(tmp_path / "w.yaml"), as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert (done.value.exit_code, report["ok"], report["full_score"]) == (1, False, False)
    assert (report["best_score"], report["max_score"]) == (2, 4)
    assert report["solution"] and report["problems"] == report["impossible"] != []


def test_the_page_shows_the_fault_and_the_score():
    page = checking.check(WORLD + IN_THE_ATTIC, "w.yaml")
    assert page.index("1 problem to mend") < page.index("Winnable") < page.index("full score of 4")


def test_the_advice_on_a_lost_text_that_lose_does_not_show_works():
    more = "  - {on: jump, then: {lose: true}}\nendings: {lost: You fall.}"
    (problem,) = surveyed(more).impossible
    assert "`lose: true` doesn't show it: write `end: lost` in its place, in rule" in problem
    mended = more.replace("lose: true", "end: lost")
    assert not surveyed(mended).impossible
    assert "You fall." in adventure(WORLD + mended).step("jump").text
