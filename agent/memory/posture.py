"""Walks that were refused only because the player was sitting or lying down."""

from agent.memory.places import Attempt
from agent.priors import PHRASES, VERBS

_GET_UP = PHRASES["replies"]["get_up"]


class Posture:
    """Keeps such walks until the player is standing again."""

    def __init__(self) -> None:
        self._seated = False
        self._walks: list[Attempt] = []

    def take_in(self, attempt: Attempt) -> list[Attempt]:
        """Follow one turn. If the player has got up, returns the walks refused before that."""
        command, refusal = attempt.meant, attempt.refusal
        if refusal:
            while_seated = self._seated and refusal.kind == "blocked"
            if command.way and (while_seated or _GET_UP.search(refusal.message.lower())):
                self._walks.append(attempt)
            return []
        rose = command.stem in VERBS["rising"] or command.verb in ("get up", "get off", "get out")
        if rose or command.way or attempt.effect == "moved":
            return self.rise()
        self._seated |= command.stem in VERBS["sitting"]
        return []

    def rise(self) -> list[Attempt]:
        """Take the player to be standing, and return the walks refused before that."""
        walks, self._walks, self._seated = self._walks, [], False
        return walks
