"""Where each room sits on a drawn map, and where its passages run."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import count, groupby

Cell = tuple[int, int]
Point = tuple[float, float]
STEPS: dict[str, Cell] = {
    "north": (0, -1),
    "south": (0, 1),
    "east": (1, 0),
    "west": (-1, 0),
    "northeast": (1, -1),
    "northwest": (-1, -1),
    "southeast": (1, 1),
    "southwest": (-1, 1),
    "up": (1, -1),
    "down": (-1, 1),
    "in": (1, 1),
    "out": (-1, -1),
}


def step(way: str) -> Cell:
    return STEPS.get(way, (1, 1))


def lay_out(
    roots: Iterable[str], exits: Callable[[str], Iterable[tuple[str, str]]], most: int
) -> dict[str, Cell]:
    """Give a grid cell to each of at most `most` rooms, along its shortest way from a root."""
    cells: dict[str, Cell] = {}
    taken: set[Cell] = set()

    def place(room: str, x: int, y: int) -> None:
        cells[room] = next(cell for cell in _around(x, y) if cell not in taken)
        taken.add(cells[room])
        queue.append(room)

    queue: deque[str] = deque()
    for root in roots:
        if len(cells) >= most:
            break
        if root not in cells:
            place(root, 0, 0)
        while queue:
            room = queue.popleft()
            for way, to in exits(room):
                if to not in cells and len(cells) < most:
                    place(to, cells[room][0] + step(way)[0], cells[room][1] + step(way)[1])
    return cells


def passage(start: Cell, leaves: Cell, end: Cell, enters: Cell) -> list[Point]:
    """Route a passage from a side of one cell to a side of another, along the lanes between cells.

    It crosses no room, and is the same from either end.
    """
    if (start, leaves) > (end, enters):
        return passage(end, enters, start, leaves)[::-1]
    first = start[0] + leaves[0] / 2, start[1] + leaves[1] / 2
    last = end[0] + enters[0] / 2, end[1] + enters[1] / 2
    out = _crossing(first, last)
    back = _crossing(last, out)
    return [point for point, _ in groupby([first, out, (out[0], back[1]), back, last])]


def _crossing(point: Point, toward: Point) -> Point:
    """Return the next point toward `toward` where two lanes meet.

    Lanes lie halfway between cells.
    """
    x, y = (
        at if at % 1 else at + (0.5 if aim >= at else -0.5)
        for at, aim in zip(point, toward, strict=True)
    )
    return x, y


def _nearest_first(offset: Cell) -> tuple[int, int, int, int]:
    """Rank an offset by its distance, and then prefer the same row, the east and the north."""
    dx, dy = offset
    return abs(dx) + abs(dy), abs(dy), -dx, dy


def _around(x: int, y: int) -> Iterator[Cell]:
    """Yield the cell (x, y), and then the cells around it, ring by ring."""
    for radius in count():
        span = range(-radius, radius + 1)
        edge = {(dx, dy) for dx in span for dy in (-radius, radius)}
        ring = edge | {(dy, dx) for dx, dy in edge}
        for dx, dy in sorted(ring, key=_nearest_first):
            yield x + dx, y + dy
