"""One visitor's game: the session, and the agent that follows it."""

import asyncio
import threading
import time
from collections.abc import Sequence
from typing import Self

from agent.characters.voice import ModelVoice
from agent.models.asker import Asker
from agent.models.settings import ModelSettings
from agent.planning.proposals import Proposal
from agent.policies import NEED_A_MODEL, make_policy
from agent.policies.base import Policy
from agent.policies.hybrid import Hybrid
from agent.runs.player import Player
from engine import saves
from engine.errors import BadInput
from engine.game import Decider, Decision
from engine.session import Session, Turn
from ui.sessions.live import Live
from ui.sessions.models import Models, activity, thought
from ui.sessions.opening import open_autosave
from ui.sessions.par import Par
from ui.sessions.workers import Job, Workers

MOST_TURNS = 20_000


class LiveGame(Live):
    """Keeps its id while sessions come and go."""

    MISSING = "There is no such session. Start one with /api/reset."

    def __init__(self, id: str, models: Models, session: Session) -> None:
        super().__init__(id, models)
        self.notice = ""
        self.agent, self.speed = "planner", 3.0
        self.model: ModelSettings | None = None
        """With the agent and the speed, what the page's controls say now. A run follows them."""
        self.watchers = 0
        self.running: threading.Event | None = None
        """Set it to end the run in hand. Each run has its own, so a late one can't play on."""
        self.due = 0.0
        """When the run's latest step was due to begin, by the wall clock."""
        self.stepping: set[threading.Event] = set()
        """The same as `running`, for each step or reply in hand."""
        self.in_order = asyncio.Lock()
        """Keeps a page's typed commands in the order that they came."""
        self.pending: tuple[str, str] | None = None
        """A command that a character is answering, and the words so far."""
        self._speaker: Asker | None = None
        self._voice: ModelVoice | None = None
        self._speaks_with: ModelSettings | None = None
        self._take(session)

    @classmethod
    def restore(cls, id: str, models: Models, workers: Workers, saved: bytes) -> Self:
        live = cls(id, models, open_autosave(workers, Job(id), saved))
        if live.session.steps:
            live.notice = "Your game was restored from where you left it. Play on when you like."
        return live

    def begin(self, session: Session) -> None:
        self.stop()
        old = self.session
        self._take(session)
        with old.lock:
            old.game.close()
        self.bus.emit("changed")

    def _take(self, session: Session) -> None:
        session.most_turns = MOST_TURNS
        self.player = Player(session)
        self.session = session
        self.asker: Asker | None = None
        self.notice = ""
        world = session.capabilities.world
        self.par = Par(world.spec) if world else None
        self._policy: Policy | None = None
        self._choice: tuple[str, ModelSettings | None] | None = None
        session.bus.on("turn_played", lambda _: self.bus.emit("changed"))

    def start_run(self) -> threading.Event:
        self.stop()
        self.running, self.due = threading.Event(), time.time()
        return self.running

    def stop(self) -> None:
        running, self.running = self.running, None
        for cancel in (running, *self.stepping):
            if cancel:
                cancel.set()

    def play_with(self, agent: str, model: ModelSettings | None) -> None:
        """A run goes on with these, and doesn't wait for an answer from the ones before."""
        if (self.agent, self.model) != (agent, model):
            self.agent, self.model = agent, model
            for cancel in list(self.stepping) if self.running else ():
                cancel.set()

    @property
    def busy(self) -> bool:
        return bool(self.running or self.stepping or self.watchers)

    @property
    def proposals(self) -> Sequence[Proposal]:
        """What the model has proposed so far, if the agent in play puts problems to it."""
        policy = self._policy
        return policy.review(self.player.memory) if isinstance(policy, Hybrid) else ()

    def activity(self) -> str:
        return activity(self._speaker) or activity(self.asker) or "Playing" * bool(self.running)

    def thought(self) -> str:
        return thought(self._speaker) or thought(self.asker)

    def call_in_hand(self) -> tuple[str, str] | None:
        """The question that the agent has just put to the model, and the reply so far."""
        asker = self.asker
        request = asker.asking if asker and activity(asker) else None
        return (request.messages[-1].content, asker.words) if asker and request else None

    def command(self, text: str, chosen: ModelSettings | None, by: Decider = "person") -> Turn:
        """Play a command from outside. The model speaks for any character who is addressed."""
        session, game = self.session, self.session.capabilities
        decision, cancel = Decision(text, decided_by=by), threading.Event()
        if not game.characters:
            return session.play(decision)
        self.find_voice(chosen)
        with session.lock:
            if self._speaker is None:
                return session.play(decision)
            self._speaker.cancel, self.player.speaker = cancel, self._speaker
            self.stepping.add(cancel)
            game.voice, self.pending = self._voice, (text, "")
            try:
                return session.play(decision)
            finally:
                game.voice = self.pending = None
                self.stepping.discard(cancel)

    def find_voice(self, chosen: ModelSettings | None) -> None:
        """Take up the visitor's model for the characters, and have it read the persona."""
        session, model = self.session, self._models.at_hand(chosen)
        with session.lock:
            characters = session.capabilities.characters
            if characters and self._speaks_with != model:
                before, self._speaks_with = self._speaks_with, model
                self._speaker = self._connect(before, model, "characters follow their script")
                self._voice = ModelVoice(self._speaker, self._hear) if self._speaker else None
                if self._voice:
                    self._voice.warm_up(characters)

    def _hear(self, name: str, words: str) -> None:
        if self.pending:
            self.pending = self.pending[0], f"{name}: “{words}"

    def step(
        self, agent: str, chosen: ModelSettings | None, cancel: threading.Event | None = None
    ) -> Turn:
        """Let an agent play one step. Raises Cancelled if it is stopped or overtaken."""
        player, seed = self.player, self.session.seed
        if player.session.over:
            raise BadInput("The game is over. Reset to play again.")
        player.session.require_room()
        model = self._models.at_hand(chosen) if agent in NEED_A_MODEL else None
        if self._policy is None or self._choice != (agent, model):
            before = self._choice[1] if self._choice else None
            self.asker = self._connect(before, model, "planner plays", seed) if model else None
            if self.asker:
                self.asker.warm_up()
            self._policy = make_policy(agent, seed, self.asker)
            self._choice = agent, model
        return player.step(self._policy, self.asker, cancel)

    def _connect(
        self,
        before: ModelSettings | None,
        model: ModelSettings,
        meanwhile: str,
        seed: int | None = None,
    ) -> Asker | None:
        """Take up another model, and tell the visitor if theirs has gone or come back."""
        if not model.wanted:
            if before and before.wanted:
                state = "failing" if self._models.listing(before).ready else "gone"
                self.notice = f"{before.name} is {state}, so {meanwhile} until a model is back."
            return None
        if before and not before.wanted:
            self.notice = f"{model.name} is here, and takes over."
        return self._models.asker(model, seed)

    def dump(self, patience: float) -> str | None:
        session = self.session
        if not session.lock.acquire(timeout=patience):
            return None
        try:
            return saves.dump(session, limited=False)
        finally:
            session.lock.release()

    @property
    def has_process(self) -> bool:
        return self.session.capabilities.has_process

    def rest(self) -> None:
        session = self.session
        if self.has_process and session.lock.acquire(blocking=False):
            try:
                session.game.close()
            finally:
                session.lock.release()
