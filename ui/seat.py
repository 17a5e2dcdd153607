"""One visitor's place at one game: the session, and the agent that follows it."""

import asyncio
import threading
import time

from agent.keeper import ModelVoice
from agent.models.asker import Asker
from agent.models.settings import ModelSettings
from agent.player import Player
from agent.policies import NEED_A_MODEL, make_policy
from agent.policies.base import Policy
from engine.adventure.game import Adventure
from engine.errors import BadInput
from engine.events import EventBus
from engine.game import Decider, Decision
from engine.session import Session, Turn
from ui.par import par


class Seat:
    """Keeps its id while games come and go. Emits `changed` on `bus` whenever the page is due."""

    def __init__(self, id: str, session: Session) -> None:
        self.id = id
        self.bus = EventBus()
        self.used_at = time.monotonic()
        self.notice = ""
        self.speed = 3.0
        self.running: threading.Event | None = None
        """Set it to end the run in hand. Each run has its own, so a late one can't play on."""
        self.stepping: set[threading.Event] = set()
        """The same for each single step in hand."""
        self.watch: object = None
        """Marks the one stream that is following this seat."""
        self.in_order = asyncio.Lock()
        """Keeps a page's typed commands in the order that they came."""
        self.pending: tuple[str, str] | None = None
        """A command that a character is answering, and the words so far."""
        self._speaker: tuple[ModelSettings, Asker] | None = None
        self._take(session)

    def begin(self, session: Session) -> None:
        self.stop()
        old = self.session
        self._take(session)
        with old.lock:
            old.game.close()
        self.bus.emit("changed")

    def _take(self, session: Session) -> None:
        self.player = Player(session)
        self.session = session
        self.asker: Asker | None = None
        self.notice = ""
        self.par = par(session.game)
        self._policy: Policy | None = None
        self._choice: tuple[str, ModelSettings] | None = None
        session.bus.on("turn_played", lambda _: self.bus.emit("changed"))

    def start_run(self) -> threading.Event:
        self.stop()
        self.running = threading.Event()
        return self.running

    def stop(self) -> None:
        running, self.running = self.running, None
        for cancel in (running, *self.stepping):
            if cancel:
                cancel.set()

    def activity(self) -> str:
        if (
            self.asker
            and self.asker.busy
            and not (self.asker.cancel and self.asker.cancel.is_set())
        ):
            return "The model is thinking"
        return "Playing" if self.running else ""

    def command(self, text: str, model: ModelSettings, by: Decider = "person") -> Turn:
        """Play a command from outside. `model` speaks for any character who is addressed."""
        session, game = self.session, self.session.game

        def hear(name: str, words: str) -> None:
            self.pending = text, f"{name}: “{words}"

        with session.lock:
            if not (isinstance(game, Adventure) and game.spec.characters and model.wanted):
                return session.play(Decision(text, decided_by=by))
            if self._speaker is None or self._speaker[0] != model:
                self._speaker = model, Asker(model.connect(), model.deadline)
                self._speaker[1].warm_up()
            game.voice, self.pending = ModelVoice(self._speaker[1], hear), (text, "")
            try:
                return session.play(Decision(text, decided_by=by))
            finally:
                game.voice = self.pending = None

    def step(self, agent: str, model: ModelSettings, cancel: threading.Event | None = None) -> Turn:
        """Let an agent play one step. Raises Cancelled if it is stopped or overtaken."""
        player = self.player
        if player.session.over:
            raise BadInput("The game is over. Reset to play again.")
        if self._policy is None or self._choice != (agent, model):
            self.asker = None
            if agent in NEED_A_MODEL and model.wanted:
                self.asker = Asker(model.connect(), model.deadline, self.session.seed)
                self.asker.warm_up()
            self._policy = make_policy(agent, self.session.seed, self.asker)
            self._choice = agent, model
        return player.step(self._policy, self.asker, cancel)

    def close(self) -> None:
        self.stop()
        with self.session.lock:
            self.session.game.close()
