"""All that a policy is given for one turn."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple

from agent.memory import Memory
from agent.models.asker import Asker, Exchange, Options
from agent.models.base import Cancelled
from agent.models.prompts import Values
from engine.game import Decision, Observation


class TranscriptLine(NamedTuple):
    """What the game said, and the command that it answered. An opening answers none."""

    command: str | None
    observation: Observation


@dataclass(frozen=True)
class TurnContext:
    """One turn of an agent. `Player.step` makes it, and the policy ends it by calling `play`."""

    observation: Observation
    memory: Memory
    transcript: Sequence[TranscriptLine]
    asker: Asker | None
    cancel: threading.Event
    """Set when the turn is no longer wanted, as by Stop."""
    let_others_play: Callable[[], AbstractContextManager[object]]
    """Entered for the length of each model call. Raises Cancelled if anyone moved meanwhile."""
    send: Callable[[Decision, Sequence[Exchange]], Observation]
    """Plays a decision in the game, and logs the calls that led to it."""
    calls: list[Exchange]
    """The model's calls so far in this turn."""

    @property
    def options(self) -> Options:
        """How the model is asked."""
        return self.asker.options if self.asker else Options()

    def ask(
        self,
        prompt: str,
        values: Values,
        *,
        history: Iterable[tuple[str, str]] = (),
        schema: Mapping[str, Any] | None = None,
    ) -> Exchange:
        """Put the prompt of this name to the model, as `Asker.ask` does. Raises Cancelled."""
        assert self.asker is not None, "A policy that needs a model is only made with one."
        with self.let_others_play():
            exchange = self.asker.ask(
                prompt, values, history=history, schema=schema, cancel=self.cancel
            )
        self.calls.append(exchange)
        return exchange

    def ask_for_odds(self, prompt: str, values: Values) -> Exchange:
        """As `Asker.ask_for_odds`. If that shows the server to give none, ask for a whole reply."""
        assert self.asker is not None, "A policy that needs a model is only made with one."
        expected_odds = self.asker.gives_odds
        with self.let_others_play():
            exchange = self.asker.ask_for_odds(prompt, values, cancel=self.cancel)
        self.calls.append(exchange)
        if expected_odds and not self.asker.gives_odds and exchange.cut_off:
            return self.ask_for_odds(prompt, values)
        return exchange

    def play(self, decision: Decision) -> Observation:
        """Play the decision, and give the game's answer. Raises Cancelled if it is too late."""
        if self.cancel.is_set():
            raise Cancelled
        return self.send(decision, self.calls)
