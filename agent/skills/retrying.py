"""Try again what the author refused, once something has changed. For games that list their things."""

from collections.abc import Iterator

from agent.memory import Attempt, Memory, Place
from agent.priors import VERBS, weights
from agent.skills.base import Bidder, Offer

_WEIGHTS = weights("retrying")


def retry(memory: Memory) -> Bidder:
    """Offer each shut way and each deed that was refused in the author's own words.

    Such a refusal shows that the idea was right, and only too early.
    """

    def bid(place: Place) -> Iterator[Offer]:
        for attempt in place.attempts() if place.reported else ():
            if _came_too_early(attempt, memory, place) and (worth := _worth(attempt, memory, place)):
                reason = f'Things have changed since "{attempt.command}" was tried'
                yield Offer(attempt.command, worth, reason, again=True)

    return bid


def _came_too_early(attempt: Attempt, memory: Memory, place: Place) -> bool:
    meant, refusal = attempt.meant, attempt.refusal
    if meant.way:
        return attempt.failed_with("blocked", "locked", "refused") and not (refusal and refusal.needs)
    if not attempt.authored or attempt.step < memory.lives.born_at or (refusal and refusal.needs):
        return False
    at_hand = (*place.things, *place.people, *memory.inventory)
    if any(name in memory.certain and name not in at_hand for name in (meant.thing, meant.second)):
        return False
    if refusal:
        return not _has_paid(attempt, place)
    return attempt.effect == "changed" and meant.stem not in VERBS["lasting"] and attempt.count == 1


def _has_paid(attempt: Attempt, place: Place) -> bool:
    """Whether a deed on the same thing has paid, so that the refusal may only say it is done."""
    paid = (deed for deed in place.attempts() if deed.effect == "scored")
    return any(deed.meant.noun == attempt.meant.noun for deed in paid)


def _worth(attempt: Attempt, memory: Memory, place: Place) -> float:
    """What another try is worth, by what has happened since the last."""
    if memory.world_changes == attempt.world_changes:
        return 0
    sort = "way" if attempt.meant.way else "deed"
    progress, changed_here = memory.progressed_at > attempt.step, place.changed_at > attempt.step
    worth = _WEIGHTS[f"{sort} here" if changed_here else sort]
    if not (progress or (changed_here and attempt.meant.way)):
        worth *= _WEIGHTS["lesser change"]
    if not attempt.refusal:
        worth *= _WEIGHTS["no result"]
    return worth * _WEIGHTS["each try"] ** (attempt.count - 1)
