"""Reading what model servers send: streams of pieces, and refusals."""

import re
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from dataclasses import replace
from typing import Any

import httpx

from agent.models.base import Completion, ModelError, Request, RolesRefused, TooLong
from agent.models.waiting import Pulse

MAX_STREAM = 48_000
"""Characters. A server that ignores the token cap must not fill the memory or the page."""
MAX_LINE = 2_000_000
"""Bytes. Nor must one that never ends a line."""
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


def refusal(message: str) -> ModelError:
    """The error that a server's words stand for. Some refusals can be mended by asking anew."""
    if _TOO_LONG.search(message):
        return TooLong(message)
    return RolesRefused(message) if _ROLES.search(message) else ModelError(message)


async def lines(response: httpx.Response) -> AsyncGenerator[bytes]:
    """The lines of a response that aren't blank, as they arrive."""
    unfinished = b""
    async for chunk in response.aiter_bytes():
        *finished, unfinished = (unfinished + chunk).split(b"\n")
        if len(unfinished) > MAX_LINE:
            raise ModelError("the server sent a line with no end")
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
    )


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
            )
            if len(whole.text) + len(whole.thinking) > MAX_STREAM:
                text, thinking = whole.text[:MAX_STREAM], whole.thinking[:MAX_STREAM]
                return replace(whole, text=text, thinking=thinking, cut_off=True)
            if request.on_thinking and piece.thinking:
                request.on_thinking(whole.thinking)
            if request.on_text and piece.text:
                request.on_text(whole.text)
    return whole
