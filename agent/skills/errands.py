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

_WEIGHTS = weights("errands")


@dataclass(frozen=True)
class Errand:
    """A command to give in a place, once the things that it needs are in hand."""

    place: str | None
    """The key of that place, or None if anywhere will do."""
    command: Command | None
    needs: tuple[str, ...]
    reason: str
    worth: float = _WEIGHTS["errand"]
    by_model: bool = False


def run_errands(memory: Memory) -> Bidder | None:
    """Offer the errands that the goal, the refusals and the text's instructions set."""
    known = [*(name for name in memory.inventory if name in memory.certain), *memory.where]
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
        elif fits and all(name in memory.where and is_loose(memory, name) for name in missing):
            wanted |= {thing: errand for thing in missing if thing not in wanted}
        else:
            continue
        for thing in errand.needs:
            spare.pop(thing, None)
    if memory.hands_full() and not spare:
        # Only one errand may take a hand from another, or the two would swap things for ever.
        first = next(iter(wanted.values()), None)
        wanted = {name: errand for name, errand in wanted.items() if errand is first and not ready}
        spare = dict.fromkeys(
            name for name in memory.inventory if first and name not in first.needs
        )
    last = memory.recent[-1].command if memory.recent else None

    def bid(place: Place) -> Iterator[Offer]:
        for errand in ready:
            if errand.place == place.key or (errand.place is None and place is memory.here):
                yield Offer(
                    errand.command,
                    errand.worth,
                    errand.reason,
                    again=True,
                    by_model=errand.by_model,
                )
        for thing in place.things:
            if thing not in wanted:
                continue
            worth, reason = wanted[thing].worth, f"{wanted[thing].reason}, so I want {thing}"
            if not memory.hands_full() and last != Command("drop", thing):
                yield Offer(Command("take", thing), worth * _WEIGHTS["fetch"], reason, again=True)
            elif spare and memory.hands_full():
                least = min(
                    spare, key=lambda item: (item in memory.latest.goal_items, keep(memory, item))
                )
                reason = f"I need a free hand for {thing}"
                yield Offer(
                    Command("drop", least), worth * _WEIGHTS["make room"], reason, again=True
                )

    return bid if ready or wanted else None


def missing_things(memory: Memory) -> list[str]:
    """What the goal or a lock needs, and that isn't known to be anywhere."""
    refusals = [attempt.refusal for attempt in memory.refused.values() if attempt.refusal]
    needs = [name for refusal in refusals for name in refusal.needs]
    needed = dict.fromkeys([*memory.latest.goal_items, *needs])
    return [name for name in needed if name not in memory.where and name not in memory.inventory]


def _goal(memory: Memory) -> Iterator[Errand]:
    """Yield errands to fetch the goal's items, and to bring them to its room."""
    seen = memory.latest
    unmet = [item for item in seen.goal_items if item not in memory.inventory]
    if memory.capacity is None:
        for item in unmet:
            yield Errand(None, None, (item,), f"{item} is part of the goal")
    parts = len(unmet)
    if seen.goal_room not in (None, memory.here.key):
        parts += 1
    deeds_left = (seen.max_score or 0) - (seen.score or 0) - parts
    if parts and deeds_left <= 0 and (seen.goal_room is None or seen.goal_room in memory.places):
        asked = [*seen.goal_items, *filter(None, [seen.goal_room])]
        yield Errand(seen.goal_room, None, seen.goal_items, f"The goal asks for {listing(asked)}")


def _locks(memory: Memory, known: list[str]) -> Iterator[Errand]:
    """Yield an errand to retry each refused command with the things that its refusal names."""
    if not known:
        return
    for attempt in memory.refused.values():
        assert attempt.refusal is not None
        command, needs, label = attempt.command, attempt.refusal.needs, attempt.refusal.subject
        if attempt.failed_with("refused"):
            place = memory.places.get(attempt.place)
            if not attempt.authored or (place and place.tried.get(command, attempt) is not attempt):
                continue
            named = mentioned(f"{command}. {attempt.refusal.message}", known)
            taken = label if command.verb == "take" else None
            needs = tuple(name for name in named if is_loose(memory, name) and name != taken)
            label = f'"{command}"'
        if not attempt.held.issuperset(needs):
            yield Errand(attempt.place, command, needs, f"{label} needs {listing(needs)}")


def _orders(memory: Memory, known: list[str]) -> Iterator[Errand]:
    """Yield an errand for each instruction in the text whose things have all been found."""
    if not known:
        return
    for phrase in memory.instructions.phrases:
        command, whole = as_command(phrase, known)
        # An order with two things is only acted on once both have been found.
        done = memory.handled.get(command) if command else None
        if command and whole and not (done and done.step > memory.lives.born_at):
            things = list(filter(None, (command.thing, command.second)))
            needs = tuple(name for name in things if is_loose(memory, name))
            place = next((memory.where.get(name) for name in things if name not in needs), None)
            yield Errand(place, command, needs, f'The game said "{" ".join(phrase.words)}"')
