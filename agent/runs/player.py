"""An agent's seat at one session: it learns from every turn, and plays one when asked."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from agent.characters.voice import ModelVoice
from agent.memory import Memory
from agent.models.asker import Asker, Exchange
from agent.models.base import Cancelled
from agent.perception.readers import Perception
from agent.planning.inquiry import Inquiry
from agent.planning.questions import Answer
from agent.policies.base import TurnPolicy
from agent.policies.turn import TranscriptLine, TurnContext
from agent.restating.restater import Restater
from agent.runs.credit import Basis, Credit
from engine.errors import BadInput
from engine.game import Decision, Observation
from engine.session import Cost, Session, Turn, playable


@dataclass(frozen=True)
class Entry:
    """One line of the reasoning log: a turn, and what the agent made of it."""

    step: int
    turn: Turn
    correction: str | None
    """What this turn proved wrong."""
    loop: str | None
    """A command that has now failed twice here."""
    refused: bool
    calls: tuple[Exchange, ...] = ()
    """The model's part in it: for the decision, or for a character who answered."""
    answers: tuple[Answer, ...] = ()
    """What `hybrid` made of those calls."""
    basis: Basis | None = None
    """The call whose answer `hybrid` tried here, which may be one of an earlier step's."""


@dataclass(frozen=True, kw_only=True)
class TracedTurn(Turn):
    """A turn that was read back from a trace or a save, with the model's part in it."""

    calls: tuple[Exchange, ...] = ()
    answers: tuple[Answer, ...] = ()


def cost_of(calls: Sequence[Exchange], seconds: float) -> Cost:
    """What a decision took, counting only the calls that reached the model."""
    sent = [exchange for exchange in calls if exchange.sent]
    return Cost(
        seconds=seconds,
        model_calls=len(sent),
        prompt_tokens=sum(exchange.prompt_tokens for exchange in sent),
        output_tokens=sum(exchange.output_tokens for exchange in sent),
    )


