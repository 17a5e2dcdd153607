"""An interpreter in a child process, with a deadline and a scratch folder."""

import json
import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from contextlib import ExitStack, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from engine.errors import BadInput, Busy
from engine.processes import ended_from_outside

STARTER = str(Path(__file__).with_name("start_worker.py"))
DEADLINE = 3.0
"""Seconds of the processor's time for one command, so that a busy machine is no hang."""
SLOWEST = 5
"""How many times its deadline a request may take by the clock."""
START_DEADLINE = 60.0
MOST_RUNNING = 64
PATIENCE = 30.0
"""How long a story waits for an interpreter, when all are in use."""
INSTALL = 'Stories need the stories extra. In Lamplight\'s folder, run: pip install ".[stories]"'

_slots = threading.BoundedSemaphore(MOST_RUNNING)
_spare: list["Interpreter"] = []
"""Starting Python costs more than a whole episode, so one used interpreter waits for the next."""
_waiting: list[None] = []


class NotInstalled(BadInput):
    """Stories can't be played, since their extra is missing."""


class Crashed(Exception):
    """The interpreter hung, died or halted, on what the story or the command did."""


class Lost(Busy):
    """The interpreter was killed or starved from outside, so the same request may well work."""


@cache
def available() -> bool:
    return find_spec("jericho") is not None


def dismiss_spare() -> None:
    with suppress(IndexError):
        _spare.pop().kill()


def wanted() -> int:
    """How many stories are waiting for another to give up its interpreter."""
    return max(0, len(_waiting) - len(_spare))


class Interpreter:
    def __init__(self) -> None:
        """Takes over one of the slots, which `borrow` has acquired."""
        with ExitStack() as undo:
            undo.callback(_slots.release)
            self._folder = Path(tempfile.mkdtemp(prefix="lamplight-story-"))
            undo.callback(shutil.rmtree, self._folder, ignore_errors=True)
            self.child = subprocess.Popen(
                [sys.executable, "-P", STARTER, "engine.story.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self._folder,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,
            )
            self.kill = weakref.finalize(self, _end, self.child, undo.pop_all())
        self._receive(START_DEADLINE)

    @classmethod
    def borrow(cls) -> "Interpreter":
        if not available():
            raise NotInstalled(INSTALL)
        try:
            return _spare_or_slot() or cls()
        except (OSError, Crashed) as fault:
            raise _unable(fault) from fault

    def release(self) -> None:
        if (_spare and not wanted()) or self.child.poll() is not None:
            self.kill()
        else:
            _spare.append(self)

    def load(self, story: bytes, seed: int) -> dict[str, Any]:
        file = self._folder / f"story.z{story[0]}"
        try:
            for leftover in self._folder.iterdir():
                leftover.unlink()
            file.write_bytes(story)
        except OSError as fault:
            raise _unable(fault) from fault
        return self._request({"file": file.name, "seed": seed}, 4 * DEADLINE)

    def step(self, command: str) -> dict[str, Any]:
        """Play one line, and give the worker's report of it."""
        self._write({"command": command}, DEADLINE)
        return self._receive(SLOWEST * DEADLINE)

    def ask(self, questions: list[str]) -> dict[str, Any]:
        """The story's answers and its status line, at no cost of a turn."""
        return self._request({"questions": questions}, DEADLINE * len(questions))

    def _request(self, request: dict[str, Any], deadline: float) -> dict[str, Any]:
        self._write(request, deadline)
        return self._receive(SLOWEST * deadline)

    def _write(self, request: dict[str, Any], deadline: float) -> None:
        assert self.child.stdin is not None
        with suppress(OSError, ValueError):  # A dead child shows up as a missing reply.
            self.child.stdin.write(json.dumps(request | {"seconds": deadline}).encode() + b"\n")
            self.child.stdin.flush()

    def _receive(self, seconds: float) -> dict[str, Any]:
        output = self.child.stdout
        assert output is not None
        with suppress(OSError, ValueError):
            poll = select.poll()
            poll.register(output, select.POLLIN)
            if not poll.poll(seconds * 1000):
                self.kill()
                raise Lost("The story's interpreter stopped answering. Try again in a moment.")
            reply: dict[str, Any] = json.loads(output.readline())
            if reply.get("halted"):  # The story did. The process can load it afresh.
                raise Crashed("crashed")
            return reply
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(DEADLINE)  # Our own signal must not hide how it ended.
        self.kill()
        if ended_from_outside(self.child.returncode):
            raise Lost("The story's interpreter was killed. Try again in a moment.")
        raise Crashed("hung" if self.child.returncode == -signal.SIGPROF else "crashed")


def _spare_or_slot() -> Interpreter | None:
    """A used interpreter, or else None and a slot for a new one."""
    give_up = time.monotonic() + PATIENCE
    _waiting.append(None)
    try:
        while True:
            with suppress(IndexError):
                if (spare := _spare.pop()).child.poll() is None:
                    return spare
                spare.kill()
            if _slots.acquire(blocking=False):
                return None
            if time.monotonic() >= give_up:
                raise Busy(f"{MOST_RUNNING} stories are already in play. Try again when one ends.")
            time.sleep(0.02)
    finally:
        _waiting.pop()


def _unable(fault: Exception) -> Busy:
    """The fault is the machine's and not the story's, so a save of it is still sound."""
    cause = fault.strerror if isinstance(fault, OSError) else f"it {fault}"
    return Busy(f"The story's interpreter could not start: {cause}. Try again in a moment.")


def _end(child: "subprocess.Popen[bytes]", undo: ExitStack) -> None:
    child.kill()
    with undo, suppress(OSError), child:
        pass  # Leaving the block closes the pipes and reaps the child.
