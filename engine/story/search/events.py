"""What happens while the player waits: the turns of a scene, as against the birds that sing."""

import re
import zlib

from engine.story.search.positions import Accomplishment, ObjectPlace, Position

MOST_LINES = 50_000
_SENTENCE = re.compile(r"[^\n.!?]{25,}")
_NOT_A_LETTER = re.compile(r"[^a-z]+")


class Events:
    """An event is a sentence in the reply to a wait that never comes twice in one game.

    Attributes:
        eventful: For each place where a long wait was tried, whether the last had an event.
    """

    def __init__(self) -> None:
        self.eventful: dict[ObjectPlace, bool] = {}
        self._recurring: set[Accomplishment] = set()

    def in_reply(self, text: str, before: Position) -> set[Accomplishment]:
        """The events in the reply to a wait that are new on the way to it."""
        sentences = (found for found in _SENTENCE.findall(text.lower()) if "    " not in found)
        letters = (_NOT_A_LETTER.sub("", sentence) for sentence in sentences)
        events = {Accomplishment("event", zlib.crc32(sentence.encode())) for sentence in letters}
        if len(self._recurring) < MOST_LINES:
            self._recurring |= events & before.facts
        return events - before.facts - self._recurring
