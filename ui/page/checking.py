"""The Worlds tab's heavy work. A worker runs it, so nothing here imports Gradio."""

from engine.adventure.loading.problems import WorldError
from engine.adventure.solver import generator
from engine.adventure.solver.findings import examine
from engine.adventure.solver.proofreading import proofread
from engine.errors import BadInput
from ui.page.views import world_report


def check(text: str, file: str) -> str:
    try:
        spec, on_file = proofread(text.encode(errors="replace"), file)
    except WorldError as error:
        return refusal(error)
    return world_report.report(spec, examine(spec, on_file))


def generate(rooms: int, locks: int, seed: int) -> str:
    return generator.as_text(generator.generate(rooms, locks, seed), as_yaml=True)


def refusal(error: BadInput, title: str = "") -> str:
    problems = error.problems if isinstance(error, WorldError) else [str(error)]
    return world_report.problems(problems, title)
