"""Ollama's own API."""

import asyncio
import os
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import httpx
import ollama
from cachetools import LRUCache

from agent.models.base import (
    LOAD_DEADLINE,
    Completion,
    Listed,
    ModelError,
    Request,
    Unreachable,
    as_text,
    gather,
    tls,
    within,
)
from agent.models.providers.embedding import looks_like_embedder
from engine.words import clip

KEEP_ALIVE = "30m"
PULL_DEADLINE = 6 * 3600.0
# To answer `show` the server reads a model's file, and the page lists the models every few seconds.
_CAPABILITIES: LRUCache[tuple[str, str, str], list[str]] = LRUCache(1000)
_CAPABILITIES_LOCK = threading.Lock()


class OllamaModel:
    def __init__(self, name: str, url: str | None = None, key: str = "") -> None:
        self.name = name
        host = url.removesuffix("/v1") if url else os.environ.get("OLLAMA_HOST")
        # 0.0.0.0 tells a server where to listen; as an address to call it fails on Windows.
        self.host = (host or "127.0.0.1:11434").replace("0.0.0.0", "127.0.0.1")
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._can_chat = True
        self._can_think = True

    def complete(self, request: Request) -> Completion:
        async def call() -> Completion:
            async with self._client() as client:
                return await self._complete(client, request)

        return within(request.deadline, call, request.cancel)

    def installed(self) -> list[Listed]:
        entries: list[dict[str, Any]] = []

        async def keep(response: httpx.Response) -> None:
            """The client's own type for the list drops `remote_host`."""
            if response.url.path.endswith("/tags") and response.is_success:
                await response.aread()
                entries.extend(response.json()["models"] or ())

        async def call() -> list[Listed]:
            async with self._client(event_hooks={"response": [keep]}) as client:
                await client.list()
                found = await asyncio.gather(*(self._describe(client, x) for x in entries))
            return sorted(filter(None, found), key=lambda listed: listed.name)

        return within(5, call)

    def warm_up(self) -> None:
        async def call() -> None:
            async with self._client() as client:
                await client.generate(model=self.name, prompt="", keep_alive=KEEP_ALIVE)

        # An empty prompt only loads. The deadline is long because giving up aborts the load.
        within(LOAD_DEADLINE, call)

    def pull(self, on_progress: Callable[[str, int, int], None]) -> None:
        async def call() -> None:
            async with self._client() as client:
                async for part in await client.pull(self.name, stream=True):
                    on_progress(part.status or "", part.completed or 0, part.total or 0)
                    if part.status == "success":
                        return
            raise ModelError("the download broke off")

        within(PULL_DEADLINE, call)

    async def _complete(self, client: ollama.AsyncClient, request: Request) -> Completion:
        try:
            return await gather(self._pieces(client, request), request)
        except ollama.ResponseError as error:
            if not (request.think and self._can_think and "support thinking" in str(error.error)):
                raise
            self._can_think = False
        except ValueError:
            if not self._can_chat:
                raise
            # Some servers that imitate Ollama speak its language at /api/generate alone.
            self._can_chat = False
            try:
                return await self._complete(client, request)
            except ValueError:
                self._can_chat = True
                raise
        return await self._complete(client, request)

    async def _pieces(
        self, client: ollama.AsyncClient, request: Request
    ) -> AsyncGenerator[Completion]:
        common: dict[str, Any] = {
            "model": self.name,
            "think": request.think and self._can_think,
            "format": dict(request.schema) if request.schema else None,
            "keep_alive": KEEP_ALIVE,
            "options": {
                "num_predict": request.max_tokens + request.thinking_tokens * self._can_think,
                "temperature": request.temperature,
                "seed": request.seed,
                **({"repeat_penalty": request.repeat_penalty} if request.repeat_penalty else {}),
                # An empty list would replace the model's own stop sequences.
                **({"stop": list(request.stop)} if request.stop else {}),
            },
        }
        parts: AsyncIterator[ollama.ChatResponse | ollama.GenerateResponse]
        if self._can_chat:
            messages = [vars(message) for message in request.messages]
            parts = await client.chat(messages=messages, stream=True, **common)
        else:
            parts = await client.generate(prompt=as_text(request.messages), stream=True, **common)
        done = False
        async for part in parts:
            if isinstance(part, ollama.ChatResponse):
                text, thinking = part.message.content, part.message.thinking
            else:
                text, thinking = part.response, part.thinking
            tokens = part.prompt_eval_count or 0, part.eval_count or 0
            yield Completion(text or "", *tokens, part.done_reason == "length", thinking or "")
            done = done or bool(part.done)
        if not done:
            raise ModelError("the reply broke off")

    async def _describe(self, client: ollama.AsyncClient, entry: dict[str, Any]) -> Listed | None:
        name, digest = entry.get("model") or entry["name"], entry.get("digest") or ""
        cloud = bool(entry.get("remote_host"))
        with _CAPABILITIES_LOCK:
            able = entry.get("capabilities") or _CAPABILITIES.get((self.host, name, digest))
        if able is None and not cloud:  # To show a cloud model, the server would call out.
            able = []
            with suppress(ollama.ResponseError, httpx.HTTPError, OSError, ValueError, TypeError):
                able = (await asyncio.wait_for(client.show(name), 2)).capabilities or []
            with _CAPABILITIES_LOCK:
                _CAPABILITIES[self.host, name, digest] = able
        family = (entry.get("details") or {}).get("family") or ""
        talks = "completion" in able if able else not looks_like_embedder(f"{name} {family}")
        return Listed(name.removesuffix(":latest"), digest, cloud) if talks else None

    @asynccontextmanager
    async def _client(self, **options: Any) -> AsyncIterator[ollama.AsyncClient]:
        try:
            # Without trust_env=False, a proxy variable captures calls to this machine.
            async with ollama.AsyncClient(
                self.host, headers=self._headers, trust_env=False, verify=tls(), **options
            ) as client:
                yield client
        except ollama.ResponseError as error:
            if error.status_code == 404:
                raise ModelError(f"Ollama has no model {self.name}") from error
            raise ModelError(f"Ollama refused: {clip(str(error.error), 300)}") from error
        except (OSError, httpx.HTTPError, httpx.InvalidURL) as error:
            raise Unreachable(f"Ollama isn't answering at {self.host}") from error
        except (ValueError, TypeError, AttributeError, LookupError) as error:
            raise Unreachable(f"what answers at {self.host} is not Ollama") from error
