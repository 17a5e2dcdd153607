"""What a link's players typed and were told, kept so that its author needn't open their games."""

import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

from engine.game import Fault
from engine.words import fold
from ui.sessions.store.database import Database
from ui.sessions.store.games import Summary
from ui.sessions.store.links import Link, open_link

_GAMES_OF_PLAYERS = "players p JOIN games g ON g.session = p.session"


@dataclass(frozen=True)
class PlayedLine:
    """One turn of a player's game."""

    number: int
    place: str
    """Where the player was when they typed it."""
    typed: str | None
    """None for the opening."""
    said: str
    fault: Fault | None


@dataclass(frozen=True)
class Transcript:
    """One game of one player."""

    game: int
    player: int
    changed: float
    summary: Summary


@dataclass(frozen=True)
class Miss:
    """A wording that did nothing, and how often it was typed in one place."""

    wording: str
    place: str
    times: int
    players: frozenset[int]
    said: str
    """The game's latest answer to it."""


def add_lines(
    connection: sqlite3.Connection, link: Link, session: str, game: int, lines: Sequence[PlayedLine]
) -> None:
    """Add to a player's game, as part of storing a move. Raises NoSuchLink if it is too late."""
    open_link(connection, link.token)
    connection.execute(
        "INSERT OR IGNORE INTO players SELECT :session, :link, count(*) + 1"
        " FROM players WHERE link = :link",
        {"session": session, "link": link.token},
    )
    for line in lines:
        wording = fold(line.typed or "").rstrip(".!? ") or line.typed or ""
        connection.execute(
            "INSERT INTO lines VALUES (:game, :number, :place, :typed, :wording, :said, :fault)",
            asdict(line) | {"game": game, "wording": wording},
        )
        size = len(f"{line.place}{line.typed}{wording}{line.said}".encode())
        connection.execute("UPDATE games SET bytes = bytes + ? WHERE id = ?", [size, game])


class Transcripts:
    """Every method raises Unstored if the file can't be used."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def number_of(self, session: str) -> int | None:
        """The number by which the author knows a player, from their first move on."""
        with self._database.reading() as connection:
            query = "SELECT number FROM players WHERE session = ?"
            row = connection.execute(query, [session]).fetchone()
        return int(row["number"]) if row else None

    def of(self, link: Link) -> list[Transcript]:
        """The games that were played at a link, player by player."""
        query = (
            "SELECT g.id, p.number, changed, name, steps, score, max_score, outcome"
            f" FROM {_GAMES_OF_PLAYERS} WHERE link = ? ORDER BY p.number, g.id"
        )
        with self._database.reading() as connection:
            rows = connection.execute(query, [link.token]).fetchall()
        return [
            Transcript(game, player, changed, Summary(*rest))
            for game, player, changed, *rest in rows
        ]

    def lines(self, link: Link, game: int, first: int, count: int) -> list[PlayedLine]:
        """Some lines of one game. There are none unless it was played at this link."""
        query = (
            f"SELECT l.number, place, typed, said, fault FROM {_GAMES_OF_PLAYERS}"
            " JOIN lines l ON l.game = g.id WHERE link = ? AND g.id = ? AND l.number >= ?"
            " ORDER BY l.number LIMIT ?"
        )
        with self._database.reading() as connection:
            return [
                PlayedLine(*row)
                for row in connection.execute(query, [link.token, game, first, count])
            ]

    def misses(self, link: Link, faults: Collection[Fault], count: int) -> list[Miss]:
        """The commonest of the lines that met one of these faults."""
        # SQLite takes `said` from the row that has the maximum.
        query = (
            "SELECT wording, place, count(*) AS times, group_concat(DISTINCT p.number), said,"
            f" max(l.rowid) FROM {_GAMES_OF_PLAYERS} JOIN lines l ON l.game = g.id"
            f" WHERE link = ? AND wording != '' AND fault IN ({', '.join('?' * len(faults))})"
            " GROUP BY wording, place ORDER BY times DESC, wording, place LIMIT ?"
        )
        with self._database.reading() as connection:
            rows = connection.execute(query, [link.token, *faults, count]).fetchall()
        return [
            Miss(wording, place, times, frozenset(map(int, players.split(","))), said)
            for wording, place, times, players, said, _ in rows
        ]
