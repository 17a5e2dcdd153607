"""An agent on the 54 stories, text only, with the dev and test halves apart.

Flags go to `lamplight eval`. The test half is for final figures only: never read or tune on it.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from bench_walkthroughs import STORIES

from agent.evaluation.tables import episode_table, for_people, summary_table


def main() -> None:
    splits = {Path(story["file"]).stem: story["split"] for story in STORIES}
    games = [flag for name in splits for flag in ("-g", name)]
    with tempfile.TemporaryDirectory() as scratch:
        flags = ["--text-only", "--json", "-o", scratch, *sys.argv[1:]]
        output = subprocess.check_output([sys.executable, "-m", "ui.cli", "eval", *games, *flags])
    episodes = episode_table(json.loads(output)["episodes"])
    halves = {half: episodes[episodes["game"].map(splits) == half] for half in ("dev", "test")}
    tables = {
        x: for_people(summary_table(rows)) for x, rows in (halves | {"all": episodes}).items()
    }
    print(pd.concat(tables).droplevel(1).to_string())
    sums = episodes.groupby("agent")[["model_calls", "prompt_tokens", "steps"]].sum()
    print("A step, cached tokens included:")
    print(sums.div(sums.pop("steps"), axis=0).round(2).to_string())


if __name__ == "__main__":
    main()
