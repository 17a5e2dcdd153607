"""Take what can be taken, and make room when the hands are full."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.perception.command import TAKE_ALL, Command
from agent.perception.english import head, signs_of
from agent.priors import odds, weights
from agent.skills.base import CERTAIN, URGENT, Bidder, Offer
from agent.skills.things import Thing, around, carried, is_loose, keep

_WEIGHTS, _KEEP = weights("collecting"), weights("keeping")
MOST_TRIES = 6
"""How often to try to take one thing with full hands, dropping another before each try."""


def collect(memory: Memory) -> Bidder:
    """Offer to take each thing that was never held, and "take all" where things are in doubt."""
    tested = memory.handled.get(TAKE_ALL)
    sweeping = not (tested and tested.failed_with("unknown"))

    def bid(place: Place) -> Iterator[Offer]:
        things = [
            thing
            for thing in around(memory, place)
            if memory.ever_held.isdisjoint((thing.name, thing.word))
        ]
        for thing in things:
            if thing.certain and not memory.hands_full() and is_loose(memory, thing.name):
                reason = f"{thing.name} may be useful"
                worth = (_WEIGHTS["portable"] + max(0, keep(memory, thing.name))) * CERTAIN
                yield Offer(Command("take", thing.word), worth, reason, again=True)
        if not place.reported:
            appeals = {thing: _appeal(thing, place) for thing in things if not thing.certain}
            yield from gambles(place, appeals)

    def gambles(place: Place, appeals: dict[Thing, float]) -> Iterator[Offer]:
        sweep = place.tried.get(TAKE_ALL)
        last = [
            attempt for attempt in place.tried.values() if attempt.command.verb in ("take", "drop")
        ]
        latest = max(last, key=lambda attempt: attempt.step, default=None)
        if latest and latest.statements.hands_full and latest.step > memory.lives.born_at:
            yield from _make_room(memory, place, [thing for thing in appeals if thing.loose])
            return
        if sweeping and sweep is None:
            swept = (
                worth * (1 if thing.loose else _WEIGHTS["swept"])
                for thing, worth in appeals.items()
            )
            worth = _WEIGHTS["sweep"] + sum(swept)
            luck = memory.statistics.luck("blind take all", _WEIGHTS["usual sweep"])
            blind = 1 if place.things else _WEIGHTS["blind sweep"] * luck
            if len(memory.places) == 1:
                blind += _WEIGHTS["first sweep"]
            yield Offer(TAKE_ALL, worth * blind, "There may be things to take")
        for thing, worth in appeals.items():
            if sweep and head(thing.name) in sweep.statements.settled_nouns:
                continue
            if sweeping and sweep and not thing.loose and thing.name not in place.first_things:
                worth *= _WEIGHTS[
                    "passed over"
                ]  # What lies on a table is left out by some parsers.
            earlier = place.tried.get(take := Command("take", thing.word))
            again = bool(
                earlier and earlier.failed_with("hands_full") and earlier.count < MOST_TRIES
            )
            if thing.loose and place is memory.here and memory.lives.prizes(thing.name):
                worth = URGENT
            yield Offer(take, worth, f"The {thing.name} may be useful", again)

    return bid


def _appeal(thing: Thing, place: Place) -> float:
    """The worth of trying to take a thing: its odds of existing and of being portable count."""
    lying = thing.loose or thing.name in place.first_things
    signs = list(signs_of(thing.name))
    if lying:
        signs.append("lying")
    sort = "thing" if lying else "scenery"
    return thing.chance * odds("taken", signs) * _WEIGHTS["alive" if thing.alive else sort]


def _make_room(memory: Memory, place: Place, wanted: list[Thing]) -> Iterator[Offer]:
    """Offer to drop the least useful belonging, so as to take one of the `wanted` things."""
    spare = [thing for thing in carried(memory) if Command("drop", thing.word) not in place.tried]
    least = min(spare, key=lambda thing: keep(memory, thing.name), default=None)
    tries = (place.tried.get(Command("take", thing.word)) for thing in wanted)
    hopeful = any(not attempt or attempt.count < MOST_TRIES for attempt in tries)
    if least and keep(memory, least.name) < _KEEP["treasure"] and hopeful:
        reason = f"I need a free hand for the {wanted[0].name}"
        prized = any(memory.lives.prizes(thing.name) for thing in wanted)
        yield Offer(
            Command("drop", least.word), URGENT if prized else _WEIGHTS["make room"], reason
        )
