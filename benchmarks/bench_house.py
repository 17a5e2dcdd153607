"""`direct` in worlds of keys and locks, beside stand-ins that pick from the same prompt's lines."""

import argparse
import json
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

import pandas as pd

from agent.memory import Memory
from agent.models.settings import NO_MODEL, ModelSettings
from agent.policies.base import Policy
from agent.policies.frontier import frontier_ways, loose_things
from agent.runs.episode import Result, play
from agent.runs.player import Player
from engine.adventure.solver.generator import generate
from engine.catalog import game_from, open_game
from engine.game import Decision, Game, Observation
from engine.session import Session
from ui.cli.downloads import fetched

WRITTEN = Path(__file__).with_name("data") / "keys-and-locks"
STEP_LIMITS = {"written": 60, "generated": 60, "house": 40}
CHANCE_TRIALS = 20
"""How often a stand-in plays each game that the model plays once."""
Choices = Callable[[Memory], list[str]]


def takes(memory: Memory) -> list[str]:
    return [f"take {thing}" for thing in loose_things(memory, memory.here)]


def frontier(memory: Memory) -> list[str]:
    return [f"go {way}" for way in frontier_ways(memory)]


STAND_INS: dict[str, Choices] = {
    "chance: any exit or thing": lambda m: takes(m) + [f"go {way}" for way in m.here.exits],
    "chance: frontier or thing": lambda m: takes(m) + frontier(m),
    "rule: thing, then frontier": lambda m: takes(m) or frontier(m),
}


class PickAtRandom:
    def __init__(self, choices: Choices, seed: int) -> None:
        self._choices, self._random = choices, random.Random(seed)

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        return Decision(self._random.choice(self._choices(memory) or ["look"]), decided_by="random")


def games(kind: str, count: int) -> Iterator[Game]:
    if kind == "written":
        yield from map(open_game, sorted(WRITTEN.glob("*.yaml")))
    elif kind == "generated":
        for seed in range(count):
            yield game_from(json.dumps(generate(10, 3, seed)).encode(), "generated.json")
    else:
        yield from (open_game("house") for _ in range(count))


def episode(game: Game, agent: str | Policy, model: ModelSettings, seed: int, steps: int) -> Result:
    return play(Player(Session(game.fresh(), seed)), agent, model, steps)


def summary(results: list[Result]) -> dict[str, object]:
    wins = [result.steps for result in results if result.won]
    steps = sum(result.steps for result in results)
    return {
        "won": f"{len(wins)}/{len(results)}",
        "steps a win": round(mean(wins), 1) if wins else None,
        "model's share": sum(result.decided_by.get("model", 0) for result in results) / steps,
        "seconds a step": round(sum(result.seconds for result in results) / steps, 2),
    }


def measure(kind: str, count: int, model: ModelSettings) -> pd.DataFrame:
    chosen, limit, nobody = list(games(kind, count)), STEP_LIMITS[kind], ModelSettings(NO_MODEL)
    rows = {}
    for agent in ("direct", "planner") if model.wanted else ("planner",):
        rows[agent] = [episode(game, agent, model, seed, limit) for seed, game in enumerate(chosen)]
    for name, choices in STAND_INS.items():
        rows[name] = [
            episode(game, PickAtRandom(choices, seed), nobody, seed, limit)
            for seed, game in enumerate(chosen * CHANCE_TRIALS)
        ]
    return pd.DataFrame.from_dict({name: summary(row) for name, row in rows.items()}, "index")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="builtin")
    parser.add_argument("--count", type=int, default=10, help="seeds, and generated worlds")
    parser.add_argument("--worlds", nargs="+", choices=STEP_LIMITS, default=list(STEP_LIMITS))
    options = parser.parse_args()
    model = fetched(ModelSettings().named_by_host(options.model))
    for kind in options.worlds:
        print(f"\n{kind}\n{measure(kind, options.count, model).to_string()}", flush=True)


if __name__ == "__main__":
    main()
