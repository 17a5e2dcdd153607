"""The stored worms: one snapshot each, which is replaced as its game goes on."""

import time

from ui.sessions.store.database import Database, require_space


class Worms:
    """Every method raises Unstored if the file can't be used."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def revision(self, id: str) -> int:
        """How often this worm has been stored, by any server."""
        with self._database.reading() as connection:
            row = connection.execute("SELECT revision FROM worms WHERE id = ?", [id]).fetchone()
        return int(row["revision"]) if row else 0

    def read(self, id: str) -> tuple[int, bytes] | None:
        """Its revision and its snapshot."""
        with self._database.reading() as connection:
            query = "SELECT revision, data FROM worms WHERE id = ?"
            row = connection.execute(query, [id]).fetchone()
        return (row["revision"], row["data"]) if row else None

    def write(self, id: str, revision: int, snapshot: bytes) -> bool:
        """Store the snapshot that follows `revision`. False if another server already has."""
        with self._database.writing() as connection:
            if revision == 0:
                require_space(connection)
            written = connection.execute(
                "INSERT INTO worms VALUES (:id, 1, :data) ON CONFLICT (id) DO UPDATE"
                " SET revision = revision + 1, data = :data WHERE revision = :revision",
                {"id": id, "revision": revision, "data": snapshot},
            )
            return written.rowcount == 1

    def set_aside(self, id: str) -> None:
        """Keep a snapshot that this release can't open, under a name that no session has."""
        with self._database.writing() as connection:
            aside = f"{id}.unread-{time.time_ns()}"
            connection.execute("UPDATE worms SET id = ? WHERE id = ?", [aside, id])
