"""`lamplight check WORLD --walkthrough FILE`."""

from dataclasses import asdict
from pathlib import Path

from engine.adventure.loading.problems import WorldError
from engine.adventure.solver.proofreading import proofread
from engine.adventure.solver.wordings import dead_wordings
from engine.catalog import read_game
from engine.solving.rehearsal import Rehearsal, rehearse
from engine.solving.walkthrough_file import read_lines
from ui.cli.common import say, say_json


def check_walkthrough(world: Path, file: Path, *, as_json: bool) -> bool:
    """Play the file's commands and print what came of them. Returns whether they win."""
    lines = read_lines(file)
    try:
        spec, on_file = proofread(read_game(world), world.name)
    except WorldError as error:
        played, problems, warnings = None, list(map(str, error.problems)), []
    else:
        played, warnings = rehearse(spec, lines), [*on_file, *dead_wordings(spec)]
        problems = [f"{file}, {played.fault}"] if played.fault else []
    if as_json:
        verdict = {"ok": not problems, "problems": problems, "warnings": warnings}
        say_json(verdict | _as_json(played))
    elif played:
        say(f"{played.opening}\n")
        for step in played.steps:
            say(f"> {step.command}\n{step.text}\n")
        for warning in warnings:
            say(f"Warning: {warning}")
        score = f"{played.end.score} of {played.end.max_score}"
        say(f"Problem: {problems[0]}" if problems else f"The walkthrough wins, with {score}.")
    else:
        say("\n  ".join(["It can't be loaded.", *problems]))
    return not problems


def _as_json(played: Rehearsal | None) -> dict[str, object]:
    return {
        "won": played is not None and played.end.outcome == "won",
        "score": played.end.score if played else None,
        "max_score": played.end.max_score if played else None,
        "steps": [asdict(step) for step in played.steps] if played else [],
    }
