"""The solver's verdict on a game, shown beside the agent's steps and never to the agent."""

import hashlib

from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.game import Adventure
from engine.adventure.solver.search import Verdict, solve
from engine.game import Game

REMEMBERED = 64
_verdicts: dict[bytes, Verdict] = {}


def verdict(spec: WorldSpec) -> Verdict:
    key = hashlib.sha256(spec.model_dump_json().encode()).digest()
    found = _verdicts.pop(key, None) or solve(spec)
    _verdicts[key] = found
    for old in list(_verdicts)[:-REMEMBERED]:
        _verdicts.pop(old, None)
    return found


def par(game: Game) -> Verdict | None:
    return verdict(game.spec) if isinstance(game, Adventure) else None
