"""Waiting for a model server: for how long, and how to give up so that the server is freed too."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from agent.models.base import Cancelled, ModelTimeout, Request

T = TypeVar("T")

LONGEST_CALL = 1800.0
"""Seconds, for a call that was given no deadline."""
LONGEST_SILENCE = 60.0
"""Seconds between two signs of life from a server that has begun to answer."""
LOADING = 120.0
READING_A_CHARACTER = 0.05
"""Most servers say nothing while they load the model and read the prompt. They are allowed
`LOADING` seconds and this much a character, which is five times what two cores need."""


class Pulse:
    """Tells whether the server is still at work on one request."""

    def __init__(self, request: Request) -> None:
        self._allowed = LOADING + READING_A_CHARACTER * len(request.text)
        self._heard = time.monotonic()

    def beat(self, *, writing: bool) -> None:
        """Note a sign of life. Once the server is writing, signs have to come often."""
        self._heard = time.monotonic()
        if writing:
            self._allowed = LONGEST_SILENCE

    def check(self) -> None:
        if time.monotonic() - self._heard > self._allowed:
            raise ModelTimeout(f"the server has been silent for {self._allowed:.0f} s")


def patiently(request: Request, call: Callable[[Pulse], Awaitable[T]]) -> T:
    """Run one call of a model, up to its deadline or, with none, while the server is at work."""
    pulse = Pulse(request)
    if request.deadline is not None:
        return within(request.deadline, lambda: call(pulse), request.cancel)
    return within(LONGEST_CALL, lambda: call(pulse), request.cancel, pulse)


def within(
    deadline: float | None,
    call: Callable[[], Awaitable[T]],
    cancel: threading.Event | None = None,
    pulse: Pulse | None = None,
) -> T:
    """Run `call` until it ends, the deadline passes, `cancel` is set or the pulse stops.

    The call is async so that giving up closes its connection, which frees the server too. An HTTP
    timeout can't do this: it counts from the last byte, so a trickling reply would never end.
    """

    async def supervise() -> T:
        task, started = asyncio.ensure_future(call()), time.monotonic()
        try:
            while not (await asyncio.wait([task], timeout=0.05))[0]:
                if cancel is not None and cancel.is_set():
                    raise Cancelled
                if deadline is not None and time.monotonic() - started > deadline:
                    raise ModelTimeout(f"no reply within {deadline:g} s")
                if pulse:
                    pulse.check()
            return task.result()
        finally:
            task.cancel()
            await asyncio.wait([task])

    loop = None
    with suppress(RuntimeError):
        loop = asyncio.get_running_loop()
    if loop is None:
        return asyncio.run(supervise())
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(lambda: asyncio.run(supervise())).result()
