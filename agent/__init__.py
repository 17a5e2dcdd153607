"""What is believed and decided. The names in `__all__` are public; every submodule is internal."""

from agent.episode import Result, run
from agent.policies.base import Policy

__all__ = ["Policy", "Result", "run"]
