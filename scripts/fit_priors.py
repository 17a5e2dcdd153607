"""Fit agent/priors/odds.csv: python scripts/fit_priors.py FOLDER...

The folders hold the stories of data/development.csv. Those marked `tuning` are surveyed and fitted,
and the printed figures are for those marked `held out`.
"""

import csv
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse, special
from survey import Room, survey

from agent.perception.english import signs_of
from agent.perception.prose.sights import is_lying, signs_of_things
from agent.perception.prose.ways import signs_of_ways
from agent.priors import FOLDER

STORIES = list(csv.DictReader((Path(__file__).parent / "data" / "development.csv").open()))
PENALTIES = {"way": 3, "known": 5, "taken": 3}
"""How hard each question's weights are pulled towards zero."""
LEAST_STORIES = 3
"""How many stories must show a sign for it to count, so that no word of one game gets in."""


class Case(NamedTuple):
    question: str
    signs: Sequence[str]
    answer: bool


def cases(room: Room) -> Iterator[Case]:
    for way, signs in signs_of_ways(room.body, room.back).items():
        yield Case("way", signs, room.ways[way])
    for mention, later, signs in signs_of_things(room.body):
        if (name := mention.name) in room.known:
            yield Case("known", signs, room.known[name])
        if name in room.taken:
            lying = ["lying"] if is_lying(mention, later=later) else []
            yield Case("taken", [*signs_of(name), *lying], room.taken[name])


def matrix(some: Sequence[Case], names: Sequence[str]) -> Any:
    """Build a matrix of cases by signs, with a 1 where a case shows a sign. "" is the intercept."""
    columns = {name: i for i, name in enumerate(names)}
    cells = [
        (i, columns[sign])
        for i, case in enumerate(some)
        for sign in columns.keys() & {"", *case.signs}
    ]
    shape = len(some), len(names)
    return sparse.csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))), shape=shape)


def fit(stories: Sequence[Sequence[Case]], penalty: float) -> dict[str, float]:
    """A logistic regression, in which a long story counts for less than its length."""
    spread: Counter[str] = Counter()
    for story in stories:
        spread.update({sign for case in story for sign in case.signs})
    names = ["", *sorted(sign for sign in spread if spread[sign] >= LEAST_STORIES)]
    every = [case for story in stories for case in story]
    signs, answers = matrix(every, names), np.array([float(case.answer) for case in every])
    shares = np.array([len(story) ** -0.5 for story in stories for _ in story])
    shares, pull = shares / shares.mean(), np.array([0] + [penalty] * len(names[1:]))

    def loss(weights: Any) -> tuple[float, Any]:
        sums = signs @ weights
        value = shares @ (np.logaddexp(0, sums) - answers * sums) + pull @ weights**2 / 2
        return value, signs.T @ (shares * (special.expit(sums) - answers)) + pull * weights

    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    fitted = zip(names, best, strict=True)
    return {sign: round(weight, 2) for sign, weight in fitted if abs(weight) >= 0.05 or not sign}


def explained(fitted: dict[str, float], some: Sequence[Case]) -> float:
    """The share of the log loss of one flat rate that the weights remove."""
    answers = np.array([float(case.answer) for case in some])
    sums = matrix(some, list(fitted)) @ np.array(list(fitted.values()))

    def loss(logits: Any) -> Any:
        return (np.logaddexp(0, logits) - answers * logits).sum()

    return float(1 - loss(sums) / loss(special.logit(answers.mean())))


def write(surveys: Sequence[list[Room]]) -> None:
    rows: list[tuple[str, str, float]] = []
    found = [[case for room in rooms for case in cases(room)] for rooms in surveys]
    for question, penalty in PENALTIES.items():
        stories = [[case for case in story if case.question == question] for story in found]
        listed = zip(stories, STORIES, strict=True)
        tuning = [story for story, row in listed if story and row["use"] == "tuning"]
        held_out = [case for story in stories if story not in tuning for case in story]
        fitted = fit(tuning, penalty)
        rows += [(question, sign, weight) for sign, weight in fitted.items()]
        print(f"{question}: {explained(fitted, held_out):.0%} of {len(held_out)} held-out cases")
    with (FOLDER / "odds.csv").open("w", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([("question", "sign", "weight"), *rows])


def main() -> None:
    files = {path.name: path for folder in sys.argv[1:] for path in Path(folder).iterdir()}
    if missing := [story["file"] for story in STORIES if story["file"] not in files]:
        sys.exit(f"These stories are in none of the folders: {', '.join(missing)}")
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:  # Jericho can't unload a story.
        write(list(pool.map(survey, (files[story["file"]] for story in STORIES))))


if __name__ == "__main__":
    main()
