"""Opening a visitor's world or save. A worker reads any that could hold up the server."""

from functools import lru_cache, partial
from pathlib import Path

from agent.runs import saved_games
from engine import saves
from engine.adventure.loading.loader import load, load_stored
from engine.adventure.loading.problems import WorldError
from engine.adventure.loading.spec import WorldSpec
from engine.catalog import KINDS, find, kind_of, read_game, world_game
from engine.game import Game
from engine.session import Session
from ui.sessions.workers import Job, Workers

SMALL_WORLD, SMALL_SAVE = 20_000, 100_000
"""Bytes that are read in a few hundredths of a second."""
YOURS = " (yours)"
"""Ends the name of a game that a visitor brought."""


def is_small_world(data: bytes) -> bool:
    # With YAML's aliases, a small file can stand for a huge world.
    return len(data) <= SMALL_WORLD and not (b"&" in data and b"*" in data)


def read_world(workers: Workers, job: Job, data: bytes, file: str) -> WorldSpec:
    work = partial(load, data, file)
    return work() if is_small_world(data) else workers.run(job, work)


_load_hosted = lru_cache(maxsize=16)(load)


def open_hosted(game: str | Path) -> Game:
    """One of the host's own games. Most visitors open the same few worlds, so each is read once."""
    data = read_game(path := find(game))
    if (kind := kind_of(data, path.name)) is not KINDS["world"]:
        return kind.open(data, path.name)
    return world_game(_load_hosted(data, path.name), path.stem)


def open_upload(workers: Workers, job: Job, data: bytes, file: str) -> Game:
    """A visitor's own game, whose name says so. An error calls the file what the visitor does."""
    name = f"{Path(file).stem}{YOURS}"
    if (kind := kind_of(data, file)) is KINDS["world"]:
        return world_game(read_world(workers, job, data, file), name)
    game = kind.open(data, file)
    game.name = name
    return game


def open_save(workers: Workers, job: Job, data: bytes) -> Session:
    work = partial(_read_save, data)
    return saves.resume(work() if len(data) <= SMALL_SAVE else workers.run(job, work))


def _read_save(data: bytes) -> saves.Save:
    return with_world_read(saved_games.read(data))


def with_world_read(save: saves.Save) -> saves.Save:
    """The save with its world already checked, which is slow enough to be left to a worker."""
    if save.game["kind"] == "world":
        try:
            save.game["world"] = load_stored(save.game.get("world"))
        except WorldError as error:
            raise saves.damaged(str(error)) from None
    return save
