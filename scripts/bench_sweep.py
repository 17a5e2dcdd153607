"""The cost of `lamplight eval` beside a bare Jericho loop, on the `random` sweep of 54 stories."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench_walkthroughs import STORIES
from jericho import FrotzEnv

from engine.catalog import find_named


def sweep(folder: Path, jobs: int) -> float:
    games = [flag for story in STORIES for flag in ("-g", Path(story["file"]).stem)]
    flags = ["-a", "random", "-t", "5", "--text-only", "--jobs", str(jobs), "-o", str(folder)]
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "ui.cli", "eval", *games, *flags], check=True)
    return time.perf_counter() - started


def bare(folder: Path) -> float:
    episodes = []
    for record in map(json.loads, (folder / "episodes.jsonl").read_text().splitlines()):
        trace = (folder / "traces" / f"{record['id']}.jsonl").read_text().splitlines()
        episodes.append(
            (str(find_named(record["game"])), [json.loads(x)["command"] for x in trace])
        )
    started = time.perf_counter()
    for path, commands in episodes:
        env = FrotzEnv(path)
        env.reset()
        for command in commands:
            if env.step(command)[2]:
                env.reset()
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        one, two = (sweep(Path(scratch, str(jobs)), jobs) for jobs in (1, 2))
        floor = bare(Path(scratch, "1"))
    print(f"Bare loop {floor:.1f} s, one job {one:.1f} s, two jobs {two:.1f} s")
    print(f"One job / bare: {one / floor:.2f} (target: at most 3)")
    print(f"One job / two jobs: {one / two:.2f} (target: at least 1.6)")


if __name__ == "__main__":
    main()
