"""What passes between the search and an interpreter's process."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Memory = NDArray[np.uint8]


class Registers(NamedTuple):
    """All of the interpreter's state that isn't in the story's memory."""

    counter: int
    stack_pointer: int
    frame_pointer: int
    frames: int
    opcode: int
    random: tuple[int, int, int]
    stack: bytes


class Patch(NamedTuple):
    """The bytes in which one copy of memory differs from another."""

    addresses: bytes
    """Two bytes each."""
    values: bytes

    @classmethod
    def between(cls, before: Memory, after: Memory) -> "Patch":
        changed = (before != after).nonzero()[0]
        return cls(changed.astype(np.uint16).tobytes(), after[changed].tobytes())

    @property
    def changed(self) -> NDArray[np.uint16]:
        return np.frombuffer(self.addresses, np.uint16)

    def applied_to(self, before: Memory) -> Memory:
        after = before.copy()
        after[self.changed] = np.frombuffer(self.values, np.uint8)
        return after


class Snapshot(NamedTuple):
    """A story at a prompt, which an interpreter can go on from."""

    patch: Patch
    """Against the memory at the story's first prompt."""
    registers: Registers


class StoryReply(NamedTuple):
    """What one command did."""

    text: str
    patch: Patch
    """Against the memory before the command."""
    registers: Registers
    score: int | None
    """None where the interpreter can't tell, and the story has to be asked."""
    keys: int = 0
    """How often the story then waited for a key, and was given the space bar."""
    stopped: bool = False
    """The story has quit."""

    @property
    def prompt(self) -> tuple[int, int]:
        """Where in its code the story now waits. A question of its own has another place."""
        return self.registers.counter, self.registers.stack_pointer


class Opening(NamedTuple):
    """Where the search starts."""

    memory: bytes
    reply: StoryReply
    """To the last of the commands that lead there."""
    shown: frozenset[int]
    """The values that the story's first variable, which is its room, had on the way."""
    max_score: int | None


class Batch(NamedTuple):
    """Commands to try, each from the snapshot or, if `chained`, each after the one before."""

    snapshot: Snapshot
    commands: list[str]
    chained: bool = False
