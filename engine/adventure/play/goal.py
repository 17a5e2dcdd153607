"""The goal: its parts and its wording."""

from collections.abc import Container

from engine.adventure.loading.spec import Goal
from engine.adventure.play.world import World
from engine.words import listing


def parts(goal: Goal, room: str, held: Container[str], flags: Container[str]) -> dict[str, bool]:
    """Each part of the goal, and whether it is met."""
    met = {f"hold {item}": item in held for item in goal.has}
    met |= {f"reach {goal.at}": room == goal.at} if goal.at else {}
    return met | {f"achieve {flag}": flag in flags for flag in goal.done}


def progress(world: World) -> dict[str, bool]:
    return parts(world.spec.goal, world.here.name, world.inventory, world.flags)


def wording(goal: Goal) -> str:
    text = listing(list(parts(goal, "", (), ())))
    return goal.text or text[:1].upper() + text[1:]
