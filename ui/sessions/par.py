"""The solver's verdict on a game, shown beside the agent's steps and never to the agent."""

import hashlib
import threading

from cachetools import LRUCache, cached

from engine.adventure.loading.spec import WorldSpec
from engine.adventure.solver.search import Verdict, solve


@cached(
    LRUCache(64),
    key=lambda spec: hashlib.sha256(spec.model_dump_json().encode()).digest(),
    lock=threading.Lock(),
)
def verdict(spec: WorldSpec) -> Verdict:
    return solve(spec)
