"""`lamplight solve`."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from engine.catalog import open_game
from engine.errors import BadInput
from engine.solving import walkthrough_file
from engine.solving.solution import Progress
from engine.solving.solver import Effort, Solver
from ui.cli.common import GameOption, JsonOption, say, say_json

LONGEST = 7 * 24 * 3600
MOST_JOBS = 256


def solve(
    game: GameOption,
    seconds: Annotated[float, typer.Option(min=1, max=LONGEST, help="The time to search.")] = 60,
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", min=0, max=MOST_JOBS, help="Cores to use, or 0 for all.")
    ] = 1,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the search, and not the game.")] = 0,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A text or .json file. If it is there, go on from it."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Search a story or a world for its best score, and give the walkthrough."""
    if not seconds >= 1:  # The option's own limits let "nan" through.
        raise BadInput("--seconds must be a number, 1 or more.")
    with closing(open_game(game)) as opened:
        opened.reset()
        name = opened.name
        solver = Solver(
            opened, Effort(seconds=seconds, jobs=jobs or os.cpu_count() or 1, seed=seed)
        )
    earlier = walkthrough_file.read(output, name) if output else []
    with _stopped_by_ctrl_c() as stop, _shown_progress(seconds) as show:
        solution = solver.run(earlier, stop, show)
    if as_json:
        say_json(walkthrough_file.as_json(solution, name))
    elif solution.commands:
        say("\n".join(solution.commands))
    say(f"{solution.summary()} The search took {solution.seconds:g} s.", aside=True)
    if output:
        walkthrough_file.write(output, solution, name)


@contextmanager
def _stopped_by_ctrl_c() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event, and the next one ends the program."""
    stop = threading.Event()

    def on_interrupt(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def _shown_progress(seconds: float) -> Iterator[Callable[[Progress], None]]:
    """A bar in a terminal. Elsewhere, a line for each new score."""
    from rich import progress as bars
    from rich.console import Console

    told: set[int | None] = set()
    columns = bars.BarColumn(), bars.TextColumn("{task.description}", markup=False)
    is_terminal = sys.stderr.isatty()
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, disable=not is_terminal) as bar:
        task = bar.add_task("Starting", total=seconds)

        def show(progress: Progress) -> None:
            line = f"{progress.seconds:.0f} s: {progress.summary()}"
            bar.update(task, completed=progress.seconds, description=line)
            if not is_terminal and progress.score not in told:
                told.add(progress.score)
                say(line, aside=True)

        yield show
