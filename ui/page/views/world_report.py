"""What an author is told about a world."""

from collections.abc import Sequence
from html import escape

from engine.adventure.loading.places import ExitSpec
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.solver.findings import Findings
from ui.page.views.layout import lay_out
from ui.page.views.maps import Door, Spot, draw

MOST_LINES = 200
MOST_ROOMS = 2000
FITS = 16
_ZOOM = (
    '<div class="zoom"><button class="chip" data-zoom="out" aria-label="Zoom out">−</button>'
    '<button class="chip" data-zoom="in" aria-label="Zoom in">+</button>'
    '<button class="chip" data-zoom="whole">Overview</button></div>'
)
STOPPED = '<p class="notice">The check was stopped.</p>'


def progress(ahead: int) -> str:
    doing = f"Waiting for the checker, {ahead} ahead of you" if ahead else "Checking the world"
    stop = '<button class="chip" data-command="stop">Stop checking</button>'
    return f'<p><span class="busy">{doing}</span> {stop}</p>'


def _lines(lines: Sequence[str], style: str, label: str) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines[:MOST_LINES])
    if len(lines) > MOST_LINES:
        items += f"<li>and {len(lines) - MOST_LINES:,} more: lamplight check lists them all</li>"
    return f'<ol class="{style}" tabindex="0" aria-label="{label}">{items}</ol>'


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def problems(found: Sequence[str], title: str = "") -> str:
    title = title or f"{_counted(len(found), 'problem')} to mend"
    lines = _lines(found, "problems", "Problems")
    return f'<div class="card" role="alert"><h2>{escape(title)}</h2>{lines}</div>'


def _is_barred(spec: WorldSpec, way: ExitSpec) -> bool:
    door = spec.item(way.door or "")
    return bool(way.needs or way.when.tests or door.needs or door.locked or door.hidden)


def _verdict(findings: Findings) -> str:
    """The cards on the win and the score, with any problems first."""
    verdict, survey = findings.verdict, findings.survey
    if verdict.solution is None or survey is None:
        return problems(verdict.problems, verdict.summary())
    faults = problems(survey.impossible) if survey.impossible else ""
    score = f"<p>{escape(survey.summary())}</p>"
    steps = _lines(verdict.solution, "walkthrough", "Walkthrough")
    return f'{faults}<div class="card"><h2>{verdict.summary()}</h2>{score}{steps}</div>'


def report(spec: WorldSpec, findings: Findings) -> str:
    """Draw the checker's verdict, its warnings and the world's map."""
    top = _verdict(findings)
    if found := findings.warnings:
        title = _counted(len(found), "warning")
        top += f'<div class="card"><h3>{title}</h3>{_lines(found, "problems", "Warnings")}</div>'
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
    count = f"{len(spec.rooms):,} rooms"
    if len(cells) < len(spec.rooms):
        count = f"{len(cells):,} of {count}"
    plan = draw(spots, cells, count, fit=len(cells) <= FITS)
    return (
        f'{top}<div class="card"><h3>{count} <span class="legend">amber: start &nbsp; dotted: '
        f'locked &nbsp; dot: items</span></h3>{_ZOOM}<div class="plan" tabindex="0" '
        f'role="region" aria-label="World map" data-centre>{plan}</div></div>'
    )
