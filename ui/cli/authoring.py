"""`lamplight check`, `generate` and `schema`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from engine.adventure.loading.problems import WorldError
from engine.adventure.loading.spec import json_schema
from engine.adventure.solver import generator
from engine.adventure.solver.search import Verdict, solve
from engine.catalog import find, load_file
from ui.cli.common import JsonOption, SeedOption, create, say, say_json


def check(
    world: Annotated[str, typer.Argument(help="A world's name, or the path of its file.")],
    as_json: JsonOption = False,
) -> None:
    """Validate a world, then find a winning walkthrough or say why there is none."""
    try:
        verdict = solve(load_file(find(world)))
        summary = verdict.summary()
    except WorldError as error:
        verdict, summary = Verdict(problems=tuple(map(str, error.problems))), "It can't be loaded."
    if as_json:
        say_json(
            {
                "ok": not verdict.problems,
                "problems": verdict.problems,
                "solution": verdict.solution,
                "shortest": verdict.shortest,
                "gave_up": verdict.gave_up,
            }
        )
    else:
        say("\n".join([summary, *(f"  {x}" for x in verdict.solution or verdict.problems)]))
    raise typer.Exit(1 if verdict.problems else 0)


def generate(
    rooms: Annotated[int, typer.Option(help="From 5 to 10,000.")] = 20,
    locks: Annotated[
        int | None, typer.Option(help="[default: one in six rooms, at most 20]")
    ] = None,
    seed: SeedOption = 0,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .json or .yaml file. [default: print]")
    ] = None,
) -> None:
    """Make a winnable world with loops, lock chains and decoys."""
    world = generator.generate(
        rooms, generator.usual_locks(rooms) if locks is None else locks, seed
    )
    if output is None:
        say(generator.as_text(world, as_yaml=True))
        return
    with create(output) as file:
        file.write(generator.as_text(world, as_yaml=output.suffix.lower() in (".yaml", ".yml")))
    say(f"Wrote {output}. Try: lamplight check {output}")


def schema() -> None:
    """Print the JSON Schema of the world format, for editors."""
    say(json.dumps(json_schema(), indent=2))
