"""A session as one self-contained JSON file.

The agent's memory is stored as the evidence that it was built from: every command with what the
game showed. Beliefs are drawn from that again on loading, so a save outlives changes to the agent.
"""

import base64
import hashlib
import json
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from engine.adventure.loading.loader import load
from engine.adventure.loading.reader import decode
from engine.adventure.play import snapshot
from engine.adventure.play.game import Adventure
from engine.errors import BadInput, Busy
from engine.game import Game
from engine.session import Session, Turn
from engine.story.game import Story
from engine.story.text import MAX_COMMAND, typeable
from engine.words import clip

FORMAT = 1
MAX_BYTES = 50_000_000


class _WorldGame(BaseModel):
    kind: Literal["world"] = "world"
    world: dict[str, Any]
    state: snapshot.Snapshot


class _StoryGame(BaseModel):
    kind: Literal["story"] = "story"
    story: str
    """The story file in Base64."""
    seed: int = Field(ge=0, lt=2**31)
    commands: list[str]
    bookmark: list[str] | None


class _Save(BaseModel):
    name: str
    seed: int
    game: _WorldGame | _StoryGame = Field(discriminator="kind")
    memory: list[Turn] = Field(min_length=1)


def dump(session: Session) -> str:
    with session.lock:
        game, turns = _capture(session.game), list(session.turns)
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
        return Session(_rebuild(save), save.seed, save.memory)
    except Busy:
        raise
    except ValidationError as error:
        first = error.errors()[0]
        raise _damaged(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    except (ValueError, KeyError, RecursionError, BadInput) as error:
        raise _damaged(str(error)) from error


def _capture(game: Game) -> _WorldGame | _StoryGame:
    if isinstance(game, Story):
        story = base64.b64encode(game.code).decode()
        return _StoryGame(
            story=story, seed=game.seed, commands=game.commands, bookmark=game.bookmark
        )
    assert isinstance(game, Adventure)
    world = game.spec.model_dump(mode="json", exclude_unset=True) | {"format": game.spec.format}
    return _WorldGame(world=world, state=snapshot.capture(game))


def _rebuild(save: _Save) -> Game:
    if isinstance(save.game, _StoryGame):
        story = Story(base64.b64decode(save.game.story), save.name)
        story.replay(save.game.seed, [typeable(line)[:MAX_COMMAND] for line in save.game.commands])
        if save.game.bookmark is not None:
            story.bookmark = [typeable(line)[:MAX_COMMAND] for line in save.game.bookmark]
        return story
    spec = load(json.dumps(save.game.world).encode(), "its world")
    return snapshot.restore(spec, save.name, save.game.state)


def _checksum(body: object) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def _damaged(cause: str) -> BadInput:
    return BadInput(f"This save is damaged: {clip(cause, 200)}. Nothing was loaded.")
