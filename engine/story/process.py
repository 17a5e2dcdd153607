"""An interpreter in a child process, with a deadline and a scratch folder."""

import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import threading
import weakref
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from engine.errors import BadInput, Busy

DEADLINE = 3.0
START_DEADLINE = 60.0
MOST_RUNNING = 64
INSTALL = 'Stories need the stories extra. In Lamplight\'s folder, run: pip install ".[stories]"'

_slots = threading.BoundedSemaphore(MOST_RUNNING)
_spare: list["Interpreter"] = []
"""Starting Python costs more than a whole episode, so one used interpreter waits for the next."""


class Crashed(Exception):
    """The interpreter hung, died or halted."""


@cache
def available() -> bool:
    return find_spec("jericho") is not None


def dismiss_spare() -> None:
    with suppress(IndexError):
        _spare.pop().kill()


class Interpreter:
    def __init__(self) -> None:
        if not available():
            raise BadInput(INSTALL)
        if not _slots.acquire(blocking=False):
            raise Busy(f"{MOST_RUNNING} stories are already in play. Try again when one ends.")
        self._folder = Path(tempfile.mkdtemp(prefix="lamplight-story-"))
        self.child = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
        )
        self.kill = weakref.finalize(self, _end, self.child, self._folder)
        self._receive(START_DEADLINE)

    @classmethod
    def borrow(cls) -> "Interpreter":
        with suppress(IndexError):
            if (spare := _spare.pop()).child.poll() is None:
                return spare
        return cls()

    def release(self) -> None:
        if _spare or self.child.poll() is not None:
            self.kill()
        else:
            _spare.append(self)

    def load(self, story: bytes, seed: int) -> dict[str, Any]:
        for leftover in self._folder.iterdir():
            leftover.unlink()
        file = self._folder / f"story.z{story[0]}"
        file.write_bytes(story)
        return self._ask({"file": file.name, "seed": seed}, 4 * DEADLINE)

    def step(self, command: str) -> dict[str, Any]:
        return self._ask({"command": command}, DEADLINE)

    def _ask(self, request: dict[str, Any], deadline: float) -> dict[str, Any]:
        assert self.child.stdin is not None
        with suppress(OSError, ValueError):  # A dead child shows up as a missing reply.
            self.child.stdin.write(json.dumps(request).encode() + b"\n")
            self.child.stdin.flush()
        return self._receive(deadline)

    def _receive(self, deadline: float) -> dict[str, Any]:
        output, fault = self.child.stdout, "crashed"
        assert output is not None
        with suppress(OSError, ValueError):
            poll = select.poll()
            poll.register(output, select.POLLIN)
            if poll.poll(deadline * 1000):
                reply: dict[str, Any] = json.loads(output.readline())
                if not reply.get("halted"):
                    return reply
            else:
                fault = "hung"
        self.kill()
        raise Crashed(fault)


def _end(child: "subprocess.Popen[bytes]", folder: Path) -> None:
    child.kill()
    with suppress(OSError), child:
        pass  # Leaving the block closes the pipes and reaps the child.
    shutil.rmtree(folder, ignore_errors=True)
    _slots.release()
