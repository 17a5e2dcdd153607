"""Which object the parser took a name for. It leaves the number in one of its variables."""

import numpy as np
from numpy.typing import NDArray

from engine.story.search.snapshots import Memory
from engine.story.search.tables.strings import word_at
from engine.story.search.whereabouts import GLOBALS

Variables = NDArray[np.uint16]
SURE = 3
"""How many names must have left their objects in a variable, for it to be believed."""


class Referents:
    """Finds that variable: the one that most often holds the object that was just named."""

    def __init__(self, memory: bytes) -> None:
        self._start = word_at(memory, 0x0C)
        self._count = min(GLOBALS, (len(memory) - self._start) // 2)
        self._hits = np.zeros(self._count, int)
        self._names = 0

    def variables(self, memory: Memory) -> Variables:
        return memory[self._start : self._start + 2 * self._count].view(">u2")

    def note(self, intended: int, variables: Variables) -> None:
        """Take note of the variables after a name for the `intended` object was understood."""
        if intended > 0:
            self._hits += variables == intended
            self._names += 1

    def meant(self, intended: int, variables: Variables) -> int:
        """The object that the last name was taken for, or 0 if there is no telling."""
        best = int(self._hits.argmax())
        if self._hits[best] >= max(SURE, self._names / 2):
            return int(variables[best])
        is_mistaken = intended > 0 and self._hits[best] and not (variables == intended).any()
        return int(variables[best]) if is_mistaken else 0
