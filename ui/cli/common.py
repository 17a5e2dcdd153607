"""Options and output that the commands share."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from engine.errors import BadInput
from evaluation.grading.sandbox import require_sandbox
from evaluation.grading.submission import Terms

GameOption = Annotated[
    str, typer.Option("--game", "-g", help="A game's name, or the path of a game file.")
]
SeedOption = Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Seeds all chance.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
TextOnlyOption = Annotated[
    bool, typer.Option("--text-only", help="Show the agent nothing but text and score.")
]
NoSpecialistsOption = Annotated[
    bool, typer.Option("--no-specialists", help="Use only skills that know no particular game.")
]
OwnServerOption = Annotated[
    bool,
    typer.Option(
        "--own-server/--shared-server",
        help="Run a submission's own mcp_server.py if it has one, or give each Lamplight's tools.",
    ),
]
WalkthroughOption = Annotated[
    bool, typer.Option("--allow-walkthrough", help="Let a submission ask for the walkthrough.")
]
NoSandboxOption = Annotated[
    bool, typer.Option("--no-sandbox", help="Run a submission with all your rights.")
]
TimeLimitOption = Annotated[
    float,
    typer.Option(
        min=0.1,
        help="Seconds that a submission may take for an episode, besides waiting for the model.",
    ),
]

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def say(text: str, *, aside: bool = False) -> None:
    """Print `text` with its control characters replaced. With `aside`, it goes to stderr."""
    print(_CONTROL.sub("\ufffd", text), file=sys.stderr if aside else sys.stdout, flush=True)


def say_json(data: Any) -> None:
    print(json.dumps(data), flush=True)


def require_terms(terms: Terms, *, for_submissions: bool) -> None:
    """Refuse the submission flags if there is no submission, or a sandbox that the system lacks."""
    if not for_submissions and terms != Terms():
        raise BadInput("--shared-server, --allow-walkthrough and --no-sandbox are for submissions.")
    if for_submissions and terms.sandbox:
        require_sandbox()


def create(path: Path) -> TextIO:
    try:
        return path.open("w", encoding="utf-8")
    except OSError as error:
        raise BadInput(f"Can't write {path}: {error.strerror}.") from error
