"""The agents, by name. A new one is one file here and one entry in the table."""

from dataclasses import dataclass
from pkgutil import resolve_name

from agent.models.asker import Asker
from agent.planning.inquiry import Inquiry
from agent.policies.base import TurnPolicy
from agent.policies.policy_file import PolicyFile, names_a_file, read_policy
from engine.errors import BadInput
from engine.words import clip, listing


@dataclass(frozen=True)
class Agent:
    """One entry in the table of agents."""

    path: str
    """Its class, imported when it is first used: FastMCP alone takes a second."""
    description: str
    """Who decides, in a few plain words."""
    needs_model: bool = False
    inquires: bool = False
    """The class takes a seed and, if this is true, the game's Inquiry."""


AGENTS = {
    "hybrid": Agent(
        "agent.policies.hybrid:Hybrid",
        "code explores, the model solves puzzles",
        needs_model=True,
        inquires=True,
    ),
    "planner": Agent("agent.policies.planner:Planner", "code alone, with no model"),
    "direct": Agent(
        "agent.policies.direct:Direct", "the model picks each move from a summary", needs_model=True
    ),
    "chat": Agent(
        "agent.policies.chat:Chat", "the model plays from the transcript", needs_model=True
    ),
    "react": Agent(
        "agent.policies.react:React", "the model reasons, then calls tools", needs_model=True
    ),
    "random": Agent("agent.policies.chance:Chance", "chance, as a baseline"),
}
DESCRIPTIONS = {name: agent.description for name, agent in AGENTS.items()}
NEED_A_MODEL = tuple(name for name, agent in AGENTS.items() if agent.needs_model)


def check_agent(name: str) -> str:
    if name not in AGENTS:
        choices = listing(list(AGENTS), "or")
        raise BadInput(f'There is no agent "{clip(name, 40)}". Choose {choices}.')
    return name


def find_agent(name: str) -> str | PolicyFile:
    """For the command line alone, since a file is code. Anywhere else, use `check_agent`."""
    return read_policy(name) if names_a_file(name) else check_agent(name)


def takes_model(agent: object) -> bool:
    return agent.takes_model if isinstance(agent, PolicyFile) else agent in NEED_A_MODEL


def make_policy(
    name: str | PolicyFile, seed: int, asker: Asker | None, inquiry: Inquiry | None = None
) -> TurnPolicy:
    """Make an agent's policy. `planner` stands in for one that needs a model and has none."""
    if isinstance(name, PolicyFile):
        return name.make(seed, asker)
    agent = AGENTS[check_agent(name)]
    if agent.needs_model and asker is None:
        agent = AGENTS["planner"]
    kind = resolve_name(agent.path)
    policy: TurnPolicy = kind(seed, inquiry or Inquiry()) if agent.inquires else kind(seed)
    return policy
