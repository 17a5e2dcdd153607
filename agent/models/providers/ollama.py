"""Ollama's own API."""

import os
from collections.abc import Awaitable, Callable
from typing import TypeVar

import httpx
import ollama

from agent.models.base import (
    LOAD_DEADLINE,
    MAX_REPLY,
    Completion,
    ModelError,
    Request,
    tls,
    within,
)
from engine.words import clip

T = TypeVar("T")
KEEP_ALIVE = "30m"


class OllamaModel:
    def __init__(self, name: str, host: str | None = None) -> None:
        self.name = name
        # 0.0.0.0 tells a server where to listen; as an address to call it fails on Windows.
        self.host = (host or os.environ.get("OLLAMA_HOST") or "127.0.0.1:11434").replace(
            "0.0.0.0", "127.0.0.1"
        )

    def complete(self, request: Request) -> Completion:
        async def generate(client: ollama.AsyncClient) -> Completion:
            text = ""
            parts = await client.generate(
                model=self.name,
                prompt=request.prompt,
                stream=True,
                think=False,
                format=dict(request.schema) if request.schema else None,
                keep_alive=KEEP_ALIVE,
                options={
                    "num_predict": request.max_tokens,
                    "temperature": request.temperature,
                    "seed": request.seed,
                },
            )
            async for part in parts:
                text += part.response or ""
                if request.on_text and part.response:
                    request.on_text(text)
                if part.done or len(text) > MAX_REPLY:
                    cut_off = not part.done or part.done_reason == "length"
                    tokens = part.prompt_eval_count or 0, part.eval_count or 0
                    return Completion(text[:MAX_REPLY], *tokens, cut_off)
            raise ModelError("the reply broke off")

        return within(request.deadline, lambda: self._call(generate), request.cancel)

    def installed(self) -> list[str]:
        listed = within(3, lambda: self._call(lambda client: client.list()))
        return sorted(entry.model.removesuffix(":latest") for entry in listed.models if entry.model)

    def warm_up(self) -> None:
        # An empty prompt only loads. The deadline is long because giving up aborts the load.
        def load(client: ollama.AsyncClient) -> Awaitable[object]:
            return client.generate(model=self.name, prompt="", keep_alive=KEEP_ALIVE)

        within(LOAD_DEADLINE, lambda: self._call(load))

    async def _call(self, use: Callable[[ollama.AsyncClient], Awaitable[T]]) -> T:
        try:
            # Without trust_env=False, a proxy variable captures calls to this machine.
            async with ollama.AsyncClient(self.host, trust_env=False, verify=tls()) as client:
                return await use(client)
        except ollama.ResponseError as error:
            if error.status_code == 404:
                raise ModelError(f"Ollama has no model {self.name}") from error
            raise ModelError(f"Ollama refused: {clip(str(error.error), 200)}") from error
        except (OSError, httpx.HTTPError, httpx.InvalidURL) as error:
            raise ModelError(f"Ollama isn't answering at {self.host}") from error
        except (ValueError, TypeError, AttributeError) as error:
            raise ModelError(f"what answers at {self.host} is not Ollama") from error
