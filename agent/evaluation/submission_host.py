"""Runs a submission's StudentAgent. As a script, because its `agent` must not meet ours."""

import asyncio
import importlib
import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

from fastmcp import Client


async def run(url: str, call: dict[str, Any]) -> dict[str, Any]:
    sys.path.insert(0, str(Path.cwd()))
    student = importlib.import_module("agent").StudentAgent()
    async with Client(url) as client:
        result = await student.run(client=client, **call)
    error = getattr(result, "error", None)
    return {
        "claimed": getattr(result, "final_score", None),
        "error": error and f"reported: {error}",
    }


def end_with_the_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    url, call, verdict_file = sys.argv[1:]
    threading.Thread(target=end_with_the_parent, daemon=True).start()
    try:
        verdict = asyncio.run(run(url, json.loads(call)))
    except Exception as error:
        verdict = {"error": f"raised {type(error).__name__}: {error}"}
    Path(verdict_file).write_text(json.dumps(verdict, default=str), "utf-8")
    sys.stdout.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
