"""Seeded worlds that can always be won."""

import json
import random
from collections.abc import Iterator
from itertools import count, product
from typing import Any

import yaml

from engine.adventure.grid import STEPS, grow
from engine.directions import OPPOSITE
from engine.errors import BadInput

MIN_ROOMS, USUAL_ROOMS, MAX_ROOMS, MAX_LOCKS = 5, 20, 10_000, 500
_MOODS = """Amber Ashen Bare Broken Cold Crooked Damp Dim Dusty Echoing Faded Gilded Green Hollow
    Hushed Long Low Mossy Narrow Painted Pale Round Salt Silent Smoky Sunken Tiled Windy""".split()
_PLACES = """Alcove Arcade Archive Armoury Chapel Cistern Cloister Court Crypt Forge Gallery Granary
    Grotto Landing Larder Loft Nursery Orchard Parlour Passage Scullery Stable Terrace
    Vault""".split()
_METALS = "Bone Brass Bronze Copper Glass Horn Iron Ivory Jade Oak Onyx Pewter Silver Tin".split()
_KEYS = "Key Seal Token Sigil Ring Medal".split()
_JUNK = "Button Comb Cup Dice Flute Nail Spoon Thimble Whistle".split()
_PRIZE = "Ember Crown"
_SIGHTS = [
    "Water ticks somewhere out of sight.",
    "Old footprints cross the floor and stop.",
    "A draught stirs the cobwebs.",
    "Someone has chalked a tally on the wall.",
    "Roots have lifted the flagstones.",
    "Light leaks through a crack overhead.",
    "It smells of wax and wet stone.",
]


def usual_locks(rooms: int) -> int:
    """The number of locks for a world of this size, when none is asked for."""
    return min(max(1, rooms // 6), 20)


def generate(rooms: int, locks: int, seed: int) -> dict[str, Any]:
    """Make the data of a world file: a maze in which each key can be had before its lock."""
    if not MIN_ROOMS <= rooms <= MAX_ROOMS:
        raise BadInput(f"A generated world has from {MIN_ROOMS} to {MAX_ROOMS:,} rooms.")
    most = min(rooms - 1, MAX_LOCKS)
    if not 0 <= locks <= most:
        raise BadInput(f"A world of {rooms:,} rooms can have from 0 to {most} locks.")
    chance = random.Random(seed)
    cells, children = grow(rooms, chance)
    names = dict(zip(range(rooms), _names(_MOODS, _PLACES, chance), strict=False))
    made: list[dict[str, Any]] = [
        {"description": chance.choice(_SIGHTS), "exits": {}} for _ in cells
    ]

    # A zone is what lies behind one lock. Each key goes in a zone that opens before its own.
    locked = set(chance.sample(range(1, rooms), locks))
    zones: list[list[int]] = [[]]
    zone_of: dict[int, int] = {}
    keys = _names(_METALS, _KEYS, chance)
    stack = [(0, 0)]
    while stack:
        room, zone = stack.pop()
        if room in locked:
            key, source = next(keys), chance.choice([*zones[-2:], zones[-1]])
            made[chance.choice(source or zones[0])].setdefault("items", []).append(key)
            made[room]["needs"] = [key]
            zone = len(zones)
            zones.append([])
        zones[zone].append(room)
        zone_of[room] = zone
        stack += [(child, zone) for child in children[room]]
    made[zones[-1][-1]].setdefault("items", []).append(_PRIZE)
    junk = _names(_METALS, _JUNK, chance)
    for _ in range(min(max(1, rooms // 4), 12 + locks // 2)):
        made[chance.randrange(rooms)].setdefault("items", []).append(next(junk))

    for (x, y), room in cells.items():
        for way, (dx, dy) in STEPS.items():
            other = cells.get((x + dx, y + dy), -1)
            loop = other > room and zone_of[other] == zone_of[room] and chance.random() < 0.2
            if loop or other in children[room]:
                made[room]["exits"][way] = names[other]
                made[other]["exits"][OPPOSITE[way]] = names[room]
    return {
        "format": 1,
        "title": f"Maze {seed}: {rooms} rooms, {locks} locks",
        "start": names[0],
        "goal": {"text": f"Find the {_PRIZE}", "has": [_PRIZE]},
        "rooms": {names[index]: room for index, room in enumerate(made)},
    }


def _names(firsts: list[str], seconds: list[str], chance: random.Random) -> Iterator[str]:
    """Endless distinct names: every pair of words, shuffled, and then those again with numbers."""
    pairs = [f"{first} {second}" for first, second in product(firsts, seconds)]
    chance.shuffle(pairs)
    yield from pairs
    for number in count(2):
        yield from (f"{pair} {number}" for pair in pairs)


def as_text(world: dict[str, Any], *, as_yaml: bool) -> str:
    """A world's data as the text of a JSON or YAML file."""
    if not as_yaml:
        return json.dumps(world, indent=1) + "\n"
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(world, Dumper=dumper, sort_keys=False, default_flow_style=None, width=200)
