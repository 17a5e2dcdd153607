"""The Model protocol: one stateless completion with a token cap and a deadline."""

import asyncio
import ssl
import threading
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, TypeVar

import httpx

T = TypeVar("T")
LOAD_DEADLINE = 300.0
# A server that ignores the token cap must not fill the memory or the page.
MAX_REPLY = 8000


class ModelError(Exception):
    """The model gave no reply. The message says why."""


class ModelTimeout(ModelError):
    pass


class Cancelled(Exception):
    """Whoever asked no longer wants the answer."""


@dataclass(frozen=True)
class Request:
    prompt: str
    max_tokens: int = 20
    schema: Mapping[str, Any] | None = None
    temperature: float = 0.2
    seed: int | None = None
    deadline: float = 20.0
    on_text: Callable[[str], None] | None = None
    """Hears the whole reply so far, each time that it grows."""
    cancel: threading.Event | None = None


@dataclass(frozen=True)
class Completion:
    text: str
    prompt_tokens: int = 0
    output_tokens: int = 0
    cut_off: bool = False


class Model(Protocol):
    name: str

    def complete(self, request: Request) -> Completion:
        """Raises ModelError, or Cancelled."""

    def installed(self) -> list[str]:
        """The models that the server offers. Raises ModelError."""

    def warm_up(self) -> None:
        """Have the server load the model. Raises ModelError."""


def within(
    deadline: float, call: Callable[[], Awaitable[T]], cancel: threading.Event | None = None
) -> T:
    """Run `call` until it ends, the deadline passes or `cancel` is set.

    The call is async so that giving up closes its connection, which frees the server too. An HTTP
    timeout can't do this: it counts from the last byte, so a trickling reply would never end.
    """

    async def supervise() -> T:
        task = asyncio.ensure_future(call())
        try:
            async with asyncio.timeout(deadline):
                while not (await asyncio.wait([task], timeout=0.05))[0]:
                    if cancel is not None and cancel.is_set():
                        raise Cancelled
            return task.result()
        except TimeoutError:
            raise ModelTimeout(f"no reply within {deadline:g} s") from None
        finally:
            task.cancel()

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(supervise())
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(lambda: asyncio.run(supervise())).result()


@cache
def tls() -> ssl.SSLContext:
    """Shared, because loading the certificates takes longer than a short call."""
    return httpx.create_ssl_context()
