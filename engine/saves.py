"""A session as one self-contained JSON file.

The agent's memory is stored as the evidence that it was built from: every command with what the
game showed. Beliefs are drawn from that again on loading, so a save outlives changes to the agent.
"""

import hashlib
import json
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from engine.catalog import KINDS
from engine.errors import BadInput, Busy
from engine.session import Session, Turn
from engine.text import decode
from engine.words import clip

FORMAT = 2
MAX_BYTES = 50_000_000


class _Save(BaseModel):
    name: str
    seed: int
    game: dict[str, Any]
    memory: list[Turn] = Field(min_length=1)


def dump(session: Session) -> str:
    with session.lock:
        game, turns = session.capabilities.capture(), list(session.turns)
        save = _Save(name=session.game.name, seed=session.seed, game=game, memory=turns)
        body = save.model_dump(mode="json")
    return json.dumps({"lamplight_save": FORMAT, "checksum": _checksum(body), "save": body})


def restore(data: bytes) -> Session:
    """A new session, so that a refused save leaves the running one as it was."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"A save can be at most {MAX_BYTES // 10**6} MB.")
    try:
        file = json.loads(decode(data))
    except (ValueError, RecursionError):
        raise _damaged("it is cut short or isn't JSON") from None
    if not isinstance(file, dict) or not isinstance(version := file.get("lamplight_save"), int):
        raise BadInput("This is not a Lamplight save. Choose a file that Save made.")
    if version > FORMAT:
        raise BadInput(f"This save is format {version}, from a newer release. Update Lamplight.")
    try:
        if file.get("checksum") != _checksum(file.get("save")):
            raise ValueError("it was changed after it was saved")
        save = _Save.model_validate(file["save"])
        if (kind := KINDS.get(str(save.game.get("kind")))) is None:
            raise ValueError(f"its kind of game is none of {', '.join(KINDS)}")
        return Session(kind.restore(save.game, save.name), save.seed, save.memory)
    except Busy:
        raise
    except ValidationError as error:
        first = error.errors()[0]
        raise _damaged(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    except (ValueError, KeyError, RecursionError, BadInput) as error:
        raise _damaged(str(error)) from error


def _checksum(body: object) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def _damaged(cause: str) -> BadInput:
    return BadInput(f"This save is damaged: {clip(cause, 200)}. Nothing was loaded.")
