"""A map as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from unicodedata import east_asian_width

from agent.memory import Memory, Place
from engine.words import clip
from ui.page.views.layout import STEPS, Cell, Point, lay_out, passage, step

CELL_X, CELL_Y, WIDTH, HEIGHT = 134, 64, 108, 30
TYPE_SIZE, PADDING, CORNER = 13, 7, 9
MOST_ROOMS = 60
REACH_X, REACH_Y = 4, 5
"""The agent's map shows a window of this many cells."""


@dataclass(frozen=True)
class Door:
    way: str
    to: str | None = None
    style: str = ""
    note: str = ""


@dataclass(frozen=True)
class Spot:
    name: str
    doors: list[Door]
    style: str = ""
    things: tuple[str, ...] = ()


def known_map(memory: Memory) -> str:
    """Draw the map that the agent believes in, around where it stands."""
    places, here = memory.places, memory.here.key
    if not places:
        return ""

    def exits(key: str) -> list[tuple[str, str]]:
        return [(way, exit.to) for way, exit in places[key].exits.items() if exit.to]

    # A small map grows from the start, so that it holds still; a large one follows the player.
    cells = lay_out(places if len(places) <= MOST_ROOMS else [here], exits, MOST_ROOMS)
    left = _window(cells[here][0], [cell[0] for cell in cells.values()], REACH_X)
    top = _window(cells[here][1], [cell[1] for cell in cells.values()], REACH_Y)
    spots = {
        key: _spot(places[key], memory)
        for key, (x, y) in cells.items()
        if left <= x < left + REACH_X and top <= y < top + REACH_Y
    }
    return draw(spots, cells, f"The agent's map of {len(places)} rooms")


def _window(centre: int, all_cells: list[int], size: int) -> int:
    return max(min(all_cells), min(centre - size // 2, max(all_cells) - size + 1))


def _spot(place: Place, memory: Memory) -> Spot:
    doors = []
    for way, exit in place.exits.items():
        if (shut := place.barrier(way)) and shut.refusal:
            doors.append(Door(way, None, "shut", shut.refusal.message))
        elif exit.to is None:
            doors.append(Door(way, None, "frontier", f"{way}: unexplored"))
        else:
            doors.append(Door(way, exit.to, "" if exit.walked else "assumed"))
    return Spot(place.name, doors, "current" if place is memory.here else "", place.things)


def draw(spots: Mapping[str, Spot], cells: Mapping[str, Cell], label: str, fit: bool = True) -> str:
    """Draw `spots` at their `cells` as SVG.

    With `fit` it fills its card, or else the card scrolls.
    """
    xs, ys = ([cells[key][axis] for key in spots] for axis in (0, 1))
    width = max((max(xs) - min(xs) + 1) * CELL_X + 40, 3 * CELL_X + 40)
    height = max((max(ys) - min(ys) + 1) * CELL_Y + 24, 3 * CELL_Y + 24)
    left, top = (
        (max(xs) + min(xs)) * CELL_X / 2 - width / 2,
        (max(ys) + min(ys)) * CELL_Y / 2 - height / 2,
    )
    doors = "".join(
        _door(key, door, spots, cells) for key, spot in spots.items() for door in spot.doors
    )
    rooms = "".join(_room(key, spot, cells[key]) for key, spot in spots.items())
    size = "" if fit else f' width="{width}" height="{height}"'
    return (
        f'<svg class="map" viewBox="{left:g} {top:g} {width} {height}"{size} role="img" '
        f'aria-label="{escape(label)}"><g>{doors}</g><g>{rooms}</g></svg>'
    )


def _room(key: str, spot: Spot, cell: Cell) -> str:
    title = spot.name + (f": {', '.join(spot.things)}" if spot.things else "")
    dot = f'<circle cx="{WIDTH / 2 - 2}" cy="{2 - HEIGHT / 2}" r="4"/>' if spot.things else ""
    return (
        f'<g data-key="{escape(key)}" class="spot {spot.style}" '
        f'transform="translate({cell[0] * CELL_X} {cell[1] * CELL_Y})">'
        f'<title>{escape(title)}</title><rect x="{-WIDTH / 2}" y="{-HEIGHT / 2}" width="{WIDTH}" '
        f'height="{HEIGHT}" rx="8"/>{_name(spot.name)}{dot}</g>'
    )


def _name(name: str) -> str:
    """Draw a room's name, in smaller type if it might touch its box."""
    name = clip(name, 13)
    size = min(TYPE_SIZE, (WIDTH - 2 * PADDING) / max(1, sum(map(_ems, name))))
    return f'<text y="4" font-size="{size:.3g}">{escape(name)}</text>'


def _ems(letter: str) -> float:
    """Estimate a letter's width, in ems, in the widest of the usual bold fonts."""
    if letter in "MWmw…" or east_asian_width(letter) in ("W", "F"):
        return 1.1
    if letter in " .,'fijlrtI":
        return 0.45
    return 0.8 if letter.isupper() else 0.7


def _port(cell: Cell, side: Cell) -> Point:
    """Where a passage meets a room's box."""
    dx, dy = side
    return cell[0] * CELL_X + dx * (WIDTH / 2 - 6 * abs(dy)), cell[1] * CELL_Y + dy * HEIGHT / 2


def _door(room: str, door: Door, spots: Mapping[str, Spot], cells: Mapping[str, Cell]) -> str:
    """Draw one exit: a stub with a sign if it leads nowhere known, or else a passage."""
    cell, (dx, dy) = cells[room], step(door.way)
    port_x, port_y = port = _port(cell, (dx, dy))
    tip_x, tip_y = port_x + dx * 16, port_y + dy * 17
    sign = {"up": "↑", "down": "↓"}.get(door.way, "" if door.way in STEPS else "•")
    if door.to is None:
        sign = "✕" if door.style == "shut" else sign or "?"
        return (
            f'<g class="door {door.style}"><title>{escape(door.note)}</title>'
            f'<path d="M{port_x} {port_y}L{tip_x} {tip_y}"/><circle cx="{tip_x}" cy="{tip_y}" '
            f'r="8"/><text x="{tip_x}" y="{tip_y + 4}">{sign}</text></g>'
        )
    beside, entry = (cell[0] + dx, cell[1] + dy), (-dx, -dy)
    to = cells.get(door.to, beside)
    between, bend = [], ""
    if to != beside:
        # It ends at the way back, if there is one, so that the two are drawn as one passage.
        doors = spots[door.to].doors if door.to in spots else []
        back = [step(other.way) for other in doors if other.to == room and other is not door]
        entry = entry if entry in back or not back else back[0]
        between = [
            (column * CELL_X, row * CELL_Y) for column, row in passage(cell, (dx, dy), to, entry)
        ]
        bend = " bent"
    path = _rounded([port, *between, _port(to, entry)])
    text = f'<text x="{tip_x}" y="{tip_y + 4}">{sign}</text>' if sign else ""
    return f'<g class="door {door.style}{bend}"><path d="{path}"/>{text}</g>'


def _rounded(points: Sequence[Point]) -> str:
    def near(corner: Point, other: Point) -> str:
        share = min(0.5, CORNER / math.dist(corner, other))
        return " ".join(f"{a + (b - a) * share:.1f}" for a, b in zip(corner, other, strict=True))

    corners = (
        f"L{near(at, before)}Q{at[0]:g} {at[1]:g} {near(at, after)}"
        for before, at, after in zip(points, points[1:], points[2:], strict=False)
    )
    (x, y), (end_x, end_y) = points[0], points[-1]
    return f"M{x:g} {y:g}{''.join(corners)}L{end_x:g} {end_y:g}"
