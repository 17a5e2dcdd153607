"""How loading, checking and the agent grow when a world is ten times the size. Needs no model."""

import argparse
import time
import tracemalloc
from statistics import mean, median
from typing import Any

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


def levers(rooms: int) -> dict[str, Any]:
    """A chain of rooms, each with a lever whose rule unlocks the next."""
    chain: dict[str, Any] = {
        f"Room {n}": {"items": f"lever {n}", "locked": n > 0, "passages": {"east": f"Room {n + 1}"}}
        for n in range(rooms)
    }
    rules = [
        {"on": f"pull lever {n}", "then": {"unlock": f"Room {n + 1}", "set": f"pulled {n}"}}
        for n in range(rooms)
    ]
    return {
        "start": "Room 0",
        "goal": {"at": f"Room {rooms}", "done": [f"pulled {n}" for n in range(rooms)]},
        "rooms": chain | {f"Room {rooms}": {"locked": True}},
        "items": {f"lever {n}": {"fixed": True} for n in range(rooms)},
        "rules": rules,
    }


def coins(count: int) -> dict[str, Any]:
    """One room, and a goal that asks for every coin in it."""
    names = [f"coin {n}" for n in range(count)]
    return {"start": "Vault", "goal": {"has": names}, "rooms": {"Vault": {"items": list(names)}}}


def maze(rooms: int) -> dict[str, Any]:
    return generate(rooms, usual_locks(rooms), 0)


def seconds_to_check(world: dict[str, Any]) -> float:
    data, times = as_text(world, as_yaml=True).encode(), []
    for _ in range(3):
        started = time.process_time()
        if solve(load(data, "world.yaml")).solution is None:
            raise SystemExit("A world was not proven.")
        times.append(time.process_time() - started)
    return median(times)


def measure(rooms: int, seed: int) -> dict[str, float]:
    data = as_text(generate(rooms, usual_locks(rooms), seed), as_yaml=True).encode()
    tracemalloc.start()
    verdict = solve(spec := load(data, "world.yaml"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    player, planner = Player(Session(Adventure(spec, "world"))), Planner(seed)
    times, prompts = [], []
    while not player.session.over and player.session.steps < 8 * rooms:
        started = time.process_time()
        player.step(planner)
        times.append(time.process_time() - started)
        prompts.append(len(built_in()["direct"].text(state_values(player.memory))))
    if verdict.solution is None or not player.session.over:
        raise SystemExit(f"The world of {rooms} rooms and seed {seed} was not won.")
    return {
        "peak MB": peak / 1e6,
        "ms a step": mean(times) * 1000,
        "longest prompt": max(prompts),
    }


def checker() -> None:
    for shape, size in ((levers, 300), (coins, 20), (coins, 500), (maze, 1000)):
        small, large = (seconds_to_check(shape(n)) for n in (size, size * 10))
        times = f"{size:,} in {small:.3f} s, {size * 10:,} in {large:.3f} s"
        print(f"{shape.__name__}: {times}, growth {large / small:.1f}", flush=True)


def agent() -> None:
    sizes = {n: pd.DataFrame([measure(n, seed) for seed in SEEDS]).mean() for n in (1000, 10_000)}
    table = pd.DataFrame(sizes)
    table["growth"] = table[10_000] / table[1000]
    print(table.round(3).to_string())


if __name__ == "__main__":
    parts = {"checker": checker, "agent": agent}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="Run only this one.")
    only = parser.parse_args().part
    for part in [only] if only else parts:
        parts[part]()
