"""The small slice of memory that a prompt is made from.

A prompt holds no history: each call is one fresh turn, and every list is capped, so its size
depends on neither the length of the game nor the size of the world.
"""

from collections.abc import Sequence

from agent.memory import Memory
from engine.words import clip

MOST_NAMES = 8


def _names(names: Sequence[str], most: int = MOST_NAMES) -> str:
    shown = ", ".join(clip(name, 30) for name in names[:most])
    return (shown or "none") + (", …" if len(names) > most else "")


def state_values(memory: Memory) -> dict[str, str | None]:
    here, seen = memory.here, memory.latest
    room = clip(here.name, 40)
    if here.visits == 1 and here.description:
        room += f" - {clip(here.description, 200)}"
    unexplored = here.unexplored()
    lines: dict[str, str | None] = {
        "goal": clip(seen.goal or "score as many points as you can", 160),
        "room": room,
        "objects": _names(here.things),
        "inventory": _names(memory.inventory[::-1]),
        "exits": _names([way + "*" * (way in unexplored) for way in here.exits], 12),
        "visited": _names(list(dict.fromkeys(reversed(memory.trail)))),
        "text": None,
        "correction": None,
        "hint": None,
    }
    if memory.from_prose and not memory.correction and not seen.description:
        lines["text"] = clip(seen.text, 200)
    if memory.correction:
        lines["correction"] = clip(memory.correction, 160)
    if command := memory.looping():
        lines["hint"] = f'"{clip(command, 40)}" failed twice here. Do something else.'
    return lines
