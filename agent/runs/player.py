"""An agent that plays one session."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import cast

from agent.memory import Memory
from agent.models.asker import Asker, Exchange
from agent.models.base import Cancelled
from agent.perception.readers import Perception
from agent.planning.inquiry import Answer, Inquiry
from agent.policies.base import Courier, Moment, Policy, Reader
from engine.game import Decision, Observation
from engine.session import Cost, Session, Turn


@dataclass(frozen=True)
class Entry:
    """One line of the reasoning log."""

    step: int
    turn: Turn
    correction: str | None
    loop: str | None
    """A command that has now failed twice here."""
    refused: bool
    calls: tuple[Exchange, ...] = ()
    """The model's part in it: for the decision, and then for any character who answered."""
    answers: tuple[Answer, ...] = ()
    """Those of the model's replies that were about an open problem."""


@dataclass(frozen=True, kw_only=True)
class TracedTurn(Turn):
    """A turn that was read back from a trace or a save, with the model's part in it."""

    calls: tuple[Exchange, ...] = ()
    answers: tuple[Answer, ...] = ()


def cost_of(calls: Sequence[Exchange], seconds: float) -> Cost:
    sent = [exchange for exchange in calls if exchange.sent]
    return Cost(
        seconds=seconds,
        model_calls=len(sent),
        prompt_tokens=sum(exchange.prompt_tokens for exchange in sent),
        output_tokens=sum(exchange.output_tokens for exchange in sent),
    )


class Player:
    """Follows every turn of a session, whoever plays it, and plays one when asked."""

    def __init__(
        self,
        session: Session,
        *,
        text_only: bool = False,
        specialists: bool = True,
        earlier: Iterable[Turn] = (),
    ) -> None:
        """`earlier`: turns of other runs of this game, to be remembered but not counted."""
        self.session = session
        self.text_only = text_only
        self.memory = Memory(specialists=specialists)
        self._perception = Perception(self.memory, specialists=specialists)
        self.inquiry = Inquiry()
        """What a model has proposed in this game, whichever agent plays now."""
        self.log: list[Entry] = []
        self.speaker: Asker | None = None
        """Gives the characters their words. Its calls are logged with the turn that they answer."""
        self._transcript: list[Moment] = []
        self._calls: list[Exchange] = []
        self._steps = 0
        self._deciding = threading.Lock()
        self._unread: list[Turn] | None = None
        for turn in earlier:
            self._learn(turn)
        for turn in session.turns:
            self._follow(turn)
        session.bus.on("turn_played", lambda event: self._hear(event.data["turn"]))

    @contextmanager
    def reading_late(self) -> Iterator[None]:
        """For a policy that uses no memory: a turn is read while the game plays the next.

        Until the block ends, `memory` and `log` may be behind.
        """
        unread = self._unread = []

        def catch_up() -> None:
            while unread:
                self._follow(unread.pop(0))

        self.session.capabilities.meanwhile = catch_up
        try:
            yield
        finally:
            self._unread = self.session.capabilities.meanwhile = None
            catch_up()

    def calls(self) -> Iterator[Exchange]:
        return (call for entry in self.log for call in entry.calls)

    def step(
        self,
        policy: Policy,
        asker: Asker | None = None,
        cancel: threading.Event | None = None,
        then: Callable[["Player"], None] | None = None,
    ) -> Turn:
        """Let the policy play one step. `then` is called after it, before anyone else can move.

        Raises Cancelled, with nothing played, if the decision is no longer wanted.
        """
        session = self.session
        with self._deciding, session.lock:
            if asker:
                asker.cancel, asker.waiting = cancel, self._unlocked
            started = time.perf_counter()
            if hasattr(policy, "read_transcript"):
                cast(Reader, policy).read_transcript(self._transcript)
            decision = policy.decide(self._shown(session.game.observe()), self.memory)
            if cancel is not None and cancel.is_set():
                raise Cancelled
            self._calls = asker.collect() if asker else []
            cost = cost_of(self._calls, time.perf_counter() - started)
            if hasattr(policy, "deliver"):
                courier = cast(Courier, policy)
                courier.deliver(decision.command, lambda: session.play(decision, cost).observation)
            else:
                session.play(decision, cost)
            if then:
                then(self)
            return session.turns[-1]

    def play(self, decision: Decision, calls: Sequence[Exchange], seconds: float) -> Turn:
        """Play what was decided elsewhere, and log the model calls that led to it."""
        with self.session.lock:
            self._calls = list(calls)
            return self.session.play(decision, cost_of(calls, seconds))

    def add_calls(self, calls: Sequence[Exchange]) -> None:
        """Log calls that led to no move with the latest step."""
        index = max(i for i, entry in enumerate(self.log) if entry.turn.decision)
        entry = self.log[index]
        calls = (*entry.calls, *calls)
        turn = replace(entry.turn, cost=cost_of(calls, entry.turn.cost.seconds))
        self.log[index] = replace(entry, turn=turn, calls=calls)

    @contextmanager
    def _unlocked(self) -> Iterator[None]:
        """Let others play while the model thinks. If one does, its answer is to an old question."""
        turns = len(self.session.turns)
        self.session.lock.release()
        try:
            yield
        finally:
            self.session.lock.acquire()
        if len(self.session.turns) != turns:
            raise Cancelled

    def _shown(self, observation: Observation) -> Observation:
        return observation.text_only() if self.text_only else observation

    def _hear(self, turn: Turn) -> None:
        if self._unread is None:
            self._follow(turn)
        else:
            self._unread.append(turn)

    def _learn(self, turn: Turn) -> Moment:
        command = turn.decision.command if turn.decision else None
        seen = self._shown(turn.observation)
        self.memory.learn(self._perception.read(command, seen, opening=turn.opening))
        return Moment(command, seen)

    def _follow(self, turn: Turn) -> None:
        calls = [*self._calls, *(self.speaker.collect() if self.speaker else ())]
        answers, self._calls = self.inquiry.collect(), []
        if isinstance(turn, TracedTurn):
            calls, answers = list(turn.calls), list(turn.answers)
            for answer in answers:
                self.inquiry.recall(answer, self.memory)
        self._transcript.append(self._learn(turn))
        if self.inquiry.proposals:
            self.inquiry.follow(self.memory)
        self._steps += turn.decision is not None
        failed = self.memory.latest.correction is not None
        loop = str(self.memory.looping() or "") if failed else ""
        correction, work = self.memory.correction, (tuple(calls), tuple(answers))
        self.log.append(Entry(self._steps, turn, correction, loop or None, failed, *work))
