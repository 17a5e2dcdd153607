"""Where the planner's steps go: python benchmarks/bench_waste.py STEPS TRIALS FOLDER...

The folders hold the stories of scripts/data/development.csv. They are played from text alone, with
no specialist, and those held out from tuning are shown apart.
"""

import csv
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import pandas as pd

from agent.memory import USEFUL, Memory
from agent.models.settings import NO_MODEL, ModelSettings
from agent.perception.command import TAKE_ALL
from agent.runs.episode import open_player, play

LISTED = Path(__file__).parents[1] / "scripts" / "data" / "development.csv"
STORIES = list(csv.DictReader(LISTED.open()))


def cause(memory: Memory) -> str:
    """Classify the latest step by what came of it, as the agent read it."""
    attempt = memory.recent[-1]
    command = attempt.command
    if attempt.effect in USEFUL or (attempt.effect == "moved" and memory.here.visits == 1):
        return "a new place, a thing, a change or points"
    if attempt.effect == "moved":
        return "walking known ground"
    if attempt.effect == "told":
        return "only a new description"
    if not attempt.refusal:
        return "an answer heard before"
    if command.way:
        return "invalid: no such way" if memory.statistics.is_wall(attempt) else "invalid: way shut"
    if command == TAKE_ALL:
        return "invalid: nothing to take"
    if attempt.failed_with("no_item", "unknown"):
        return "invalid: noun or verb not known"
    return "invalid: deed refused"


def episode(story: Path, seed: int, steps: int, causes: Counter[str]) -> float:
    with open_player(story, seed, True, None, specialists=False) as player:

        def count() -> bool:
            causes[cause(player.memory)] += 1
            return False

        result = play(player, "planner", ModelSettings(NO_MODEL), steps, count)
    return max(0, result.best_score or 0) / result.max_score if result.max_score else 0


def main() -> None:
    steps, trials = map(int, sys.argv[1:3])
    files = {path.name: path for folder in sys.argv[3:] for path in Path(folder).iterdir()}
    causes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    scores = defaultdict(list)
    for story in STORIES:
        for seed in range(trials):
            score = episode(files[story["file"]], seed, steps, causes[story["use"]])
            scores[story["use"], story["source"]].append(score)
    table = pd.DataFrame(causes).sort_index()
    print((100 * table / table.sum()).round(1).to_string())
    for (use, source), some in scores.items():
        print(f"{use}, {source}: {len(some) // trials} stories, mean score {mean(some):.2%}")


if __name__ == "__main__":
    main()
