"""The score after a reply. In a story that the interpreter doesn't know, it has to be asked for."""

import numpy as np

from engine.story.scores import read_score
from engine.story.search.runner import Runner
from engine.story.search.snapshots import Memory, Snapshot
from engine.story.search.tables.strings import word_at
from engine.story.search.whereabouts import GLOBALS


class Scorekeeper:
    """Asks the story for its score, but only when a variable that may hold it has changed.

    Attributes:
        first: The score at the start, or None if the story keeps none.
        most: The maximum, where the story states one.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner, opening = runner, runner.opening
        start, memory = word_at(opening.memory, 0x0C), np.frombuffer(opening.memory, np.uint8)
        self._suspects = np.arange(start + 1, min(len(memory), start + 2 * GLOBALS), 2)
        """The low byte of each variable that has always been equal to the score."""
        self.first, self.most = opening.reply.score, opening.max_score
        self._is_settled = self.first is not None
        if self.first is None:
            self.first = self._ask(Snapshot(opening.reply.patch, opening.reply.registers), memory)

    def after(self, snapshot: Snapshot, before: Memory, after: Memory) -> int | None:
        """The score at a snapshot, or None if it is as it was in the memory `before`."""
        suspects = self._suspects
        is_unchanged = len(suspects) and (before[suspects] == after[suspects]).all()
        if is_unchanged or (self._is_settled and self.first is None):
            return None
        score = self._ask(snapshot, after)
        # A story that opens with a question of its own can't be asked until it is past that.
        if not self._is_settled and self.first is None:
            self.first = score
        self._is_settled = True
        return score

    def _ask(self, snapshot: Snapshot, memory: Memory) -> int | None:
        [reply] = self._runner.try_each(snapshot, ["score"])
        score, most = read_score(reply.text if reply else "", asked=True)
        self.most = most or self.most
        if score is not None:
            self._suspects = self._suspects[memory[self._suspects] == score % 256]
        return score
