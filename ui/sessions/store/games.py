"""The stored games: each is a save, and a row for every turn that was played after it."""

import sqlite3
import time
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, field

from engine.errors import BadInput, Busy
from ui.sessions.store.database import FULL, Database, is_full, require_space

MOST_BYTES_EACH = 500_000_000
"""For one address, so that no visitor can use up the space of all."""
NO_SUCH_GAME = "There is no such game any more."
_LISTED = "id, name, steps, score, max_score, outcome, changed, bytes"

Alongside = Callable[[sqlite3.Connection, int], None]
"""Writes more about a game, given its number, in the transaction that stores a move of it."""


class OverShare(Busy):
    def __init__(self) -> None:
        super().__init__(
            f"The games from your address take {MOST_BYTES_EACH // 10**6} MB, which is the limit. "
            "To start another, delete one under Your games."
        )


class Overtaken(Busy):
    """The stored game is no longer the one that this server has in memory."""

    def __init__(self) -> None:
        super().__init__(
            "This game has changed on another server, so nothing was played. Try again."
        )


@dataclass(frozen=True)
class Unplayed:
    """One of the host's games before its first move, which its name is enough to open."""

    name: str
    seed: int
    game_seed: int


@dataclass(frozen=True)
class GamePosition:
    """A stored game, and how many turns have been added to its save."""

    game: int
    added: int


@dataclass(frozen=True)
class Summary:
    """What a list of games shows of one."""

    name: str
    steps: int
    score: int | None
    max_score: int | None
    outcome: str


@dataclass(frozen=True)
class StoredGame:
    position: GamePosition
    game_seed: int
    save: bytes = field(repr=False)
    turns: list[bytes] = field(repr=False)
    """These and `save` are JSON, compressed with zlib."""


