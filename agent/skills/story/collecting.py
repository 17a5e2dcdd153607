"""Take what can be taken, and make room when the hands are full."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.prose.english import head, is_portable, kinds
from agent.prose.outcomes import fault_in
from agent.skills.base import Bidder, Offer
from agent.skills.story.things import Thing, around, carried

_BULKY = frozenset("building door furniture place vehicle opening seat".split())
_KEEP = {"light": 5, "key": 4, "weapon": 3, "valuable": 3, "tool": 2, "writing": -1}


def collect(memory: Memory) -> Bidder:
    swept = memory.handled.get("take all")
    sweeping = not (swept and swept.refusal and swept.refusal.kind == "unknown")
    had = {*memory.ever_held, *(x for x in map(head, memory.ever_held) if x in memory.ever_held)}

    def bid(place: Place) -> Iterator[Offer]:
        things = [x for x in around(memory, place) if x.name not in had and x.word not in had]
        odds = {thing: _appeal(thing) for thing in things}
        sweep = place.tried.get("take all")
        last = [x for x in place.tried.values() if x.command.startswith(("take ", "drop "))]
        latest = max(last, key=lambda attempt: attempt.step, default=None)
        if latest and fault_in(latest.text) == "hands_full" and latest.step > memory.lore.born_at:
            yield from _make_room(memory, place, [x for x in things if odds[x] >= 1])
            return
        if sweeping and sweep is None:
            worth = 0.1 + 1.2 * sum(x if x > 0.2 else x / 3 for x in odds.values())
            blind = 1 if place.things else 0.7 * memory.lore.luck("blind take all", 0.6)
            blind += 6 * (len(memory.places) == 1)  # A game equips the player where it starts.
            yield Offer("take all", worth * blind, "There may be things to take")
        for thing in things:
            earlier = place.tried.get(f"take {thing.word}")
            heavy = bool(earlier and earlier.refusal and earlier.refusal.kind == "hands_full")
            passed_over = sweeping and sweep and not thing.loose
            if sweep and passed_over and head(thing.name) in sweep.text.lower():
                continue
            worth = odds[thing] * (0.5 if passed_over else 1)
            again = heavy and earlier is not None and earlier.count < 4
            yield Offer(f"take {thing.word}", worth, f"The {thing.name} may be useful", again)

    return bid


def _appeal(thing: Thing) -> float:
    if is_portable(thing.name):
        return thing.chance * (3 if thing.loose else 1)
    if thing.alive or thing.kinds & _BULKY:
        return thing.chance * (0.15 if thing.loose else 0.02)
    return thing.chance * (1.5 if thing.loose else 0.12)


def _make_room(memory: Memory, place: Place, wanted: list[Thing]) -> Iterator[Offer]:
    def keep(thing: Thing) -> float:
        prized = 4 * (thing.name in memory.lore.treasures)
        return prized + max((_KEEP.get(kind, 0) for kind in kinds(thing.name)), default=0)

    spare = [x for x in carried(memory) if f"drop {x.word}" not in place.tried and keep(x) < 4]
    tries = (place.tried.get(f"take {x.word}") for x in wanted)
    if spare and any(not x or x.count < 4 for x in tries):
        least = min(spare, key=keep)
        yield Offer(f"drop {least.word}", 0.9, f"I need a free hand for the {wanted[0].name}")
