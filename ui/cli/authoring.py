"""`lamplight check`, `generate` and `schema`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from agent.models.settings import ModelSettings
from engine.adventure.loading.problems import WorldError
from engine.adventure.loading.spec import json_schema
from engine.adventure.solver import generator
from engine.adventure.solver.findings import CheckFindings, examine
from engine.adventure.solver.proofreading import proofread
from engine.adventure.solver.search import Verdict
from engine.adventure.themes import outline
from engine.catalog import find, read_game
from engine.errors import BadInput
from ui.cli.common import JsonOption, SeedOption, create, say, say_json
from ui.cli.downloads import fetched
from ui.cli.model_options import uses_model
from ui.cli.walkthrough import check_walkthrough
from ui.sessions.themes import ThemedWorld


def check(
    world: Annotated[str, typer.Argument(help="A world's name, or the path of its file.")],
    walkthrough: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="In place of a search, play these commands, which must win."
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Validate a world, then prove its win, points and endings, or say which can't be had."""
    if walkthrough is not None:
        raise typer.Exit(0 if check_walkthrough(find(world), walkthrough, as_json=as_json) else 1)
    try:
        path = find(world)
        found = examine(*proofread(read_game(path), path.name))
        summary = found.verdict.summary()
    except WorldError as error:
        found = CheckFindings(Verdict(problems=tuple(map(str, error.problems))))
        summary = "It can't be loaded."
    if as_json:
        say_json(_findings_as_json(found))
    else:
        say("\n".join([summary, *_findings_as_lines(found)]))
    raise typer.Exit(1 if found.problems else 0)


def _findings_as_json(found: CheckFindings) -> dict[str, object]:
    verdict, survey = found.verdict, found.survey
    return {
        "ok": not found.problems,
        "problems": found.problems,
        "solution": verdict.solution,
        "shortest": verdict.shortest,
        "gave_up": verdict.gave_up,
        "warnings": found.warnings,
        "max_score": survey.max_score if survey else None,
        "full_score": survey.full_score if survey else None,
        "best_score": survey.best_score if survey else None,
        "best_solution": survey.best_solution if survey else None,
        "impossible": survey.impossible if survey else (),
        "unsettled": survey.unsettled if survey else (),
    }


def _findings_as_lines(found: CheckFindings) -> list[str]:
    lines = [f"  {line}" for line in found.verdict.solution or found.verdict.problems]
    if survey := found.survey:
        lines += [survey.summary(), *(f"Problem: {problem}" for problem in survey.impossible)]
    return [*lines, *(f"Warning: {warning}" for warning in found.warnings)]


@uses_model(without=("history",))
def generate(
    settings: ModelSettings,
    theme: Annotated[
        str | None, typer.Option(help="Have the model write the names and prose, on this theme.")
    ] = None,
    rooms: Annotated[
        int | None,
        typer.Option(help="From 5 to 10,000, or 4 to 20 with a theme. [default: 20, or 5]"),
    ] = None,
    locks: Annotated[
        int | None,
        typer.Option(help="[default: one in six rooms, at most 20; three more with a theme]"),
    ] = None,
    seed: SeedOption = 0,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .json or .yaml file. [default: print]")
    ] = None,
) -> None:
    """Make a winnable world: a maze of locks and decoys, or a chain of puzzles on a theme."""
    as_yaml = output is None or output.suffix.lower() in (".yaml", ".yml")
    themed = None
    if theme is None:
        rooms = generator.USUAL_ROOMS if rooms is None else rooms
        locks = generator.usual_locks(rooms) if locks is None else locks
        text = generator.as_text(generator.generate(rooms, locks, seed), as_yaml=as_yaml)
    else:
        rooms = outline.USUAL_ROOMS if rooms is None else rooms
        themed = ThemedWorld(theme, rooms, locks, seed, author="command line")
        if not (status := fetched(settings).status()).ready:
            raise BadInput(
                f"A theme needs a model. {status.advice}\n"
                "The plain generator needs none: run lamplight generate without --theme."
            )
        text = themed.write(settings.as_listed(status).asker(seed), _progress, as_yaml=as_yaml)
    _deliver(text, output, costly=themed is not None)
    if themed:
        themed.pieces.discard()


def _deliver(text: str, output: Path | None, *, costly: bool) -> None:
    if output is None:
        say(text)
        return
    try:
        with create(output) as file:
            file.write(text)
    except BadInput:
        if costly:  # It took the model minutes, and may not come out the same again.
            say(text)
        raise
    say(f"Wrote {output}. Try: lamplight check {output}")


def _progress(done: int, total: int, piece: str) -> None:
    say(f"{done + 1}/{total} Writing {piece}", aside=True)


def schema() -> None:
    """Print the JSON Schema of the world format, for editors."""
    say(json.dumps(json_schema(), indent=2))
