"""What passes between the solver and its jobs, each of which is a process."""

from dataclasses import dataclass
from typing import Any, Protocol

from engine.solving.solution import FoundCommand, Progress


@dataclass(frozen=True)
class Order:
    """What one job is to do."""

    captured: dict[str, Any]
    """The game, as it stands."""
    name: str
    ends: float
    """When the search and its shortening are to be done, by `time.time`."""
    seed: int
    job: int
    jobs: int
    next_only: bool
    niceness: int


@dataclass(frozen=True)
class BestSoFar:
    """The best that a job has found so far."""

    lines: tuple[FoundCommand, ...]
    rank: tuple[int, ...]
    """The higher, the better."""
    progress: Progress
    is_enough: bool = False
    """Nothing better is to be had or is wanted, so the other jobs can stop."""


class Channel(Protocol):
    """A job's end of its pipes."""

    @property
    def stopped_at(self) -> float | None:
        """When it was told to stop, by `time.time`."""

    def received(self) -> list[tuple[FoundCommand, ...]]:
        """The walkthroughs that have come from elsewhere since it last asked."""

    def send(self, report: BestSoFar) -> None: ...
