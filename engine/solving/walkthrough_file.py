"""A walkthrough in a file: text with a command on each line, or the JSON that `solve` writes."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from engine.adventure.loading.reader import strict_json
from engine.errors import BadInput
from engine.folders import write_whole
from engine.solving.solution import Solution
from engine.text import decode
from engine.words import fold, tidy

FORMAT = 1
MAX_BYTES = 2_000_000
_HEADING = re.compile(r"# ?Lamplight walkthrough, format (\d{1,9}), for (.*)", re.IGNORECASE)
_FENCE = re.compile("^ *```.*", re.MULTILINE)
_LIST_MARK = re.compile(r"^(?:\d+[.)]|[-*•–]) ")
_UNSEEN = re.compile("[\u200b\u2060\ufeff]")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f]")
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


class Line(NamedTuple):
    """A command, and the number of its line in the file."""

    number: int
    command: str


@dataclass(frozen=True)
class Walkthrough:
    lines: list[Line]
    game: str | None = None
    """The game that `solve` wrote it for. An author's own file names none."""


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
    text = _text(path, if_missing=b"")
    if not text.strip():
        return []
    found = _parse(text, path)
    if found.game is None:
        raise BadInput(f"{path} is there, and isn't a result of solve. Name another file.")
    if fold(found.game) != fold(game):
        raise BadInput(
            f"{path} is a walkthrough for {found.game}, and not {game}. Name another file."
        )
    return [line.command for line in found.lines]


def read_lines(path: Path) -> list[Line]:
    """The commands in an author's file or a result of `solve`. Raises BadInput if it has none."""
    lines = _parse(_text(path), path).lines
    if not lines:
        raise BadInput(f"{path} has no commands. Write one on each line.")
    return lines


def _text(path: Path, if_missing: bytes | None = None) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        if if_missing is None or not isinstance(error, FileNotFoundError):
            raise BadInput(f"Can't read {path}: {error.strerror}.") from error
        data = if_missing
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path} is over {MAX_BYTES // 10**6} MB, so it isn't a walkthrough.")
    not_text = f"{path} isn't plain text, so it isn't a walkthrough."
    try:
        text = decode(data)
    except UnicodeDecodeError:
        raise BadInput(not_text) from None
    if text.startswith(("{\\rtf", "%PDF-", "PK\x03")):
        raise BadInput(not_text)
    if control := _NOT_TEXT.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise BadInput(f"{not_text} Line {line} has the character U+{ord(control[0]):04X}.")
    return _UNSEEN.sub("", text)


def _parse(text: str, path: Path) -> Walkthrough:
    text = _FENCE.sub("", text)
    bare = strict_json(text)
    try:
        version, found = _from_json(bare) if bare.lstrip().startswith("{") else _from_text(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"{path}, line {error.lineno}: Not valid JSON: {error.msg}.") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BadInput(f"{path} is JSON, and isn't a result of solve. Name another file.") from None
    if version > FORMAT:
        raise BadInput(f"{path} is format {version}, and this release reads up to {FORMAT}.")
    return found


def _from_text(text: str) -> tuple[int, Walkthrough]:
    """The format and the walkthrough. Comments and the marks of a list are dropped."""
    version, game, lines = FORMAT, None, list[Line]()
    for number, line in enumerate(map(tidy, text.split("\n")), start=1):
        if not lines and (heading := _HEADING.fullmatch(line)):
            version, game = int(heading[1]), heading[2]
        elif line and not line.startswith("#"):
            lines.append(Line(number, _LIST_MARK.sub("", line.partition(" # ")[0])))
    return version, Walkthrough(lines, game)


def _from_json(text: str) -> tuple[int, Walkthrough]:
    data = json.loads(text)
    game, commands = data["game"], data["commands"]
    is_list = isinstance(commands, list)
    if not is_list or not all(isinstance(value, str) for value in (game, *commands)):
        raise TypeError("The game or a command is not a text.")
    key = re.search(r'"commands"\s*:', text)
    number, position, lines = 1, 0, []
    strings = _JSON_STRING.finditer(text, key.end() if key else 0)
    for command, string in zip(commands, strings, strict=False):
        number += text.count("\n", position, string.start())
        position = string.start()
        lines.append(Line(number, tidy(command)))
    return int(data["format"]), Walkthrough(lines, game)
