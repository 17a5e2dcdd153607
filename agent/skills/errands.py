"""Bring things where a lock, a refusal, an instruction or the goal asks for them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from agent.memory import Memory, Place
from agent.perception.command import Command
from agent.perception.mentions import mentioned
from agent.priors import weights
from agent.skills.base import Bidder, Offer
from agent.skills.instructions import as_command
from agent.skills.things import is_loose, keep
from engine.words import listing

_W = weights("errands")


@dataclass(frozen=True)
class Errand:
    place: str | None
    """None: anywhere."""
    command: Command | None
    needs: tuple[str, ...]
    reason: str
    worth: float = _W["errand"]
    by_model: bool = False


def run_errands(memory: Memory) -> Bidder | None:
    known = [*(x for x in memory.inventory if x in memory.certain), *memory.where]
    return fetch_for(memory, [*_goal(memory), *_locks(memory, known), *_orders(memory, known)])


def fetch_for(memory: Memory, errands: Collection[Errand]) -> Bidder | None:
    """Do the errands that are ready, and fetch for those whose needs have all been seen."""
    ready: list[Errand] = []
    wanted: dict[str, Errand] = {}
    spare = dict.fromkeys(memory.inventory)
    for errand in errands:
        missing = [thing for thing in errand.needs if thing not in memory.inventory]
        fits = memory.capacity is None or len(errand.needs) <= memory.capacity
        if not missing:
            ready.append(errand)
        elif fits and all(x in memory.where and is_loose(memory, x) for x in missing):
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
    last = memory.recent[-1].command if memory.recent else None

    def bid(place: Place) -> Iterator[Offer]:
        for x in ready:
            if x.place == place.key or (x.place is None and place is memory.here):
                yield Offer(x.command, x.worth, x.reason, again=True, by_model=x.by_model)
        for thing in (x for x in place.things if x in wanted):
            worth, reason = wanted[thing].worth, f"{wanted[thing].reason}, so I want {thing}"
            if not memory.hands_full() and last != Command("drop", thing):
                yield Offer(Command("take", thing), worth * _W["fetch"], reason, again=True)
            elif spare and memory.hands_full():
                least = min(
                    spare, key=lambda item: (item in memory.latest.goal_items, keep(memory, item))
                )
                reason = f"I need a free hand for {thing}"
                yield Offer(Command("drop", least), worth * _W["make room"], reason, again=True)

    return bid if ready or wanted else None


def missing_things(memory: Memory) -> list[str]:
    """What the goal or a lock needs, and that isn't known to be anywhere."""
    needs = (
        x for attempt in memory.refused.values() if attempt.refusal for x in attempt.refusal.needs
    )
    needed = dict.fromkeys([*memory.latest.goal_items, *needs])
    return [x for x in needed if x not in memory.where and x not in memory.inventory]


def _goal(memory: Memory) -> Iterator[Errand]:
    seen = memory.latest
    unmet = [item for item in seen.goal_items if item not in memory.inventory]
    for item in unmet if memory.capacity is None else ():
        yield Errand(None, None, (item,), f"{item} is part of the goal")
    parts = len(unmet) + (seen.goal_room not in (None, memory.here.key))
    deeds_left = (seen.max_score or 0) - (seen.score or 0) - parts
    if parts and deeds_left <= 0 and (seen.goal_room is None or seen.goal_room in memory.places):
        asked = [*seen.goal_items, *filter(None, [seen.goal_room])]
        yield Errand(seen.goal_room, None, seen.goal_items, f"The goal asks for {listing(asked)}")


def _locks(memory: Memory, known: list[str]) -> Iterator[Errand]:
    for attempt in memory.refused.values() if known else ():
        assert attempt.refusal is not None
        command, needs, label = attempt.command, attempt.refusal.needs, attempt.refusal.subject
        if attempt.failed_with("refused"):
            named = mentioned(f"{command}. {attempt.refusal.message}", known)
            taken = label if command.verb == "take" else None
            needs, label = (
                tuple(x for x in named if is_loose(memory, x) and x != taken),
                f'"{command}"',
            )
        if not attempt.held.issuperset(needs):
            yield Errand(attempt.place, command, needs, f"{label} needs {listing(needs)}")


def _orders(memory: Memory, known: list[str]) -> Iterator[Errand]:
    for phrase in memory.instructions.phrases if known else ():
        command, whole = as_command(phrase, known)
        # An order with two things is only acted on once both have been found.
        done = memory.handled.get(command) if command else None
        if command and whole and not (done and done.step > memory.lives.born_at):
            things = list(filter(None, (command.thing, command.second)))
            needs = tuple(x for x in things if is_loose(memory, x))
            place = next((memory.where.get(x) for x in things if x not in needs), None)
            yield Errand(place, command, needs, f'The game said "{" ".join(phrase.words)}"')
