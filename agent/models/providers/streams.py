"""Reading what model servers send: streams of pieces, and refusals."""

import math
import re
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import aclosing
from dataclasses import replace
from typing import Any

import httpx

from agent.models.base import (
    BadRequest,
    Completion,
    ModelError,
    Request,
    RolesRefused,
    Token,
    TooLong,
)
from agent.models.waiting import Pulse

LONGEST_TOKEN = 100
MAX_STREAM = 48_000
"""Characters. A server that ignores the token cap must not fill the memory or the page."""
MAX_LINE = 2_000_000
"""Bytes. Nor must one that never ends a line."""
MAX_BODY = 32_000_000
"""Bytes. Nor one that never ends its response."""
_NO_LINE_END = "the server sent a line with no end"
_TOO_LONG = re.compile(
    r"context[ _](?:size|length|window)|maximum (?:model|prompt) length"
    r"|(?:prompt|input) (?:is )?too long",
    re.IGNORECASE,
)
_ROLES = re.compile(
    r"roles must alternate|system\W+(?:role|message|prompt)|role\W+system|developer instruction"
    r"|only user and assistant roles",
    re.IGNORECASE,
)


def refusal(message: str, status: int | None = None) -> ModelError:
    """The error that a server's words stand for. Some refusals can be mended by asking anew."""
    if _TOO_LONG.search(message):
        return TooLong(message)
    if _ROLES.search(message):
        return RolesRefused(message)
    return BadRequest(message) if status in (400, 413, 422) else ModelError(message)


async def bound(response: Any) -> None:
    """A client's response hook: however the body is then read, a line and the whole are bounded."""
    read = response.aiter_bytes

    async def read_within_bounds(*arguments: Any, **options: Any) -> AsyncIterator[bytes]:
        line = body = 0
        async with aclosing(read(*arguments, **options)) as chunks:
            async for chunk in chunks:
                _, ended, rest = chunk.rpartition(b"\n")
                line, body = len(rest) if ended else line + len(rest), body + len(chunk)
                if line > MAX_LINE:
                    raise ModelError(_NO_LINE_END)
                if body > MAX_BODY:
                    raise ModelError("the server sent a reply with no end")
                yield chunk

    response.aiter_bytes = read_within_bounds


async def lines(response: httpx.Response) -> AsyncGenerator[bytes]:
    """The lines of a response that aren't blank, as they arrive."""
    unfinished = b""
    async for chunk in response.aiter_bytes():
        *finished, unfinished = (unfinished + chunk).split(b"\n")
        if len(unfinished) > MAX_LINE:
            raise ModelError(_NO_LINE_END)
        for line in finished:
            if line.strip():
                yield line
    if unfinished.strip():
        yield unfinished


def chat_piece(event: Mapping[str, Any]) -> Completion:
    """One event of a stream in the OpenAI chat API, or a whole answer in it."""
    choice, usage = (event.get("choices") or [{}])[0], event.get("usage") or {}
    said = choice.get("delta") or choice.get("message") or {}
    return Completion(
        said.get("content") or "",
        int(usage.get("prompt_tokens") or 0),
        int(usage.get("completion_tokens") or 0),
        choice.get("finish_reason") == "length",
        said.get("reasoning_content") or said.get("reasoning") or "",
        tokens=tokens_in((choice.get("logprobs") or {}).get("content")),
    )


def tokens_in(logprobs: Any) -> tuple[Token, ...]:
    """Read a list of log-probabilities, which has the same shape in Ollama's API and OpenAI's."""

    def odds(entry: Mapping[str, Any]) -> tuple[tuple[str, float], ...]:
        return tuple(
            (_storable(other["token"]), round(math.exp(min(0, other["logprob"])), 4))
            for other in entry.get("top_logprobs") or ()
            if isinstance(other["logprob"], int | float)  # Minus infinity is sent as null.
        )

    return tuple(Token(_storable(entry["token"]), odds(entry)) for entry in logprobs or ())


def _storable(token: object) -> str:
    """A token may be part of a character, which JSON can send as half of a surrogate pair."""
    return str(token).encode(errors="replace").decode()[:LONGEST_TOKEN]


async def gather(pieces: AsyncGenerator[Completion], request: Request, pulse: Pulse) -> Completion:
    """Join a stream into one reply, and tell the request's listeners as it grows."""
    whole = Completion("")
    async with aclosing(pieces):
        async for piece in pieces:
            pulse.beat(writing=bool(piece.text or piece.thinking))
            whole = Completion(
                whole.text + piece.text,
                piece.prompt_tokens or whole.prompt_tokens,
                piece.output_tokens or whole.output_tokens,
                piece.cut_off or whole.cut_off,
                whole.thinking + piece.thinking,
                tokens=(whole.tokens + piece.tokens)[: request.max_tokens],
            )
            if len(whole.text) + len(whole.thinking) > MAX_STREAM:
                text, thinking = whole.text[:MAX_STREAM], whole.thinking[:MAX_STREAM]
                return replace(whole, text=text, thinking=thinking, cut_off=True)
            if request.on_thinking and piece.thinking:
                request.on_thinking(whole.thinking)
            if request.on_text and piece.text:
                request.on_text(whole.text)
    return whole
