"""An interpreter's process, seen from the search. A crash or a hang costs the one command."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from engine.errors import BadInput
from engine.processes import ended_from_outside
from engine.story.process import STARTER
from engine.story.search.snapshots import Batch, Opening, Snapshot, StoryReply


class _Died(Exception):
    pass


class Runner:
    """Tries commands from snapshots. `close` ends its process."""

    def __init__(self, code: bytes, seed: int, commands: Sequence[str]) -> None:
        """`commands` lead to where the search starts. Raises BadInput if it can't start there."""
        self.tried = 0
        """How many commands it has played."""
        self.harmful: set[str] = set()
        """The commands that have ended its process, and aren't tried again."""
        self._scratch = tempfile.TemporaryDirectory(prefix="lamplight-search-")
        story = Path(self._scratch.name, f"story.z{code[0]}")
        self._progress = Path(self._scratch.name, "progress")
        story.write_bytes(code)
        self._progress.write_bytes(bytes(4))
        self._greeting = story.name, self._progress.name, seed, list(commands)
        try:
            self.opening = self._start()
        except BaseException:
            self.close()
            raise

    def try_each(self, snapshot: Snapshot, commands: Sequence[str]) -> list[StoryReply | None]:
        """Try each command from the snapshot. One that breaks the story gets None."""
        replies: dict[str, StoryReply | None] = {}
        while waiting := [
            command
            for command in commands
            if command not in replies and command not in self.harmful
        ]:
            replies.update(zip(waiting, self._run(Batch(snapshot, waiting)), strict=False))
        return [replies.get(command) for command in commands]

    def play(self, snapshot: Snapshot, commands: Sequence[str]) -> list[StoryReply]:
        """Play the commands in a row. There are fewer replies if one breaks or ends the story."""
        replies: list[StoryReply | None] = []
        while not replies and (safe := list(takewhile(self._is_safe, commands))):
            replies = self._run(Batch(snapshot, safe, chained=True))
        return [reply for reply in replies if reply]

    def close(self) -> None:
        self._end()
        self._scratch.cleanup()

    def _is_safe(self, command: str) -> bool:
        return command not in self.harmful

    def _run(self, batch: Batch) -> list[StoryReply | None]:
        """Run a batch. If the process dies, note the command that did it, and give no replies."""
        try:
            replies: list[StoryReply | None] = self._ask(batch)
        except _Died:
            index = int.from_bytes(self._progress.read_bytes())
            if not ended_from_outside(self._child.wait()):
                self.harmful.add(batch.commands[min(index, len(batch.commands) - 1)])
            self._end()
            self._start()
            return []
        self.tried += len(replies)
        return replies

    def _start(self) -> Opening:
        self._child = subprocess.Popen(
            [sys.executable, "-P", STARTER, "engine.story.search.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._scratch.name,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
        )
        with suppress(_Died):
            opening: Opening | None = self._ask(self._greeting)
            if opening:
                return opening
        raise BadInput("The story doesn't come to a command from here. It may be showing a menu.")

    def _ask(self, message: object) -> Any:
        assert self._child.stdin is not None and self._child.stdout is not None
        try:
            self._child.stdin.write(pickle.dumps(message))
            self._child.stdin.flush()
            return pickle.load(self._child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise _Died from None

    def _end(self) -> None:
        self._child.kill()
        with suppress(OSError), self._child:
            pass  # Leaving the block closes the pipes and reaps the child.
