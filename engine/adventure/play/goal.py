"""The goal: its parts, its wording, and the subscriber that declares the win."""

from collections.abc import Callable, Container

from engine.adventure.loading.spec import Goal
from engine.adventure.play.updater import Updater
from engine.adventure.play.world import World
from engine.events import Event, EventBus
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


def watch(world: World, updater: Updater, bus: EventBus) -> Callable[[], None]:
    """Declare the win at the event that completes the goal. Returns the way to stop."""

    def check(_: Event | None = None) -> None:
        if world.outcome == "playing" and all(progress(world).values()):
            updater.win()

    check()
    stops = [bus.on(name, check) for name in ("room_entered", "item_added", "flag_changed")]

    def stop() -> None:
        for off in stops:
            off()

    return stop
