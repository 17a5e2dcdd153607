"""The small slice of memory that a prompt is made from.

A prompt holds no history: each call is one fresh turn, and every list is capped, so its size
depends on neither the length of the game nor the size of the world.
"""

from collections.abc import Sequence

from agent.memory import Memory
from agent.perception.percept import Percept
from engine.words import clip

MOST_NAMES = 8
LONGEST_ANSWER = 800


def _names(names: Sequence[str], most: int = MOST_NAMES) -> str:
    shown = ", ".join(clip(name, 30) for name in names[:most])
    return (shown or "none") + (", …" if len(names) > most else "")


def _last_answer(seen: Percept) -> str:
    """A long one keeps both its ends. The other lines already tell of a room just walked into."""
    blocks = seen.text.split("\n\n")
    if seen.meant and seen.meant.way:
        blocks = [block for block in blocks if not block.startswith(f"{seen.view.name}\n")]
    text, half = " ".join(" ".join(blocks).split()), LONGEST_ANSWER // 2
    return text if len(text) <= LONGEST_ANSWER else f"{text[:half]} … {text[-half:]}"


def state_values(memory: Memory) -> dict[str, str | None]:
    here, seen = memory.here, memory.latest
    room, answer = clip(here.name, 40), _last_answer(seen)
    if here.visits == 1 and clip(here.description, 60).rstrip("…") not in answer:
        room += f" - {clip(here.description, 200)}"
    unexplored = here.unexplored()
    lines: dict[str, str | None] = {
        "goal": clip(seen.goal or "score as many points as you can", 160),
        "room": room,
        "objects": _names(here.things),
        "inventory": _names(memory.inventory[::-1]),
        "exits": _names([way + "*" * (way in unexplored) for way in here.exits], 12),
        "visited": _names(list(dict.fromkeys(reversed(memory.trail)))),
        "text": None if answer in (memory.correction or "") else answer,
        "correction": None,
        "hint": None,
    }
    if memory.correction:
        lines["correction"] = clip(memory.correction, 160)
    if command := memory.looping():
        lines["hint"] = f'"{clip(str(command), 40)}" failed twice here. Do something else.'
    return lines
