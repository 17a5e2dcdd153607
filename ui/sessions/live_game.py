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
from ui.sessions.auto_play import AutoPlay, Playback
from ui.sessions.live import Live, Services
from ui.sessions.model_roles import AgentRole, RestatingRole, VoiceRole
from ui.sessions.models import activity, call_in_hand, thought
from ui.sessions.opening import open_hosted
from ui.sessions.par import Par
from ui.sessions.recorder import Recorder, open_stored
from ui.sessions.solving import Solving
from ui.sessions.store.games import Alongside, Position, Unplayed
from ui.sessions.tasks import Task
from ui.sessions.workers import Job

FIRST_GAME = "house"
MOST_TURNS = 20_000
LONGEST_NOTICE = 500
WATCH_SECONDS = 0.25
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

    `step` and `command` make one move, and return when it has been stored. A page calls the
    `start_` methods instead, which do the same in a Task that the page can follow and stop.

    There are two buses. The session's announces each turn, and goes with its game. This one's,
    `bus`, announces anything that a page should draw.
    """

    MISSING = "There is no such session. Start one with /api/reset."

    def __init__(
        self, id: str, services: Services, session: Session, at: Position | None = None
    ) -> None:
        """`at` is where the game stands in the store, if it came from there."""
        super().__init__(id, services)
        self.notice = ""
        self.default_game = FIRST_GAME
        """What it goes back to when the game in hand has been deleted."""
        self.run: AutoPlay | None = None
        """The latest Auto-play, which may have ended."""
        self.solving: Solving | None = None
        """The latest search for a hint or a walkthrough, in the game in hand."""
        self.in_order = asyncio.Lock()
        """Keeps a page's typed commands in the order that they came."""
        self.speaking: PendingLine | None = None
        self._moves = list[Task]()
        """The steps and commands that a page has started."""
        self._cancels: set[threading.Event] = set()
        """One for each move in hand, whoever asked for it."""
        self._watches = list[Task]()
        self._par_job: Job | None = None
        self._voice = VoiceRole(self._models, self._tell, self._announce)
        self._restating = RestatingRole(self._models, self._tell, self._announce)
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
        game = self.session.game
        own = fold(game.name) not in named_games()
        self.begin(Session(game.fresh(), self.session.seed + 1, game_seed=0), own=own)

    def return_to(self, game: int) -> None:
        """Take up one of the session's earlier games, where it was left."""
        session, at = self._reopen(Position(game, 0))
        with self._switching:
            self._services.games.take_up(self.key, Position(game, 0))
            self._switch_to(*self._attach_to(session, at))

    def catch_up(self) -> None:
        with self._switching:
            if self._recorder.is_outdated():
                game = self._services.games.in_hand(self.key) or self._recorder.unplayed
                self._switch_to(*self._attach_to(*self._reopen(game)))

    def _reopen(self, game: Position | Unplayed) -> tuple[Session, Position | None]:
        return _open(self.key, self._services, game, self.default_game)

    def _stored_alongside(self, player: Player) -> Alongside | None:
        """What else is to be stored with each of this player's moves."""
        return None

    def _attach_to(self, session: Session, at: Position | None) -> tuple[Player, Recorder]:
        """Have a Player learn each turn of the session, and then a Recorder store it."""
        session.most_turns = MOST_TURNS
        player = Player(session)
        alongside = self._stored_alongside(player)
        recorder = Recorder(self._services.games, self.key, player, at, alongside)

        def store(_: object) -> None:
            recorder.store(self.visitor, moved=True)
            self._announce()

        session.bus.on("turn_played", store)
        return player, recorder

    def _switch_to(self, player: Player, recorder: Recorder) -> None:
        """Put down the game in hand, and take up another."""
        self.stop()
        self._recorder.retired = True
        old, old_world = self.session, self.par and self.par.world
        self._take(player, recorder)
        if self._par_job and old_world != (self.par and self.par.world):
            self._par_job.cancel.set()
        with old.lock:
            old.game.close()
        self._announce()

    def _take(self, player: Player, recorder: Recorder) -> None:
        self.player, self.session, self._recorder = player, player.session, recorder
        self.notice, self.solving = "", None
        world = player.session.capabilities.world
        self.par = Par(world.spec) if world else None
        self._agent = AgentRole(self._models, self._tell, self._announce)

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

    def start_step(self, agent: str, chosen: ModelSettings | None) -> Task:
        """What the Step button does."""
        return self._start_move(Task(self, lambda cancel: self.step(agent, chosen, cancel)))

    def start_command(self, text: str, chosen: ModelSettings | None) -> Task:
        """What typing a line does. A character finishes their answer even if the page closes."""

        def play(cancel: threading.Event) -> None:
            self.command(text, chosen, cancel=cancel)

        return self._start_move(Task(self, play, on_page_closed=lambda: None))

    def start_listening(self, chosen: ModelSettings | None) -> Task:
        """What opening a terminal does: draw the game, and get the model ready to speak.

        That waits for a character who is still answering an earlier page, so this one hears the
        rest.
        """

        def get_ready(_: threading.Event) -> None:
            self._announce()
            self.find_voice(chosen)

        return Task(self, get_ready).start()

    def _start_move(self, task: Task) -> Task:
        self.notice = ""
        self._moves = [*_unfinished(self._moves), task]
        return task.start()

    def start_run(
        self, agent: str, chosen: ModelSettings | None, speed: float | None, limit: int | None
    ) -> Task:
        """What the Auto-play button does. It takes the place of any run in hand."""
        if limit is None or not 1 <= limit <= MOST_TURNS:
            return self.start_notice(f"The step limit must be from 1 to {MOST_TURNS:,}.")
        self.stop()
        self.notice, self.run = "", AutoPlay(self, agent, chosen, speed, limit)
        return self.run.task.start()

    def start_solving(self, *, is_hint: bool) -> Task:
        """What Hint and Solve do. It takes the place of any search in hand."""
        if self.solving:
            self.solving.stop.set()
        self.notice = ""
        self.solving = solving = Solving(self.session, self._services.searches, is_hint=is_hint)
        return Task(self, lambda _: solving.run(self._announce), solving.stop.set).start()

    def start_playback(self, speed: float | None) -> Task:
        """Play the solver's walkthrough in a new game. The one before stays among the stored."""
        solving, session = self.solving, self.session
        if not solving or not solving.solution or solving.is_hint:
            return self.start_notice("There is no walkthrough to play. Press Solve first.")
        commands = solving.solution.commands

        def play(_: threading.Event) -> None:
            own = fold(session.game.name) not in named_games()
            self.begin(
                Session(session.game.fresh(), session.seed, game_seed=session.game_seed), own=own
            )
            self.run = Playback(self, commands, speed)
            task.on_page_closed = self.run.task.on_page_closed
            self.run.task.run()

        task = Task(self, play)
        return task.start()

    def start_notice(self, text: str) -> Task:
        """A task that only shows a notice, such as the page's own word that a save was made."""
        return Task(self, lambda _: self._tell(text[:LONGEST_NOTICE])).start()

    def start_watching(self, *, for_good: bool = True) -> Task:
        """A task that does nothing, so that a page can follow moves that it didn't start.

        It lasts until it is cancelled or, without `for_good`, until the work in hand has ended.
        """

        def watch(cancel: threading.Event) -> None:
            while not cancel.wait(WATCH_SECONDS) and (for_good or self._is_at_work()):
                pass

        task = Task(self, watch)
        self._watches = [*_unfinished(self._watches), task]
        self._announce()
        return task.start()

    def start_finding_par(self) -> Task:
        """Have a worker solve the world. Taking up another world cancels that, and Stop doesn't."""
        par, job = self.par, Job(f"par of {self.id}")
        self._par_job = job

        def find(_: threading.Event) -> None:
            if par:
                par.find(self._services.workers, job)

        return Task(self, find, on_page_closed=job.cancel.set).start()

    def stop(self) -> None:
        """End Auto-play and any search, and give up any step or reply in hand."""
        if self.solving:
            self.solving.stop.set()
        if self.run:
            self.run.stop()
        for cancel in [*self._cancels, *(task.cancel for task in self._moves)]:
            cancel.set()

    def report(self, error: BadInput) -> None:
        """Show why something was refused. A move that the store refused is taken back here."""
        with suppress(BadInput):
            self.catch_up()
        self._tell(str(error))

    def _tell(self, notice: str) -> None:
        self.notice = notice

    def _announce(self) -> None:
        self.bus.emit("changed")

    @property
    def running(self) -> bool:
        return self.run is not None and self.run.running

    @property
    def busy(self) -> bool:
        return self._is_at_work() or bool(_unfinished(self._watches))

    def _is_at_work(self) -> bool:
        is_searching = self.solving is not None and not self.solving.has_ended
        return self.running or is_searching or bool(self._cancels or _unfinished(self._moves))

    def activity(self) -> str:
        """What the game is busy with, in the visitor's words."""
        roles = self._restating, self._voice, self._agent
        asking = next(filter(None, (activity(role.asker) for role in roles)), "")
        return asking or ("Playing" if self.running else "")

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


def _unfinished(tasks: list[Task]) -> list[Task]:
    return [task for task in tasks if not task.ended]


def _open(
    id: str, services: Services, game: Position | Unplayed, default_game: str
) -> tuple[Session, Position | None]:
    """A session's game, and where it stands in the store."""
    if isinstance(game, Position):
        stored = services.games.read(id, game.game)
        return open_stored(stored, services.workers, Job(id)), stored.position
    if fold(game.name) not in named_games():  # It was deleted, by its visitor or by the host.
        services.games.take_up(id, game := Unplayed(default_game, 0, 0))
    return Session(open_hosted(find_named(game.name)), game.seed, game_seed=game.game_seed), None
