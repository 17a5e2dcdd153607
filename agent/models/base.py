"""The LanguageModel protocol: one stateless completion with a token cap."""

import ssl
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, Protocol, runtime_checkable

LOAD_DEADLINE = 300.0

OnProgress = Callable[[str, int, int], None]
"""Hears the stage of a download, and its bytes done and in all. Both are 0 if not known."""


class ModelError(Exception):
    """The model gave no reply. The message says why."""


class ModelTimeout(ModelError):
    pass


class Unreachable(ModelError):
    """No model server answers at the address."""


class BadRequest(ModelError):
    """The server finds fault with the request itself, so asking again would not help."""


class TooLong(BadRequest):
    """The prompt doesn't fit in the model's context."""


class RolesRefused(BadRequest):
    """The model has no system role, or wants the user and itself to speak by turns."""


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
    deadline: float | None = None
    """Seconds. With none, the call may go on while the server is at work."""
    on_text: Callable[[str], None] | None = None
    """Hears the whole reply so far, each time that it grows."""
    on_thinking: Callable[[str], None] | None = None
    """The same, for the thought that comes before the reply."""
    cancel: threading.Event | None = None
    name: str = ""
    """The prompt that it was made from."""
    repeat_penalty: float | None = None
    """None leaves the server's own. The OpenAI API has none."""
    fixed_messages: int = 0
    """How many of the first messages must stay, if earlier turns have to be dropped."""
    alternatives: int = 0
    """For how many of the likeliest tokens to give the odds, at each token of the reply."""

    @property
    def text(self) -> str:
        return as_text(self.messages)


@dataclass(frozen=True)
class Token:
    """One token of a reply, and what else the model might have written in its place."""

    text: str
    odds: tuple[tuple[str, float], ...]
    """The likeliest tokens, this one among them, each with its probability."""


@dataclass(frozen=True)
class Completion:
    """A whole reply, or one piece of a stream."""

    text: str
    prompt_tokens: int = 0
    output_tokens: int = 0
    cut_off: bool = False
    thinking: str = ""
    dropped_turns: int = 0
    """How many of the oldest turns were left out, so that the prompt would fit."""
    tokens: tuple[Token, ...] = ()
    """Empty unless `alternatives` were asked for, and the server gives log-probabilities."""


@dataclass(frozen=True)
class Listed:
    """A model that a server offers and that can hold a conversation."""

    name: str
    digest: str = ""
    cloud: bool = False
    """The server passes each call on to another machine."""
    is_file: bool = False
    """It is on no server, but a file that Lamplight runs itself."""

    @property
    def label(self) -> str:
        return f"{self.name} (cloud: leaves this machine)" if self.cloud else self.name


class LanguageModel(Protocol):
    name: str

    def complete(self, request: Request) -> Completion:
        """Raises ModelError, or Cancelled."""

    def installed(self) -> list[Listed]:
        """Raises ModelError."""

    def warm_up(self) -> None:
        """Have the server load the model. Raises ModelError."""


@runtime_checkable
class Pullable(Protocol):
    """A model that can be downloaded."""

    def pull(self, on_progress: OnProgress, cancel: threading.Event | None = None) -> None:
        """Download it. Raises ModelError, or Cancelled."""


def as_text(messages: Iterable[Message]) -> str:
    return "\n\n".join(message.content for message in messages)


@cache
def tls() -> ssl.SSLContext:
    """Shared, because loading the certificates takes longer than a short call."""
    import httpx  # It loads slowly, and a command with no model never needs it.

    return httpx.create_ssl_context()
