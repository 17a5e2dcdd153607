"""Rooms on a grid, for both generators."""

import random

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def grow(rooms: int, chance: random.Random) -> tuple[dict[tuple[int, int], int], list[list[int]]]:
    """Lay rooms out on a grid as a tree. Returns each cell's room, and each room's children.

    The tree mostly winds on from the newest room, and at times branches from another.
    """
    cells, growing = {(0, 0): 0}, [(0, 0)]
    children: list[list[int]] = [[] for _ in range(rooms)]
    while len(cells) < rooms:
        index = -1 if chance.random() < 0.6 else chance.randrange(len(growing))
        x, y = growing[index]
        if free := [(x + dx, y + dy) for dx, dy in STEPS.values() if (x + dx, y + dy) not in cells]:
            growing.append(cell := chance.choice(free))
            children[cells[x, y]].append(len(cells))
            cells[cell] = len(cells)
        else:
            growing.pop(index)
    return cells, children
