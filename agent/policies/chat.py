"""The model plays from the transcript, as chat turns: the setting of the published benchmarks."""

from collections.abc import Sequence

from agent.memory import Memory
from agent.models.asker import Asker
from agent.models.prompts import Values, fill
from agent.policies.base import Moment
from agent.policies.direct import as_typed
from engine.game import Decision, Observation

MAX_TEXT = 6000


class Chat:
    def __init__(self, seed: int, asker: Asker) -> None:
        self._asker = asker
        self._turns: list[tuple[list[Observation], str]] = []
        """What the game said before each command, and the command."""
        self._unanswered: list[Observation] = []
        self._read = 0

    def read_transcript(self, transcript: Sequence[Moment]) -> None:
        """Others' moves count as its own, and a death is followed by the next opening."""
        for command, seen in transcript[self._read :]:
            if command is not None:
                self._turns.append((self._unanswered, command))
                self._unanswered = []
            self._unanswered.append(seen)
        self._read = len(transcript)

    def decide(self, observation: Observation, memory: Memory) -> Decision:
        options = self._asker.options
        template = options.prompts["chat"].user
        shown = self._turns[first_shown(len(self._turns), options.history) :]
        history = [(fill(template, _values(said)), command) for said, command in shown]
        values = _values(self._unanswered or [observation])
        return as_typed(self._asker.ask("chat", values, history=history), observation)


def first_shown(turns: int, most: int) -> int:
    """The window drops a quarter of its turns at a time, and then stands still.

    If it moved at every step, a server could never reuse what it had read.
    """
    stride = max(1, most // 4)
    return -(-max(0, turns - most) // stride) * stride


def _values(said: Sequence[Observation]) -> Values:
    text = "\n\n".join(seen.text for seen in said).strip()
    return {"goal": said[-1].goal, "text": text[-MAX_TEXT:] or "(no answer)"}
