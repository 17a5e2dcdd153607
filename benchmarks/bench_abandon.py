"""The server's memory and child processes after each 1,000 of 5,000 abandoned sessions.

Of every 20 visitors, 11 open the page and play a step, 2 close it in the middle of Auto-play, 2
leave a worm running, 3 use the API, 1 uses MCP and 1 plays a story. None says goodbye.
"""

import argparse
import asyncio
import time
from typing import Any

import psutil
from fastmcp import Client
from visitors import Page, client, own_server

from ui.sessions.registry import STORY_IDLE_SECONDS

KINDS = ["step"] * 11 + ["auto"] * 2 + ["worm"] * 2 + ["api"] * 3 + ["mcp", "story"]
LEAST_SECONDS = 0.3
"""The least time that a visit takes. All come from one address, and must keep to its rate."""


async def visit(url: str, config: dict[str, Any], kind: str, story: str) -> None:
    if kind == "mcp":
        async with Client(f"{url}/mcp") as mcp:
            await mcp.call_tool("play_action", {"action": "east"})
    elif kind in ("api", "story"):
        async with client(url) as http:
            opened = await http.post(
                "/api/reset", json={"game": "house" if kind == "api" else story}
            )
            body = {"session": opened.json()["session"], "agent": "planner"}
            await http.post("/api/action", json=body)
    else:
        async with Page.open(url, config) as page:
            if kind == "worm":
                async with page.worm() as socket:
                    for _ in range(3):
                        await socket.recv()
            elif kind == "auto":
                await anext(page.play("run"))
            else:
                async for _ in page.play("step"):
                    pass


async def abandon(url: str, count: int, story: str) -> None:
    """Make `count` visits, five at a time."""
    async with client(url) as http:
        config = (await http.get("/config")).json()
    kinds = (KINDS[index % len(KINDS)] for index in range(count))

    async def one_after_another() -> None:
        for kind in kinds:
            await asyncio.gather(visit(url, config, kind, story), asyncio.sleep(LEAST_SECONDS))

    await asyncio.gather(*(one_after_another() for _ in range(5)))


def report(server: psutil.Process, sessions: int) -> float:
    time.sleep(3)
    megabytes = server.memory_info().rss / 1e6
    children = len(server.children(recursive=True))
    print(
        f"After {sessions:,} sessions: {megabytes:.1f} MB, {children} child processes", flush=True
    )
    return megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--story", default="detective", help="a story in the games folder")
    story = parser.parse_args().story
    with own_server() as (url, server):
        sizes = []
        for sessions in range(1000, 5001, 1000):
            asyncio.run(abandon(url, 1000, story))
            sizes.append(report(server, sessions))
        print(f"Growth from 1,000 to 5,000: {sizes[-1] / sizes[0] - 1:.1%}", flush=True)
        time.sleep(STORY_IDLE_SECONDS)
        print(f"A minute later: {len(server.children(recursive=True))} child processes")


if __name__ == "__main__":
    main()
