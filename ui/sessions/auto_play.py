"""Auto-play: an agent takes step after step, at a steady speed, until something stops it."""

import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from agent.models.base import Cancelled
from agent.models.settings import ModelSettings
from engine.errors import BadInput
from engine.game import Decision
from ui.sessions.tasks import Task

if TYPE_CHECKING:
    from ui.sessions.live_game import LiveGame

USUAL_SPEED, TOP_SPEED = 3.0, 20.0
PAGE_CLOSED = "The run stopped when its page was closed or cut off. Auto-play goes on from here."


class AutoPlay:
    """One run. It ends with the game, at its step limit, on `stop`, or when its page closes."""

    def __init__(
        self,
        live: "LiveGame",
        agent: str,
        model: ModelSettings | None,
        speed: float | None,
        limit: int,
    ) -> None:
        """`speed` is in steps a second, and `limit` counts from where the game stands now."""
        self._speed = USUAL_SPEED
        self.set_speed(speed)
        self.due = time.time()
        """When the latest step was due to begin, by the wall clock."""
        self.task = Task(live, self._play, self._leave)
        self._live, self._limit = live, limit
        self._agent, self._model = agent, model
        self._step_cancel = threading.Event()
        """Each step has its own, so that one can be dropped while the run goes on."""

    @property
    def running(self) -> bool:
        return not (self.task.ended or self.task.cancel.is_set())

    def set_agent(self, agent: str) -> None:
        """Go on with this agent, without waiting for the answer that the one before asked for."""
        if agent != self._agent:
            self._agent = agent
            self._step_cancel.set()

    def set_model(self, model: ModelSettings | None) -> None:
        """The same, for another model."""
        if model != self._model:
            self._model = model
            self._step_cancel.set()

    def set_speed(self, speed: float | None) -> None:
        """A box that is empty or at zero, as while someone types in it, changes nothing."""
        if speed and speed > 0:
            self._speed = min(speed, TOP_SPEED)

    def stop(self) -> None:
        self.task.cancel.set()
        self._step_cancel.set()

    def _leave(self) -> None:
        if self.running:
            self._live.notice = PAGE_CLOSED
            self.stop()

    def _play(self, stopped: threading.Event) -> None:
        live = self._live
        last_step = live.session.steps + self._limit
        while True:
            # Made before `stopped` is checked, so that no Stop can fall between the two.
            self._step_cancel = threading.Event()
            if stopped.is_set():
                return
            with suppress(Cancelled):
                self._step()
            if stopped.is_set() or live.session.over:
                return
            if live.session.steps >= last_step:
                live.notice = self._at_the_limit()
                return
            self._wait_for_the_next_beat(stopped)

    def _step(self) -> None:
        self._live.step(self._agent, self._model, self._step_cancel)

    def _at_the_limit(self) -> str:
        return f"Stopped at the limit of {self._limit} steps. Auto-play goes on from here."

    def _wait_for_the_next_beat(self, stopped: threading.Event) -> None:
        """A step that ran late is followed at once, and no time is made up for."""
        beat, now = 1 / self._speed, time.time()
        pause = min(max(self.due + beat - now, 0), beat)
        stopped.wait(pause)
        self.due = now + pause


class Playback(AutoPlay):
    """A run that plays the solver's walkthrough, in a game that has had no move."""

    def __init__(self, live: "LiveGame", commands: list[str], speed: float | None) -> None:
        super().__init__(live, "", None, speed, len(commands))
        self._commands, self._session, self._played = commands, live.session, 0

    def _step(self) -> None:
        session, command = self._session, self._commands[self._played]
        with session.lock:
            if len(session.turns) != self._played + 1:
                raise BadInput("The walkthrough has stopped, because the game changed under it.")
            self._played += 1
            reason = f"Move {self._played} of {len(self._commands)} in the solver's walkthrough."
            session.play(Decision(command, reason, "solver"))

    def _at_the_limit(self) -> str:
        return "That is as far as the solver came. Play on from here, or ask for a hint."
