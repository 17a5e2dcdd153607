"""Telling Lamplight how a submission's code ended."""

import json
import sys
import traceback
from pathlib import Path
from typing import Any

from .episode import SCRATCH

FOLDER = Path.cwd()


def enter_folder() -> None:
    """Let the submission import from its folder and the one above, as it can in the course."""
    sys.path[:0] = [str(FOLDER), str(FOLDER.parent)]


def write(of: str, verdict: dict[str, Any]) -> None:
    text = json.dumps(verdict, ensure_ascii=False)
    (SCRATCH / f"{of}.json").write_text(text, "utf-8", errors="replace")


def read(of: str) -> dict[str, Any] | None:
    file = SCRATCH / f"{of}.json"
    return json.loads(file.read_bytes()) if file.exists() else None


def fault(error: BaseException) -> dict[str, Any]:
    """Describe a crash for Lamplight, and print its traceback from the submission's first frame."""
    while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    told = traceback.TracebackException.from_exception(error)
    places = [(Path(frame.filename), frame.lineno) for frame in told.stack]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((Path(error.filename), error.lineno))
    theirs = [i for i, (file, _) in enumerate(places) if file.is_relative_to(FOLDER.parent)]
    where = ""
    if theirs:
        del told.stack[: theirs[0]]
        file, line = places[theirs[-1]]
        where = f"{file.relative_to(FOLDER if FOLDER in file.parents else FOLDER.parent)}:{line}"
    text = "".join(told.format())
    print(text, end="", file=sys.__stderr__)
    message = error.msg if isinstance(error, SyntaxError) else error
    return {
        "error": f"raised {type(error).__name__}: {message}".removesuffix(": "),
        "where": where,
        "traceback": text[-20_000:],
        "missing": error.name if isinstance(error, ModuleNotFoundError) else None,
    }
