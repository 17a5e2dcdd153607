"""`planner` on fresh TextWorld games, text only. Needs `tw-make`: `pip install textworld`.

The one argument is a folder for the games, which take 5 to 10 seconds each to make and are reused.
The agent was developed on seeds below 100.
"""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd

_ONE, _THREE = "--recipe 1 --take 1", "--recipe 3 --take 3"
# The settings of the ten levels in TALES.
COOKING = [
    *(f"{_ONE} {more}" for more in ("", "--cook", "--cut", "--go 6", "--go 9", "--go 12")),
    f"{_ONE} --cook --cut",
    *(f"{_THREE} --go {more}" for more in ("6", "6 --cook --cut", "12 --cook --cut")),
]
# Levels past 100 add dead ends. Those from 151 to 200 and past 233 are too large for the Z-machine.
COINS = (1, 17, 32, 48, 64, 80, 95, 111, 127, 143, 105, 119, 135, 150, 201, 207, 214, 220, 227, 233)
# For each kind of game: the step limit, and the arguments that make each game.
SUITES = {
    "cooking": (
        100,
        [
            f"tw-cooking --open {level} --seed {seed}"
            for level in COOKING
            for seed in (101, 102, 103)
        ],
    ),
    "treasure": (
        300,
        [
            f"tw-treasure_hunter --level {1 + round(n * 29 / 19)} --seed {200 + n}"
            for n in range(20)
        ],
    ),
    "coins": (
        300,
        [f"tw-coin_collector --level {level} --seed {300 + n}" for n, level in enumerate(COINS)],
    ),
}


def make(folder: Path, arguments: str) -> Path:
    # Jericho reads the score only from a file whose name starts with "tw-".
    game = folder / ("-".join(word.strip("-") for word in arguments.split()) + ".z8")
    if not game.exists():
        command = ["tw-make", *arguments.split(), "--output", str(game), "--silent"]
        subprocess.run(command, check=True)
    return game


def main() -> None:
    folder = Path(sys.argv[1])
    for suite, (steps, makings) in SUITES.items():
        with ThreadPoolExecutor(2) as pool:
            games = list(pool.map(lambda arguments: make(folder, arguments), makings))
        with tempfile.TemporaryDirectory() as scratch:
            flags = ["-a", "planner", "-t", "1", "-n", str(steps), "--text-only", "--json"]
            flags += ["-o", scratch, *(word for game in games for word in ("-g", str(game)))]
            output = subprocess.check_output([sys.executable, "-m", "ui.cli", "eval", *flags])
        runs = pd.DataFrame(json.loads(output)["episodes"])
        print(
            f"{suite}: {runs['won'].sum()} of {len(runs)} won, mean normalized score "
            f"{(runs['best_score'] / runs['max_score']).mean():.1%}, "
            f"{runs['steps'].mean():.0f} steps on average of {steps}"
        )


if __name__ == "__main__":
    main()