class Player:
    """Keeps an agent's memory and log of a session, and lets a policy play in it.

    It listens for `turn_played` on the session's bus, so it learns from a person's or a client's
    move just as from its own. Memory changes nowhere else.
    """

    def __init__(
        self,
        session: Session,
        *,
        text_only: bool = False,
        specialists: bool = True,
        earlier: Iterable[Turn] = (),
    ) -> None:
        """`earlier` are turns of other runs of this game, which are remembered but not logged."""
        self.session = session
        self.text_only = text_only
        self.memory = Memory(specialists=specialists)
        self.inquiry = Inquiry()
        """What a model has answered in this game, whichever agent plays now."""
        self.log: list[Entry] = []
        self._perception = Perception(self.memory, specialists=specialists)
        self._transcript: list[TranscriptLine] = []
        self._steps = 0
        self._credit = Credit()
        self._collect_calls: Callable[[], Sequence[Exchange]] = tuple
        """Gives the model's calls for the move in hand, when `_follow` comes to log it."""
        self._unplayed_calls: list[Exchange] = []
        """Those of the step in hand, after any of a step that was cancelled before its move."""
        self._overtaken_calls = 0
        """How many of those were made before the latest move, which was someone else's."""
        self._one_step_at_a_time = threading.Lock()
        """Stays held while the model thinks, when the session's lock is free."""
        for turn in earlier:
            self._learn(turn)
        for turn in session.turns:
            self._follow(turn)
        session.bus.on("turn_played", lambda event: self._follow(event.data["turn"]))

    def calls(self) -> Iterator[Exchange]:
        """Every call of the model in this game, the earliest first."""
        return (call for entry in self.log for call in entry.calls)

    @property
    def calls_of_this_step(self) -> tuple[Exchange, ...]:
        """The calls that have ended since the last move, while the agent makes up its mind."""
        return tuple(self._unplayed_calls[self._overtaken_calls :])

    def step(
        self,
        policy: TurnPolicy,
        asker: Asker | None = None,
        cancel: threading.Event | None = None,
        then: Callable[["Player"], None] | None = None,
    ) -> Turn:
        """Let the policy take one turn. Raises Cancelled, with nothing played, if it is too late.

        Args:
            policy: Chooses the command.
            asker: The model that the policy may ask.
            cancel: Set it to give up the turn, even in the middle of a model call.
            then: Called after the move, before anyone else can make one.
        """
        with self._one_step_at_a_time, self.session.lock:
            if self.session.over:
                raise BadInput("The game is over. Reset to play again.")
            started = time.perf_counter()

            def send(decision: Decision, calls: Sequence[Exchange]) -> Observation:
                self._unplayed_calls = []
                return self.play(decision, calls, time.perf_counter() - started).observation

            policy.take_turn(
                TurnContext(
                    observation=self._shown(self.session.game.observe()),
                    memory=self.memory,
                    transcript=self._transcript,
                    asker=asker,
                    cancel=cancel or threading.Event(),
                    let_others_play=self._let_others_play,
                    send=send,
                    calls=self._unplayed_calls,
                )
            )
            if then:
                then(self)
            return self.session.turns[-1]

    def play(self, decision: Decision, calls: Sequence[Exchange], seconds: float) -> Turn:
        """Play a decision. `_follow` hears of it, and logs it with the calls that led to it."""
        unlogged = iter([calls])  # Of the moves in a chain, the first gets them.
        with self._logging_calls(lambda: next(unlogged, ())):
            return self.session.play(decision, cost_of(calls, seconds))

    def play_typed(
        self,
        decision: Decision,
        voice: ModelVoice | None,
        cancel: threading.Event | None = None,
        restater: Restater | None = None,
    ) -> Turn:
        """Play a person's or a client's line.

        Args:
            voice: Speaks for any character who is addressed.
            restater: Says what a person meant, where the parser can't.
        """

        def collect() -> list[Exchange]:
            return [call for role in (restater, voice) if role for call in role.collect()]

        with self._logging_calls(collect):
            taken_as = None
            if restater and decision.decided_by == "person":
                taken_as = restater.restate(playable(decision.command), self.session.game, cancel)
            speak = partial(voice, cancel=cancel) if voice else None
            return self.session.play(decision, voice=speak, taken_as=taken_as)

    def add_calls(self, calls: Sequence[Exchange]) -> None:
        """Log calls that led to no move with the latest step."""
        index = max(index for index, entry in enumerate(self.log) if entry.turn.decision)
        entry = self.log[index]
        calls = (*entry.calls, *calls)
        turn = replace(entry.turn, cost=cost_of(calls, entry.turn.cost.seconds))
        self.log[index] = replace(entry, turn=turn, calls=calls)

    @contextmanager
    def _logging_calls(self, collect: Callable[[], Sequence[Exchange]]) -> Iterator[None]:
        with self.session.lock:
            self._collect_calls = collect
            try:
                yield
            finally:
                self._collect_calls = tuple

    @contextmanager
    def _let_others_play(self) -> Iterator[None]:
        """Free the session while the model thinks. If anyone moves, its answer is out of date."""
        turns = len(self.session.turns)
        with self.session.unlocked():
            yield
        if len(self.session.turns) != turns:
            raise Cancelled

    def _shown(self, observation: Observation) -> Observation:
        """As much of an observation as this agent is allowed to see."""
        return observation.text_only() if self.text_only else observation

    def _learn(self, turn: Turn) -> TranscriptLine:
        """Read a turn, and update memory with what it showed."""
        command = turn.decision.command if turn.decision else None
        seen = self._shown(turn.observation)
        self.memory.learn(self._perception.read(command, seen, opening=turn.opening))
        return TranscriptLine(command, seen)

    def _follow(self, turn: Turn) -> None:
        """Take in one turn of this session: learn from it, and log it."""
        if isinstance(turn, TracedTurn):
            calls = turn.calls
            for answer in turn.answers:
                self.inquiry.add(answer, self.memory)
        else:
            calls = tuple(self._collect_calls())
        answers = self.inquiry.collect()
        self._overtaken_calls = len(self._unplayed_calls)
        self._transcript.append(self._learn(turn))
        if turn.decision:
            self._steps += 1
        percept = self.memory.latest
        refused = percept.correction is not None
        looping = self.memory.looping() if refused else None
        loop = str(looping) if looping else None
        # A move that is taken back changes what the agent believes, but proves no belief wrong.
        is_taken_back = turn.decision and (percept.command is None or percept.rewound is not None)
        correction = None if is_taken_back and not refused else self.memory.correction
        self._credit.note(calls, self._steps)
        basis = self._basis_of(turn.decision)
        self.log.append(Entry(self._steps, turn, correction, loop, refused, calls, answers, basis))

    def _basis_of(self, decision: Decision | None) -> Basis | None:
        if decision is None or decision.decided_by != "model":
            return None
        idea = self.inquiry.idea_behind(decision.reason)
        return self._credit.basis_of(idea) if idea else None
