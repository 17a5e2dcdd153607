"""Take what can be taken, and make room when the hands are full."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.perception.command import TAKE_ALL, Command
from agent.perception.english import head, signs_of
from agent.priors import odds, weights
from agent.skills.base import CERTAIN, URGENT, Bidder, Offer
from agent.skills.things import Thing, around, carried, is_loose, keep

_W, _KEEP = weights("collecting"), weights("keeping")
MOST_TRIES = 6
"""To take one thing with full hands, dropping another before each."""


def collect(memory: Memory) -> Bidder:
    tested = memory.handled.get(TAKE_ALL)
    sweeping = not (tested and tested.failed_with("unknown"))

    def bid(place: Place) -> Iterator[Offer]:
        things = [x for x in around(memory, place) if memory.ever_held.isdisjoint(x[:2])]
        for thing in (x for x in things if x.certain and not memory.hands_full()):
            if is_loose(memory, thing.name):
                reason = f"{thing.name} may be useful"
                worth = (_W["portable"] + max(0, keep(memory, thing.name))) * CERTAIN
                yield Offer(Command("take", thing.word), worth, reason, again=True)
        if not place.reported:
            yield from gambles(place, {x: _appeal(x, place) for x in things if not x.certain})

    def gambles(place: Place, appeals: dict[Thing, float]) -> Iterator[Offer]:
        sweep = place.tried.get(TAKE_ALL)
        last = [x for x in place.tried.values() if x.command.verb in ("take", "drop")]
        latest = max(last, key=lambda attempt: attempt.step, default=None)
        if latest and latest.statements.hands_full and latest.step > memory.lives.born_at:
            yield from _make_room(memory, place, [x for x in appeals if x.loose])
            return
        if sweeping and sweep is None:
            swept = (worth * (1 if x.loose else _W["swept"]) for x, worth in appeals.items())
            worth = _W["sweep"] + sum(swept)
            luck = memory.statistics.luck("blind take all", _W["usual sweep"])
            blind = 1 if place.things else _W["blind sweep"] * luck
            blind += _W["first sweep"] * (len(memory.places) == 1)
            yield Offer(TAKE_ALL, worth * blind, "There may be things to take")
        for thing, worth in appeals.items():
            if sweep and head(thing.name) in sweep.statements.settled_nouns:
                continue
            if sweeping and sweep and not thing.loose and thing.name not in place.first_things:
                worth *= _W["passed over"]  # What lies on a table is left out by some parsers.
            earlier = place.tried.get(take := Command("take", thing.word))
            again = bool(
                earlier and earlier.failed_with("hands_full") and earlier.count < MOST_TRIES
            )
            if thing.loose and place is memory.here and memory.lives.prizes(thing.name):
                worth = URGENT
            yield Offer(take, worth, f"The {thing.name} may be useful", again)

    return bid


def _appeal(thing: Thing, place: Place) -> float:
    lying = thing.loose or thing.name in place.first_things
    taken = odds("taken", [*signs_of(thing.name), *["lying"] * lying])
    worth = _W["alive" if thing.alive else "thing" if lying else "scenery"]
    return thing.chance * taken * worth


def _make_room(memory: Memory, place: Place, wanted: list[Thing]) -> Iterator[Offer]:
    spare = [x for x in carried(memory) if Command("drop", x.word) not in place.tried]
    least = min(spare, key=lambda thing: keep(memory, thing.name), default=None)
    tries = (place.tried.get(Command("take", x.word)) for x in wanted)
    if (
        least
        and keep(memory, least.name) < _KEEP["treasure"]
        and any(not x or x.count < MOST_TRIES for x in tries)
    ):
        reason = f"I need a free hand for the {wanted[0].name}"
        prized = any(memory.lives.prizes(x.name) for x in wanted)
        yield Offer(Command("drop", least.word), URGENT if prized else _W["make room"], reason)
