"""Try exits, those that the game names first, and look again where something may have turned up."""

from collections.abc import Iterator
from functools import cache

from agent.memory import Memory, Place
from agent.memory.routes import routes
from agent.perception.command import Command
from agent.perception.english import CARDINAL, DIAGONAL
from agent.priors import weights
from agent.skills.base import Bidder, Offer, trust
from agent.skills.errands import missing_things
from engine.words import listing

_WEIGHTS = weights("exploring")
_LAST_RESORTS = (*CARDINAL, "up", "down", "out")


def explore(memory: Memory) -> Bidder:
    """Offer the exits that haven't been walked, and guesses at ways that no text has named."""
    luck = memory.statistics.luck("blind go", _WEIGHTS["usual guess"])
    survey = cache(lambda: _survey(memory))  # It walks the whole map, so only on demand.
    searching = bool(missing_things(memory))

    def bid(place: Place) -> Iterator[Offer]:
        if place.dark and not place.all_exits_known:
            return
        # Things lie near other things, and a maze or an endless road holds little.
        appeal = _WEIGHTS["near things"] if place.first_things else 1
        appeal *= _WEIGHTS["namesake"] ** min(memory.namesakes[place.name] - 1, 8)
        for way, exit in place.exits.items():
            if exit.to is None:
                odds = place.ways.get(way, _WEIGHTS["way back"])
                worth = (
                    trust(odds) * appeal * (1 if place.all_exits_known else _WEIGHTS["likely way"])
                )
                reason = f"The way {way} from {place.name} is unexplored"
                yield Offer(place.command_for(way), worth, reason)
            elif not exit.walked:
                reason = f"I only assumed where {way} from {place.name} leads"
                doubted = place.all_exits_known and (memory.ways_bend or searching)
                worth = _WEIGHTS["assumed, in doubt" if doubted else "assumed"] * appeal
                yield Offer(Command("go", way), worth, reason)
        if not place.all_exits_known:
            slanted, astray = survey()
            yield from guesses(place, appeal, slanted, astray)

    def guesses(place: Place, appeal: float, slanted: bool, astray: bool) -> Iterator[Offer]:
        """Offer ways that aren't known exits. `slanted` and `astray` are as `_survey` found."""
        if astray and place is memory.here:
            for way, exit in place.exits.items():
                if exit.walked and not place.barrier(way):  # Any way may be the way back.
                    command = place.command_for(way)
                    last = place.tried.get(command)
                    worth = _WEIGHTS["astray"] / (last.count if last else 1)
                    yield Offer(command, worth, "I have lost my way", again=True)
        # Every place has some way out.
        trapped = not any(exit.to or not place.barrier(way) for way, exit in place.exits.items())
        possible = dict.fromkeys([*_LAST_RESORTS, *place.ways])
        for way in possible:
            if way in place.exits:
                continue
            record = max(_WEIGHTS["least luck"], luck * min(1, memory.statistics.favour(way)))
            named = place.ways.get(way, _WEIGHTS["unknown way"])
            odds = named * record * place.more_ways * _WEIGHTS["guess"]
            if way in DIAGONAL and not slanted:
                odds *= _WEIGHTS["unslanted"]
            if trapped and way in _LAST_RESORTS:
                odds = max(odds, _WEIGHTS["trapped"])
            worth = min(_WEIGHTS["guess at most"], odds) * appeal
            if way in CARDINAL and astray and place.more_ways == 1:
                worth = max(worth, _WEIGHTS["cardinal astray"])
            yield Offer(Command("go", way), worth, f"{place.name} may have a way {way}")

    return bid


def _survey(memory: Memory) -> tuple[bool, bool]:
    """Whether this game has diagonals, and whether known places are out of reach."""
    exits = (pair for place in memory.places.values() for pair in place.exits.items())
    slanted = any(exit.walked and way in DIAGONAL for way, exit in exits)
    return slanted, sum(1 for _ in routes(memory)) < len(memory.places)


def look_again(memory: Memory) -> Bidder:
    """Offer to revisit places, above all while something that is needed is missing."""
    missing = missing_things(memory)

    def bid(place: Place) -> Iterator[Offer]:
        if missing and place.seen_at < memory.lost_at:
            yield Offer(None, _WEIGHTS["seek"], f"{listing(missing)} may be in {place.name} now")
        else:
            worth = _WEIGHTS["recheck for something" if missing else "recheck"]
            if not place.reported and not missing:
                worth *= _WEIGHTS["recheck in prose"]
            reason = f"Something may have changed in {place.name}"
            yield Offer(None, worth * staleness(memory, place.seen_at), reason)

    return bid


def staleness(memory: Memory, step: int) -> float:
    """How stale a sight from that step is, from 0 towards 1. A larger map ages more slowly."""
    age = memory.steps - step
    return (age / (age + _WEIGHTS["steps a place to go stale"] * len(memory.places))) ** 2
