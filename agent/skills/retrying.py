"""Try again what the author refused, once something has changed. Stories are left out."""

from collections.abc import Iterator
from operator import attrgetter

from agent.memory import Attempt, Memory, Place
from agent.perception.command import Command
from agent.priors import VERBS, weights
from agent.skills.base import Bidder, Offer

_WEIGHTS = weights("retrying")
MOST_TRIES = 8
"""Of one deed."""


def retry(memory: Memory) -> Bidder:
    """Offer each shut way and each deed that was refused in the author's own words.

    Such a refusal shows that the idea was right, and only too early.
    """

    carried = _with_belongings(memory)

    def bid(place: Place) -> Iterator[Offer]:
        if not place.reported:
            return
        # Commands that drew the same reply are one idea, so only the latest is tried again.
        early = (attempt for attempt in place.attempts() if _came_too_early(attempt, memory, place))
        distinct = {attempt.text: attempt for attempt in sorted(early, key=attrgetter("step"))}
        for attempt in distinct.values():
            command = attempt.meant if attempt.meant.way else attempt.command
            worth = _worth(attempt, memory, place)
            if place is not memory.here and attempt.text in carried:
                worth *= _WEIGHTS["a belonging, far off"]
            yield Offer(command, worth, f'Things have changed since "{command}" was tried', True)
        for text, command in carried.items() if place is memory.here else ():
            if text not in distinct and command not in place.tried:
                yield Offer(command, _WEIGHTS["a belonging, here"], f'"{command}" may work here')

    return bid


def _with_belongings(memory: Memory) -> dict[str, Command]:
    """The refused deeds that name only a belonging, by their replies. The place may be wrong."""
    refused = (
        attempt
        for attempt in memory.handled.values()
        if attempt.failed_with("refused") and attempt.authored and not attempt.meant.second
    )
    return {
        attempt.text: attempt.command
        for attempt in refused
        if attempt.meant.thing in memory.inventory and attempt.meant.stem not in VERBS["looking"]
        if not _has_paid(attempt, memory) and _tries(attempt.command, memory) < MOST_TRIES
    }


def _came_too_early(attempt: Attempt, memory: Memory, place: Place) -> bool:
    meant, refusal = attempt.meant, attempt.refusal
    if meant.way:
        return attempt.failed_with("blocked", "locked", "refused") and not (
            refusal and refusal.needs
        )
    if not attempt.authored or attempt.step < memory.lives.born_at or (refusal and refusal.needs):
        return False
    at_hand = (*place.things, *place.people, *memory.inventory)
    if any(name in memory.certain and name not in at_hand for name in (meant.thing, meant.second)):
        return False
    if _tries(attempt.command, memory) >= MOST_TRIES:
        return False
    if refusal:
        return not _has_paid(attempt, memory)
    return attempt.effect == "changed" and meant.stem not in VERBS["lasting"] and attempt.count == 1


def _tries(command: Command, memory: Memory) -> int:
    """How often a command has been given, in all places together."""
    attempts = (place.tried.get(command) for place in memory.places.values())
    return sum(attempt.count for attempt in attempts if attempt)


def _has_paid(attempt: Attempt, memory: Memory) -> bool:
    """Whether a deed with the same thing has scored, so that a refusal only says it is done."""
    scored = (deed.meant for deed in memory.lives.deeds if deed.effect == "scored")
    used = (deed for deed in scored if deed.verb not in ("take", "wear", "light", "read"))
    name = attempt.meant.thing
    return bool(name) and any(name in (deed.thing, deed.second) for deed in used)


def _worth(attempt: Attempt, memory: Memory, place: Place) -> float:
    """What another try is worth, by what has happened since the last."""
    if memory.world_changes == attempt.world_changes:
        return 0
    sort = "way" if attempt.meant.way else "deed"
    progress, changed_here = memory.progressed_at > attempt.step, place.changed_at > attempt.step
    worth = _WEIGHTS[f"{sort} here" if changed_here else sort]
    if not (progress or (changed_here and attempt.meant.way)):
        by_a_deed = memory.own_changes > attempt.own_changes and attempt.meant.way
        worth *= _WEIGHTS["way, after any deed" if by_a_deed else "lesser change"]
    if not attempt.refusal:
        worth *= _WEIGHTS["no result"]
    return worth * _WEIGHTS["each try"] ** (attempt.count - 1)
