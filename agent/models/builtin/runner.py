"""The app's one model process, which every game takes turns with."""

import asyncio
import atexit
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import httpx

from agent.models.base import ModelError
from agent.models.builtin.memory import require_memory
from agent.models.builtin.process import ModelProcess
from agent.models.context import USUAL_CONTEXT
from agent.models.waiting import Pulse

POLL_SECONDS = 0.02
RETRY_SECONDS = 30.0
"""A model that couldn't be loaded isn't tried again sooner: each try may fill the memory."""


class ModelRunner:
    """Starts the process on first use, and again for another model or after a crash."""

    def __init__(self) -> None:
        self.process: ModelProcess | None = None
        self._turn = threading.Lock()
        self._failed: dict[tuple[Path, int], tuple[float, str]] = {}
        """For a file and a size of context: when to try again, and why it didn't load."""

    def context_of(self, file: Path) -> int:
        """The size of context that this model can be given with no new start."""
        process = self.process
        in_use = process and process.file == file and process.running
        return process.context if process and in_use else USUAL_CONTEXT

    @asynccontextmanager
    async def connection(
        self, file: Path, context: int, pulse: Pulse
    ) -> AsyncIterator[httpx.AsyncClient]:
        """Wait for the turn, and for the model to load. A caller that gives up stops no load."""
        while not self._turn.acquire(blocking=False):
            await _pause(pulse)
        try:
            process = self._process_for(file, context)
            while process.running and not process.loaded:
                await _pause(pulse)
            if not process.loaded:
                fault = f"it can't be loaded: {process.last_words()}"
                self._failed[file, context] = time.monotonic() + RETRY_SECONDS, fault
                raise ModelError(fault)
            try:
                async with process.client() as client:
                    yield client
            except httpx.TransportError as error:
                fault = f"its process stopped: {process.last_words()}"
                self.close()
                raise ModelError(fault) from error
        finally:
            self._turn.release()

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            process.end()

    def _process_for(self, file: Path, context: int) -> ModelProcess:
        process = self.process
        if process and process.running and process.file == file and process.context >= context:
            return process
        retry_at, fault = self._failed.get((file, context), (0, ""))
        if time.monotonic() < retry_at:
            raise ModelError(fault)
        self.close()
        try:
            require_memory(file.stat().st_size)
            self.process = ModelProcess(file, context)
        except OSError as error:
            raise ModelError(f"{file.name} can't be run: {error.strerror}") from error
        return self.process


async def _pause(pulse: Pulse) -> None:
    await asyncio.sleep(POLL_SECONDS)
    pulse.beat(writing=False)


_RUNNER = ModelRunner()
atexit.register(_RUNNER.close)


def runner() -> ModelRunner:
    """The one that this program shares: a second model would compete for the same cores."""
    return _RUNNER
