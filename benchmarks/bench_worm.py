"""The four intents and a baseline over 30 seeds of 120 seconds, and the cost of a tick."""

import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from typing import Any, get_args

import pandas as pd

from agent.worm.aims import Mode
from agent.worm.headless import fly
from engine.worm.arena import Arena
from engine.worm.bodies import TICKS, turn_for

SEEDS, SECONDS = range(30), 120


def baseline(seed: int) -> dict[str, Any]:
    """Play one game by steering straight at the nearest pellet."""
    arena = Arena(seed)
    me = arena.player
    while arena.alive and arena.ticks < SECONDS * TICKS:
        food = min(arena.pellets.values(), key=lambda pellet: me.distance(pellet.x, pellet.y))
        arena.tick(turn_for(me.bearing(food.x, food.y)))
    return {"score": me.score, "alive": arena.alive, "seconds_survived": arena.ticks / TICKS}


def outing(mode: Any, seed: int) -> dict[str, Any]:
    return {"intent": mode} | (
        baseline(seed) if mode == "baseline" else asdict(fly(mode, SECONDS, seed))
    )


def tick_cost(rivals: int) -> float:
    ticks, seconds = 0, 0.0
    for seed in range(8):
        arena, started = Arena(seed, rivals), time.perf_counter()
        while arena.alive and arena.ticks < 300:
            arena.tick(0)
        ticks, seconds = ticks + arena.ticks, seconds + time.perf_counter() - started
    return seconds / ticks / (rivals + 1) * 1e6


def main() -> None:
    modes = [mode for mode in (*get_args(Mode), "baseline") for _ in SEEDS]
    with ProcessPoolExecutor(2) as pool:
        table = pd.DataFrame(pool.map(outing, modes, [*SEEDS] * 5)).groupby("intent").mean()
    table["x real time"] = table["seconds_survived"] / table.pop("wall_seconds")
    print(table.round(2).to_string())
    print("Microseconds a worm a tick:", {n: round(tick_cost(n), 1) for n in (12, 48, 192)})


if __name__ == "__main__":
    main()
