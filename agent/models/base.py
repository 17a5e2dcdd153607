"""The Model protocol: one stateless completion with a token cap and a deadline."""

import asyncio
import ssl
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, Protocol, TypeVar, runtime_checkable

import httpx

T = TypeVar("T")
LOAD_DEADLINE = 300.0
# A server that ignores the token cap must not fill the memory or the page.
MAX_STREAM = 48_000


class ModelError(Exception):
    """The model gave no reply. The message says why."""


class ModelTimeout(ModelError):
    pass


class Unreachable(ModelError):
    """No model server answers at the address."""


class Cancelled(Exception):
    """Whoever asked no longer wants the answer."""


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    max_tokens: int = 20
    schema: Mapping[str, Any] | None = None
    temperature: float = 0.2
    stop: tuple[str, ...] = ()
    think: bool = False
    thinking_tokens: int = 0
    """On top of `max_tokens`, unless the model can't think and would only ramble on with them."""
    seed: int | None = None
    deadline: float = 20.0
    on_text: Callable[[str], None] | None = None
    """Hears the whole reply so far, each time that it grows."""
    on_thinking: Callable[[str], None] | None = None
    """The same, for the thought that comes before the reply."""
    cancel: threading.Event | None = None
    name: str = ""
    """The prompt that it was made from."""
    repeat_penalty: float | None = None
    """None leaves the server's own. Only Ollama's API has one."""

    @property
    def text(self) -> str:
        return as_text(self.messages)


@dataclass(frozen=True)
class Completion:
    """A whole reply, or one piece of a stream."""

    text: str
    prompt_tokens: int = 0
    output_tokens: int = 0
    cut_off: bool = False
    thinking: str = ""


@dataclass(frozen=True)
class Listed:
    """A model that a server offers and that can hold a conversation."""

    name: str
    digest: str = ""
    cloud: bool = False
    """The server passes each call on to another machine."""

    @property
    def label(self) -> str:
        return f"{self.name} (cloud: leaves this machine)" if self.cloud else self.name


class Model(Protocol):
    name: str

    def complete(self, request: Request) -> Completion:
        """Raises ModelError, or Cancelled."""

    def installed(self) -> list[Listed]:
        """Raises ModelError."""

    def warm_up(self) -> None:
        """Have the server load the model. Raises ModelError."""


@runtime_checkable
class Pullable(Protocol):
    """A model that its server can download."""

    def pull(self, on_progress: Callable[[str, int, int], None]) -> None:
        """`on_progress` hears the stage, and its bytes done and in all. Raises ModelError."""


def as_text(messages: Iterable[Message]) -> str:
    return "\n\n".join(message.content for message in messages)


async def gather(pieces: AsyncGenerator[Completion], request: Request) -> Completion:
    """Join a stream into one reply, and tell the request's listeners as it grows."""
    whole = Completion("")
    async with aclosing(pieces):
        async for piece in pieces:
            whole = Completion(
                whole.text + piece.text,
                piece.prompt_tokens or whole.prompt_tokens,
                piece.output_tokens or whole.output_tokens,
                piece.cut_off or whole.cut_off,
                whole.thinking + piece.thinking,
            )
            if len(whole.text) + len(whole.thinking) > MAX_STREAM:
                text, thinking = whole.text[:MAX_STREAM], whole.thinking[:MAX_STREAM]
                return replace(whole, text=text, thinking=thinking, cut_off=True)
            if request.on_thinking and piece.thinking:
                request.on_thinking(whole.thinking)
            if request.on_text and piece.text:
                request.on_text(whole.text)
    return whole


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
            await asyncio.wait([task])

    loop = None
    with suppress(RuntimeError):
        loop = asyncio.get_running_loop()
    if loop is None:
        return asyncio.run(supervise())
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(lambda: asyncio.run(supervise())).result()


@cache
def tls() -> ssl.SSLContext:
    """Shared, because loading the certificates takes longer than a short call."""
    return httpx.create_ssl_context()
