"""Runs StudentAgent, connected to Lamplight's tools or to its own server."""

import asyncio
import faulthandler
import importlib
import json
import os
import signal
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from numbers import Real
from typing import Any, NoReturn

from fastmcp import Client
from fastmcp.client.transports import StdioTransport

from . import verdict
from .episode import SCRATCH, URL


def finish(said: dict[str, Any]) -> NoReturn:
    """Write the report and exit at once, so that no leftover thread or stuck server delays it."""
    verdict.write("agent", said)
    os._exit(0)


def fail(error: BaseException) -> NoReturn:
    """Report a crash and exit. If the submission's server died first, its fault is reported."""
    finish(verdict.read("server") or verdict.fault(error))


def claims(result: object) -> dict[str, Any]:
    score, error = (
        result.get(name) if isinstance(result, Mapping) else getattr(result, name, None)
        for name in ("final_score", "error")
    )
    claimed = float(score) if isinstance(score, Real) and abs(float(score)) < 1e12 else None
    return {"claimed": claimed, "error": f"reported: {error}" if error else ""}


async def run(call: dict[str, Any], own_server: bool) -> None:
    arguments = ["-P", "-m", f"{__package__}.run_server"]
    server = StdioTransport(sys.executable, arguments, dict(os.environ), str(verdict.FOLDER))
    client = Client(server if own_server else f"{URL}/mcp")
    verdict.enter_folder()
    module = importlib.import_module("agent")
    if not hasattr(module, "StudentAgent"):
        finish({"error": "has no StudentAgent in its agent.py"})
    student = module.StudentAgent()
    async with client:
        (SCRATCH / "playing").touch()
        try:
            finish(claims(await student.run(client=client, **call)))
        except BaseException as error:
            fail(error)


def end_with_the_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    with suppress(AttributeError):
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def main() -> None:
    task = json.loads(sys.argv.pop())
    threading.Thread(target=end_with_the_parent, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # A forgotten input() fails, and doesn't wait.
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, all_threads=False, chain=True)
    try:
        asyncio.run(run(**task))
    except BaseException as error:
        fail(error)


if __name__ == "__main__":
    main()
