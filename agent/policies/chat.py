"""The model plays from the transcript, as chat turns: the setting of the published benchmarks."""

import math
from collections.abc import Sequence

from agent.models.prompts import Values, fill
from agent.policies.base import TurnPolicy
from agent.policies.direct import as_typed
from agent.policies.turn import TranscriptLine, TurnContext
from engine.game import Decision, Observation

MAX_TEXT = 6000


class Chat(TurnPolicy):
    def __init__(self, seed: int) -> None:
        self._turns: list[tuple[list[Observation], str]] = []
        """What the game said before each command, and the command."""
        self._unanswered: list[Observation] = []
        self._read = 0

    def _catch_up(self, transcript: Sequence[TranscriptLine]) -> None:
        """Add the new lines as chat turns. Others' moves count as the model's own."""
        for command, seen in transcript[self._read :]:
            if command is not None:
                self._turns.append((self._unanswered, command))
                self._unanswered = []
            self._unanswered.append(seen)
        self._read = len(transcript)

    def choose(self, turn: TurnContext) -> Decision:
        self._catch_up(turn.transcript)
        observation, options = turn.observation, turn.options
        template = options.prompts["chat"].user
        shown = self._turns[first_shown(len(self._turns), options.history) :]
        history = [(fill(template, _values(said)), command) for said, command in shown]
        values = _values(self._unanswered or [observation])
        return as_typed(turn.ask("chat", values, history=history), observation)


def first_shown(turns: int, most: int) -> int:
    """Give the number of the oldest turn to show, so that at most `most` are shown.

    The window drops a quarter of its turns at a time. If it moved at every step, a server could
    never reuse what it had read.
    """
    stride = max(1, most // 4)
    return math.ceil(max(0, turns - most) / stride) * stride


def _values(said: Sequence[Observation]) -> Values:
    text = "\n\n".join(seen.text for seen in said).strip()
    return {"goal": said[-1].goal, "text": text[-MAX_TEXT:] or "(no answer)"}
