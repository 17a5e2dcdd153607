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
    """True until the game shows otherwise."""
    attempt = memory.handled.get(f"take {thing}")
    refused = attempt and attempt.refusal and attempt.refusal.kind == "refused"
    return not refused and thing not in memory.fixtures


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
    """Do the errands that are ready, and fetch for those whose needs have all been seen."""
    held = set(memory.inventory)
    ready: list[Errand] = []
    wanted: dict[str, Errand] = {}
    spare = dict.fromkeys(memory.inventory)
    for errand in waiting:
        missing = [thing for thing in errand.needs if thing not in held]
        fits = memory.capacity is None or len(errand.needs) <= memory.capacity
        if not missing:
            ready.append(errand)
        elif fits and all(x in memory.where and portable(memory, x) for x in missing):
            wanted |= {thing: errand for thing in missing if thing not in wanted}
        else:
            continue
        for thing in errand.needs:
            spare.pop(thing, None)
    if memory.hands_full() and not spare:
        # Only one errand may take a hand from another, or the two would swap things for ever.
        first = next(iter(wanted.values()), None)
        wanted = {x: errand for x, errand in wanted.items() if errand is first and not ready}
        spare = dict.fromkeys(x for x in memory.inventory if first and x not in first.needs)
    dropped = memory.recent[-1].command.removeprefix("drop ") if memory.recent else ""

    def bid(place: Place) -> Iterator[Offer]:
        for errand in ready:
            if errand.place == place.key or (errand.place is None and place is memory.here):
                yield Offer(errand.command, 0.5, errand.reason)
        for thing in place.things:
            if thing in wanted and not memory.hands_full() and thing != dropped:
                yield Offer(f"take {thing}", 3.5, f"{wanted[thing].reason}, so I want {thing}")
            elif thing in wanted and spare and memory.hands_full():
                least = min(spare, key=lambda item: item in memory.latest.goal_items)
                yield Offer(f"drop {least}", 1, f"I need a free hand for {thing}")

    return bid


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
        if refusal.kind == "locked" and not needs:
            if memory.deeds > attempt.deeds:
                yield Errand(attempt.place, attempt.command, (), f"{label} may have opened since")
            continue
        if not needs:
            named = mentioned(f"{attempt.command}. {refusal.message}", known_things(memory))
            taking = attempt.command.startswith("take ")
            needs = tuple(x for x in named if portable(memory, x) and not (taking and x == label))
            label = f'"{attempt.command}"'
        if not attempt.held.issuperset(needs):
            yield Errand(attempt.place, attempt.command, needs, f"{label} needs {listing(needs)}")


def _hints(memory: Memory) -> Iterator[Errand]:
    for lead in memory.leads.about([*known_things(memory), *memory.people]):
        # A hint with two things is only acted on once both have been found.
        if lead.command not in memory.handled and lead.whole:
            needs = tuple(x for x in lead.things if portable(memory, x) and x not in memory.people)
            fixed = (x for x in lead.things if x not in needs)
            place = next((memory.people.get(x) or memory.where.get(x) for x in fixed), None)
            yield Errand(place, lead.command, needs, f'The game said "{lead.quote}"')
