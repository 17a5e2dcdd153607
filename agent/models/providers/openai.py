"""Servers that speak the OpenAI chat API."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import httpx

from agent.models.base import LOAD_DEADLINE, MAX_REPLY, Completion, ModelError, Request, tls, within
from engine.words import clip

T = TypeVar("T")
RETRIES = 8


class OpenAIModel:
    def __init__(self, name: str, base_url: str, key: str = "") -> None:
        self.name = name
        self._base_url = base_url
        self._key = key
        self._unsupported: set[str] = set()

    def complete(self, request: Request) -> Completion:
        return within(
            request.deadline, lambda: self._call(lambda c: self._chat(c, request)), request.cancel
        )

    def installed(self) -> list[str]:
        async def fetch(client: httpx.AsyncClient) -> list[str]:
            answer = await client.get("models")
            if answer.status_code in (404, 405):
                return [self.name]  # Not every server lists its models.
            self._check(answer)
            return sorted(
                self._hide(x["id"]).removesuffix(":latest") for x in answer.json()["data"] or ()
            )

        return within(5, lambda: self._call(fetch))

    def warm_up(self) -> None:
        self.complete(Request("Hello", max_tokens=1, deadline=LOAD_DEADLINE))

    def _body(self, request: Request) -> dict[str, Any]:
        cap = "max_completion_tokens" if "max_tokens" in self._unsupported else "max_tokens"
        shape = {"type": "json_schema", "json_schema": {"name": "reply", "schema": request.schema}}
        body = {
            "model": self.name,
            "messages": [{"role": "user", "content": request.prompt}],
            "stream": True,
            "stream_options": {"include_usage": True},
            cap: request.max_tokens,
            "temperature": request.temperature,
            "seed": request.seed,
            "response_format": shape if request.schema else None,
        }
        return {k: v for k, v in body.items() if v is not None and k not in self._unsupported}

    async def _chat(self, client: httpx.AsyncClient, request: Request) -> Completion:
        for _ in range(RETRIES):
            body = self._body(request)
            async with client.stream("POST", "chat/completions", json=body) as answer:
                if answer.is_success:
                    return await self._read(answer, request)
                await answer.aread()
            if answer.status_code in (429, 503):
                pause = answer.headers.get("retry-after", "")
                await asyncio.sleep(int(pause) if pause.isdecimal() else 1)
            elif answer.status_code not in (400, 422) or not self._do_without(body, answer.text):
                break
        self._check(answer)
        raise ModelError("the server keeps refusing")

    def _do_without(self, body: dict[str, Any], complaint: str) -> bool:
        """Servers differ in what they accept. Stop sending the field that this one names."""
        optional = ("response_format", "stream_options", "max_tokens", "temperature", "seed")
        named = [field for field in optional if field in body and field in complaint]
        dropped = named or [field for field in optional[:2] if field in body][:1]
        self._unsupported.update(dropped)
        return bool(dropped)

    async def _read(self, answer: httpx.Response, request: Request) -> Completion:
        text, whole, finish, usage = "", "", None, dict[str, int]()
        async for line in answer.aiter_lines():
            if not line.startswith("data:"):
                whole += line  # Some servers ignore `stream` and send one object.
            elif line[5:].strip() != "[DONE]":
                part = json.loads(line[5:])
                usage = part.get("usage") or usage
                for choice in part.get("choices") or ():
                    finish = choice.get("finish_reason") or finish
                    text += choice.get("delta", {}).get("content") or ""
                    if request.on_text:
                        request.on_text(self._hide(text))
            if len(text) + len(whole) > 4 * MAX_REPLY:
                finish = "length"
                break
        if finish is None and not text:
            part = json.loads(whole)
            choice, usage = part["choices"][0], part.get("usage") or {}
            text, finish = choice["message"]["content"] or "", choice.get("finish_reason")
        tokens = (int(usage.get(key) or 0) for key in ("prompt_tokens", "completion_tokens"))
        return Completion(
            self._hide(text)[:MAX_REPLY], next(tokens), next(tokens), finish == "length"
        )

    def _check(self, answer: httpx.Response) -> None:
        # A refusal of a key tends to quote part of it, so its text is never passed on.
        if answer.status_code in (401, 403):
            raise ModelError("the server refused the API key")
        if not answer.is_success:
            text = clip(self._hide(answer.text), 160)
            raise ModelError(f"the server answered {answer.status_code}: {text}")

    def _hide(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= 6 else text

    async def _call(self, use: Callable[[httpx.AsyncClient], Awaitable[T]]) -> T:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        try:
            async with httpx.AsyncClient(
                base_url=self._base_url,
                headers=headers,
                timeout=None,
                trust_env=False,
                verify=tls(),
            ) as client:
                return await use(client)
        except (OSError, httpx.HTTPError, httpx.InvalidURL):
            raise ModelError(f"Nothing is answering at {self._base_url}") from None
        except (ValueError, TypeError, AttributeError, LookupError):
            raise ModelError(f"What answers at {self._base_url} isn't OpenAI-compatible") from None
