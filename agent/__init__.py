"""What is believed and decided. The names in `__all__` are public; every submodule is internal."""

from agent.policies.base import Policy
from agent.runs.episode import Result, run

__all__ = ["Policy", "Result", "run"]
