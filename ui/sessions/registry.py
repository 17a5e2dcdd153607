"""The live games, shared by the page, the API, MCP and the worm, and when each is put away."""

import threading
import time
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from agent.models.settings import ModelSettings
from engine.errors import BadInput, Busy
from engine.folders import home
from engine.session import Session
from engine.story import process
from ui.sessions.autosaves import Autosaves, is_id, new_id
from ui.sessions.benchmarks import Benchmarks
from ui.sessions.live import Live
from ui.sessions.live_game import LiveGame
from ui.sessions.live_worm import LiveWorm
from ui.sessions.models import Models
from ui.sessions.opening import open_hosted
from ui.sessions.save_folder import Stamp
from ui.sessions.workers import Workers

MOST_SESSIONS = 10_000
MOST_WORMS = 50
IDLE_SECONDS = 600
"""A session counts as open for this long after its last use."""
IN_MEMORY = 100
"""Beyond so many, the longest unused go to disk sooner."""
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
        self._autosaves = Autosaves(home() / "sessions", clock)
        self.workers = Workers()
        self.models = Models(model)
        self.benchmarks = Benchmarks(home() / "benchmarks", self.models.host)
        self._used: dict[str, float] = {}
        """When each open session was last used, the longest ago first."""
        self._held: dict[str, Live] = {}
        # A page or a call may still hold a game that was put away. It must stay the only one.
        self._games: weakref.WeakValueDictionary[str, Live] = weakref.WeakValueDictionary()
        self._lock = threading.RLock()

    @property
    def saving_fault(self) -> str:
        return self._autosaves.fault

    def open(self, start: Callable[[], Session], id: object = None, visitor: str = "") -> LiveGame:
        """Worms have a limit of their own, and don't count here."""
        if len(self._used) >= MOST_SESSIONS and (
            sum(not x.startswith(LiveWorm.PREFIX) for x in list(self._used)) >= MOST_SESSIONS
        ):
            raise Busy(
                f"{MOST_SESSIONS:,} sessions are open, which is the limit. "
                "Use one that you have, or try again in a few minutes."
            )
        self._autosaves.require_room()
        return self._begin(LiveGame(_id_or_new(id), self.models, start()), visitor)

    def find(self, kind: type[L], id: str, visitor: str = "") -> L:
        """A live game, or one brought back from its autosave, whichever has the later moves."""
        if not is_id(id):
            raise NoSuchSession(kind.MISSING)
        key = kind.PREFIX + id
        live = cast(L | None, self._games.get(key))
        if live and not self._autosaves.is_outdated(live):
            live.visitor = live.visitor or visitor
            return self._use(live)
        if (saved := self._autosaves.read(key)) is None:
            raise NoSuchSession(kind.MISSING)
        data, stamp = saved
        restored = kind.restore(id, self.models, self.workers, data)
        restored.visitor = visitor
        if live:
            restored.warning = live.warning
            self._retire(live)
        return self._add(restored, stamp)

    def resume(self, id: object, game: str | Path, visitor: str = "") -> LiveGame:
        """The game that a browser remembers, or else a new one of `game`."""
        try:
            return self.find(LiveGame, str(id), visitor)
        except NoSuchSession:
            notice = ""
        except Busy:
            raise  # The save is sound, and must not be replaced.
        except BadInput as error:
            notice = f"Your last game could not be restored, so here is a new one. {error}"
            self._autosaves.set_aside(str(id))
        live = self.open(lambda: Session(open_hosted(game)), id, visitor)
        live.notice = notice
        return live

    def resume_worm(self, id: object) -> LiveWorm:
        try:
            return self.find(LiveWorm, str(id))
        except NoSuchSession:
            return self._begin(LiveWorm(_id_or_new(id), self.models), "")

    def show_worm(self, id: str, viewer: object) -> LiveWorm:
        """Make `viewer` the one connection that runs this worm's clock."""
        worm = self.find(LiveWorm, id)
        with self._lock:
            shown = [x for x in self._held.values() if x.viewer and x.PREFIX == worm.PREFIX]
            if not worm.viewer and len(shown) >= MOST_WORMS:
                raise Busy(f"{MOST_WORMS} worms are in play. Yours starts when one ends.")
            worm.viewer = viewer
            return self._use(worm)

    def _begin(self, new: L, visitor: str) -> L:
        new.visitor = visitor
        live = self._add(new, None)
        live.bus.emit("changed")
        return live

    def _add(self, new: L, stamp: Stamp | None) -> L:
        self._autosaves.follow(new, stamp)
        with self._lock:
            live = self._use(cast(L, self._games.setdefault(new.key, new)))
        if live is not new:
            new.rest()
        return live

    def _retire(self, live: Live) -> None:
        with self._lock:
            if self._games.get(live.key) is live:
                del self._games[live.key]
        live.viewer = None
        live.stop()
        live.rest()

    def _use(self, live: L) -> L:
        with self._lock:
            self._used.pop(live.key, None)
            self._used[live.key] = self._clock()
            self._held[live.key] = self._games.get(live.key, live)
        return live

    def tend(self) -> None:
        """Housekeeping, to be called several times a second."""
        self._autosaves.tend()
        self.benchmarks.recover()
        self.workers.dismiss()
        now = self._clock()
        with self._lock:
            for live in [live for live in self._held.values() if live.busy]:
                self._use(live)
            held = sorted(self._held.values(), key=lambda live: -self._used[live.key])
            idle = {live: now - self._used[live.key] for live in held if not live.busy}
            leaving = [x for i, x in enumerate(idle) if i >= IN_MEMORY or idle[x] > IDLE_SECONDS]
            for live in leaving:
                del self._held[live.key]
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
            self._autosaves.save(live)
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
        self._autosaves.save_all()
        for live in games:
            live.rest()
        process.dismiss_spare()


def _id_or_new(id: object) -> str:
    return str(id) if is_id(id) else new_id()
