"""The solver on real stories. Needs the stories in the games folder, and an idle machine.

score     each of the 54, by `lamplight solve` on one core, added to a CSV as it ends
report    that CSV's means, and its chart of score against time
others    story files that Jericho doesn't know, against `planner` at 1,000 steps
speed     commands a second in a search, against a bare loop of restore and step

The test half is for final figures only: never read or tune on it.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from typing import Any

from bench_walkthroughs import STORIES
from jericho import FrotzEnv

from engine.catalog import find_named
from engine.story.search.runner import Runner
from engine.story.search.search import Search

ROOT = Path(__file__).parents[1]
RESULTS, CHART = ROOT / "benchmarks" / "data" / "solver.csv", ROOT / "docs" / "solver.svg"
COLUMNS = ("story", "half", "score", "max_score", "won", "moves", "tried", "history")
HALVES = {Path(story["file"]).stem: story["split"] for story in STORIES}
BARE_COMMANDS = ("north", "take all", "open door", "examine me", "wait", "push wall")

Row = dict[str, str]


def lamplight(*arguments: str) -> Any:
    command = [sys.executable, "-m", "ui.cli", *arguments, "--json"]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))


def share(score: int | None, most: int | None) -> float:
    """A score as a part of the maximum. None counts for less than 0 or more than 1."""
    return min(1, max(0, (score or 0) / most)) if most else 0


def read_results() -> list[Row]:
    with RESULTS.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def score(names: list[str], seconds: int) -> None:
    """Solve those that the CSV lacks, as many at once as there are cores."""

    def solve(name: str) -> list[object]:
        found = lamplight("solve", "-g", name, "--seconds", str(seconds))
        figures = found["score"], found["max_score"], int(found["won"]), len(found["commands"])
        return [name, HALVES[name], *figures, found["tried"], json.dumps(found["history"])]

    if not RESULTS.exists():
        RESULTS.write_text(",".join(COLUMNS) + "\n", "utf-8")
    done = {row["story"] for row in read_results()}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for row in pool.map(solve, [name for name in names if name not in done]):
            with RESULTS.open("a", encoding="utf-8", newline="") as file:
                csv.writer(file, lineterminator="\n").writerow(row)


def share_at(row: Row, second: float) -> float:
    """What the search had found by then, up to what its replay bore out."""
    found = [points for at, points in json.loads(row["history"]) if at <= second]
    return share(min(max(found, default=0), int(row["score"])), int(row["max_score"]))


def report(seconds: int) -> None:
    rows, curves = read_results(), {}
    for half in ("test", "dev", "all"):
        own = [row for row in rows if half in ("all", row["half"])]
        shares = [share(int(row["score"]), int(row["max_score"])) for row in own]
        if not own:
            continue
        print(
            f"{half}: {len(own)} stories, mean {mean(shares):.1%}, median {median(shares):.1%}, "
            f"{sum(row['won'] == '1' for row in own)} won, {shares.count(0)} at nothing"
        )
        curves[half] = [mean(share_at(row, at) for row in own) for at in range(seconds + 1)]
    CHART.write_text(chart(curves, seconds), "utf-8")


def chart(curves: dict[str, list[float]], seconds: int) -> str:
    """An SVG of each curve, which has a share for each second."""
    top = 5 * (int(20 * max(map(max, curves.values()))) + 1)

    def x(second: float) -> float:
        return round(50 + 440 * second / seconds, 1)

    def y(percent: float) -> float:
        return round(260 - 220 * percent / top, 1)

    marks = ['<rect width="600" height="300" fill="white"/>']
    marks.append('<text x="50" y="22">Mean share of the points, against seconds of search</text>')
    for percent in range(0, top + 1, 5):
        marks.append(f'<path d="M50 {y(percent)}H490" stroke="#ddd"/>')
        marks.append(f'<text x="44" y="{y(percent) + 4}" text-anchor="end">{percent}%</text>')
    for second in range(0, seconds + 1, 10):
        marks.append(f'<text x="{x(second)}" y="280" text-anchor="middle">{second} s</text>')
    for (half, curve), colour in zip(curves.items(), ("#b45309", "#1d4ed8", "#555"), strict=False):
        points = " ".join(f"{x(at)},{y(100 * part)}" for at, part in enumerate(curve))
        marks.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        marks.append(f'<text x="498" y="{y(100 * curve[-1]) + 4}" fill="{colour}">{half}</text>')
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 300" font-size="13"'
    return "\n".join([f'{opening} font-family="sans-serif">', *marks, "</svg>\n"])


def others(files: list[str], seconds: int) -> None:
    def both(file: str) -> tuple[float, float]:
        solved = lamplight("solve", "-g", file, "--seconds", str(seconds))
        played = lamplight("run", "-g", file, "-a", "planner", "-n", "1000", "--model", "none")
        most = solved["max_score"] or played["max_score"]
        print(Path(file).stem, solved["score"], played["best_score"], "of", most, flush=True)
        return share(solved["score"], most), share(played["best_score"], most)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        solver, planner = map(mean, zip(*pool.map(both, files), strict=True))
    print(f"The solver has {solver:.1%}, and planner {planner:.1%}: {solver / planner:.1f} times")


def speed(names: list[str], seconds: int) -> None:
    ratios, rates = [], []
    for name in names:
        path = find_named(name)
        env, steps = FrotzEnv(str(path)), 0
        state, ends = env.get_state(), time.perf_counter() + 1
        while time.perf_counter() < ends:
            env.set_state(state)
            env.step(BARE_COMMANDS[steps % len(BARE_COMMANDS)])
            steps += 1
        with closing(Runner(path.read_bytes(), 0, [])) as runner:
            search, began = Search(path.read_bytes(), runner, seed=0), time.perf_counter()
            while time.perf_counter() < began + seconds:
                search.step(lambda: True)
            rates.append(runner.tried / (time.perf_counter() - began))
        ratios.append(rates[-1] / steps)
        print(f"{name}: {rates[-1]:.0f} commands a second, {ratios[-1]:.2f} of the bare loop's")
    print(f"Medians: {median(rates):.0f} a second, and {median(ratios):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["score", "report", "others", "speed"])
    parser.add_argument("stories", nargs="*", help="names, or for `others` files")
    parser.add_argument("--half", choices=["test", "dev"])
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    names = options.stories or [name for name in HALVES if options.half in (None, HALVES[name])]
    if options.measure == "report":
        report(options.seconds)
    else:
        {"score": score, "others": others, "speed": speed}[options.measure](names, options.seconds)


if __name__ == "__main__":
    main()
