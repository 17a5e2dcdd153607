"""A GGUF file, run by llama.cpp in a child process of our own."""

import json
import threading
from collections.abc import AsyncGenerator
from pathlib import Path
from typing import Any

import httpx

from agent.models.base import Completion, Listed, Message, ModelError, OnProgress, Request
from agent.models.builtin.files import GIGABYTES, listed
from agent.models.builtin.memory import require_memory
from agent.models.builtin.runner import runner
from agent.models.context import with_enough_context
from agent.models.providers.streams import chat_piece, gather, lines, refusal
from agent.models.waiting import Pulse, patiently
from engine.words import clip


class BuiltinModel:
    def __init__(self, name: str, file: Path) -> None:
        self.name = name
        self._file = file

    def complete(self, request: Request) -> Completion:
        context = runner().context_of(self._file)
        return with_enough_context(request, context, lambda size: self._complete(request, size))

    def installed(self) -> list[Listed]:
        return [listed(self.name, self._file)] if self._file.is_file() else []

    def warm_up(self) -> None:
        async def call(pulse: Pulse) -> None:
            async with runner().connection(self._file, runner().context_of(self._file), pulse):
                pass

        patiently(Request((Message("user", ""),)), call)

    def pull(self, on_progress: OnProgress, cancel: threading.Event | None = None) -> None:
        """Fetch the built-in model, unless this machine could never run it."""
        from agent.models.builtin.fetching import BUILTIN_SOURCE, fetch  # It loads NumPy.

        require_memory(int(GIGABYTES * 1e9))
        fetch(BUILTIN_SOURCE, self._file, on_progress, cancel)

    def _complete(self, request: Request, context: int) -> Completion:
        async def call(pulse: Pulse) -> Completion:
            async with runner().connection(self._file, context, pulse) as client:
                return await gather(_pieces(client, request), request, pulse)

        return patiently(request, call)


async def _pieces(client: httpx.AsyncClient, request: Request) -> AsyncGenerator[Completion]:
    async with client.stream("POST", "/v1/chat/completions", json=_body(request)) as response:
        async for line in lines(response):
            text = line.removeprefix(b"data:").decode(errors="replace").strip()
            if text.startswith("{"):  # The rest are pings, and the mark of the end.
                event = json.loads(text)
                if error := event.get("error"):
                    said = clip(str(error.get("message")), 300)
                    raise refusal(f"llama.cpp refused: {said}", response.status_code)
                yield chat_piece(event)
        if not response.is_success:
            raise ModelError(f"llama.cpp answered with status {response.status_code}")


def _body(request: Request) -> dict[str, Any]:
    body: dict[str, Any] = {
        "messages": [vars(message) for message in request.messages],
        "max_tokens": request.max_tokens + request.thinking_tokens,
        "temperature": request.temperature,
        "stop": list(request.stop),
        "chat_template_kwargs": {"enable_thinking": request.think},
        "stream": True,
        "stream_options": {"include_usage": True},
        "return_progress": True,  # Signs of life while a long prompt is read.
    }
    if request.seed is not None:
        body["seed"] = request.seed
    if request.repeat_penalty:
        body["repeat_penalty"] = request.repeat_penalty
    if request.alternatives:
        body |= {"logprobs": True, "top_logprobs": request.alternatives}
    if request.schema:
        shape = {"name": "reply", "schema": request.schema}
        body["response_format"] = {"type": "json_schema", "json_schema": shape}
    return body
