"""The live games, shared by the page, the API and MCP, and when each is put away."""

import secrets
import threading
import time
import weakref
from collections.abc import Callable
from pathlib import Path

from agent.models.settings import ModelSettings
from engine import saves
from engine.catalog import open_game
from engine.errors import BadInput, Busy
from engine.folders import home
from engine.session import Session
from engine.story import process
from ui.sessions.autosaves import Autosaves, is_id
from ui.sessions.benchmarks import Benchmarks
from ui.sessions.live_game import LiveGame
from ui.sessions.models import Models
from ui.worm.rooms import WormRooms

MOST_SESSIONS = 2000
IDLE_SECONDS = 600
"""A session counts as open for this long after its last use."""
IN_MEMORY = 100
"""Beyond so many, the longest unused go to disk sooner."""
STORY_IDLE_SECONDS = 60
WARM_STORIES = process.MOST_RUNNING - 16
"""Beyond so many, the longest unused give up their interpreters sooner."""


class NoSuchSession(BadInput):
    pass


class Registry:
    def __init__(
        self, model: ModelSettings | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock = clock
        self._autosaves = Autosaves(home() / "sessions")
        self.models = Models(model)
        self.benchmarks = Benchmarks()
        self.worms = WormRooms(self.models, self._autosaves, clock)
        self._used: dict[str, float] = {}
        """When each open session was last used, the longest ago first."""
        self._held: dict[str, LiveGame] = {}
        # A page or a call may still hold a game that was put away. It must stay the only one.
        self._games: weakref.WeakValueDictionary[str, LiveGame] = weakref.WeakValueDictionary()
        self._lock = threading.RLock()

    def open(self, start: Callable[[], Session], id: str | None = None) -> LiveGame:
        """The id is the only key to a game, so it can't be guessed."""
        if len(self._used) >= MOST_SESSIONS:
            raise Busy(
                f"{MOST_SESSIONS:,} sessions are open, which is the limit. "
                "Use one that you have, or try again in a few minutes."
            )
        live = self._live(id or secrets.token_hex(8), start())
        live.bus.emit("changed")
        return live

    def find(self, id: str) -> LiveGame:
        """A live game, or one brought back from its autosave."""
        if live := self._games.get(id):
            return self._use(live)
        saved = self._autosaves.read(id) if is_id(id) else None
        if saved is None:
            raise NoSuchSession("There is no such session. Start one with /api/reset.")
        live = self._live(id, saves.restore(saved))
        if live.session.steps:
            live.notice = "Your game was restored from where you left it. Play on when you like."
        return live

    def resume(self, id: object, game: str | Path) -> LiveGame:
        """The game that a browser remembers, or else a new one at `game`."""
        known, notice = str(id) if is_id(id) else None, ""
        try:
            return self.find(known or "")
        except NoSuchSession:
            pass
        except Busy:
            raise  # The save is sound, and must not be replaced.
        except BadInput as error:
            notice = f"Your last game could not be restored, so here is a new one. {error}"
        live = self.open(lambda: Session(open_game(game)), known)
        live.notice = notice
        return live

    def _live(self, id: str, session: Session) -> LiveGame:
        new = LiveGame(id, session, self.models)
        new.bus.on("changed", lambda _: self._autosaves.mark(id, new.dump))
        with self._lock:
            live = self._use(self._games.setdefault(id, new))
        if live is not new:
            new.rest()
        return live

    def _use(self, live: LiveGame) -> LiveGame:
        with self._lock:
            self._used.pop(live.id, None)
            self._used[live.id] = self._clock()
            self._held[live.id] = live
        return live

    def tend(self) -> None:
        """Housekeeping, to be called several times a second."""
        self._autosaves.tend()
        self.worms.tend()
        now = self._clock()
        with self._lock:
            for live in [live for live in self._held.values() if live.busy]:
                self._use(live)
            held = sorted(self._held.values(), key=lambda live: -self._used[live.id])
            idle = {live: now - self._used[live.id] for live in held if not live.busy}
            leaving = [x for i, x in enumerate(idle) if i >= IN_MEMORY or idle[x] > IDLE_SECONDS]
            for live in leaving:
                del self._held[live.id]
            while self._used and now - next(iter(self._used.values())) > IDLE_SECONDS:
                del self._used[next(iter(self._used))]
        stories = [live for live in held if live.has_interpreter]
        for rank, live in enumerate(stories):
            if live in idle and (rank >= WARM_STORIES or idle[live] > STORY_IDLE_SECONDS):
                live.rest()
        for live in leaving:
            self._autosaves.save(live.id)
            live.rest()
        if not stories:
            process.dismiss_spare()

    def close(self) -> None:
        games = list(self._games.values())
        for live in games:
            live.stop()
        self.benchmarks.close()
        self.worms.tend()
        self._autosaves.save_all()
        for live in games:
            live.rest()
        process.dismiss_spare()
