"""A map as SVG."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from agent.memory import Memory, Place
from engine.words import clip
from ui.page.views.layout import STEPS, Cell, lay_out, step

CELL_X, CELL_Y, WIDTH, HEIGHT = 134, 64, 108, 30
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
    """What the agent believes, around where it stands."""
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
    """With `fit` the map fills its card; without, it keeps its size and the card scrolls."""
    xs, ys = ([cells[key][axis] for key in spots] for axis in (0, 1))
    width = max((max(xs) - min(xs) + 1) * CELL_X + 40, 3 * CELL_X + 40)
    height = max((max(ys) - min(ys) + 1) * CELL_Y + 24, 3 * CELL_Y + 24)
    left, top = (
        (max(xs) + min(xs)) * CELL_X / 2 - width / 2,
        (max(ys) + min(ys)) * CELL_Y / 2 - height / 2,
    )
    doors = "".join(_door(cells[key], d, cells) for key, s in spots.items() for d in s.doors)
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
        f'height="{HEIGHT}" rx="8"/><text y="4">{escape(clip(spot.name, 13))}</text>{dot}</g>'
    )


def _door(cell: Cell, door: Door, cells: Mapping[str, Cell]) -> str:
    (dx, dy), x, y = step(door.way), cell[0] * CELL_X, cell[1] * CELL_Y
    port_x, port_y = x + dx * (WIDTH / 2 - 6 * abs(dy)), y + dy * HEIGHT / 2
    tip_x, tip_y = port_x + dx * 16, port_y + dy * 17
    sign = {"up": "↑", "down": "↓"}.get(door.way, "" if door.way in STEPS else "•")
    if door.to is None:
        sign = "✕" if door.style == "shut" else sign or "?"
        return (
            f'<g class="door {door.style}"><title>{escape(door.note)}</title>'
            f'<path d="M{port_x} {port_y}L{tip_x} {tip_y}"/><circle cx="{tip_x}" cy="{tip_y}" '
            f'r="8"/><text x="{tip_x}" y="{tip_y + 4}">{sign}</text></g>'
        )
    to_x, to_y = x + dx * CELL_X, y + dy * CELL_Y
    if door.to in cells:
        to_x, to_y = cells[door.to][0] * CELL_X, cells[door.to][1] * CELL_Y
    bend = "" if (to_x, to_y) == (x + dx * CELL_X, y + dy * CELL_Y) else " bent"
    end = f"{to_x - dx * WIDTH / 2} {to_y - dy * HEIGHT / 2}"
    path = f"C{tip_x + dx * 20} {tip_y + dy * 20} {to_x - dx * 84} {to_y - dy * 52} {end}"
    text = f'<text x="{tip_x}" y="{tip_y + 4}">{sign}</text>' if sign else ""
    return (
        f'<g class="door {door.style}{bend}"><path d="M{port_x} {port_y}'
        f'{path if bend else f"L{end}"}"/>{text}</g>'
    )
