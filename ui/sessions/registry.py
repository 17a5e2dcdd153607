"""The live games, shared by the page, the API, MCP and the worm, and when each is put away."""

import threading
import time
import weakref
from collections.abc import Callable
from typing import TypeVar, cast

from cachetools import LRUCache

from agent.models.settings import ModelSettings
from engine.errors import BadInput, Busy
from engine.folders import home
from engine.session import Session
from engine.story import process
from ui.sessions.benchmarks import Benchmarks
from ui.sessions.ids import is_id, new_id
from ui.sessions.linked_game import LinkedGame, player_id
from ui.sessions.live import Live, Services
from ui.sessions.live_game import LiveGame
from ui.sessions.live_worm import LiveWorm
from ui.sessions.models import Models
from ui.sessions.opening import open_hosted
from ui.sessions.store.autosaves import take_in_autosaves
from ui.sessions.store.database import Database
from ui.sessions.store.games import Games, Unplayed
from ui.sessions.store.links import Links
from ui.sessions.store.transcripts import Transcripts
from ui.sessions.store.worms import Worms
from ui.sessions.workers import Workers

MOST_SESSIONS = 10_000
MOST_WORMS = 50
IDLE_SECONDS = 600
"""A session counts as open for this long after its last use."""
IN_MEMORY = 100
"""Beyond so many, the longest unused leave memory sooner."""
STORY_IDLE_SECONDS = 60
WARM_STORIES = process.MOST_RUNNING - 16
"""Beyond so many, the longest unused give up their interpreters sooner."""

L = TypeVar("L", bound=Live)


class NoSuchSession(BadInput):
    pass


