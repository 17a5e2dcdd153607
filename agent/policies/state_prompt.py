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


def state_lines(memory: Memory) -> dict[str, str]:
    here, seen = memory.here, memory.latest
    room = clip(here.name, 40)
    if here.visits == 1 and here.description:
        room += f" - {clip(here.description, 200)}"
    unexplored = here.unexplored()
    lines = {
        "goal": clip(seen.goal or "score as many points as you can", 160),
        "room": room,
        "objects": _names(here.things),
        "inventory": _names(memory.inventory[::-1]),
        "exits": _names([way + "*" * (way in unexplored) for way in here.exits], 12),
        "visited": _names(list(dict.fromkeys(reversed(memory.trail)))),
    }
    if memory.from_prose and not memory.correction and not seen.description:
        lines["text"] = clip(seen.text, 200)
    if memory.correction:
        lines["correction"] = clip(memory.correction, 160)
    if command := memory.looping():
        lines["hint"] = f'"{clip(command, 40)}" failed twice here. Do something else.'
    return lines


def state_prompt(memory: Memory) -> str:
    lines = [f"{key}: {value}" for key, value in state_lines(memory).items()]
    return "\n".join(lines) + (
        "\n* = unexplored. Examples of commands: go north, go west, take rope."
        "\nWhich command is best now? Reply with one command only."
    )


def choice_prompt(memory: Memory, options: Sequence[str]) -> str:
    """The fixed text comes first: a server rereads only what follows the prefix it has seen."""
    lines = state_lines(memory)
    hint = f"hint: {lines['hint']}\n" if "hint" in lines else ""
    return (
        "You play a text adventure. Reply with one command only, the option that best serves "
        "the goal.\nExamples: north, take rope, open box\n"
        f"goal: {lines['goal']}\nroom: {clip(memory.here.name, 40)}\n{hint}"
        f"options: {', '.join(options)}"
    )


def idea_prompt(thing: str) -> str:
    """Only its last words change. A small model answers this well, and copies longer examples."""
    return (
        "You play a text adventure. Reply with one short command: a verb and the thing.\n"
        "Examples: beat drum, wake guard, swallow pill, clean mirror.\n"
        f"What do you do with the {clip(thing, 40)}?"
    )
