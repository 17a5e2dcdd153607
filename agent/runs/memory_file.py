"""Memory that outlasts a run.

A memory file is the trace of every earlier run, so it holds evidence and no conclusions: a later
release draws its own from the same turns.
"""

from dataclasses import replace
from pathlib import Path

from agent.runs.player import Player
from agent.runs.trace import read_trace, trace_text
from engine.errors import BadInput
from engine.session import Session, Turn
from engine.text import decode


def recall(path: Path, session: Session) -> list[Turn]:
    """The turns of earlier runs. A file that doesn't exist yet holds none."""
    try:
        # Opened for writing too, so that a file that can't be kept fails before the run.
        with path.open("a+b") as file:
            file.seek(0)
            data = file.read()
        turns = read_trace(data, most=None) if data.strip() else []
    except OSError as error:
        raise BadInput(f"Can't keep a memory in {path}: {error.strerror}.") from None
    except BadInput as error:
        raise BadInput(f"{path} can't be used as a memory. {error}") from None
    if turns and turns[0].observation.text != session.turns[0].observation.text:
        raise BadInput(
            f"{path} is the memory of a game that opens differently from {session.game.name}. "
            "Give each game a file of its own."
        )
    return turns


def remember(path: Path, player: Player) -> None:
    """Add this run to the file. An editor may have changed its encoding, so it is written anew."""
    earlier = decode(path.read_bytes()).splitlines() if path.exists() else []
    # Nothing is learnt from the model's calls, and they are most of a trace's size.
    log = (replace(entry, calls=()) for entry in player.log)
    draft = path.with_name(f"{path.name}.part")
    draft.write_text("".join(f"{x}\n" for x in earlier) + trace_text(log), "utf-8")
    draft.replace(path)
