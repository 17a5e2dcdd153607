"""When nothing is left that is known to help: try again, and try things on each other."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer
from agent.skills.errands import Errand, known_things, portable, run_errands

_USUAL = ("use", "open", "search", "push", "pull", "turn")


def retry(memory: Memory) -> Bidder:
    """Try a refused command again once something has changed."""

    def bid(place: Place) -> Iterator[Offer]:
        for attempt in place.tried.values():
            refusal = attempt.refusal
            if refusal is None or attempt.era == memory.era or refusal.needs:
                continue
            stock = refusal.message.endswith(("can't be taken.", "Nothing happens.", "open."))
            if refusal.kind in ("locked", "refused") and not stock:
                reason = f'Things have changed since "{attempt.command}" failed'
                yield Offer(attempt.command, 0, reason)

    return bid


def tinker(memory: Memory) -> Bidder:
    def bid(place: Place) -> Iterator[Offer]:
        for thing in (*place.things, *(memory.inventory if place is memory.here else ())):
            for verb in _USUAL[:1] if portable(memory, thing) else _USUAL:
                if f"{verb} {thing}" not in memory.handled:
                    yield Offer(f"{verb} {thing}", 0, f"I haven't tried to {verb} {thing}")

    return bid


def combine(memory: Memory) -> Bidder:
    things = known_things(memory)
    tools = sorted((x for x in things if portable(memory, x)), key=lambda x: x in memory.where)
    fixtures = [x for x in memory.where if not portable(memory, x)]
    pairs = ((tool, x, f"use {tool} on {x}") for tool in tools for x in fixtures)
    return run_errands(
        memory,
        (
            Errand(memory.where[fixture], command, (tool,), f"{tool} may work on {fixture}")
            for tool, fixture, command in pairs
            if command not in memory.handled
        ),
    )
