"""Try exits, those that the game names first, and look again where something may have turned up."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.memory.routes import routes
from agent.perception.command import Command
from agent.perception.english import CARDINAL, DIAGONAL
from agent.priors import weights
from agent.skills.base import Bidder, Offer, trust
from agent.skills.errands import missing_things
from engine.words import listing

_W = weights("exploring")
_LAST_RESORTS = (*CARDINAL, "up", "down", "out")


def explore(memory: Memory) -> Bidder:
    luck = memory.statistics.luck("blind go", _W["usual guess"])
    surveys: list[tuple[bool, bool]] = []

    def bid(place: Place) -> Iterator[Offer]:
        if place.dark and not place.all_exits_known:
            return
        # Things lie near other things, and a maze or an endless road holds little.
        appeal = _W["near things"] if place.first_things else 1
        appeal *= _W["namesake"] ** min(memory.namesakes[place.name] - 1, 8)
        for way, exit in place.exits.items():
            if exit.to is None:
                odds = place.ways.get(way, _W["way back"])
                worth = trust(odds) * appeal * (1 if place.all_exits_known else _W["likely way"])
                reason = f"The way {way} from {place.name} is unexplored"
                yield Offer(place.command_for(way), worth, reason)
            elif not exit.walked:
                reason = f"I only assumed where {way} from {place.name} leads"
                yield Offer(Command("go", way), _W["assumed"] * appeal, reason)
        if not place.all_exits_known:
            surveys[:] = surveys or [_survey(memory)]
            yield from guesses(place, appeal, *surveys[0])

    def guesses(place: Place, appeal: float, slanted: bool, astray: bool) -> Iterator[Offer]:
        for way, exit in place.exits.items() if astray and place is memory.here else ():
            if exit.walked and not place.barrier(way):  # Any way may be the way back.
                last = place.tried.get(command := place.command_for(way))
                worth = _W["astray"] / (last.count if last else 1)
                yield Offer(command, worth, "I have lost my way", again=True)
        # Every place has some way out.
        trapped = not any(exit.to or not place.barrier(way) for way, exit in place.exits.items())
        possible = dict.fromkeys([*_LAST_RESORTS, *place.ways])
        for way in (x for x in possible if x not in place.exits):
            record = max(_W["least luck"], luck * min(1, memory.statistics.favour(way)))
            odds = place.ways.get(way, _W["unknown way"]) * record * place.more_ways * _W["guess"]
            odds *= _W["unslanted"] if way in DIAGONAL and not slanted else 1
            odds = max(odds, _W["trapped"]) if trapped and way in _LAST_RESORTS else odds
            worth = min(_W["guess at most"], odds) * appeal
            if way in CARDINAL and astray and place.more_ways == 1:
                worth = max(worth, _W["cardinal astray"])
            yield Offer(Command("go", way), worth, f"{place.name} may have a way {way}")

    return bid


def _survey(memory: Memory) -> tuple[bool, bool]:
    """Whether this game has diagonals, and whether known places are out of reach."""
    exits = (pair for place in memory.places.values() for pair in place.exits.items())
    slanted = any(exit.walked and way in DIAGONAL for way, exit in exits)
    return slanted, sum(1 for _ in routes(memory)) < len(memory.places)


def look_again(memory: Memory) -> Bidder:
    missing = missing_things(memory)

    def bid(place: Place) -> Iterator[Offer]:
        if missing and place.seen_at < memory.lost_at:
            yield Offer(None, _W["seek"], f"{listing(missing)} may be in {place.name} now")
        else:
            worth = _W["recheck for something" if missing else "recheck"]
            worth *= _W["recheck in prose"] if not place.reported and not missing else 1
            reason = f"Something may have changed in {place.name}"
            yield Offer(None, worth * staleness(memory, place.seen_at), reason)

    return bid


def staleness(memory: Memory, step: int) -> float:
    """From 0 towards 1, as what was seen at that step grows old for a map of this size."""
    age = memory.steps - step
    return (age / (age + _W["steps a place to go stale"] * len(memory.places))) ** 2
