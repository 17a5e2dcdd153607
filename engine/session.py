"""One visitor's game, its transcript, and the lock that keeps their moves in order."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from engine.adventure.dialogue.voice import Voice
from engine.capabilities import capabilities
from engine.errors import BadInput
from engine.events import ANY, Event
from engine.game import MAX_COMMAND, Decision, Game, Observation

_LONG = 1000


@dataclass(frozen=True, kw_only=True)
class Cost:
    """What a decision took."""

    seconds: float = 0.0
    model_calls: int = 0
    prompt_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True, kw_only=True)
class Turn:
    """One entry of the transcript. An opening or a change from outside has no decision."""

    observation: Observation
    decision: Decision | None = None
    opening: bool = False
    cost: Cost = field(default_factory=Cost)
    events: tuple[Event, ...] = ()

    @property
    def restated(self) -> str | None:
        """The person's own words, if a model restated them as the decision's command."""
        lines = (event.data["line"] for event in self.events if event.name == "line_restated")
        return next(lines, None)

    @property
    def typed(self) -> str | None:
        """The line as it was given."""
        return self.restated or (self.decision.command if self.decision else None)


def playable(line: str) -> str:
    """A line as it can be played and stored. Raises BadInput if it is too long."""
    if len(line) > MAX_COMMAND:
        raise BadInput(f"A command can be at most {MAX_COMMAND} characters long.")
    # Half of a surrogate pair can arrive in JSON, and nothing could store or show it.
    return line.encode(errors="replace").decode()


class Session:
    """A game with its transcript. Every move goes through `play`, whoever makes it.

    It emits `turn_played` on the game's bus for each new entry of the transcript. Listeners run
    at once, in the mover's thread and under `lock`, in the order in which they began to listen.
    """

    def __init__(
        self,
        game: Game,
        seed: int = 0,
        turns: list[Turn] | None = None,
        *,
        game_seed: int | None = None,
    ) -> None:
        """With `turns`, carry on a restored game in place of starting it.

        `seed` is the agent's, and the game's too unless `game_seed` is given.
        """
        self.game_seed = seed if game_seed is None else game_seed
        self.game, self.capabilities = game, capabilities(game)
        self.seed = seed
        self.bus = game.bus
        self.lock = threading.RLock()
        self.turns = turns or [Turn(observation=game.reset(self.game_seed), opening=True)]
        self.steps = sum(turn.decision is not None for turn in self.turns)
        self.most_turns: int | None = None
        """Where many share one machine, no transcript may grow without end."""
        self._events: list[Event] = []
        self._long_texts: dict[str, str] = {}
        self.bus.on(ANY, self._collect)

    @property
    def over(self) -> bool:
        return self.turns[-1].observation.outcome != "playing"

    @contextmanager
    def unlocked(self) -> Iterator[None]:
        """Give up `lock`, which the caller holds once, for the length of the block."""
        self.lock.release()
        try:
            yield
        finally:
            self.lock.acquire()

    def require_steps_left(self) -> None:
        """Raise BadInput if the transcript is as long as it may be."""
        if self.most_turns is not None and len(self.turns) > self.most_turns:
            raise BadInput(
                f"A game here has at most {self.most_turns:,} steps. Reset it to play again."
            )

    def play(
        self,
        decision: Decision,
        cost: Cost | None = None,
        *,
        voice: Voice | None = None,
        taken_as: str | None = None,
    ) -> Turn:
        """Play a line, record a turn for each move in it, and give the last.

        Args:
            voice: Speaks for any character who is addressed. Without one, their script does.
            taken_as: A model's restating of the line, which is played in its place.
        """
        decision = replace(decision, command=playable(decision.command))
        if decision.decided_by not in ("person", "model"):  # Only those two may chain moves.
            decision = replace(decision, command=self.capabilities.first_move(decision.command))
        with self.lock:
            self.require_steps_left()
            preface = ""
            if taken_as:
                self.bus.emit("line_restated", line=decision.command, command=taken_as)
                reason = f"The model restated: {decision.command}"
                decision = replace(decision, command=taken_as, reason=reason)
                preface = f"(taking that as: {taken_as})\n\n"
            line, person = decision.command, decision.decided_by == "person"
            steps = self.capabilities.steps(line, person=person, voice=voice)
            try:
                for command, observation in steps or [(line, self.game.step(line))]:
                    self.steps += 1
                    seen = replace(observation, text=preface + observation.text)
                    self.record(seen, replace(decision, command=command), cost)
                    preface = ""
            except BaseException:
                self._events.clear()  # They are of a move that was not made.
                raise
            return self.turns[-1]

    def restart(self) -> Turn:
        """Begin another life in the same transcript."""
        with self.lock:
            self.require_steps_left()
            return self.record(self.game.reset(self.game_seed), opening=True)

    def record(
        self,
        observation: Observation,
        decision: Decision | None = None,
        cost: Cost | None = None,
        *,
        opening: bool = False,
    ) -> Turn:
        """Add a turn to the transcript, with the events that led up to it, and announce it."""
        turn = Turn(
            observation=self._shared(observation),
            decision=decision,
            opening=opening,
            cost=cost or Cost(),
            events=tuple(self._events),
        )
        self._events.clear()
        self.turns.append(turn)
        self.bus.emit("turn_played", turn=turn)
        return turn

    def _shared(self, seen: Observation) -> Observation:
        """Give the observation with its long texts shared, so that each is held only once."""
        texts = {"text": seen.text, "description": seen.description or ""}
        shared: dict[str, Any] = {
            field: self._long_texts.setdefault(text, text)
            for field, text in texts.items()
            if len(text) > _LONG
        }
        return replace(seen, **shared) if shared else seen

    def _collect(self, event: Event) -> None:
        if event.name != "turn_played":
            self._events.append(event)
