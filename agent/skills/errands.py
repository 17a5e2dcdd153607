"""Take things, and bring them where a lock, a refusal, a hint or the goal asks for them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from agent.leads import mentioned
from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer
from engine.words import listing


@dataclass(frozen=True)
class Errand:
    place: str | None
    """None: anywhere."""
    command: str
    needs: tuple[str, ...]
    reason: str


def portable(memory: Memory, thing: str) -> bool:
    """True until taking it has been refused."""
    attempt = memory.handled.get(f"take {thing}")
    return not (attempt and attempt.refusal and attempt.refusal.kind == "refused")


def known_things(memory: Memory) -> list[str]:
    return [*memory.inventory, *memory.where]


def gather(memory: Memory) -> Bidder:
    """While there is a free hand, take whatever is new or part of the goal."""
    full = memory.hands_full()

    def bid(place: Place) -> Iterator[Offer]:
        for thing in () if full else place.things:
            if not portable(memory, thing):
                continue
            if thing in memory.latest.goal_items and memory.capacity is None:
                yield Offer(f"take {thing}", 3, f"{thing} is part of the goal")
            elif thing not in memory.ever_held:
                yield Offer(f"take {thing}", 3, f"{thing} may be useful")

    return bid


def errands(memory: Memory) -> Bidder:
    return run_errands(memory, [*_goal(memory), *_locks(memory), *_hints(memory)])


def run_errands(memory: Memory, waiting: Iterable[Errand]) -> Bidder:
    """Do the errands that are ready; while none is, fetch for the first that can be equipped."""
    held = set(memory.inventory)
    ready: list[Errand] = []
    current: Errand | None = None
    for errand in waiting:
        missing = [thing for thing in errand.needs if thing not in held]
        fits = memory.capacity is None or len(errand.needs) <= memory.capacity
        if not missing:
            ready.append(errand)
        elif (
            not current and fits and all(x in memory.where and portable(memory, x) for x in missing)
        ):
            current = errand

    def bid(place: Place) -> Iterator[Offer]:
        for errand in ready:
            if errand.place == place.key or (errand.place is None and place is memory.here):
                yield Offer(errand.command, 0.5, errand.reason)
        # With full hands a fetch could put down what a ready errand needs, and go round for ever.
        if current and not (ready and memory.hands_full()):
            for thing in place.things:
                if thing in current.needs:
                    yield _fetch(memory, thing, current)

    return bid


def _fetch(memory: Memory, thing: str, errand: Errand) -> Offer:
    if not memory.hands_full():
        return Offer(f"take {thing}", 3.5, f"{errand.reason}, so I want {thing}")
    spare = [item for item in memory.inventory if item not in errand.needs]
    least = min(spare, key=lambda item: item in memory.latest.goal_items)
    return Offer(f"drop {least}", 1, f"I need a free hand for {thing}")


def _goal(memory: Memory) -> Iterator[Errand]:
    seen = memory.latest
    unmet = sum(item not in memory.inventory for item in seen.goal_items)
    unmet += seen.goal_room not in (None, memory.here.key)
    deeds_left = (seen.max_score or 0) - (seen.score or 0) - unmet
    if unmet and deeds_left <= 0 and (seen.goal_room is None or seen.goal_room in memory.places):
        parts = [*seen.goal_items, *([seen.goal_room] if seen.goal_room else [])]
        yield Errand(seen.goal_room, "", seen.goal_items, f"The goal asks for {listing(parts)}")


def _locks(memory: Memory) -> Iterator[Errand]:
    for attempt in memory.refused.values():
        refusal = attempt.refusal
        if refusal is None or refusal.kind == "blocked":
            continue
        needs, label = refusal.needs, refusal.subject
        if not needs:
            named = mentioned(f"{attempt.command}. {refusal.message}", known_things(memory))
            taking = attempt.command.startswith("take ")
            needs = tuple(x for x in named if portable(memory, x) and not (taking and x == label))
            label = f'"{attempt.command}"'
        if not attempt.held.issuperset(needs):
            yield Errand(attempt.place, attempt.command, needs, f"{label} needs {listing(needs)}")


def _hints(memory: Memory) -> Iterator[Errand]:
    for lead in memory.leads.about(known_things(memory)):
        if lead.command not in memory.handled:
            needs = tuple(thing for thing in lead.things if portable(memory, thing))
            place = next((memory.where.get(x) for x in lead.things if x not in needs), None)
            yield Errand(place, lead.command, needs, f'The game said "{lead.quote}"')
