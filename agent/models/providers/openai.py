"""Servers that speak the OpenAI chat API."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

import openai

from agent.models.base import (
    Completion,
    Listed,
    Message,
    ModelError,
    Request,
    RolesRefused,
    TooLong,
    Unreachable,
    tls,
)
from agent.models.context import might_be_cut, require_read_whole
from agent.models.providers.embedding import looks_like_embedder
from agent.models.providers.ollama import OllamaModel
from agent.models.providers.streams import bound, chat_piece, gather, refusal
from agent.models.waiting import LONGEST_SILENCE, Pulse, patiently, within
from engine.words import clip

WAITS = 8
"""How often to wait for a server that is loading or busy."""
# What a server may refuse, with the words by which it may name each. The first six are given up
# in turn if it names none.
_OPTIONAL = {
    "top_logprobs": ("logprobs",),
    "logprobs": ("logprobs",),
    "chat_template_kwargs": ("chat_template_kwargs", "enable_thinking"),
    "reasoning_effort": ("reasoning", "think"),
    "response_format": ("response_format", "schema"),
    "stream_options": ("stream_options",),
    "max_tokens": ("max_tokens",),
    "temperature": ("temperature",),
    "seed": ("seed",),
    "stop": ("stop",),
}
_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}


class OpenAIModel:
    def __init__(self, name: str, url: str, key: str = "") -> None:
        self.name = name
        self._url = url
        self._key = key
        self._unsupported: set[str] = set()
        self._can_think = True
        self._as_ollama = OllamaModel(name, url, key)
        self._is_ollama: bool | None = None

    def complete(self, request: Request) -> Completion:
        def hiding(listener: Callable[[str], None] | None) -> Callable[[str], None] | None:
            return (lambda text: listener(self._hide(text))) if listener else None

        on_text, on_thinking = hiding(request.on_text), hiding(request.on_thinking)
        reply = self._complete(replace(request, on_text=on_text, on_thinking=on_thinking))
        return replace(reply, text=self._hide(reply.text), thinking=self._hide(reply.thinking))

    def _complete(self, request: Request) -> Completion:
        """Long prompts for an Ollama go to its own API: its /v1 would cut them in silence."""
        if self._is_ollama is None and might_be_cut(request):
            self._is_ollama = self._as_ollama.answers()
        if self._is_ollama:
            return self._as_ollama.complete(request)

        async def call(pulse: Pulse) -> Completion:
            async with self._client() as client:
                return await gather(_pieces(await self._open(client, request)), request, pulse)

        return require_read_whole(request, patiently(request, call))

    def installed(self) -> list[Listed]:
        async def call() -> list[Listed]:
            async with self._client() as client:
                try:
                    page = await client.models.list()
                except openai.APIStatusError as error:
                    if error.status_code in (404, 405):
                        return [Listed(self.name)]  # Not every server lists its models.
                    raise
                names = sorted(
                    self._hide(model.id).removesuffix(":latest") for model in page.data or ()
                )
            # Ollama's /v1 marks a cloud model by nothing but its tag.
            return [
                Listed(name, cloud=name.endswith((":cloud", "-cloud")))
                for name in names
                if not looks_like_embedder(name)
            ]

        return within(5, call)

    def warm_up(self) -> None:
        self.complete(Request((Message("user", "Hello"),), max_tokens=1))

    def _fields(self, request: Request, refused: set[str]) -> dict[str, Any]:
        shape = {"type": "json_schema", "json_schema": {"name": "reply", "schema": request.schema}}
        tokens = request.max_tokens + request.thinking_tokens * self._can_think
        fields = {
            "max_completion_tokens" if "max_tokens" in refused else "max_tokens": tokens,
            "temperature": request.temperature,
            "seed": request.seed,
            "stop": list(request.stop) or None,
            "response_format": shape if request.schema else None,
            "stream_options": {"include_usage": True},
            "logprobs": True if request.alternatives else None,
            "top_logprobs": request.alternatives or None,
            # Each server has one of these two switches, and ignores or refuses the other.
            "reasoning_effort": "medium" if request.think else "none",
            "chat_template_kwargs": {"enable_thinking": request.think},
        }
        return {k: v for k, v in fields.items() if v is not None and k not in refused}

    async def _open(self, client: openai.AsyncOpenAI, request: Request) -> openai.AsyncStream[Any]:
        """Servers differ in what they accept. Do without each field that this one refuses."""
        messages: list[Any] = [vars(message) for message in request.messages]
        refused, waits = set(self._unsupported), 0
        allowed = request.deadline or LONGEST_SILENCE
        while True:
            fields = self._fields(request, refused)
            try:
                stream = await client.chat.completions.create(
                    model=self.name,
                    messages=messages,
                    stream=True,
                    extra_body=fields,
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                sent, said = (
                    [field for field in _OPTIONAL if field in fields],
                    error.response.text.lower(),
                )
                if isinstance(refusal(said), TooLong | RolesRefused):
                    raise
                named = [field for field in sent if any(word in said for word in _OPTIONAL[field])]
                if not (
                    suspects := named or [field for field in sent if field in list(_OPTIONAL)[:6]]
                ):
                    raise
                refused.add(suspects[0])
                self._can_think = self._can_think and "support thinking" not in said
            except openai.APIStatusError as error:
                pause = error.response.headers.get("retry-after", "")
                seconds, waits = int(pause) if pause.isdecimal() else 1, waits + 1
                in_time = waits <= WAITS and seconds * (waits + 1) < allowed
                if error.status_code not in (429, 503) or not in_time:
                    raise
                await asyncio.sleep(seconds)
            else:
                self._unsupported = refused  # Only now is it known that they were the cause.
                return stream

    def _hide(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= 6 else text

    @asynccontextmanager
    async def _client(self) -> AsyncIterator[openai.AsyncOpenAI]:
        async def own_headers(request: Any) -> None:
            """The client would send this server the OpenAI account in the user's environment."""
            for name in set(request.headers) - _HEADERS:
                del request.headers[name]
            if self._key:
                request.headers["authorization"] = f"Bearer {self._key}"

        try:
            async with openai.AsyncOpenAI(
                base_url=self._url,
                api_key="none",
                timeout=None,
                max_retries=0,
                http_client=openai.DefaultAsyncHttpxClient(
                    trust_env=False,
                    follow_redirects=False,
                    verify=tls(),
                    event_hooks={"request": [own_headers], "response": [bound]},
                ),
            ) as client:
                yield client
        except (openai.AuthenticationError, openai.PermissionDeniedError):
            # A refusal of a key tends to quote part of it, so its text is never passed on.
            raise ModelError("the server refused the API key") from None
        except (openai.APIConnectionError, OSError):
            raise Unreachable(f"Nothing is answering at {self._url}") from None
        except openai.APIError as error:
            words = error.body.get("message") if isinstance(error.body, dict) else None
            code = error.status_code if isinstance(error, openai.APIStatusError) else None
            status = f" {code}" if code else ""
            said = clip(self._hide(str(words or error.body or error.message)), 300)
            raise refusal(f"the server answered{status}: {said}", code) from None
        except (ValueError, TypeError, AttributeError, LookupError):
            raise Unreachable(f"What answers at {self._url} isn't OpenAI-compatible") from None


async def _pieces(stream: openai.AsyncStream[Any]) -> AsyncGenerator[Completion]:
    async with stream:
        if "event-stream" not in stream.response.headers.get("content-type", ""):
            body = (await stream.response.aread()).lstrip()
            if not body.startswith((b"data:", b"event:", b":")):
                # Some servers ignore `stream` and send one object.
                whole = json.loads(body)
                if error := whole.get("error"):
                    raise openai.APIError("", stream.response.request, body=error)
                if not whole["choices"]:
                    raise ValueError("no choices")
                yield chat_piece(whole)
                return
        async for chunk in stream:
            yield chat_piece(chunk.to_dict(warnings=False))
