"""Asking a model on behalf of a game, which must go on whatever the model does."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace

from agent.models.base import Model, ModelError, ModelTimeout, Request
from agent.models.queue import Queue
from agent.models.settings import DEADLINE

TIMEOUTS_BEFORE_REST = 2
REST_SECONDS = 30.0


@dataclass(frozen=True)
class Exchange:
    prompt: str
    reply: str = ""
    fault: str = ""
    """Why there is no reply."""
    seconds: float = 0.0
    prompt_tokens: int = 0
    output_tokens: int = 0
    cut_off: bool = False
    sent: bool = True


class Asker:
    def __init__(
        self,
        model: Model,
        deadline: float = DEADLINE,
        seed: int | None = None,
        turns: Queue | None = None,
    ) -> None:
        """With `turns`, each call waits for its turn, and its deadline counts from then."""
        self.model = model
        self.deadline = deadline
        self.cancel: threading.Event | None = None
        self.waiting: Callable[[], AbstractContextManager[object]] = nullcontext
        """Entered for the length of each call."""
        self.busy = False
        self.last: Exchange | None = None
        self._seed = seed
        self._turns = turns or Queue()
        self._calls = 0
        self._fresh: list[Exchange] = []
        self._timeouts = 0
        self._rest_until = 0.0

    @property
    def ahead(self) -> int:
        """How many other games' calls it is waiting for."""
        return self._turns.ahead_of(self)

    def warm_up(self) -> threading.Thread:
        """Load the model in the background, where a step's short deadline can't abort the load."""

        def load() -> None:
            with suppress(ModelError):  # The first real call reports it.
                self.model.warm_up()

        thread = threading.Thread(target=load, daemon=True)
        thread.start()
        return thread

    def ask(self, request: Request) -> Exchange:
        """Never raises for a model's fault. Raises Cancelled when `cancel` is set."""
        if time.monotonic() < self._rest_until:
            exchange = Exchange(request.prompt, fault="it keeps running out of time", sent=False)
        else:
            self.busy = True
            try:
                with self.waiting(), self._turns.take(self, self.cancel):
                    exchange = self._send(request)
            except ModelError as error:
                exchange = Exchange(request.prompt, fault=str(error), sent=False)
            finally:
                self.busy = False
        self.last = exchange
        self._fresh.append(exchange)
        return exchange

    def collect(self) -> list[Exchange]:
        """The exchanges since the last time that this was called."""
        fresh, self._fresh = self._fresh, []
        return fresh

    def _send(self, request: Request) -> Exchange:
        self._calls += 1
        seed = None if self._seed is None else (self._seed * 10_007 + self._calls) % 2**31
        started = time.perf_counter()
        try:
            reply = self.model.complete(
                replace(request, deadline=self.deadline, cancel=self.cancel, seed=seed)
            )
        except ModelError as error:
            self._timeouts = self._timeouts + 1 if isinstance(error, ModelTimeout) else 0
            if self._timeouts >= TIMEOUTS_BEFORE_REST:
                self._rest_until = time.monotonic() + REST_SECONDS
            return Exchange(request.prompt, fault=str(error), seconds=time.perf_counter() - started)
        self._timeouts = 0
        thinking = reply.cut_off and not reply.text.strip()
        return Exchange(
            request.prompt,
            reply.text.encode(errors="replace").decode(),
            "it spent all its tokens on thinking" if thinking else "",
            time.perf_counter() - started,
            reply.prompt_tokens,
            reply.output_tokens,
            reply.cut_off,
        )
