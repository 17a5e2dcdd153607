"""The readers, and which of them reads a game."""

import re
from collections.abc import Callable
from dataclasses import replace

from agent.perception.command import parse
from agent.perception.percept import Expectations, ObservationReader, Percept
from agent.perception.prose.reader import ProseReader
from agent.perception.report import ReportReader
from agent.perception.specialists.itemised import ItemisedReader
from engine.game import Observation

READERS: tuple[Callable[[], ObservationReader], ...] = (ReportReader, ItemisedReader, ProseReader)
"""The readers in order of preference. The first that suits a game's opening reads it."""
SPECIALISTS = (ItemisedReader,)
LONGEST_TEXT = 10_000
_ENDLESS_WORD = re.compile(r"(?<!\S)(\S{200})\S+")


class Perception:
    """Picks a reader at a game's opening, and passes each turn to it."""

    def __init__(self, expected: Expectations, *, specialists: bool = True) -> None:
        self._expected = expected
        self._readers = [reader() for reader in READERS if specialists or reader not in SPECIALISTS]
        self._reader: ObservationReader | None = None

    def read(self, typed: str | None, seen: Observation, *, opening: bool = False) -> Percept:
        """Make a percept of one turn. `typed` is None if the world changed by itself."""
        seen = _skimmed(seen)
        if opening or self._reader is None:
            self._reader = next(reader for reader in self._readers if reader.suits(seen))
        expected = self._expected
        names = (*expected.here.things, *expected.here.people, *expected.inventory)
        command = None if typed is None else parse(typed, names)
        percept = self._reader.read(command, seen, expected, opening)
        bare = typed and command and command.way and typed.lower().split()[0] != "go"
        return replace(percept, bare=True) if bare else percept


def _skimmed(seen: Observation) -> Observation:
    """Shorten a very long text or word.

    Reading takes more than linear time, and a visitor's world must not hold up the server.
    """

    def skim(text: str) -> str:
        if len(text) > LONGEST_TEXT:
            text = f"{text[: LONGEST_TEXT // 2]} … {text[-LONGEST_TEXT // 2 :]}"
        return _ENDLESS_WORD.sub(r"\1", text)

    if max(len(seen.text), len(seen.description or "")) < LONGEST_TEXT // 10:
        return seen
    return replace(
        seen, text=skim(seen.text), description=seen.description and skim(seen.description)
    )
