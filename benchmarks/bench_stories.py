"""An agent on the 54 stories, text only, with the test and dev halves apart.

Flags other than --half go to `lamplight eval`. The test half is for final figures only: never read
or tune on it.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from bench_walkthroughs import STORIES

from evaluation.comparison import pair_table, pairs_for_people
from evaluation.tables import episode_table, for_people, summary_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--half", choices=["test", "dev"])
    chosen, flags = parser.parse_known_args()
    splits = {Path(story["file"]).stem: story["split"] for story in STORIES}
    names = [name for name, half in splits.items() if chosen.half in (None, half)]
    games = [word for name in names for word in ("-g", name)]
    with tempfile.TemporaryDirectory() as scratch:
        flags = ["--text-only", "--json", "-o", scratch, *flags]
        output = subprocess.check_output([sys.executable, "-m", "ui.cli", "eval", *games, *flags])
    episodes = episode_table(json.loads(output)["episodes"])
    parts = dict(list(episodes.groupby(episodes["game"].map(splits)))[::-1]) | {"all": episodes}
    tables = {name: for_people(summary_table(rows)) for name, rows in parts.items()}
    print(pd.concat(tables).droplevel(1).to_string())
    if episodes["agent"].nunique() > 1:
        pairs = {name: pairs_for_people(pair_table(rows)) for name, rows in parts.items()}
        print(pd.concat(pairs).droplevel(1).to_string())


if __name__ == "__main__":
    main()
