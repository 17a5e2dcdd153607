"""A course-style submission: its agent runs in its own process, against our tools and limits."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent.runs.player import Player
from engine.errors import BadInput
from engine.words import clip

TIME_LIMIT = 600.0
MAX_BYTES = 50_000_000
GRACE = 2.0
"""Seconds that an agent has to return once it has no steps left."""
NOTE = "A submission gets Lamplight's five tools. Its own mcp_server.py, if it has one, is not run."
_LEFT_OUT = ("__pycache__", "venv", "node_modules", "results")


@dataclass(frozen=True)
class Submission:
    name: str
    files: Mapping[str, bytes]


def read_submission(folder: Path) -> Submission:
    if not (folder / "agent.py").is_file():
        raise BadInput(f"{folder} has no agent.py. A submission's agent.py defines StudentAgent.")
    files: dict[str, bytes] = {}
    size = 0
    for root, folders, names in os.walk(folder):
        folders[:] = [x for x in folders if not x.startswith(".") and x not in _LEFT_OUT]
        for path in filter(Path.is_file, (Path(root, name) for name in names)):
            if (size := size + path.stat().st_size) > MAX_BYTES:
                raise BadInput(f"{folder} holds over {MAX_BYTES // 10**6} MB.")
            files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return Submission(folder.resolve().name, files)


def play_submission(
    player: Player, submission: Submission, steps: int, time_limit: float, *, verbose: bool = False
) -> tuple[str, float | None]:
    """The episode's status, and the score that the agent claimed, which counts for nothing."""
    session = player.session
    with tempfile.TemporaryDirectory() as scratch, _serving(player, steps) as url:
        home, verdict = Path(scratch, "submission"), Path(scratch, "verdict.json")
        for name, data in submission.files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(data)
        call = {
            "game": session.game.name,
            "max_steps": steps,
            "seed": session.seed,
            "verbose": verbose,
        }
        host = Path(__file__).with_name("submission_host.py")
        output = sys.stderr if verbose else subprocess.DEVNULL
        env = {k: v for k, v in os.environ.items() if k != "LAMPLIGHT_API_KEY"}
        with subprocess.Popen(
            [sys.executable, "-P", str(host), url, json.dumps(call), str(verdict)],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            cwd=home,
            env=env
            | {"GAME": session.game.name, "NO_PROXY": f"127.0.0.1,{env.get('NO_PROXY', '')}"},
            start_new_session=True,
        ) as child:
            try:
                stopped = _supervise(child, player, steps, time_limit)
            finally:
                child.kill()
                with suppress(OSError, AttributeError):  # And whatever it started, where we can.
                    os.killpg(child.pid, signal.SIGKILL)
        return _status(verdict, stopped, child.returncode)


def _supervise(child: "subprocess.Popen[bytes]", player: Player, steps: int, limit: float) -> str:
    end, why = time.monotonic() + limit, f"stopped at the time limit of {limit:g} s"
    while child.poll() is None:
        if player.session.steps >= steps and end > time.monotonic() + GRACE:
            end, why = time.monotonic() + GRACE, "stopped at the step limit"
        if time.monotonic() > end:
            return why
        time.sleep(0.02)
    return ""


def _status(file: Path, stopped: str, exit_code: int) -> tuple[str, float | None]:
    try:
        verdict: dict[str, Any] = dict(json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return stopped or f"exited with status {exit_code}", None
    claimed = verdict.get("claimed")
    status = clip(str(verdict.get("error") or "ok"), 200)
    return status, claimed if isinstance(claimed, int | float) and abs(claimed) < 1e12 else None


@contextmanager
def _serving(player: Player, steps: int) -> Iterator[str]:
    import uvicorn

    from agent.mcp.tools import make_server
    from agent.mcp_server import ServedPlayer

    class LimitedPlayer(ServedPlayer):
        def play(self, action: str) -> str:
            session = player.session
            with session.lock:
                if session.steps >= steps:
                    return "GAME OVER: no steps are left."
                if session.turns[-1].observation.outcome == "won":
                    return "GAME OVER: you have won."
                if session.over:
                    session.restart()
                return super().play(action)

    path, served = f"/{secrets.token_hex(8)}", LimitedPlayer(player)
    app = make_server(lambda _: served).http_app(path)
    server = uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}{path}"
        finally:
            server.should_exit = True
            thread.join()
