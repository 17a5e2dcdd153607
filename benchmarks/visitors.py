"""A server of its own, and visitors who speak to it as the page does, for the other scripts."""

import asyncio
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import httpx
import psutil
from gradio_client.utils import apply_diff
from websockets.asyncio.client import ClientConnection, connect

from agent.models.base import tls


@contextmanager
def own_server(model: str = "none") -> Iterator[tuple[str, psutil.Process]]:
    """On loopback, with an empty home. Anything that it logs counts as an error."""
    command = [sys.executable, "-m", "ui.cli", "serve", "--port", "0", "--model", model]
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as log:
        env = os.environ | {"LAMPLIGHT_HOME": home, "GRADIO_SERVER_NAME": "127.0.0.1"}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=log) as server:
            try:
                assert server.stdout is not None
                url = server.stdout.readline().decode().split()[-1]
                httpx.get(f"{url}/config", trust_env=False, timeout=60)
                yield url, psutil.Process(server.pid)
            finally:
                server.terminate()
        log.seek(0)
        if logged := log.read():
            raise RuntimeError(f"The server logged:\n{logged}")


def client(url: str) -> httpx.AsyncClient:
    async def check(answer: httpx.Response) -> None:
        answer.raise_for_status()

    return httpx.AsyncClient(
        base_url=url, trust_env=False, timeout=60, verify=tls(), event_hooks={"response": [check]}
    )


