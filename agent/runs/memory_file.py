"""Memory that outlasts a run.

A memory file is the trace of every earlier run, so it holds evidence and no conclusions: a later
release draws its own from the same turns.
"""

import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from rapidfuzz import fuzz

from agent.runs.player import Entry, Player
from agent.runs.trace import read_trace, trace_lines, without_cut_line
from agent.runs.trace_file import tracing
from engine.errors import BadInput
from engine.folders import write_whole
from engine.game import Observation
from engine.session import Session, Turn
from engine.text import decode


def recall(path: Path, session: Session) -> list[Turn]:
    """The turns of earlier runs, from a file that is then ready to be added to."""
    try:
        # Opened for writing too, so that a file that can't be kept fails before the run.
        with path.open("a+b") as file:
            file.seek(0)
            data = file.read()
        # An editor may have changed its encoding or its last line end, and a kill its last line.
        text = without_cut_line(decode(data)).rstrip()
        tidy = f"{text}\n".encode() if text else b""
        turns = _turns(path, tidy, session) if text else []
        if tidy != data:
            write_whole(path.resolve(), tidy, private=False)
    except OSError as error:
        raise BadInput(f"Can't keep a memory in {path}: {error.strerror}.") from None
    except UnicodeError:
        raise BadInput(f"{path} can't be used as a memory: it isn't text.") from None
    return turns


def _turns(path: Path, data: bytes, session: Session) -> list[Turn]:
    try:
        turns = read_trace(data, most=None)
    except BadInput as error:
        raise BadInput(f"{path} can't be used as a memory. {error}") from None
    if not _is_the_same_opening(turns[0].observation, session.turns[0].observation):
        raise BadInput(
            f"{path} is the memory of a game that opens differently from {session.game.name}. "
            "Give each game a file of its own."
        )
    return turns


def _is_the_same_opening(then: Observation, now: Observation) -> bool:
    """A world is known by its facts, since the engine's words around them may change."""
    if now.room is None:
        # Earlier releases left bits of a story's status line in its text.
        return then.text == now.text or fuzz.token_set_ratio(then.text, now.text) >= 97

    def facts(seen: Observation) -> object:
        # A trace leaves out a list that is empty, so it is read back as None.
        loose = set(seen.objects or ()) - set(now.fixtures)
        return seen.room, seen.description or "", seen.exits or (), seen.goal_items, loose

    return facts(then) == facts(now)


def remembering(path: Path, player: Player) -> AbstractContextManager[None]:
    """Add each step to the file as it is played."""
    run = secrets.token_hex(4)

    def lines(log: list[Entry]) -> Iterator[str]:
        # Nothing is learnt from the model's calls, and they are most of a trace's size.
        return trace_lines((replace(entry, calls=(), answers=()) for entry in log), run)

    return tracing(player, path, "ab", lines)
