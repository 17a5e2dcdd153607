"""Writing one game to the store as it is played, and reading it back."""

import json
import threading
import zlib
from functools import partial

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from agent.models.base import Cancelled
from agent.runs import saved_games
from agent.runs.player import Player, TracedTurn
from engine import saves
from engine.changes import apply_changes
from engine.errors import BadInput, Busy
from engine.session import Session
from ui.sessions.opening import SMALL_SAVE, with_world_read
from ui.sessions.store.games import Alongside, GamePosition, Games, StoredGame, Summary, Unplayed
from ui.sessions.workers import Job, Workers

_TURN = TypeAdapter(TracedTurn)
_SMALL_WHEN_COMPRESSED = SMALL_SAVE // 5


class Recorder:
    """Stores a game at its first move, and from then on one row for each turn."""

    def __init__(
        self,
        games: Games,
        session_id: str,
        player: Player,
        at: GamePosition | None,
        alongside: Alongside | None = None,
    ) -> None:
        """`at` is where the game stands in the store, if it is there."""
        self._games, self._session_id, self._player = games, session_id, player
        self._alongside = alongside
        self.position = at
        self.failed = False
        """Whether the game in memory has a move that the store refused."""
        self.retired = False
        """Whether the session has gone on to another game."""
        self._lock = threading.Lock()

    @property
    def unplayed(self) -> Unplayed:
        """The game as it opens."""
        session = self._player.session
        return Unplayed(session.game.name, session.seed, session.game_seed)

    def is_outdated(self) -> bool:
        """Whether the store has another game for this session, or other turns of this one."""
        with self._lock:
            stored = self._games.in_hand(self._session_id)
            if self.position is None:
                return self.failed or stored not in (None, self.unplayed)
            return self.failed or stored != self.position

    def store(self, visitor: str, *, moved: bool) -> None:
        """Store the latest turn or, the first time, the whole game. Raises Busy if it can't.

        `moved` is false for a game that the visitor has just brought, which takes the place of
        whatever the session has in hand.
        """
        player, session = self._player, self._player.session
        with session.lock, self._lock:
            if self.failed:
                raise Busy("The move before this one wasn't stored. Try again.")
            if self.retired and self.position is None:
                raise Cancelled  # Storing it now would put it back in the session's hand.
            self.failed = True  # It stays so if anything below raises, and `catch_up` then reloads.
            changes, summary = session.capabilities.changes(), summary_of(session)
            if self.position is None:
                save = saved_games.dump(player, limited=False).encode()
                self.position = self._games.create(
                    self._session_id,
                    visitor,
                    save,
                    session.game_seed,
                    summary,
                    first_move=moved,
                    alongside=self._alongside,
                )
            else:
                row = {"turn": saved_games.with_models_work(player.log[-1]), "changes": changes}
                turn = json.dumps(to_jsonable_python(row)).encode()
                self.position = self._games.add_turn(self.position, turn, summary, self._alongside)
            self.failed = False


def summary_of(session: Session) -> Summary:
    seen = session.turns[-1].observation
    return Summary(session.game.name, session.steps, seen.score, seen.max_score, seen.outcome)


def open_stored(stored: StoredGame, workers: Workers, job: Job) -> Session:
    """The game as it was at its last turn. A worker reads one that could hold up the server."""
    work = partial(_read, stored)
    size = len(stored.save) + sum(map(len, stored.turns))
    save = work() if size <= _SMALL_WHEN_COMPRESSED else workers.insist(job, work)
    try:
        return saves.resume(save, stored.game_seed)
    except Busy:
        raise
    except BadInput:  # It played before, so its interpreter may only have been starved or killed.
        return saves.resume(save, stored.game_seed)


def _read(stored: StoredGame) -> saves.Save:
    try:
        save = saved_games.read(zlib.decompress(stored.save), limited=False)
        for data in stored.turns:
            row = json.loads(zlib.decompress(data))
            save.turns.append(_TURN.validate_python(row["turn"]))
            apply_changes(save.game, row["changes"])
    except (zlib.error, ValueError, LookupError, TypeError) as error:
        raise saves.damaged(str(error)) from None
    return with_world_read(save)
