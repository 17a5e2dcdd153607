"""What is wrong with a world file, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import BadInput

Path = tuple[str | int, ...]
Fault = tuple[Path, str, str]
"""The place, the cause and a suggestion."""


class Doubt(NamedTuple):
    """Something that loads, and may not be what its author meant."""

    path: Path
    cause: str
    suggestion: str
    line: int | None = None


@dataclass(frozen=True)
class WorldProblem:
    """One fault in a world file, with its place and a suggestion for mending it."""

    file: str
    cause: str
    suggestion: str
    path: Path = ()
    line: int | None = None

    def __str__(self) -> str:
        where = self.file + (f", line {self.line}" if self.line else "")
        if self.path:
            steps = (f"#{step + 1}" if isinstance(step, int) else step for step in self.path)
            where += f", at {' > '.join(steps)}"
        return f"{where}: {self.cause} {self.suggestion}"


class WorldError(BadInput):
    """A world that can't be loaded, with all of its problems."""

    def __init__(self, problems: Sequence[WorldProblem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = tuple(problems)

    def __reduce__(self) -> tuple[type["WorldError"], tuple[Sequence[WorldProblem]]]:
        """Let the error be pickled, since it may be raised in another process."""
        return WorldError, (self.problems,)
