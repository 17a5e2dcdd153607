"""A session as one self-contained JSON file.

The agent's memory is stored as the evidence that it was built from: every command with what the
game showed. Beliefs are drawn from that again on loading, so a save outlives changes to the agent.
"""

import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from engine.catalog import KINDS
from engine.errors import BadInput, Busy
from engine.packing import Packer, Piece, Unpacker
from engine.session import Session, Turn
from engine.text import decode
from engine.words import clip

FORMAT = 4
MAX_BYTES = 50_000_000
MAX_UNPACKED = 250_000_000


@dataclass(frozen=True)
class Save:
    """Checked and unpacked, and as yet plain data, which another process can hand over."""

    name: str
    seed: int
    game: dict[str, Any]
    turns: list[Turn]


class _Save(BaseModel):
    name: str
    seed: int
    game: dict[str, Any]
    memory: list[Any] = Field(min_length=1)
    """The turns, packed. Before format 3 each held all of its own text."""
    pieces: list[Piece] = []


def dump(session: Session, turns: Sequence[Turn] = (), *, limited: bool = True) -> str:
    """The text of a save, which `read` with the same `limited` won't refuse for its size.

    `turns` stand in for the session's own. They may be of a subclass that has more to store.
    """
    with session.lock:
        game, turns = session.capabilities.capture(), list(turns or session.turns)
    packer = Packer()
    memory = [packer.pack(to_jsonable_python(turn)) for turn in turns]
    body = {"name": session.game.name, "seed": session.seed, "game": game}
    body |= {"memory": memory, "pieces": packer.pieces}
    text = json.dumps({"lamplight_save": FORMAT, "checksum": _checksum(body), "save": body})
    if limited and (len(text) > MAX_BYTES or packer.size > MAX_UNPACKED):
        raise BadInput(
            f"This game is too long to save: a save can be at most {MAX_BYTES // 10**6} MB, and "
            f"unpack to {MAX_UNPACKED // 10**6} MB. You can play on."
        )
    return text


def is_save(data: bytes) -> bool:
    """Whether a file means to be a save, whole or not. UTF-16 has NULs between the letters."""
    return b'"lamplight_save":' in data.replace(b"\0", b"")


def restore(data: bytes) -> Session:
    """A new session, so that a refused save leaves the running one as it was."""
    return resume(read(data))


def read(data: bytes, turn_class: type[Turn] = Turn, *, limited: bool = True) -> Save:
    """Check and unpack a save. Only one that never left the host may do without the limits."""
    if limited and len(data) > MAX_BYTES:
        raise BadInput(f"A save can be at most {MAX_BYTES // 10**6} MB.")
    try:
        file = json.loads(decode(data))
    except (ValueError, RecursionError):
        raise damaged("it is cut short or isn't JSON") from None
    if not isinstance(file, dict) or not isinstance(version := file.get("lamplight_save"), int):
        raise BadInput("This is not a Lamplight save. Choose a file that Save made.")
    if version > FORMAT:
        raise BadInput(f"This save is format {version}, from a newer release. Update Lamplight.")
    with _faults_as_damage():
        if file.get("checksum") != _checksum(file.get("save")):
            raise ValueError("it was changed after it was saved")
        save = _Save.model_validate(file["save"])
        if str(save.game.get("kind")) not in KINDS:
            raise ValueError(f"its kind of game is none of {', '.join(KINDS)}")
        unpacker = Unpacker(save.pieces, MAX_UNPACKED if limited else math.inf)
        adapter = TypeAdapter(turn_class)
        turns = [adapter.validate_python(unpacker.unpack(turn)) for turn in save.memory]
        name = save.name.encode(errors="replace").decode()
        return Save(name, save.seed, save.game, turns)


def resume(save: Save, game_seed: int | None = None) -> Session:
    """Go on with a save. `game_seed` is for the game's next life, as in `Session`."""
    with _faults_as_damage():
        game = KINDS[save.game["kind"]].restore(save.game, save.name)
        return Session(game, save.seed, save.turns, game_seed=game_seed)


@contextmanager
def _faults_as_damage() -> Iterator[None]:
    try:
        yield
    except Busy:
        raise
    except ValidationError as error:
        first = error.errors()[0]
        raise damaged(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    except (ValueError, LookupError, TypeError, RecursionError, BadInput) as error:
        raise damaged(str(error)) from error


def _checksum(body: object) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def damaged(cause: str) -> BadInput:
    return BadInput(f"This save is damaged: {clip(cause, 200)}. Nothing was loaded.")
