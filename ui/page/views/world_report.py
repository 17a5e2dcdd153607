"""What an author is told about a world."""

import json
from collections.abc import Sequence
from html import escape

from engine.adventure.loading.places import ExitSpec
from engine.adventure.loading.problems import WorldProblem
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.solver.findings import CheckFindings
from ui.page.views.layout import lay_out
from ui.page.views.maps import Door, Spot, draw

MOST_LINES = 200
MOST_ROOMS = 2000
FITS = 16
FIRST_STEPS, FEW_STEPS = 9, 15
"""A walkthrough of more than a few steps shows its first ones, and a button for the others."""
FRAME = """<p class="busy" data-wait role="status"></p><div data-panel="job" role="status"></div>
<div class="card finding unchecked"><h2>Not checked yet</h2>
<p>The checker reads your text when you pause, or when you press Check.</p></div>
<div data-panel="report"></div><p class="no-map">The map is drawn here once the file loads.</p>"""
_ZOOM = (
    '<div class="zoom"><button class="chip" data-zoom="out" aria-label="Zoom out">−</button>'
    '<button class="chip" data-zoom="in" aria-label="Zoom in">+</button>'
    '<button class="chip" data-zoom="whole">Overview</button></div>'
)
_KEY = (
    '<p class="map-key"><span class="start">start</span><span class="shut">locked</span>'
    '<span class="holds">has items</span></p>'
)
STOPPED = '<p class="notice">The check was stopped.</p>'


def about(text: str, report: str) -> str:
    """Mark a report with the text that it is about. The page shows it beside no other text."""
    return f'<div data-about="{escape(json.dumps(text))}">{report}</div>'


def progress(ahead: int) -> str:
    doing = f"Waiting for the checker, {ahead} ahead of you" if ahead else "Checking the world"
    stop = '<button class="chip" data-command="stop">Stop checking</button>'
    return f'<p class="card checking"><span class="busy">{doing}</span> {stop}</p>'


def _left_out(lines: Sequence[object]) -> str:
    if len(lines) <= MOST_LINES:
        return ""
    return (
        f'<p class="more">and {len(lines) - MOST_LINES:,} more: lamplight check lists them all</p>'
    )


def _fault(fault: str | WorldProblem) -> str:
    jump = ""
    if isinstance(fault, WorldProblem) and fault.line:
        jump = f'<button class="chip" data-line="{fault.line}">Go to line {fault.line}</button>'
    return f"<li><span>{escape(str(fault))}</span>{jump}</li>"


def _faults(found: Sequence[str | WorldProblem], label: str) -> str:
    items = "".join(map(_fault, found[:MOST_LINES]))
    return f'<ol class="problems" aria-label="{label}">{items}</ol>{_left_out(found)}'


def _steps(commands: Sequence[str], start: int = 1) -> str:
    items = "".join(f"<li>{escape(command)}</li>" for command in commands)
    return f'<ol class="walkthrough" start="{start}" aria-label="Walkthrough">{items}</ol>'


def _walkthrough(commands: Sequence[str]) -> str:
    if len(commands) <= FEW_STEPS:
        return _steps(commands)
    others = _steps(commands[FIRST_STEPS:MOST_LINES], FIRST_STEPS + 1)
    return (
        f'{_steps(commands[:FIRST_STEPS])}<details class="later-steps">'
        f'<summary class="chip">{len(commands) - FIRST_STEPS:,} more steps</summary>'
        f"{others}{_left_out(commands)}</details>"
    )


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def problems(found: Sequence[str | WorldProblem], title: str = "") -> str:
    title = title or f"{_counted(len(found), 'problem')} to mend"
    return (
        f'<div class="card finding bad" role="alert"><header><h2>{escape(title)}</h2>'
        '<button class="chip" data-format="open">See the format</button></header>'
        f"{_faults(found, 'Problems')}</div>"
    )


def _is_barred(spec: WorldSpec, way: ExitSpec) -> bool:
    door = spec.item(way.door or "")
    return bool(way.needs or way.when.tests or door.needs or door.locked or door.hidden)


def _verdict(findings: CheckFindings) -> str:
    """The cards on the win and the score, with any problems first."""
    verdict, survey = findings.verdict, findings.survey
    if verdict.solution is None or survey is None:
        return problems(verdict.problems, verdict.summary())
    faults = problems(survey.impossible) if survey.impossible else ""
    score = f"<p>{escape(survey.summary())}</p>"
    steps = _walkthrough(verdict.solution)
    return (
        f'{faults}<div class="card finding good"><h2>{verdict.summary()}</h2>{score}{steps}</div>'
    )


def report(spec: WorldSpec, findings: CheckFindings) -> str:
    """Draw the checker's verdict, its warnings and the world's map."""
    top = _verdict(findings)
    if found := findings.warnings:
        title = _counted(len(found), "warning")
        top += f'<div class="card warnings"><h3>{title}</h3>{_faults(found, "Warnings")}</div>'
    cells = lay_out(
        [spec.start, *spec.rooms], lambda key: spec.rooms[key].exits.items(), MOST_ROOMS
    )
    spots = {}
    for name in cells:
        room = spec.rooms[name]
        if name == spec.start:
            style = "current"
        elif room.needs or room.locked:
            style = "locked"
        else:
            style = ""
        doors = [
            Door(direction, way.to, "barred" if _is_barred(spec, way) else "")
            for direction, way in room.ways.items()
        ]
        label = f"{name} (dark)" if room.dark else name
        spots[name] = Spot(label, doors, style, room.items)
    count = _counted(len(spec.rooms), "room")
    if len(cells) < len(spec.rooms):
        count = f"{len(cells):,} of {count}"
    plan = draw(spots, cells, count, fit=len(cells) <= FITS)
    return (
        f'{top}<div class="card world-map"><header><h3>Map of {count}</h3>{_ZOOM}</header>'
        f'<div class="plan" tabindex="0" role="region" aria-label="World map" data-centre>{plan}'
        f"</div>{_KEY}</div>"
    )
