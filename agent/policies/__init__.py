"""The agents, by name."""

from agent.models.asker import Asker
from agent.policies.base import Policy
from agent.policies.chance import Chance
from agent.policies.direct import Direct
from agent.policies.hybrid import Hybrid
from agent.policies.planner import Planner
from engine.errors import BadInput
from engine.words import clip, listing

AGENTS = ("hybrid", "planner", "direct", "react", "random")
NEED_A_MODEL = ("hybrid", "direct", "react")


def check_agent(name: str) -> str:
    if name not in AGENTS:
        raise BadInput(f'There is no agent "{clip(name, 40)}". Choose {listing(AGENTS, "or")}.')
    return name


def make_policy(name: str, seed: int, asker: Asker | None) -> Policy:
    if check_agent(name) == "random":
        return Chance(seed)
    if name == "planner" or asker is None:
        return Planner(seed)
    if name == "react":
        from agent.policies.react import React  # FastMCP takes a second to import.

        return React(seed, asker)
    return Hybrid(seed, asker) if name == "hybrid" else Direct(asker)
