"""One visitor's game: the session, and the agent that follows it."""

import asyncio
import threading
import time
from collections.abc import Callable
from typing import Self

from agent.characters.voice import ModelVoice
from agent.models.asker import Asker
from agent.models.settings import ModelSettings
from agent.policies import NEED_A_MODEL, make_policy
from agent.policies.base import Policy
from agent.runs.player import Player
from engine.catalog import find_named, named_games
from engine.errors import BadInput, Busy
from engine.game import Decider, Decision
from engine.session import Session, Turn
from engine.words import fold
from ui.sessions.live import Live, Services
from ui.sessions.models import activity, thought
from ui.sessions.opening import open_hosted
from ui.sessions.par import Par
from ui.sessions.recorder import Recorder, open_stored
from ui.sessions.store.games import Position, Unplayed
from ui.sessions.workers import Job

FIRST_GAME = "house"
MOST_TURNS = 20_000


class LiveGame(Live):
    """Keeps its id while games come and go. Each move is stored before it is answered."""

    MISSING = "There is no such session. Start one with /api/reset."

    def __init__(
        self, id: str, services: Services, session: Session, at: Position | None = None
    ) -> None:
        """`at` is where the game stands in the store, if it came from there."""
        super().__init__(id, services)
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
        self._switching = threading.RLock()
        self._take(*self._follow(session, at))

    @classmethod
    def restore(cls, id: str, services: Services, unplayed: Unplayed | None) -> Self | None:
        if (game := services.games.in_hand(id) or unplayed) is None:
            return None
        live = cls(id, services, *_open(id, services, game))
        if live.session.steps:
            live.notice = "Your game was restored from where you left it. Play on when you like."
        return live

    @property
    def unplayed(self) -> Unplayed | None:
        return None if self._recorder.position else self._recorder.unplayed

    @property
    def stored_as(self) -> int | None:
        """The number of the game in hand among the stored games."""
        return self._recorder.position.game if self._recorder.position else None

    def begin(self, session: Session, *, own: bool = False) -> Player:
        """Take up a new game. The one before stays among the session's stored games.

        `own`: the visitor brought it, so it is stored at once. One of the host's is stored at
        its first move.
        """
        player, recorder = self._follow(session, None)
        with self._switching:
            self.stop()
            try:
                if own:
                    recorder.store(self.visitor)
                elif self._services.games.in_hand(self.id):
                    self._services.games.take_up(self.id, recorder.unplayed)
            except Busy:
                session.game.close()
                raise
            self._switch_to(player, recorder)
        return player

    def store(self) -> None:
        """Store a game that has had no move yet."""
        self._recorder.store(self.visitor)

    def reset(self) -> None:
        """Begin the same game again, with the next seed for the agent."""
        game = self.session.game
        own = fold(game.name) not in named_games()
        self.begin(Session(game.fresh(), self.session.seed + 1, game_seed=0), own=own)

    def return_to(self, game: int) -> None:
        """Take up one of the session's earlier games, where it was left."""
        session, at = _open(self.id, self._services, Position(game, 0))
        with self._switching:
            self._services.games.take_up(self.id, Position(game, 0))
            self._switch_to(*self._follow(session, at))

    def catch_up(self) -> None:
        with self._switching:
            if self._recorder.is_outdated():
                game = self._services.games.in_hand(self.id) or self._recorder.unplayed
                self._switch_to(*self._follow(*_open(self.id, self._services, game)))

    def _follow(self, session: Session, at: Position | None) -> tuple[Player, Recorder]:
        """Have a Player learn each turn of the session, and then a Recorder store it."""
        session.most_turns = MOST_TURNS
        player = Player(session)
        recorder = Recorder(self._services.games, self.id, player, at)

        def store(_: object) -> None:
            recorder.store(self.visitor)
            self.bus.emit("changed")

        session.bus.on("turn_played", store)
        return player, recorder

    def _switch_to(self, player: Player, recorder: Recorder) -> None:
        self.stop()
        old = self.session
        self._take(player, recorder)
        with old.lock:
            old.game.close()
        self.bus.emit("changed")

    def _take(self, player: Player, recorder: Recorder) -> None:
        self.player, self.session, self._recorder = player, player.session, recorder
        self.asker: Asker | None = None
        self.notice = ""
        world = player.session.capabilities.world
        self.par = Par(world.spec) if world else None
        self._policy: Policy | None = None
        self._choice: tuple[str, ModelSettings | None] | None = None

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

    def activity(self) -> str:
        return activity(self._speaker) or activity(self.asker) or "Playing" * bool(self.running)

    def thought(self) -> str:
        return thought(self._speaker) or thought(self.asker)

    def call_in_hand(self) -> tuple[str, str] | None:
        """The question that the agent has just put to the model, and the reply so far."""
        asker = self.asker
        request = asker.asking if asker and activity(asker) else None
        return (request.messages[-1].content, asker.words) if asker and request else None

    def command(
        self,
        text: str,
        chosen: ModelSettings | None,
        by: Decider = "person",
        then: Callable[[Player], None] | None = None,
    ) -> Turn:
        """Play a command from outside. `then` is called after it, before anyone else can move."""
        player = self.player
        if player.session.capabilities.characters:
            self.find_voice(chosen)
        with player.session.lock:
            turn = self._play(player, Decision(text, decided_by=by))
            if then:
                then(player)
            return turn

    def _play(self, player: Player, decision: Decision) -> Turn:
        """The model speaks for any character who is addressed."""
        session, game, cancel = player.session, player.session.capabilities, threading.Event()
        if self._speaker is None or not game.characters:
            return session.play(decision)
        self._speaker.cancel, player.speaker = cancel, self._speaker
        self.stepping.add(cancel)
        game.voice, self.pending = self._voice, (decision.command, "")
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
        self,
        agent: str,
        chosen: ModelSettings | None,
        cancel: threading.Event | None = None,
        then: Callable[[Player], None] | None = None,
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
            self._policy = make_policy(agent, seed, self.asker, player.inquiry)
            self._choice = agent, model
        return player.step(self._policy, self.asker, cancel, then)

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


def _open(
    id: str, services: Services, game: Position | Unplayed
) -> tuple[Session, Position | None]:
    """A session's game, and where it stands in the store."""
    if isinstance(game, Position):
        stored = services.games.read(id, game.game)
        return open_stored(stored, services.workers, Job(id)), stored.position
    if fold(game.name) not in named_games():  # It was deleted, by its visitor or by the host.
        services.games.take_up(id, game := Unplayed(FIRST_GAME, 0, 0))
    return Session(open_hosted(find_named(game.name)), game.seed, game_seed=game.game_seed), None
