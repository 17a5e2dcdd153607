"""Try what is carried on what is there: by their kinds, and by analogy with what has scored."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from agent.memory import Memory, Place
from agent.perception.command import Command
from agent.perception.english import head, kinds
from agent.priors import table, weights
from agent.skills.base import Bidder, Offer
from agent.skills.errands import Errand, fetch_for
from agent.skills.things import Thing, around, carried

_WEIGHTS, _PAIRS = weights("pairing"), table("pairs")
_WORKING = ("turn on", "push")


def pair(memory: Memory) -> Bidder | None:
    """Offer commands that use a belonging on another thing, and fetch tools left lying."""
    held, lives = carried(memory), memory.lives
    scored = [deed for deed in (*lives.best_deeds, *lives.deeds) if deed.effect == "scored"]
    fetch = fetch_for(memory, list(_untried_pairs(memory)))

    def bid(place: Place) -> Iterator[Offer]:
        if fetch:
            yield from fetch(place)
        others = [
            thing for thing in around(memory, place) if thing.chance >= 0.5 and not thing.alive
        ]
        if place is memory.here:
            others += [thing for thing in held if not thing.certain]
        yield from _follow_up(memory, place)
        for thing in held:
            for other in others:
                if other is not thing:
                    yield from _by_kind(memory, thing, other)
            if "digger" in thing.kinds:
                yield Offer(Command("dig"), _WEIGHTS["dig"], f"I carry a {thing.name}")
            if "container" in thing.kinds and "water" in place.texts:
                yield Offer(Command("fill", thing.word), _WEIGHTS["fill"], "There is water here")
        for deed in (attempt.command for attempt in scored if attempt.place == place.key):
            if deed.verb == "drop" or deed.preposition not in ("", "with", "about"):
                for thing in held:
                    reason = f'"{deed}" scored'
                    yield Offer(replace(deed, thing=thing.word), _WEIGHTS["analogy"], reason)

    return bid if held or fetch or memory.ever_held else None


def _follow_up(memory: Memory, place: Place) -> Iterator[Offer]:
    """Work a machine that has been loaded, then take back whatever was given up for nothing."""
    if place.reported:
        return
    for deed in place.attempts():
        command, born_at = deed.command, memory.lives.born_at
        parted = command.verb in ("put", "throw") and not deed.refusal and deed.step > born_at
        if not parted or deed.effect == "scored" or command.thing == "all":
            continue
        working = command.verb == "put" and kinds(command.second) & {"switched", "slot"}
        steps: dict[Command, float] = {}
        if working:
            steps = {Command(verb, command.second): _WEIGHTS["work it"] for verb in _WORKING}
        if head(command.thing) not in map(head, memory.inventory):
            steps[Command("take", command.thing)] = _WEIGHTS["take back"]
        for step, worth in steps.items():
            earlier = place.tried.get(step)
            if not earlier or (earlier.step < deed.step and not earlier.failed_with("unknown")):
                yield Offer(step, worth, f'I have just tried "{command}"', again=True)


def _untried_pairs(memory: Memory) -> Iterator[Errand]:
    """Yield an errand for each thing left lying: to use it on a fixture not yet tried."""
    fixtures = [name for name in memory.fixtures if name in memory.where]
    if not fixtures:
        return
    left_lying = [name for name in memory.where if name in memory.ever_held]
    for tool in left_lying:
        uses = (Command("use", tool, "on", fixture) for fixture in sorted(fixtures))
        if use := next((command for command in uses if command not in memory.handled), None):
            reason = f"{tool} may work on {use.second}"
            yield Errand(memory.where[use.second], use, (tool,), reason, _WEIGHTS["fetch"])


@lru_cache(maxsize=4096)
def _suited(held: Thing, other: Thing) -> list[tuple[Command, float]]:
    """List the commands of pairs.csv that fit a held thing and another, with their worths."""
    found = []
    for row in _PAIRS:
        if row["held"] in ("", *held.kinds) and row["other"] in ("", *other.kinds):
            first, second = (held, other) if row["first"] == "held" else (other, held)
            command = Command(row["verb"], first.word, row["preposition"], second.word)
            confirmed = other.chance == 1 and not (other.certain or other.held)
            if row["held"] or row["other"] or confirmed:
                found.append((command, float(row["worth"]) * other.chance))
    if other.certain and not other.loose:
        found.append((Command("use", held.word, "on", other.word), _WEIGHTS["use"]))
    return found


def _by_kind(memory: Memory, held: Thing, other: Thing) -> Iterator[Offer]:
    for command, worth in _suited(held, other):
        reason = f"The {held.name} may work on the {other.name}"
        yield Offer(command, worth * memory.statistics.luck(command.verb), reason)
