"""What the agent assumes before it has played, from the data files in this folder."""

import csv
import math
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def _toml(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def table(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((FOLDER / f"{name}.csv").read_text("utf-8").splitlines()))


def weights(part: str) -> dict[str, float]:
    """The numbers of one part in weights.csv, by name."""
    return {row["name"]: float(row["value"]) for row in _WEIGHTS if row["part"] == part}


def odds(question: str, signs: Iterable[str]) -> float:
    """The odds of a yes to a question, by the logistic model of scripts/fit_priors.py."""
    fitted = _FITTED[question]
    return 1 / (1 + math.exp(-fitted[""] - sum(fitted.get(sign, 0) for sign in signs)))


_WEIGHTS = table("weights")
_FITTED: dict[str, dict[str, float]] = {}
for _row in table("odds"):
    _FITTED.setdefault(_row["question"], {})[_row["sign"]] = float(_row["weight"])
WORDS = {
    part: {name: dict.fromkeys(words.split()).keys() for name, words in lists.items()}
    for part, lists in _toml("words").items()
}
"""The lists of words.toml, by section and name. Each is a set that keeps its order."""
VERBS, GRAMMAR = WORDS["verbs"], WORDS["grammar"]
PHRASES = {
    part: {name: re.compile("|".join(forms), re.MULTILINE) for name, forms in lists.items()}
    for part, lists in _toml("phrases").items()
}
USES: dict[tuple[str, str], dict[str, float]] = {}
"""The worth of each verb, by when it applies and of what."""
for _use in table("uses"):
    USES.setdefault((_use["when"], _use["of"]), {})[_use["verb"]] = float(_use["worth"])
