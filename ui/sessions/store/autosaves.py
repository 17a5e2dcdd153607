"""Taking in the autosave files of earlier releases."""

import json
import logging
import re
import sqlite3
import zlib
from contextlib import suppress
from pathlib import Path

from ui.sessions.store.database import Database, Unstored
from ui.sessions.store.games import Summary, insert_game, put_in_hand

_FILE = re.compile(r"(?P<worm>worm-)?(?P<id>[0-9a-f]{16})(?P<aside>\.unread-\d+)?\.json")

_log = logging.getLogger(__name__)


def take_in_autosaves(folder: Path, database: Database) -> None:
    """Move each file into the store, byte for byte. One that can't be moved stays where it is."""
    moved = []
    for path in sorted(folder.glob("*.json")):
        if name := _FILE.fullmatch(path.name):
            try:
                data, changed = path.read_bytes(), path.stat().st_mtime
                with database.writing() as connection:
                    if name["worm"]:
                        _add_worm(connection, name["id"], data, changed)
                    else:
                        _add_game(connection, name["id"], data, changed, in_hand=not name["aside"])
                moved.append(path)
            except FileNotFoundError:
                pass  # Another server has just taken it in.
            except (OSError, Unstored) as error:
                _log.error("The autosave %s was not taken in. %s", path, error)
    if moved:
        database.close()  # That writes them through to the disk, before their files go.
    with suppress(OSError):
        for path in moved:
            path.unlink(missing_ok=True)
        folder.rmdir()


def _add_worm(connection: sqlite3.Connection, id: str, data: bytes, changed: float) -> None:
    taken = connection.execute("SELECT 1 FROM worms WHERE id = ?", [id]).fetchone()
    name = f"{id}.unread-{changed}" if taken else id
    connection.execute("INSERT OR IGNORE INTO worms VALUES (?, 1, ?)", [name, data])


def _add_game(
    connection: sqlite3.Connection, session: str, data: bytes, changed: float, *, in_hand: bool
) -> None:
    save = zlib.compress(data, 1)
    query = "SELECT 1 FROM games JOIN saves ON game = id WHERE session = ? AND data = ?"
    if connection.execute(query, [session, save]).fetchone():
        return
    game = insert_game(connection, session, "autosaves", save, 0, _summary(data), changed)
    if (
        in_hand
        or not connection.execute("SELECT 1 FROM sessions WHERE id = ?", [session]).fetchone()
    ):
        put_in_hand(connection, session, game)


def _summary(data: bytes) -> Summary:
    try:
        save = json.loads(data)["save"]
        steps = sum(turn["decision"] is not None for turn in save["memory"])
        last = save["memory"][-1]["observation"]
        name = str(save["name"]).encode(errors="replace").decode()
        return Summary(name, steps, last["score"], last["max_score"], last["outcome"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return Summary("A game that this release can't open", 0, None, None, "playing")