class Registry:
    def __init__(
        self, model: ModelSettings | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock = clock
        self._database = Database(home() / "games.sqlite")
        take_in_autosaves(home() / "sessions", self._database)
        self.workers = Workers()
        self.models = Models(model)
        self.services = Services(
            self.models,
            self.workers,
            Games(self._database),
            Worms(self._database),
            Links(self._database),
            Transcripts(self._database),
        )
        self.benchmarks = Benchmarks(home() / "benchmarks", self.models.host)
        self._used: dict[str, float] = {}
        """When each open session was last used, the longest ago first."""
        self._held: dict[str, Live] = {}
        # A page or a call may still hold a game that was put away. It must stay the only one.
        self._games: weakref.WeakValueDictionary[str, Live] = weakref.WeakValueDictionary()
        self._unplayed: LRUCache[str, Unplayed] = LRUCache(2 * MOST_SESSIONS)
        """Sessions that left memory before their first move, and so aren't stored."""
        self._lock = threading.RLock()

    @property
    def saving_fault(self) -> str:
        """What every visitor is told while nothing can be stored."""
        return self._database.fault

    def open(
        self,
        start: Callable[[], Session],
        id: object = None,
        visitor: str = "",
        *,
        own: bool = False,
    ) -> LiveGame:
        """Open a new session. `own`: the visitor brought its game, so that is stored at once."""
        self._require_room()
        live = LiveGame(_id_or_new(id), self.services, start())
        live.visitor = visitor
        if own:
            live.store()
        return self._add(live)

    def join(self, token: str, secret: str, visitor: str = "") -> LinkedGame:
        """The game of the player who has this secret, at a link that hasn't been withdrawn."""
        link, id = self.services.links.open(token), player_id(token, secret)
        try:
            return self.find(LinkedGame, id, visitor)
        except NoSuchSession:
            self._require_room()
            live = LinkedGame(id, self.services, link)
            live.visitor = visitor
            return self._add(live)

    def _require_room(self) -> None:
        # Worms have a limit of their own, and don't count here.
        if len(self._used) >= MOST_SESSIONS and (
            sum(not key.startswith(LiveWorm.PREFIX) for key in list(self._used)) >= MOST_SESSIONS
        ):
            raise Busy(
                f"{MOST_SESSIONS:,} sessions are open, which is the limit. "
                "Use one that you have, or try again in a few minutes."
            )

    def find(self, kind: type[L], id: str, visitor: str = "") -> L:
        """A session as the store has it, whether or not it is in memory."""
        if not is_id(id):
            raise NoSuchSession(kind.MISSING)
        key = kind.PREFIX + id
        with self._lock:
            live, unplayed = cast(L | None, self._games.get(key)), self._unplayed.get(key)
        if live:
            live.catch_up()
        elif (live := kind.restore(id, self.services, unplayed)) is None:
            raise NoSuchSession(kind.MISSING)
        live.visitor = live.visitor or visitor
        return self._add(live)

    def resume(self, id: object, game: str, visitor: str = "") -> LiveGame:
        """The game that a browser remembers, or else a new one of `game`."""
        live = self._resume(id, game, visitor)
        live.default_game = game
        return live

    def _resume(self, id: object, game: str, visitor: str) -> LiveGame:
        try:
            return self.find(LiveGame, str(id), visitor)
        except NoSuchSession:
            return self.open(lambda: Session(open_hosted(game)), id, visitor)
        except Busy:
            raise  # The stored game is sound, and stays in hand.
        except BadInput as error:
            # It stays among the session's games, since another release may open it.
            self.services.games.take_up(str(id), Unplayed(game, 0, 0))
            live = self.find(LiveGame, str(id), visitor)
            live.notice = f"Your last game could not be restored, so here is a new one. {error}"
            return live

    def resume_worm(self, id: object) -> LiveWorm:
        try:
            return self.find(LiveWorm, str(id))
        except NoSuchSession:
            return self._add(LiveWorm(_id_or_new(id), self.services))

    def show_worm(self, id: str, viewer: object) -> LiveWorm:
        """Make `viewer` the one connection that runs this worm's clock."""
        worm = self.find(LiveWorm, id)
        with self._lock:
            shown = [
                live for live in self._held.values() if live.viewer and live.PREFIX == worm.PREFIX
            ]
            if not worm.viewer and len(shown) >= MOST_WORMS:
                raise Busy(f"{MOST_WORMS} worms are in play. Yours starts when one ends.")
            worm.viewer = viewer
            return self._use(worm)

    def _add(self, new: L) -> L:
        """Mark it as used. If two calls have opened one session at once, both get the first."""
        with self._lock:
            live = self._use(cast(L, self._games.setdefault(new.key, new)))
        if live is not new:
            new.rest()
        return live

    def _use(self, live: L) -> L:
        with self._lock:
            self._used.pop(live.key, None)
            self._used[live.key] = self._clock()
            self._held[live.key] = self._games.get(live.key, live)
        return live

    def tend(self) -> None:
        """Housekeeping, to be called several times a second."""
        self.benchmarks.recover()
        self.workers.dismiss()
        now = self._clock()
        with self._lock:
            for live in [live for live in self._held.values() if live.busy]:
                self._use(live)
            held = sorted(self._held.values(), key=lambda live: -self._used[live.key])
            idle = {live: now - self._used[live.key] for live in held if not live.busy}
            leaving = [
                live
                for rank, live in enumerate(idle)
                if rank >= IN_MEMORY or idle[live] > IDLE_SECONDS
            ]
            for live in leaving:
                del self._held[live.key]
                if unplayed := live.unplayed:
                    self._unplayed[live.key] = unplayed
            while self._used and now - next(iter(self._used.values())) > IDLE_SECONDS:
                del self._used[next(iter(self._used))]
        stories = [live for live in held if live.has_process]
        for rank, live in enumerate(stories):
            if live in idle and (rank >= WARM_STORIES or idle[live] > STORY_IDLE_SECONDS):
                live.rest()
        for live in reversed(stories):
            if process.wanted():  # Even a story in Auto-play can spare its own between two moves.
                live.rest()
        for live in leaving:
            live.rest()
        if not stories:
            process.dismiss_spare()

    def close(self) -> None:
        games = list(self._games.values())
        for live in games:
            live.stop()
        self.models.cancel_download()
        self.benchmarks.close()
        self.workers.stop()
        self.workers.dismiss(0)
        for live in games:
            live.rest()
        self._database.close()
        process.dismiss_spare()


def _id_or_new(id: object) -> str:
    return str(id) if is_id(id) else new_id()
