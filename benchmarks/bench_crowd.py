"""A step's time for a lone visitor, and for 30 at once beside three worm games.

The crowd is measured twice: the second time, one of them also checks hard worlds throughout.
Each visitor has `planner` play the house at three steps a second, on a seed of their own. Every
step is checked against the same game played alone, so mixed state or any error ends the run.
"""

import argparse
import asyncio
import gc
import json
import random
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from html import escape
from statistics import median, quantiles

from visitors import Page, check_hard_worlds, client, own_server

from agent.policies import make_policy
from agent.runs.player import Player
from engine.catalog import open_game
from engine.session import Session

SPEED, SEEDS = 3, 60
Game = Callable[[Page, int, list[str]], AsyncIterator[float]]
"""Plays a seed to its end, where these are the rooms to expect. Yields each step's seconds."""


def rooms_alone(seed: int) -> list[str]:
    player, policy = Player(Session(open_game("house"), seed)), make_policy("planner", seed, None)
    while not player.session.over:
        player.step(policy)
    return [str(turn.observation.room) for turn in player.session.turns]


def require(sound: bool, seed: int, step: int) -> None:
    if not sound:
        raise RuntimeError(f"Step {step} of seed {seed} differs from the game played alone.")


async def on_the_page(page: Page, seed: int, rooms: list[str]) -> AsyncIterator[float]:
    """From the moment that Auto-play's step was due until its dashboard has arrived."""
    session, shown = page.session, 0
    await page.http.post("/api/reset", json={"session": session, "seed": seed})
    async for _ in page.play("run", speed=SPEED):
        arrived, step = time.time(), int(re.findall(r"Steps <b>(\d+)", page.panels["goal"])[0])
        here = f"<h2>{escape(rooms[step])}</h2>" in page.panels["room"]
        require(here and page.session == session and step >= shown, seed, step)
        if step > shown and (due := re.search('data-due="(.*?)"', page.panels["activity"])):
            # A page that falls behind is sent only the latest step, so those before it count too.
            for behind in range(step - shown):
                yield arrived - float(due[1]) + behind / SPEED
        shown = step
    require("Won" in page.panels["goal"] and shown == len(rooms) - 1, seed, shown)


async def by_the_api(page: Page, seed: int, rooms: list[str]) -> AsyncIterator[float]:
    """The round trip of one `POST /api/action`."""
    await page.http.post("/api/reset", json={"session": page.session, "seed": seed})
    body = {"session": page.session, "agent": "planner"}
    for step, room in enumerate(rooms[1:], 1):
        started = time.time()
        state = (await page.http.post("/api/action", json=body)).json()["state"]
        yield (took := time.time() - started)
        require((state["room"], state["turn"]) == (room, step), seed, step)
        await asyncio.sleep(1 / SPEED - took)


@dataclass(frozen=True)
class Measured:
    steps: list[float]
    ticks: int

    @property
    def p95(self) -> float:
        return quantiles(self.steps, n=20)[-1]


async def measure(
    url: str, game: Game, visitors: int, worms: int, seconds: float, hard: bool = False
) -> Measured:
    expected = [rooms_alone(seed) for seed in range(SEEDS)]
    steps: list[float] = []
    ticks: set[tuple[int, int, int]] = set()

    async def play(page: Page, seed: int) -> None:
        await asyncio.sleep(random.Random(seed).random())  # People don't press in one millisecond.
        while True:
            async for took in game(page, seed, expected[seed]):
                steps.append(took)
            seed = (seed + visitors) % SEEDS

    async def steer(page: Page, index: int) -> None:
        async with page.worm() as socket:
            life, dead = 0, False
            async for message in socket:
                frame = json.loads(message)
                ticks.add((index, life, frame["tick"]))
                if not dead and frame["state"] == "dead":
                    life += 1
                    await socket.send(json.dumps({"action": "restart"}))
                dead = frame["state"] == "dead"
        raise RuntimeError("A worm's socket was closed.")

    async with AsyncExitStack() as stack:
        config = (await (await stack.enter_async_context(client(url))).get("/config")).json()
        pages = [
            await stack.enter_async_context(Page.open(url, config)) for _ in range(visitors + worms)
        ]
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task((play if index < visitors else steer)(page, index))
                for index, page in enumerate(pages)
            ]
            tasks += [group.create_task(check_hard_worlds(page)) for page in pages[:hard]]
            await asyncio.sleep(seconds)
            while [task for task in tasks if task.cancel()]:  # A library may swallow the first.
                await asyncio.sleep(0.1)
    return Measured(steps, len(ticks))


def run(game: Game, seconds: float) -> dict[str, Measured]:
    with own_server() as (url, _):
        asyncio.run(measure(url, game, 1, 0, 2))  # Warms the server up.
        return {
            "alone": asyncio.run(measure(url, game, 1, 0, seconds)),
            "crowd": asyncio.run(measure(url, game, 30, 3, seconds)),
            "crowd and hard worlds": asyncio.run(measure(url, game, 30, 3, seconds, hard=True)),
        }


def main() -> None:
    ways = {"page": on_the_page, "api": by_the_api}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--by", choices=ways, default="page")
    parser.add_argument("--seconds", type=float, default=20, help="for each of a run's three rows")
    parser.add_argument("--runs", type=int, default=6, help="each on a new server")
    options = parser.parse_args()
    gc.freeze()  # All the visitors share this process, whose pauses would count as the server's.
    ratios = defaultdict[str, list[float]](list)
    for number in range(1, options.runs + 1):
        rows = run(ways[options.by], options.seconds)
        for label, row in rows.items():
            ratios[label].append(row.p95 / rows["alone"].p95)
            print(
                f"Run {number}, {label}: {len(row.steps)} steps, median "
                f"{median(row.steps) * 1000:.1f} ms, p95 {row.p95 * 1000:.1f} ms, ratio "
                f"{ratios[label][-1]:.1f}, {row.ticks / 3 / options.seconds:.1f} ticks/s a worm",
                flush=True,
            )
    for label in list(ratios)[1:]:
        print(f"Median ratio, {label}: {median(ratios[label]):.1f}")
    print("No error and no mixed state.")


if __name__ == "__main__":
    main()
