"""How loading, checking and the agent grow from 1,000 to 10,000 rooms. Needs no model."""

import time
import tracemalloc
from statistics import mean

import pandas as pd

from agent.models.prompts import built_in
from agent.policies.planner import Planner
from agent.policies.state_prompt import state_values
from agent.runs.player import Player
from engine.adventure.loading.loader import load
from engine.adventure.play.game import Adventure
from engine.adventure.solver.generator import as_text, generate, usual_locks
from engine.adventure.solver.search import solve
from engine.session import Session

SEEDS = range(5)


def measure(rooms: int, seed: int) -> dict[str, float]:
    data = as_text(generate(rooms, usual_locks(rooms), seed), as_yaml=True).encode()
    started = time.perf_counter()
    spec = load(data, "world.yaml")
    verdict = solve(spec)
    checked = time.perf_counter() - started
    tracemalloc.start()
    solve(load(data, "world.yaml"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    player, planner = Player(Session(Adventure(spec, "world"))), Planner(seed)
    times, prompts = [], []
    while not player.session.over and player.session.steps < 8 * rooms:
        started = time.perf_counter()
        player.step(planner)
        times.append(time.perf_counter() - started)
        prompts.append(len(built_in()["direct"].text(state_values(player.memory))))
    if verdict.solution is None or not player.session.over:
        raise SystemExit(f"The world of {rooms} rooms and seed {seed} was not won.")
    return {
        "load and check s": checked,
        "peak MB": peak / 1e6,
        "ms a step": mean(times) * 1000,
        "longest prompt": max(prompts),
    }


def main() -> None:
    sizes = {n: pd.DataFrame([measure(n, seed) for seed in SEEDS]).mean() for n in (1000, 10_000)}
    table = pd.DataFrame(sizes)
    table["growth"] = table[10_000] / table[1000]
    print(table.round(3).to_string())


if __name__ == "__main__":
    main()