class Page:
    """One browser tab, without the drawing: Gradio's heartbeat, events and streams of patches."""

    def __init__(self, http: httpx.AsyncClient, config: dict[str, Any]) -> None:
        self.http, self._config = http, config
        self._hash = secrets.token_hex(6)
        self._parts = {part["id"]: part for part in config["components"]}
        self._values: dict[int, Any] = {}
        self._events: dict[str, asyncio.Queue[dict[str, Any]]] = {}
        self._reader: asyncio.Task[None] | None = None
        self._joining = asyncio.Lock()
        self.panels: dict[str, str] = {}

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str, config: dict[str, Any]) -> AsyncIterator["Page"]:
        """Leaving drops the connections with no goodbye, as a closed tab does."""
        async with client(url) as http:
            page = cls(http, config)
            async with http.stream("GET", f"/gradio_api/heartbeat/{page._hash}"):
                await page.do("", "load")
                timer = asyncio.create_task(page._tick())
                try:
                    yield page
                finally:
                    for task in filter(None, (timer, page._reader)):
                        if not task.cancel():
                            task.result()

    async def _tick(self) -> None:
        """Only the header's timer, the first, runs in a page that has opened no other tab."""
        handler, timer = next(
            (handler, id)
            for handler in self._config["dependencies"]
            for id, kind in handler["targets"]
            if kind == "tick"
        )
        while True:
            await asyncio.sleep(3)
            async for outputs in self._run(handler, timer, None):
                self._take(handler["outputs"], outputs)

    @property
    def session(self) -> str:
        return str(re.findall('data-session="(.*?)"', self.panels["session"])[0])

    def set(self, label: str, value: object) -> None:
        self._values |= {id: value for id in self._parts if self._called(id, label)}

    def _called(self, id: int | None, name: str) -> bool:
        props = self._parts.get(id, {}).get("props", {})
        return not name or name in (props.get("label"), props.get("value"))

    async def do(self, name: str, event: str = "click") -> None:
        async for _ in self.follow(name, event):
            pass

    def play(self, action: str, agent: str = "planner", speed: int = 3) -> AsyncIterator[None]:
        """Press the Explorer's Step or Auto-play: `action` is "step" or "run"."""
        sent = {"action": action, "agent": agent, "speed": str(speed), "limit": "60"}
        return self.follow("", "agent_asked", sent)

    async def follow(
        self, name: str, event: str = "click", sent: dict[str, str] | None = None
    ) -> AsyncIterator[None]:
        """Fire an event of the component with this label. Yields at each update of `panels`.

        With no name, it is any component's. `sent` is what the page's script gives with it.
        """
        for handler in self._config["dependencies"]:
            targets = [id for id, kind in handler["targets"] if kind == event]
            if handler["backend_fn"] and any(self._called(id, name) for id in targets):
                async for outputs in self._run(handler, targets[0], sent):
                    self._take(handler["outputs"], outputs)
                    yield

    def _take(self, ids: list[int], outputs: list[Any]) -> None:
        for id, value in zip(ids, outputs, strict=False):
            if isinstance(value, str) and self._parts[id]["type"] == "html":
                self.panels |= json.loads(value)["panels"]
            elif isinstance(value, str):
                self._values[id] = value

    async def _run(
        self, handler: dict[str, Any], trigger: int, sent: dict[str, str] | None
    ) -> AsyncIterator[list[Any]]:
        data = [
            self._values.get(id, self._parts[id]["props"].get("value")) for id in handler["inputs"]
        ]
        body = {"fn_index": handler["id"], "trigger_id": trigger, "session_hash": self._hash}
        body |= {"data": data, "event_data": sent}
        async with self._joining:
            joined = await self.http.post("/gradio_api/queue/join", json=body)
            id = joined.json()["event_id"]
            messages = self._events.setdefault(id, asyncio.Queue())
            if self._reader is None or self._reader.done():
                self._reader = asyncio.create_task(self._read())
        outputs: list[Any] = []
        while True:
            async with asyncio.timeout(60):
                message = await messages.get()
            if message.get("success") is False:
                raise RuntimeError(f"An event failed: {message}")
            if message["msg"] == "process_completed":
                del self._events[id]
                if not outputs:
                    yield message["output"]["data"]
                return
            if message["msg"] == "process_generating":
                news = message["output"]["data"]
                outputs = list(map(apply_diff, outputs, news)) if outputs else news
                yield outputs

    async def _read(self) -> None:
        """A page has one stream for all its events, which the server ends when none is left."""
        ended: set[str] = set()
        while self._events.keys() - ended:
            route = f"/gradio_api/queue/data?session_hash={self._hash}"
            async with self.http.stream("GET", route) as stream:
                async for line in stream.aiter_lines():
                    message = json.loads(line[5:]) if line.startswith("data:") else {}
                    if id := message.get("event_id"):
                        self._events.setdefault(id, asyncio.Queue()).put_nowait(message)
                        if message["msg"] == "process_completed":
                            ended.add(id)

    async def check(self, world: str) -> None:
        """Put this text in the Worlds tab's editor, press Check and wait for the report."""
        self.set("World file", world)
        await self.do("Check")

    @asynccontextmanager
    async def worm(self) -> AsyncIterator[ClientConnection]:
        """Open the Worm tab and press Play."""
        await self.do("Worm", "select")
        address = f"ws://{self.http.base_url.netloc.decode()}/ws/worm?session={self.session}"
        async with connect(address, proxy=None, max_queue=None) as socket:
            await socket.send(json.dumps({"action": "resume"}))
            yield socket


def dials(count: int = 8) -> dict[str, Any]:
    """A world of under 1 kB that takes the solver's whole budget: no dial can ever show 7."""
    names = [f"dial{n}" for n in range(count)]
    safe = {
        "on": "open safe",
        "when": {"exactly": dict.fromkeys(names, 7)},
        "then": {"set": "open"},
    }
    return {
        "start": "Vault",
        "goal": {"done": "open"},
        "counters": dict.fromkeys(names, 0),
        "rooms": {"Vault": {"items": [*names, "safe"]}},
        "rules": [*({"on": f"turn {name}", "then": {"add": {name: 2}}} for name in names), safe],
    }


async def check_hard_worlds(page: Page) -> None:
    """One after another, and never the same text twice."""
    while True:
        await page.check(json.dumps(dials() | {"title": secrets.token_hex(8)}))
        if not re.search("gave up|given up", page.panels["report"]):
            raise RuntimeError(f"That was no hard world: {page.panels['report'][:200]}")
