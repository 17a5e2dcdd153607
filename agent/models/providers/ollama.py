"""Ollama's own API.

It is called directly, because Ollama's Python client can't ask that a prompt be left uncut.
"""

import asyncio
import json
import os
import threading
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import httpx
from cachetools import LRUCache

from agent.models.base import (
    LOAD_DEADLINE,
    Completion,
    Listed,
    ModelError,
    OnProgress,
    Request,
    Unreachable,
    tls,
)
from agent.models.context import USUAL_CONTEXT, require_read_whole, with_enough_context
from agent.models.providers.embedding import looks_like_embedder
from agent.models.providers.streams import bound, gather, lines, refusal, tokens_in
from agent.models.waiting import Pulse, patiently, within
from engine.words import clip

PORT = 11434
KEEP_ALIVE = "30m"
# To answer `show` the server reads a model's file, and the page lists the models every few seconds.
_CAPABILITIES: LRUCache[tuple[str, str, str], list[str]] = LRUCache(1000)
# Another size of context loads the model again, so every game asks for the largest so far.
_CONTEXTS: LRUCache[tuple[str, str], int] = LRUCache(1000)
_CACHES_LOCK = threading.Lock()


class OllamaModel:
    def __init__(self, name: str, url: str | None = None, key: str = "") -> None:
        self.name = name
        host = url.removesuffix("/v1") if url else os.environ.get("OLLAMA_HOST", "").strip()
        # 0.0.0.0 tells a server where to listen; as an address to call it fails on Windows.
        self.host = (host or f"127.0.0.1:{PORT}").replace("0.0.0.0", "127.0.0.1")
        self._key = key
        self._can_think = True

    def complete(self, request: Request) -> Completion:
        if not self._can_think:
            request = replace(request, think=False, thinking_tokens=0)
        try:
            return with_enough_context(
                request, self._context(), lambda context: self._complete(request, context)
            )
        except ModelError as error:
            if not (request.think and "support thinking" in str(error)):
                raise
        self._can_think = False
        return self.complete(request)

    def installed(self) -> list[Listed]:
        async def call() -> list[Listed]:
            async with self._client() as client:
                entries = (await self._ask(client, "GET", "tags"))["models"] or ()
                found = await asyncio.gather(*(self._describe(client, entry) for entry in entries))
            return sorted(filter(None, found), key=lambda listed: listed.name)

        return within(5, call)

    def answers(self) -> bool:
        """Whether the server at this address is an Ollama."""

        async def call() -> bool:
            async with self._client() as client:
                return "version" in await self._ask(client, "GET", "version")

        try:
            return within(5, call)
        except ModelError:
            return False

    def warm_up(self) -> None:
        body = {"model": self.name, "prompt": "", "stream": False, "keep_alive": KEEP_ALIVE}

        async def call() -> None:
            options = {"options": _context_option(self._context())}
            async with self._client() as client:
                await self._ask(client, "POST", "generate", body | options)

        # An empty prompt only loads. The deadline is long because giving up aborts the load.
        within(LOAD_DEADLINE, call)

    def pull(self, on_progress: OnProgress, cancel: threading.Event | None = None) -> None:
        async def call() -> None:
            async with (
                self._client() as client,
                aclosing(self._stream(client, "pull", {"model": self.name})) as parts,
            ):
                async for part in parts:
                    stage = part.get("status", "")
                    on_progress(stage, part.get("completed", 0), part.get("total", 0))
                    if stage == "success":
                        return
            raise ModelError("the download broke off")

        within(None, call, cancel)

    def _context(self) -> int:
        with _CACHES_LOCK:
            return _CONTEXTS.get((self.host, self.name), USUAL_CONTEXT)

    def _complete(self, request: Request, context: int) -> Completion:
        async def call(pulse: Pulse) -> Completion:
            async with self._client() as client:
                return await gather(self._pieces(client, request, context), request, pulse)

        # Older servers don't know `truncate`, and cut the prompt all the same.
        reply = require_read_whole(request, patiently(request, call))
        with _CACHES_LOCK:
            _CONTEXTS[self.host, self.name] = context
        return reply

    async def _pieces(
        self, client: httpx.AsyncClient, request: Request, context: int
    ) -> AsyncGenerator[Completion]:
        options = {
            "num_predict": request.max_tokens + request.thinking_tokens,
            "temperature": request.temperature,
            "seed": request.seed,
            "repeat_penalty": request.repeat_penalty or None,
            "stop": list(request.stop) or None,  # An empty list would replace the model's own.
        }
        body = {
            "model": self.name,
            "messages": [vars(message) for message in request.messages],
            "stream": True,
            "think": request.think,
            "format": request.schema,
            "logprobs": True if request.alternatives else None,
            "top_logprobs": request.alternatives or None,
            "keep_alive": KEEP_ALIVE,
            "truncate": False,
            "shift": False,
            "options": _given(options) | _context_option(context),
        }
        done = False
        async with aclosing(self._stream(client, "chat", _given(body))) as parts:
            async for part in parts:
                yield Completion(
                    part["message"].get("content") or "",
                    int(part.get("prompt_eval_count") or 0),
                    int(part.get("eval_count") or 0),
                    part.get("done_reason") == "length",
                    part["message"].get("thinking") or "",
                    tokens=tokens_in(part.get("logprobs")),
                )
                done = done or bool(part.get("done"))
        if not done:
            raise ModelError("the reply broke off")

    async def _describe(self, client: httpx.AsyncClient, entry: dict[str, Any]) -> Listed | None:
        name, digest = entry.get("model") or entry["name"], entry.get("digest") or ""
        cloud = bool(entry.get("remote_host"))
        with _CACHES_LOCK:
            able = entry.get("capabilities") or _CAPABILITIES.get((self.host, name, digest))
        if able is None and not cloud:  # To show a cloud model, the server would call out.
            able = []
            with suppress(ModelError, httpx.HTTPError, OSError, ValueError, AttributeError):
                showing = self._ask(client, "POST", "show", {"model": name})
                able = (await asyncio.wait_for(showing, 2)).get("capabilities") or []
            with _CACHES_LOCK:
                _CAPABILITIES[self.host, name, digest] = able
        family = (entry.get("details") or {}).get("family") or ""
        talks = "completion" in able if able else not looks_like_embedder(f"{name} {family}")
        return Listed(name.removesuffix(":latest"), digest, cloud) if talks else None

    async def _ask(
        self, client: httpx.AsyncClient, method: str, route: str, body: object = None
    ) -> Any:
        response = await client.request(method, f"api/{route}", json=body)
        await self._require_success(response)
        return response.json()

    async def _stream(
        self, client: httpx.AsyncClient, route: str, body: object
    ) -> AsyncGenerator[Any]:
        async with client.stream("POST", f"api/{route}", json=body) as response:
            await self._require_success(response)
            async for line in lines(response):
                part = json.loads(line)
                if part.get("error"):
                    raise self._refusal(part["error"])
                yield part

    async def _require_success(self, response: httpx.Response) -> None:
        if response.is_success:
            return
        if response.status_code == 404:
            raise ModelError(f"Ollama has no model {self.name}")
        said = (await anext(lines(response), b"")).decode(errors="replace")
        with suppress(ValueError, TypeError, LookupError):
            said = json.loads(said)["error"]
        raise self._refusal(said, response.status_code)

    def _refusal(self, said: object, status: int | None = None) -> ModelError:
        words = str(said).replace(self._key, "[key]") if self._key else str(said)
        return refusal(f"Ollama refused: {clip(words, 300)}", status)

    @asynccontextmanager
    async def _client(self) -> AsyncIterator[httpx.AsyncClient]:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        try:
            # Without trust_env=False, a proxy variable captures calls to this machine.
            async with httpx.AsyncClient(
                base_url=_base_url(self.host),
                headers=headers,
                timeout=None,
                follow_redirects=True,
                trust_env=False,
                verify=tls(),
                event_hooks={"response": [bound]},
            ) as client:
                yield client
        except (OSError, httpx.HTTPError, httpx.InvalidURL) as error:
            raise Unreachable(f"Ollama isn't answering at {self.host}") from error
        except (ValueError, TypeError, AttributeError, LookupError) as error:
            raise Unreachable(f"what answers at {self.host} is not Ollama") from error


def _base_url(host: str) -> str:
    """As Ollama reads OLLAMA_HOST: with no scheme, the machine and the port may be left out."""
    if "://" in host:
        return host
    parts = urlsplit(f"//{host}")
    machine = parts.hostname or "127.0.0.1"
    machine = f"[{machine}]" if ":" in machine else machine
    return f"http://{machine}:{parts.port or PORT}{parts.path}"


def _context_option(context: int) -> dict[str, int]:
    """A short prompt leaves the size to the server, whose owner may have set a larger one."""
    return {"num_ctx": context} if context > USUAL_CONTEXT else {}


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
