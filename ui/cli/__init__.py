"""The `lamplight` command. Each command imports its heavy parts itself, so that all start fast."""

import io
import sys

import typer

from engine.errors import BadInput
from engine.processes import collect_less_often
from ui.cli import authoring, by_hand, doctor, evaluating, playing, serving, solving, stories, worm
from ui.cli.common import say

app = typer.Typer(
    help="An offline lab where a small local model plays games and people watch it think.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    serving.serve,
    by_hand.play,
    playing.run,
    solving.solve,
    authoring.check,
    authoring.generate,
    authoring.schema,
    stories.mcp,
    worm.worm,
    doctor.doctor,
    doctor.prompts,
):
    app.command()(command)
app.command("eval")(evaluating.evaluate)
app.command()(evaluating.report)
app.add_typer(stories.games, name="games")


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:  # The process is this command's own, and not a caller's.
        collect_less_often()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="lamplight")
    except BadInput as error:
        say(str(error), aside=True)
        sys.exit(2)