class Games:
    """Every method raises Unstored if the file can't be used."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def in_hand(self, session: str) -> GamePosition | Unplayed | None:
        """The game that a session is playing. None if the session has never stored one."""
        with self._database.reading() as connection:
            row = connection.execute(
                "SELECT s.game, g.added, s.name, s.seed, s.game_seed FROM sessions s"
                " LEFT JOIN games g ON g.id = s.game WHERE s.id = ?",
                [session],
            ).fetchone()
        if row is None:
            return None
        return Unplayed(*row[2:]) if row["game"] is None else GamePosition(*row[:2])

    def read(self, session: str, game: int) -> StoredGame:
        with self._database.reading() as connection:
            row = connection.execute(
                "SELECT game_seed, data FROM games JOIN saves ON game = id"
                " WHERE id = ? AND session = ?",
                [game, session],
            ).fetchone()
            turns = connection.execute(
                "SELECT data FROM turns WHERE game = ? ORDER BY number", [game]
            ).fetchall()
        if row is None:
            raise BadInput(NO_SUCH_GAME)
        return StoredGame(
            GamePosition(game, len(turns)),
            row["game_seed"],
            row["data"],
            [turn[0] for turn in turns],
        )

    def create(
        self,
        session: str,
        visitor: str,
        save: bytes,
        game_seed: int,
        summary: Summary,
        *,
        first_move: bool,
        alongside: Alongside | None = None,
    ) -> GamePosition:
        """Store a new game, and put it in the session's hand.

        At a `first_move`, raises Overtaken if another server has stored a game in that hand.
        """
        data = zlib.compress(save, 1)
        with self._database.writing() as connection:
            require_space(connection)
            require_share(connection, visitor)
            holding = "SELECT 1 FROM sessions WHERE id = ? AND game IS NOT NULL"
            if first_move and connection.execute(holding, [session]).fetchone():
                raise Overtaken
            game = insert_game(connection, session, visitor, data, game_seed, summary, time.time())
            put_in_hand(connection, session, game)
            if alongside:
                alongside(connection, game)
        return GamePosition(game, 0)

    def add_turn(
        self,
        position: GamePosition,
        turn: bytes,
        summary: Summary,
        alongside: Alongside | None = None,
    ) -> GamePosition:
        """Raises Overtaken, with nothing stored, if the game is no longer at `position`."""
        data = zlib.compress(turn, 1)
        values = asdict(position) | asdict(summary) | {"now": time.time(), "bytes": len(data)}
        with self._database.writing() as connection:
            require_space(connection)
            updated = connection.execute(
                "UPDATE games SET added = added + 1, bytes = bytes + :bytes, changed = :now,"
                " steps = :steps, score = :score, max_score = :max_score, outcome = :outcome"
                " WHERE id = :game AND added = :added",
                values,
            )
            if not updated.rowcount:
                raise Overtaken
            connection.execute(
                "INSERT INTO turns VALUES (?, ?, ?)", [position.game, position.added, data]
            )
            if alongside:
                alongside(connection, position.game)
        return GamePosition(position.game, position.added + 1)

    def take_up(self, session: str, game: GamePosition | Unplayed) -> None:
        """Put another game in the session's hand. The one before stays stored."""
        with self._database.writing() as connection:
            if isinstance(game, GamePosition):
                put_in_hand(connection, session, game.game)
            else:
                connection.execute(
                    "REPLACE INTO sessions VALUES (?, NULL, ?, ?, ?)",
                    [session, game.name, game.seed, game.game_seed],
                )

    def delete(self, game: int, session: str | None) -> None:
        """Delete a session's game or, with no session, anyone's."""
        with self._database.writing() as connection:
            row = connection.execute("SELECT session FROM games WHERE id = ?", [game]).fetchone()
            if row is None or session not in (None, row["session"]):
                raise BadInput(NO_SUCH_GAME)
            connection.execute(
                "UPDATE sessions SET game = NULL, seed = 0, game_seed = 0,"
                " name = (SELECT name FROM games WHERE id = :game)"
                " WHERE id = :session AND game = :game",
                {"game": game, "session": row["session"]},
            )
            connection.execute("DELETE FROM games WHERE id = ?", [game])

    def of(self, session: str) -> list[dict[str, object]]:
        """A session's games, the last played first."""
        query = f"SELECT {_LISTED} FROM games WHERE session = ? ORDER BY changed DESC"
        with self._database.reading() as connection:
            return [dict(row) for row in connection.execute(query, [session])]

    def largest(self, besides: str, count: int) -> list[dict[str, object]]:
        """The games of other sessions that take the most space."""
        query = f"SELECT {_LISTED} FROM games WHERE session != ? ORDER BY bytes DESC LIMIT ?"
        with self._database.reading() as connection:
            return [dict(row) for row in connection.execute(query, [besides, count])]

    def lack_space(self, visitor: str) -> bool:
        """Whether this address would be refused a new game."""
        with self._database.reading() as connection:
            over = is_full(connection) or _bytes_of(connection, visitor) >= MOST_BYTES_EACH
        return over or self._database.fault == FULL


def insert_game(
    connection: sqlite3.Connection,
    session: str,
    visitor: str,
    compressed_save: bytes,
    game_seed: int,
    summary: Summary,
    changed: float,
) -> int:
    values = {"session": session, "visitor": visitor, "game_seed": game_seed, "changed": changed}
    game = connection.execute(
        "INSERT INTO games VALUES (NULL, :session, :visitor, :game_seed, 0, :bytes, :changed,"
        " :name, :steps, :score, :max_score, :outcome)",
        values | asdict(summary) | {"bytes": len(compressed_save)},
    ).lastrowid
    assert game is not None
    connection.execute("INSERT INTO saves VALUES (?, ?)", [game, compressed_save])
    return game


def put_in_hand(connection: sqlite3.Connection, session: str, game: int) -> None:
    connection.execute("REPLACE INTO sessions (id, game) VALUES (?, ?)", [session, game])


def _bytes_of(connection: sqlite3.Connection, visitor: str) -> float:
    query = "SELECT total(bytes) FROM games WHERE visitor = ?"
    return float(connection.execute(query, [visitor]).fetchone()[0])


def require_share(connection: sqlite3.Connection, visitor: str) -> None:
    if _bytes_of(connection, visitor) >= MOST_BYTES_EACH:
        raise OverShare
