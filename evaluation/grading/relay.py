"""The chosen model, behind the two APIs that a submission's InferenceClient speaks."""

import json
import threading
import time
from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import JSONResponse

from agent.models.asker import Asker, Exchange
from agent.models.base import Cancelled
from agent.models.settings import ModelSettings
from evaluation.grading.chat import ChatRequest, Generation

NO_MODEL_CHOSEN = "it needs a model: choose one with --model"


class Relay:
    """Passes a submission's requests to the model one at a time, and counts the time they take."""

    def __init__(self, settings: ModelSettings, seed: int) -> None:
        self._closed = threading.Event()
        self._asker: Asker | None = None
        if settings.wanted:
            self._asker = settings.asker(seed, patient=True, cancel=self._closed)
        self.calls: list[Exchange] = []
        self._collected = 0
        self._asking = threading.Lock()
        self._clock: tuple[float, float | None] = (0.0, None)
        """The seconds of finished calls, and when the call in hand began."""

    @property
    def waited(self) -> float:
        finished, began = self._clock
        return finished + (time.monotonic() - began if began else 0)

    @property
    def outage(self) -> str:
        """Why the model gave no reply however often it was asked, or nothing."""
        return self._asker.first_outage if self._asker else ""

    def collect(self) -> list[Exchange]:
        """Return the model calls made since the previous `collect`."""
        fresh = self.calls[self._collected :]
        self._collected += len(fresh)
        return fresh

    def close(self) -> None:
        self._closed.set()

    def routes(self) -> APIRouter:
        router = APIRouter()
        router.add_api_route("/v1/chat/completions", self._complete, methods=["POST"])
        router.add_api_route("/v1", self._generate, methods=["POST"])
        return router

    def _complete(self, chat: ChatRequest) -> Response:
        return _respond(chat.answer(self.ask(chat)), chat.stream)

    def _generate(self, generation: Generation) -> Response:
        exchange = self.ask(generation.as_chat())
        return _respond(generation.answer(exchange), generation.stream)

    def ask(self, chat: ChatRequest) -> Exchange:
        with self._asking:
            self._clock = (self.waited, time.monotonic())
            try:
                exchange = self._exchange(chat)
            except Cancelled:
                raise HTTPException(503, "The episode is over.") from None
            finally:
                self._clock = (self.waited, None)
            self.calls.append(exchange)
        if exchange.fault:
            raise HTTPException(503, exchange.fault)
        return exchange

    def _exchange(self, chat: ChatRequest) -> Exchange:
        if self._closed.is_set():
            raise Cancelled
        if self._asker is None:
            return Exchange(chat.conversation(), fault=NO_MODEL_CHOSEN, sent=False)
        if not self.calls:
            self._asker.wait_until_loaded()
        return self._asker.chat(
            chat.conversation(),
            max_tokens=chat.token_limit(),
            temperature=chat.temperature if chat.temperature is not None else 1.0,
            stop=(chat.stop,) if isinstance(chat.stop, str) else tuple(chat.stop or ()),
            schema=chat.reply_schema(),
        )


def _respond(answer: Mapping[str, Any], stream: bool | None) -> Response:
    """Send `answer` as JSON, or as a stream with the whole answer in one event."""
    if not stream:
        return JSONResponse(answer)
    end = "data: [DONE]\n\n" if "choices" in answer else ""
    return Response(f"data: {json.dumps(answer)}\n\n{end}", media_type="text/event-stream")
