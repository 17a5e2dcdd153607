"""Asking a model on behalf of a game, which must go on whatever the model does."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from agent.models import habits as model_habits
from agent.models.base import (
    BadRequest,
    Cancelled,
    Completion,
    Message,
    Model,
    ModelError,
    ModelTimeout,
    Request,
)
from agent.models.habits import Habits
from agent.models.prompts import Prompts, Values, built_in
from agent.models.queue import Queue

HISTORY = 20
LOADS_IN = 3
"""How many deadlines a model is given to load."""
MAX_REPLY = 8000
TIMEOUTS_BEFORE_REST = 2
REST_SECONDS = 30.0
PAUSES = (0.5, 1.0, 2.0, 5.0, 10.0, 20.0)
"""Seconds before each further try of a patient call."""
PAUSES_UNTRIED = 3
"""How many of those a model gets that has yet to answer."""
EMPTY = "it answers with nothing"
EMPTY_IN_A_ROW = 3


@dataclass(frozen=True, kw_only=True)
class Options:
    """How a model is asked, whichever model it is."""

    prompts: Prompts = field(default_factory=built_in, repr=False)
    think: bool = False
    temperature: float | None = None
    """In place of each prompt's own."""
    history: int = HISTORY
    """The most earlier turns that `chat` is shown."""


@dataclass(frozen=True)
class Exchange:
    """One call of the model, as it went."""

    messages: tuple[Message, ...]
    reply: str = ""
    fault: str = ""
    """Why there is no reply."""
    seconds: float = 0.0
    prompt_tokens: int = 0
    output_tokens: int = 0
    cut_off: bool = False
    sent: bool = True
    thinking: str = ""
    name: str = ""
    """The prompt that it was made from."""
    temperature: float | None = None
    dropped_turns: int = 0
    """How many of the oldest turns in `messages` weren't sent, since they didn't fit."""


