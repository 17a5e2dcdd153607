"""The stored links: each has its own copy of a game, and an author who handed it out."""

import base64
import secrets
import sqlite3
import time
import zlib
from dataclasses import dataclass

from engine.errors import BadInput
from ui.sessions.store.database import Database, require_space
from ui.sessions.store.games import Summary, insert_game, require_share

TOKEN_BYTES = 10
_LINKS = (
    "SELECT token, game, name, changed, withdrawn,"
    " (SELECT count(*) FROM players WHERE link = token) FROM links JOIN games ON id = game"
)


class NoSuchLink(BadInput):
    """It is the same for a link that never was, one that is gone, and one that is another's."""


@dataclass(frozen=True)
class Link:
    token: str
    """The end of its address, which is all that a player needs."""
    game: int
    """The number of its copy among the stored games."""
    title: str
    made: float
    withdrawn: bool
    players: int

    @property
    def session(self) -> str:
        """The session that its copy is stored under."""
        return _session(self.token)


class Links:
    """`author` is the secret of an author's browser. Every method may raise Unstored."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, author: str, visitor: str, save: bytes, summary: Summary) -> Link:
        """Store the save of a game at its start. It takes from the share of `visitor`."""
        token = base64.b32encode(secrets.token_bytes(TOKEN_BYTES)).decode().lower()
        data = zlib.compress(save, 1)
        with self._database.writing() as connection:
            require_space(connection)
            require_share(connection, visitor)
            game = insert_game(connection, _session(token), visitor, data, 0, summary, time.time())
            connection.execute("INSERT INTO links VALUES (?, ?, 0, ?)", [token, author, game])
            return open_link(connection, token)

    def open(self, token: str) -> Link:
        """A link for a player. Raises NoSuchLink, as for one that has been withdrawn."""
        with self._database.reading() as connection:
            return open_link(connection, token)

    def played_in(self, session: str) -> Link | None:
        """The link of a player who has made a move."""
        condition = "token = (SELECT link FROM players WHERE session = ?)"
        with self._database.reading() as connection:
            return next(iter(_select(connection, condition, session)), None)

    def of(self, author: str) -> list[Link]:
        """An author's links, the newest first."""
        with self._database.reading() as connection:
            return _select(connection, "author = ?", author)

    def own(self, token: str, author: str) -> Link:
        """A link for its author, withdrawn or not. Raises NoSuchLink for anyone else."""
        with self._database.reading() as connection:
            found = _select(connection, "token = ? AND author = ?", token, author)
        if not found:
            raise NoSuchLink(
                "This browser has no such link. Use the one that the link was made in."
            )
        return found[0]

    def withdraw(self, link: Link) -> None:
        """End its play, and keep its transcripts."""
        with self._database.writing() as connection:
            connection.execute("UPDATE links SET withdrawn = 1 WHERE token = ?", [link.token])

    def delete(self, link: Link) -> None:
        """Delete its copy of the game. The link, its players and their games go with that."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM games WHERE id = ?", [link.game])


def open_link(connection: sqlite3.Connection, token: str) -> Link:
    if found := _select(connection, "token = ? AND NOT withdrawn", token):
        return found[0]
    raise NoSuchLink("This link is mistyped, or its author has withdrawn it. Ask them for another.")


def _session(token: str) -> str:
    """No visitor's session can have this id."""
    return f"link-{token}"


def _select(connection: sqlite3.Connection, condition: str, *values: str) -> list[Link]:
    rows = connection.execute(f"{_LINKS} WHERE {condition} ORDER BY game DESC", values)
    return [
        Link(token, game, title, made, bool(withdrawn), players)
        for token, game, title, made, withdrawn, players in rows
    ]
