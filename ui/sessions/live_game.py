"""One visitor's game: which game is in hand, and each way of making a move in it."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, Self

from agent.models.asker import Asker, CallInHand
from agent.models.settings import ModelSettings
from agent.policies import check_agent
from agent.restating.restater import Restater
from agent.runs.player import Player
from engine.catalog import find_named, named_games
from engine.errors import BadInput, Busy
from engine.game import Decider, Decision
from engine.session import Session, Turn
from engine.words import fold
from ui.sessions.live import Live, Services
from ui.sessions.model_roles import AgentRole, RestatingRole, VoiceRole
from ui.sessions.models import activity, call_in_hand, thought
from ui.sessions.opening import open_hosted
from ui.sessions.page_tasks import PageTasks
from ui.sessions.par import Par
from ui.sessions.recorder import Recorder, open_stored
from ui.sessions.store.games import Alongside, GamePosition, Unplayed
from ui.sessions.workers import Job

FIRST_GAME = "house"
MOST_TURNS = 20_000
RESTORED = "Your game was restored from where you left it. Play on when you like."


class PendingLine(NamedTuple):
    """A command that a character is answering, or that the model is restating."""

    turn: int
    """The index that it will have in the transcript."""
    command: str
    words: str = ""
    """What the character has said so far."""


class LiveGame(Live):
    """A session, which keeps its id while games come and go.

    `step` and `command` make one move, and return when it has been stored. A page starts one of
    `tasks` instead, which does the same in a thread that the page can follow and stop.

    There are two buses. The session's announces each turn, and goes with its game. This one's,
    `bus`, announces anything that a page should draw.
    """

    MISSING = "There is no such session. Start one with /api/reset."

    def __init__(
        self, id: str, services: Services, session: Session, at: GamePosition | None = None
    ) -> None:
        """`at` is where the game stands in the store, if it came from there."""
        super().__init__(id, services)
        self.notice = ""
        self.default_game = FIRST_GAME
        """What it goes back to when the game in hand has been deleted."""
        self.tasks = PageTasks(self, services)
        self.in_order = asyncio.Lock()
        """Keeps a page's typed commands in the order that they came."""
        self.speaking: PendingLine | None = None
        self._cancels: set[threading.Event] = set()
        """One for each move in hand, whoever asked for it."""
        self._voice = VoiceRole(self._models, self.tell, self.announce)
        self._restating = RestatingRole(self._models, self.tell, self.announce)
        self._switching = threading.RLock()
        self._take(*self._attach_to(session, at))

    @classmethod
    def restore(cls, id: str, services: Services, unplayed: Unplayed | None) -> Self | None:
        if (game := services.games.in_hand(id) or unplayed) is None:
            return None
        live = cls(id, services, *_open(id, services, game, FIRST_GAME))
        if live.session.steps:
            live.notice = RESTORED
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
        player, recorder = self._attach_to(session, None)
        with self._switching:
            self.stop()
            try:
                if own:
                    recorder.store(self.visitor, moved=False)
                elif self._services.games.in_hand(self.key):
                    self._services.games.take_up(self.key, recorder.unplayed)
            except Busy:
                session.game.close()
                raise
            self._switch_to(player, recorder)
        return player

    def store(self) -> None:
        """Store a game that has had no move yet."""
        self._recorder.store(self.visitor, moved=False)

    def reset(self) -> None:
        """Begin the same game again, with the next seed for the agent."""
        self.begin_again(self.session.seed + 1, game_seed=0)

    def begin_again(self, seed: int, game_seed: int) -> None:
        game = self.session.game
        own = fold(game.name) not in named_games()
        self.begin(Session(game.fresh(), seed, game_seed=game_seed), own=own)

    def return_to(self, game: int) -> None:
        """Take up one of the session's earlier games, where it was left."""
        session, at = self._reopen(GamePosition(game, 0))
        with self._switching:
            self._services.games.take_up(self.key, GamePosition(game, 0))
            self._switch_to(*self._attach_to(session, at))

    def catch_up(self) -> None:
        with self._switching:
            if self._recorder.is_outdated():
                game = self._services.games.in_hand(self.key) or self._recorder.unplayed
                self._switch_to(*self._attach_to(*self._reopen(game)))

    def _reopen(self, game: GamePosition | Unplayed) -> tuple[Session, GamePosition | None]:
        return _open(self.key, self._services, game, self.default_game)

    def _stored_alongside(self, player: Player) -> Alongside | None:
        """What else is to be stored with each of this player's moves."""
        return None

    def _attach_to(self, session: Session, at: GamePosition | None) -> tuple[Player, Recorder]:
        """Have a Player learn each turn of the session, and then a Recorder store it."""
        session.most_turns = MOST_TURNS
        player = Player(session)
        alongside = self._stored_alongside(player)
        recorder = Recorder(self._services.games, self.key, player, at, alongside)

        def store(_: object) -> None:
            recorder.store(self.visitor, moved=True)
            self.announce()

        session.bus.on("turn_played", store)
        return player, recorder

    def _switch_to(self, player: Player, recorder: Recorder) -> None:
        """Put down the game in hand, and take up another."""
        self.stop()
        self._recorder.retired = True
        old, old_world = self.session, self.par and self.par.world
        self._take(player, recorder)
        if old_world != (self.par and self.par.world):
            self.tasks.stop_finding_par()
        with old.lock:
            old.game.close()
        self.announce()

    def _take(self, player: Player, recorder: Recorder) -> None:
        self.player, self.session, self._recorder = player, player.session, recorder
        self.notice = ""
        self.tasks.forget_solving()
        world = player.session.capabilities.world
        self.par = Par(world.spec) if world else None
        self._agent = AgentRole(self._models, self.tell, self.announce)

    def step(
        self,
        agent: str,
        chosen: ModelSettings | None,
        cancel: threading.Event | None = None,
        then: Callable[[Player], None] | None = None,
    ) -> Turn:
        """Let an agent play one step. Raises Cancelled if it is stopped, or someone else moves.

        Args:
            agent: The agent's name.
            chosen: The visitor's own choice of model, or None for the host's.
            cancel: Set it to give up the step.
            then: Called after the move, before anyone else can make one.
        """
        player, role = self.player, self._agent
        player.session.require_steps_left()
        policy = role.policy(check_agent(agent), chosen, player.session.seed, player.inquiry)
        with self._stoppable(cancel) as cancel:
            return player.step(policy, role.asker, cancel, then)

    def command(
        self,
        text: str,
        chosen: ModelSettings | None,
        by: Decider = "person",
        cancel: threading.Event | None = None,
        then: Callable[[Player], None] | None = None,
    ) -> Turn:
        """Play a person's or a client's line. The other arguments are as for `step`."""
        player = self.player
        self.find_voice(chosen)
        with self._stoppable(cancel) as cancel, player.session.lock:
            voice = self._voice.voice if player.session.capabilities.characters else None
            pending = PendingLine(len(player.session.turns), text)
            self.speaking = pending if voice else None

            def find_asker() -> Asker | None:
                self.speaking = pending
                return self._restating.find_asker(chosen)

            restater = Restater(find_asker) if (chosen or self._models.host).wanted else None
            try:
                turn = player.play_typed(Decision(text, decided_by=by), voice, cancel, restater)
            finally:
                self.speaking = None
            if then:
                then(player)
            return turn

    @contextmanager
    def _stoppable(self, cancel: threading.Event | None) -> Iterator[threading.Event]:
        """Give the event that cancels a move, which `stop` sets for the length of the block."""
        cancel = cancel or threading.Event()
        self._cancels.add(cancel)
        try:
            yield cancel
        finally:
            self._cancels.discard(cancel)

    def find_voice(self, chosen: ModelSettings | None) -> None:
        """Take up the visitor's model for the game's characters, if it has any."""
        session = self.session
        world = session.capabilities.world
        if world and session.capabilities.characters:
            model = self._models.at_hand(chosen)
            with session.lock:
                self._voice.take_up(model, chosen, world, self._hear)

    def _hear(self, name: str, words: str) -> None:
        if self.speaking:
            self.speaking = self.speaking._replace(words=f"{name}: “{words}")

    def stop(self) -> None:
        """End the page's tasks, and give up any step or reply in hand, whoever asked for it."""
        self.tasks.stop()
        for cancel in list(self._cancels):
            cancel.set()

    def report(self, error: BadInput) -> None:
        """Show why something was refused. A move that the store refused is taken back here."""
        with suppress(BadInput):
            self.catch_up()
        self.tell(str(error))

    def tell(self, notice: str) -> None:
        self.notice = notice

    def announce(self) -> None:
        """Have each page that follows this game draw it."""
        self.bus.emit("changed")

    @property
    def is_moving(self) -> bool:
        return bool(self._cancels)

    @property
    def busy(self) -> bool:
        return self.tasks.are_at_work or self.tasks.are_watched

    def activity(self) -> str:
        """What the game is busy with, in the visitor's words."""
        roles = self._restating, self._voice, self._agent
        asking = next(filter(None, (activity(role.asker) for role in roles)), "")
        return asking or ("Playing" if self.tasks.is_running else "")

    def thought(self) -> str:
        return thought(self._voice.asker) or thought(self._agent.asker)

    def call_in_hand(self) -> CallInHand | None:
        """The call that the agent, or a person's line, is waiting for.

        A character's is left out, since their words are checked before they are shown.
        """
        return call_in_hand(self._restating.asker) or call_in_hand(self._agent.asker)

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
    id: str, services: Services, game: GamePosition | Unplayed, default_game: str
) -> tuple[Session, GamePosition | None]:
    """A session's game, and where it stands in the store."""
    if isinstance(game, GamePosition):
        stored = services.games.read(id, game.game)
        return open_stored(stored, services.workers, Job(id)), stored.position
    if fold(game.name) not in named_games():  # It was deleted, by its visitor or by the host.
        services.games.take_up(id, game := Unplayed(default_game, 0, 0))
    return Session(open_hosted(find_named(game.name)), game.seed, game_seed=game.game_seed), None