class Asker:
    def __init__(
        self,
        model: Model,
        deadline: float | None = None,
        seed: int | None = None,
        queue: Queue | None = None,
        options: Options | None = None,
        habits: Habits | None = None,
    ) -> None:
        """With `queue`, each call waits for its turn, and its deadline counts from then.

        With no deadline, a call may go on while the server is at work.
        """
        self.model = model
        self.deadline = deadline
        self.options = options or Options()
        self.patient = False
        """Whether a call that fails is tried again. That suits a run that nobody is watching."""
        self.first_outage = ""
        """Why a patient call first failed on all its tries."""
        self.cancel: threading.Event | None = None
        self.waiting: Callable[[], AbstractContextManager[object]] = nullcontext
        """Entered for the length of each call."""
        self.on_outcome: Callable[[str], None] = lambda fault: None
        """Hears how the model is doing: why it failed, or nothing when it answered."""
        self.asking: Request | None = None
        """The call in hand."""
        self.thought = self.words = ""
        """What the model has thought and answered so far in the call in hand."""
        self._seed = seed
        self._queue = queue or Queue()
        self._calls = 0
        self._fresh: list[Exchange] = []
        self._habits = habits or Habits()
        self._has_answered = self._down = False
        self._timeouts = 0
        self._empty = 0
        self._rest_until = 0.0

    @property
    def busy(self) -> bool:
        return self.asking is not None

    @property
    def ahead(self) -> int:
        """How many other games' calls it is waiting for."""
        return self._queue.ahead_of(self)

    @property
    def answered(self) -> bool:
        """Whether the model has replied since `collect` was last called."""
        return any(exchange.reply for exchange in self._fresh)

    def wait_until_loaded(self) -> None:
        """Load the model before the first call, so that the load doesn't count against it."""
        self.warm_up().join(self.deadline and LOADS_IN * self.deadline)

    def warm_up(
        self, opening: tuple[Message, ...] = (), *, streamed: bool = False
    ) -> threading.Thread:
        """Load the model in the background, where a step's short deadline can't abort the load.

        Unless it is busy, it then reads `opening`, so that a later prompt which starts the same
        is answered sooner. With `streamed` it also finds out whether the model's first words can
        be shown as they come.
        """

        def load() -> None:
            try:
                self.model.warm_up()
            except ModelError as error:
                self.on_outcome(str(error))
                return
            if opening and self._queue.idle:
                # If this fails, so will the first real call, which reports it.
                with suppress(ModelError):
                    request = Request(opening, 1, think=self.options.think)
                    if streamed and self._habits.starts_in_thought is None:
                        model_habits.learn_how_it_starts(self.model, self._habits, request)
                    model_habits.complete(self.model, self._habits, request)

        thread = threading.Thread(target=load, daemon=True)
        thread.start()
        return thread

    def ask(
        self,
        name: str,
        values: Values,
        *,
        history: Iterable[tuple[str, str]] = (),
        schema: Mapping[str, Any] | None = None,
        on_text: Callable[[str], None] | None = None,
        max_tokens: int | None = None,
        temperature: float | None = None,
    ) -> Exchange:
        """Put the prompt of this name to the model. `history` is earlier (user, assistant) turns.

        Never raises for a model's fault. Raises Cancelled when `cancel` is set. Neither the reply
        nor what `on_text` hears holds the model's thought.
        """
        prompt = self.options.prompts[name]
        request = Request(
            prompt.messages(values, history),
            max_tokens or prompt.max_tokens,
            schema,
            prompt.temperature if temperature is None else temperature,
            prompt.stop,
            on_text=on_text,
            name=name,
            repeat_penalty=prompt.repeat_penalty,
            fixed_messages=len(prompt.messages(values)) - 1,
        )
        return self._put(request)

    def chat(
        self,
        messages: Iterable[Message],
        *,
        max_tokens: int,
        temperature: float,
        stop: tuple[str, ...] = (),
        schema: Mapping[str, Any] | None = None,
    ) -> Exchange:
        """As `ask`, for messages that come from no prompt of ours."""
        request = Request(tuple(messages), max_tokens, schema, temperature, stop)
        return self._put(replace(request, fixed_messages=_instructions_in(request.messages)))

    def _put(self, request: Request) -> Exchange:
        chosen = self.options.temperature
        request = replace(
            request,
            messages=tuple(replace(x, content=_whole(x.content)) for x in request.messages),
            temperature=request.temperature if chosen is None else chosen,
            think=self.options.think,
        )
        unsent = Exchange(request.messages, sent=False, name=request.name)
        if time.monotonic() < self._rest_until:
            exchange = replace(unsent, fault="it keeps running out of time")
        else:
            self.asking = request
            try:
                with self.waiting(), self._queue.take(self, self.cancel):
                    exchange = self._send(request)
            except ModelError as error:
                exchange = replace(unsent, fault=str(error))
            finally:
                self.asking, self.thought, self.words = None, "", ""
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
            reply = self._keep_trying(replace(request, cancel=self.cancel, seed=seed))
        except ModelError as error:
            self._timeouts = self._timeouts + 1 if isinstance(error, ModelTimeout) else 0
            # Fallbacks take no time, so a rest would spend all the steps of a run on them.
            may_rest = not (self.patient and self._has_answered)
            if may_rest and self._timeouts >= TIMEOUTS_BEFORE_REST:
                self._rest_until = time.monotonic() + REST_SECONDS
            self.on_outcome(str(error))
            reply, fault = Completion("", thinking=self.thought), str(error)
        else:
            self._timeouts = 0
            self._empty = 0 if reply.text or reply.cut_off else self._empty + 1
            self.on_outcome(EMPTY if self._empty >= EMPTY_IN_A_ROW else "")
            fault = (
                "it spent all its tokens on thinking" if reply.cut_off and not reply.text else ""
            )
        return Exchange(
            request.messages,
            _whole(reply.text[:MAX_REPLY]),
            fault,
            time.perf_counter() - started,
            reply.prompt_tokens,
            reply.output_tokens,
            reply.cut_off,
            thinking=_whole(reply.thinking),
            name=request.name,
            temperature=request.temperature,
            dropped_turns=reply.dropped_turns,
        )

    def _keep_trying(self, request: Request) -> Completion:
        """Ask, and if patient ask again after each pause. A model that is down gets one try."""
        pauses = list(PAUSES if self._has_answered else PAUSES[:PAUSES_UNTRIED])
        while True:
            try:
                reply = self._answer(request)
            except ModelError as error:
                refused = isinstance(error, BadRequest)
                # Where the messages are no prompt of ours, their refusal is the player's affair.
                if not self.patient or (refused and not request.name):
                    raise
                if refused or self._down or not pauses:
                    self._down, self.first_outage = True, self.first_outage or str(error)
                    raise
                if (self.cancel or threading.Event()).wait(pauses.pop(0)):
                    raise Cancelled from None
            else:
                self._has_answered, self._down = True, False
                return reply

    def _answer(self, request: Request) -> Completion:
        def hear_thinking(thought: str) -> None:
            self.thought = _whole(thought)

        def hear(words: str) -> None:
            self.words = _whole(words)
            if request.on_text:
                request.on_text(words)

        sent = replace(request, deadline=self.deadline, on_text=hear, on_thinking=hear_thinking)
        return model_habits.answer(self.model, self._habits, sent)


def _instructions_in(messages: Sequence[Message]) -> int:
    """How many messages set the task: the first system messages, or else the first turn."""
    roles = [message.role for message in messages]
    if roles[:1] == ["system"]:
        return len(list(takewhile(lambda role: role == "system", roles)))
    return next((index for index, role in enumerate(roles) if index and role == "user"), len(roles))


def _whole(text: str) -> str:
    """Half of a surrogate pair can arrive in JSON, and nothing could store, send or show it."""
    return text if text.isascii() else text.encode(errors="replace").decode()
