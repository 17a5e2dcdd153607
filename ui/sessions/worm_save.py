"""A worm's game as it is stored."""

import base64
from array import array
from functools import partial
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from agent.worm.aims import Intent
from agent.worm.guide_file import GuideFile
from engine.worm.arena import Arena, ArenaState
from engine.worm.bodies import TICKS
from ui.sessions.workers import Job, Workers

SHORT_LIFE = 10 * TICKS
"""A longer one in format 1 is lived again by a worker."""


class _Settings(BaseModel):
    seed: int
    intent: Intent
    autopilot: bool
    guide: GuideFile
    guide_text: str | None


class WormSave(_Settings):
    format: Literal[2] = 2
    best: int = 0
    arena: ArenaState | None
    """None if the life that was under way couldn't be brought over from format 1."""


class _FirstFormat(_Settings):
    """It has the turn made at each tick, and the life is lived again from the seed."""

    format: Literal[1]
    turns: str | None
    """Doubles in Base64."""
    check: float
    """Where the head was. A replay that ends elsewhere was made by other rules."""


_EITHER = TypeAdapter[WormSave | _FirstFormat](WormSave | _FirstFormat)


def read_worm(data: bytes, workers: Workers, job: Job) -> WormSave:
    """Raises ValueError if it is damaged, or from a newer release."""
    save = _EITHER.validate_json(data)
    if isinstance(save, WormSave):
        return save
    state = None
    if save.turns is not None:
        turns = array("d", base64.b64decode(save.turns))
        live = partial(Arena.after, save.seed, turns)
        arena = live() if len(turns) <= SHORT_LIFE else workers.insist(job, live)
        state = arena.state() if arena.player.x == save.check else None
    return WormSave(arena=state, **{name: getattr(save, name) for name in _Settings.model_fields})
