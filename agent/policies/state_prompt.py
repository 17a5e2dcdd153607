"""The small slice of memory that a prompt is made from.

A prompt holds no history: each call is one fresh turn, and every list is capped, so its size
depends on neither the length of the game nor the size of the world.
"""

from collections.abc import Sequence

from agent.memory import Memory
from agent.perception.percept import Percept
from agent.policies.frontier import frontier_ways, loose_things, shut_ways
from engine.words import clip

MOST_NAMES = 8
LONGEST_ANSWER = 800


def _names(names: Sequence[str], most: int = MOST_NAMES) -> str:
    shown = ", ".join(clip(name, 30) for name in names[:most])
    return (shown or "none") + (", …" if len(names) > most else "")


def _last_answer(seen: Percept) -> str:
    """A long one keeps both its ends. The other lines already tell of a room just walked into."""
    if seen.opening and seen.view.reported:
        return ""  # It would only say the goal and the room again, and pass for an answer.
    blocks = seen.text.split("\n\n")
    if seen.meant and seen.meant.way:
        blocks = [block for block in blocks if not block.startswith(f"{seen.view.name}\n")]
    text, half = " ".join(" ".join(blocks).split()), LONGEST_ANSWER // 2
    return text if len(text) <= LONGEST_ANSWER else f"{text[:half]} … {text[-half:]}"


def _inventory(held: Sequence[str]) -> str:
    """The newest things. They come last, so that a server needn't read the others again."""
    return ("…, " if len(held) > MOST_NAMES else "") + _names(held[-MOST_NAMES:])


def _exits(memory: Memory) -> list[str]:
    unexplored, shut = memory.here.unexplored(), shut_ways(memory, memory.here)
    marks = dict.fromkeys(unexplored, "*") | dict.fromkeys(shut, " (shut)")
    return [way + marks.get(way, "") for way in memory.here.exits]


def _room(memory: Memory, answer: str) -> str:
    """Its name and, on first entering it, its description, unless the answer has that already."""
    here = memory.here
    is_new = here.visits == 1 and not here.tried
    if is_new and here.description and clip(here.description, 60).rstrip("…") not in answer:
        return f"{clip(here.name, 40)} - {clip(here.description, 200)}"
    return clip(here.name, 40)


def state_values(memory: Memory) -> dict[str, str | None]:
    """The value of each placeholder in `direct`'s prompt. None leaves its line out."""
    here, seen, answer = memory.here, memory.latest, _last_answer(memory.latest)
    frontier, loose = frontier_ways(memory), loose_things(memory, here)
    fixed = [name for name in dict.fromkeys((*here.things, *here.people)) if name not in loose]
    looping = memory.looping()
    hint = f'"{clip(str(looping), 40)}" failed twice here. Do something else.'
    return {
        "goal": clip(seen.goal or "score as many points as you can", 160),
        "inventory": _inventory(memory.inventory),
        "room": _room(memory, answer),
        "text": None if answer in (memory.correction or "") else answer,
        "correction": clip(memory.correction, 160) if memory.correction else None,
        "hint": hint if looping else None,
        "exits": _names(_exits(memory), 12),
        "fixed": _names(fixed) if fixed else None,
        "frontier": _names(frontier) if frontier else None,
        "loose": _names(loose) if loose else None,
        "objects": _names(here.things),
        "visited": _names(list(dict.fromkeys(reversed(memory.trail)))),
    }
