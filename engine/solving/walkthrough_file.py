"""The file that `solve` writes and goes on from: JSON, or else text with a command on each line."""

import json
import re
from pathlib import Path
from typing import Any

from engine.errors import BadInput
from engine.folders import write_whole
from engine.solving.solution import Solution
from engine.text import decode
from engine.words import fold

FORMAT = 1
MAX_BYTES = 2_000_000
_HEADING = re.compile(r"# Lamplight walkthrough, format (\d+), for (.*)")


def as_json(solution: Solution, game: str) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": game,
        "score": solution.score,
        "max_score": solution.max_score,
        "won": solution.won,
        "outcome": solution.outcome,
        "seconds": solution.seconds,
        "tried": solution.tried,
        "history": solution.history,
        "commands": solution.commands,
    }


def as_text(solution: Solution, game: str) -> str:
    """`lamplight play` skips the lines that start with "# "."""
    heading = f"# Lamplight walkthrough, format {FORMAT}, for {' '.join(game.split())}"
    return "\n".join([heading, f"# {solution.summary()}", *solution.commands, ""])


def write(path: Path, solution: Solution, game: str) -> None:
    is_json = path.suffix.lower() == ".json"
    text = json.dumps(as_json(solution, game), indent=1) if is_json else as_text(solution, game)
    try:
        write_whole(path, text.encode(), private=False)
    except OSError as error:
        raise BadInput(f"Can't write {path}: {error.strerror}.") from error


def read(path: Path, game: str) -> list[str]:
    """The commands of an earlier result, or none if there is no file.

    Raises BadInput for any other file, since `write` would replace it.
    """
    try:
        with path.open("rb") as file:
            text = decode(file.read(MAX_BYTES)).strip()
        version, name, commands = _parts(text) if text else (FORMAT, game, [])
    except FileNotFoundError:
        return []
    except OSError as error:
        raise BadInput(f"Can't read {path}: {error.strerror}.") from error
    except (ValueError, LookupError, TypeError):
        raise BadInput(
            f"{path} is there, and isn't a result of solve. Name another file."
        ) from None
    if version > FORMAT:
        raise BadInput(f"{path} is format {version}, and this release reads up to {FORMAT}.")
    if fold(name) != fold(game):
        raise BadInput(f"{path} is a walkthrough for {name}, and not {game}. Name another file.")
    return commands


def _parts(text: str) -> tuple[int, str, list[str]]:
    """The format, the game's name and the commands."""
    lines = [line.strip() for line in text.splitlines()]
    if heading := _HEADING.fullmatch(lines[0]):
        commands = [line for line in lines if line and not line.startswith("#")]
        return int(heading[1]), heading[2], commands
    data = json.loads(text)
    return int(data["format"]), str(data["game"]), list(map(str, data["commands"]))
