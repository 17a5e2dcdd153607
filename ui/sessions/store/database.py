"""The SQLite file: its tables, its transactions, and how much it may hold."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import Busy

MOST_BYTES = 2_000_000_000
WAIT_SECONDS = 10
"""For another server that is writing to the same file."""
_GAMES_AND_WORMS = (
    # The game that each session has in hand. Until it has a move, it is only a name and seeds.
    """CREATE TABLE sessions (
        id TEXT PRIMARY KEY, game INTEGER, name TEXT, seed INTEGER, game_seed INTEGER
    )""",
    # What a list of games shows. `added` counts the game's rows in `turns`.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, session TEXT NOT NULL, visitor TEXT NOT NULL,
        game_seed INTEGER NOT NULL, added INTEGER NOT NULL, bytes INTEGER NOT NULL,
        changed REAL NOT NULL, name TEXT NOT NULL, steps INTEGER NOT NULL,
        score INTEGER, max_score INTEGER, outcome TEXT NOT NULL
    )""",
    "CREATE INDEX games_by_session ON games (session)",
    "CREATE INDEX games_by_visitor ON games (visitor, bytes)",
    # A game is a save, made when it was first stored, and then a row for each later turn.
    "CREATE TABLE saves (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, data BLOB)",
    """CREATE TABLE turns (
        game INTEGER REFERENCES games ON DELETE CASCADE, number INTEGER, data BLOB,
        PRIMARY KEY (game, number)
    )""",
    "CREATE TABLE worms (id TEXT PRIMARY KEY, revision INTEGER NOT NULL, data BLOB)",
)
_LINKS = (
    # A link's game is a row of `games` that nobody plays, and takes its author's share of space.
    """CREATE TABLE links (
        token TEXT PRIMARY KEY, author TEXT NOT NULL, withdrawn INTEGER NOT NULL,
        game INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE
    )""",
    "CREATE INDEX links_by_author ON links (author)",
    """CREATE TABLE players (
        session TEXT PRIMARY KEY, link TEXT NOT NULL REFERENCES links ON DELETE CASCADE,
        number INTEGER NOT NULL, UNIQUE (link, number)
    )""",
    """CREATE TRIGGER games_go_with_their_player AFTER DELETE ON players BEGIN
        DELETE FROM games WHERE session = old.session;
        DELETE FROM sessions WHERE id = old.session;
    END""",
    # What an author reads of a player's game. Lines that have one `wording` are counted together.
    """CREATE TABLE lines (
        game INTEGER REFERENCES games ON DELETE CASCADE, number INTEGER, place TEXT NOT NULL,
        typed TEXT, wording TEXT NOT NULL, said TEXT NOT NULL, fault TEXT,
        PRIMARY KEY (game, number)
    )""",
)
_MIGRATIONS = (_GAMES_AND_WORMS, _LINKS)
"""The statements that take the file from each version to the next. An empty file is version 0."""
FORMAT = len(_MIGRATIONS)
FULL = (
    "The space for games is used up, so nothing new can be played. "
    "To make room, delete a game under Your games."
)

_log = logging.getLogger(__name__)


class Unstored(Busy):
    """The store can't take or give something just now. What it holds is as it was."""


class Full(Unstored):
    def __init__(self) -> None:
        super().__init__(FULL)


class Database:
    """Several servers may use one file at the same time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault = ""
        """Why the latest write failed, until another succeeds."""
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A transaction that sees one moment of the file. Raises Unstored."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that no kill can undo once the block has ended. Raises Unstored."""
        try:
            with self._transaction("BEGIN IMMEDIATE") as connection:
                yield connection
        except Unstored as error:
            if self.fault != str(error):
                _log.error("Nothing can be stored in %s. %s", self.path, error)
            self.fault = str(error)
            raise
        self.fault = ""

    def close(self) -> None:
        """The next transaction opens the file again."""
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                connection = self._connection = self._connection or self._open()
                with connection:
                    connection.execute(begin)
                    yield connection
            except (sqlite3.Error, OSError) as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                    raise Full from error
                cause = getattr(error, "strerror", None) or error
                raise Unstored(f"The host's store of games can't be used: {cause}.") from error

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch(0o600)  # It holds every session's id.
        connection = sqlite3.connect(
            self.path, WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            _prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection


def _prepare(connection: sqlite3.Connection) -> None:
    connection.row_factory = sqlite3.Row
    if _pragma(connection, "user_version") > FORMAT:
        raise Unstored("The store of games is from a newer release. Update Lamplight.")
    for setting in ("auto_vacuum = FULL", "journal_mode = WAL", "synchronous = NORMAL"):
        connection.execute(f"PRAGMA {setting}")
    connection.execute("PRAGMA foreign_keys = ON")
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for version in range(_pragma(connection, "user_version"), FORMAT):
            for statement in _MIGRATIONS[version]:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {version + 1}")


def is_full(connection: sqlite3.Connection) -> bool:
    return _pragma(connection, "page_count") * _pragma(connection, "page_size") >= MOST_BYTES


def require_space(connection: sqlite3.Connection) -> None:
    if is_full(connection):
        raise Full


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])
