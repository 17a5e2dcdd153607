"""Asking a model on behalf of a game, which must go on whatever the model does."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from agent.models import habits as model_habits
from agent.models.base import (
    BadRequest,
    Cancelled,
    Completion,
    LanguageModel,
    Message,
    ModelError,
    ModelTimeout,
    Request,
    Token,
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
MOST_UNCOLLECTED = 200
ODDS_TOKENS = 2
"""How long a reply is if it is read for its odds: a word to lead in, and one that counts."""
ALTERNATIVES = 20
"""The most that Ollama and the OpenAI API give the odds of."""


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
    tokens: tuple[Token, ...] = ()
    """The reply's tokens with their odds, if those were asked for and the server gave them."""

    @property
    def question(self) -> str:
        """The last message, which is the part of the prompt that changes."""
        return self.messages[-1].content if self.messages else ""


@dataclass
class CallInHand:
    """A call that hasn't ended yet, for showing while it goes on."""

    request: Request
    thought: str = ""
    words: str = ""
    """With `thought`, what the model has written so far."""


class Asker:
    """Puts prompts to one model for one game, and gives each call back as an Exchange."""

    def __init__(
        self,
        model: LanguageModel,
        deadline: float | None = None,
        seed: int | None = None,
        queue: Queue | None = None,
        options: Options | None = None,
        habits: Habits | None = None,
        *,
        patient: bool = False,
        cancel: threading.Event | None = None,
        on_outcome: Callable[[str], None] = lambda fault: None,
        on_progress: Callable[[], None] = lambda: None,
    ) -> None:
        """
        Args:
            deadline: Seconds for one call. With none, it may go on while the server is at work.
            seed: Each call gets a seed of its own that follows from this.
            queue: Where each call waits for its turn. Its deadline counts from then.
            habits: What other games have already learnt of this model.
            patient: Whether a call that fails is tried again, which suits a run nobody watches.
            cancel: Ends any call that isn't given an event of its own.
            on_outcome: Hears why the model failed, or an empty text when it answered.
            on_progress: Hears that `call_in_hand` has changed.
        """
        self.model = model
        self.deadline = deadline
        self.options = options or Options()
        self.cancel = cancel or threading.Event()
        self.call_in_hand: CallInHand | None = None
        self.first_outage = ""
        """Why a patient call first failed on all its tries."""
        self._patient = patient
        self._on_outcome, self._on_progress = on_outcome, on_progress
        self._seed = seed
        self._queue = queue or Queue()
        self._calls = 0
        self._fresh = deque[Exchange](maxlen=MOST_UNCOLLECTED)
        self._habits = habits or Habits()
        self._has_answered = self._down = False
        self._timeouts = 0
        self._empty = 0
        self._rest_until = 0.0

    @property
    def ahead(self) -> int:
        """How many other games' calls it is waiting for."""
        return self._queue.ahead_of(self)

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
                self._on_outcome(str(error))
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
        cancel: threading.Event | None = None,
    ) -> Exchange:
        """Put the prompt of this name to the model. `history` is earlier (user, assistant) turns.

        Never raises for a model's fault. Raises Cancelled when `cancel` is set. Neither the reply
        nor what `on_text` hears holds the model's thought.
        """
        request = self._request(name, values, history)
        return self._put(
            replace(
                request,
                max_tokens=max_tokens or request.max_tokens,
                temperature=request.temperature if temperature is None else temperature,
                schema=schema,
                on_text=on_text,
                cancel=cancel,
            )
        )

    @property
    def gives_odds(self) -> bool:
        """False once `ask_for_odds` has been answered without them."""
        return not self._habits.gives_no_odds

    def ask_for_odds(
        self, name: str, values: Values, *, cancel: threading.Event | None = None
    ) -> Exchange:
        """As `ask`, for only the first words of the reply, with the odds of each in `tokens`.

        The model is never asked to think here. Where the server has given no odds before, this
        asks for the prompt's whole reply.
        """
        request = replace(self._request(name, values), think=False, cancel=cancel)
        if not self.gives_odds:
            return self._put(request)
        exchange = self._put(replace(request, max_tokens=ODDS_TOKENS, alternatives=ALTERNATIVES))
        self._habits.gives_no_odds = not (exchange.tokens or exchange.fault)
        return exchange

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
        request = Request(
            tuple(messages), max_tokens, schema, temperature, stop, think=self.options.think
        )
        return self._put(replace(request, fixed_messages=_instructions_in(request.messages)))

    def collect(self) -> list[Exchange]:
        """The exchanges since the last time that this was called."""
        fresh = list(self._fresh)
        self._fresh.clear()
        return fresh

    def _request(
        self, name: str, values: Values, history: Iterable[tuple[str, str]] = ()
    ) -> Request:
        """Make the request that the prompt of this name describes."""
        prompt = self.options.prompts[name]
        return Request(
            prompt.messages(values, history),
            prompt.max_tokens,
            temperature=prompt.temperature,
            stop=prompt.stop,
            think=self.options.think,
            name=name,
            repeat_penalty=prompt.repeat_penalty,
            fixed_messages=len(prompt.messages(values)) - 1,
        )

    def _put(self, request: Request) -> Exchange:
        """Apply the options to a request, wait for the turn, and send it."""
        chosen = self.options.temperature
        request = replace(
            request,
            messages=tuple(Message(said.role, _whole(said.content)) for said in request.messages),
            temperature=request.temperature if chosen is None else chosen,
            cancel=request.cancel or self.cancel,
        )
        unsent = Exchange(request.messages, sent=False, name=request.name)
        if time.monotonic() < self._rest_until:
            exchange = replace(unsent, fault="it keeps running out of time")
        else:
            self.call_in_hand = call = CallInHand(request)
            try:
                self._on_progress()
                with self._queue.take(self, request.cancel):
                    exchange = self._send(call)
            except ModelError as error:
                exchange = replace(unsent, fault=str(error))
            finally:
                self.call_in_hand = None
        self._fresh.append(exchange)
        return exchange

    def _send(self, call: CallInHand) -> Exchange:
        """Make the call, and keep count of how the model is doing."""
        request = call.request
        self._calls += 1
        seed = None if self._seed is None else (self._seed * 10_007 + self._calls) % 2**31
        started = time.perf_counter()
        try:
            reply = self._keep_trying(call, seed)
        except ModelError as error:
            self._timeouts = self._timeouts + 1 if isinstance(error, ModelTimeout) else 0
            # Fallbacks take no time, so a rest would spend all the steps of a run on them.
            may_rest = not (self._patient and self._has_answered)
            if may_rest and self._timeouts >= TIMEOUTS_BEFORE_REST:
                self._rest_until = time.monotonic() + REST_SECONDS
            self._on_outcome(str(error))
            reply, fault = Completion("", thinking=call.thought), str(error)
        else:
            self._timeouts = 0
            self._empty = 0 if reply.text or reply.cut_off else self._empty + 1
            self._on_outcome(EMPTY if self._empty >= EMPTY_IN_A_ROW else "")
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
            tokens=() if reply.thinking else reply.tokens,  # They would be those of the thought.
        )

    def _keep_trying(self, call: CallInHand, seed: int | None) -> Completion:
        """Ask, and if patient ask again after each pause. A model that is down gets one try."""
        request, cancel = call.request, call.request.cancel or self.cancel
        pauses = list(PAUSES if self._has_answered else PAUSES[:PAUSES_UNTRIED])
        while True:
            try:
                reply = self._answer(call, seed)
            except ModelError as error:
                refused = isinstance(error, BadRequest)
                # Where the messages are no prompt of ours, their refusal is the player's affair.
                if not self._patient or (refused and not request.name):
                    raise
                if refused or self._down or not pauses:
                    self._down, self.first_outage = True, self.first_outage or str(error)
                    raise
                if cancel.wait(pauses.pop(0)):
                    raise Cancelled from None
            else:
                self._has_answered, self._down = True, False
                return reply

    def _answer(self, call: CallInHand, seed: int | None) -> Completion:
        """One try, during which `call` follows what the model writes."""

        def hear_thinking(thought: str) -> None:
            call.thought = _whole(thought)
            self._on_progress()

        def hear(words: str) -> None:
            call.words = _whole(words)
            if call.request.on_text:
                call.request.on_text(words)
            self._on_progress()

        request = replace(
            call.request, seed=seed, deadline=self.deadline, on_text=hear, on_thinking=hear_thinking
        )
        if call.request.on_text and self._habits.starts_in_thought is None:
            # Or none of this reply could be shown until it had ended.
            model_habits.learn_how_it_starts(self.model, self._habits, request)
        return model_habits.answer(self.model, self._habits, request)


def _instructions_in(messages: Sequence[Message]) -> int:
    """How many messages set the task: the first system messages, or else the first turn."""
    roles = [message.role for message in messages]
    if roles[:1] == ["system"]:
        return len(list(takewhile(lambda role: role == "system", roles)))
    return next((index for index, role in enumerate(roles) if index and role == "user"), len(roles))


def _whole(text: str) -> str:
    """Half of a surrogate pair can arrive in JSON, and nothing could store, send or show it."""
    return text if text.isascii() else text.encode(errors="replace").decode()
