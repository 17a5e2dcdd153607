"""Deal with what stands in the way, and retry what failed once something has changed."""

import re
from collections.abc import Iterator

from agent.lore import USEFUL
from agent.memory import Attempt, Memory, Place
from agent.prose.english import head, kinds
from agent.prose.mentions import things_in
from agent.prose.ways import ways_in
from agent.skills.base import Bidder, Offer
from agent.skills.story.things import Thing, carried

_SHUT = re.compile(r"closed|\bopen\b|in the way|\bshut\b|\blocked|door|gate")
_UNTIL = re.compile(r"\b(?:first|yet|until|before|without|while|now|need|have to|must)\b")


def clear_the_way(memory: Memory) -> Bidder:
    held = carried(memory)

    def bid(place: Place) -> Iterator[Offer]:
        for attempt in place.tried.values():
            refusal = attempt.refusal
            if refusal is None:
                yield from _go_through(attempt, place)
                continue
            if refusal.kind == "blocked" and _SHUT.search(refusal.message.lower()):
                for name in _barriers(refusal.message, place):
                    yield Offer(f"open {name}", 2.5, f"The {name} is in the way")
                    if re.search(r"\blocked", refusal.message):
                        yield from _unlock(name, held)
            if refusal.kind == "locked" and attempt.command.startswith("open "):
                yield from _unlock(refusal.subject, held)
            if refusal.kind in ("blocked", "locked", "refused"):
                yield from _retry(memory, attempt, place)

    return bid


def _barriers(message: str, place: Place) -> list[str]:
    named = [x.name for x in things_in(message)]
    doors = [x for x in named if "door" in kinds(x)] or named[:1] or ["door"]
    tried = place.tried.get(f"open {head(doors[0])}")
    alike = sum(head(x) == head(doors[0]) for x in (*place.scenery, *place.things)) > 1
    full = alike or (tried and "mean" in tried.text)
    exact = place.tried.get(f"open {doors[0]}")
    unknown = exact and exact.refusal and exact.refusal.kind in ("unknown", "no_item")
    return [doors[0] if full and not unknown else head(doors[0])]


def _unlock(name: str, held: list[Thing]) -> Iterator[Offer]:
    for thing in held:
        if "key" in thing.kinds:
            yield Offer(f"unlock {name} with {thing.word}", 3, f"The {name} is locked")
        elif thing.kinds & {"tool", "weapon"}:
            reason = f"The {thing.name} may force the {name}"
            yield Offer(f"open {name} with {thing.word}", 0.12, reason)
            yield Offer(f"break {name} with {thing.word}", 0.1, reason)
    if "door" in kinds(name):
        yield Offer(f"knock on {name}", 0.4, f"Someone may open the {name}")


def _go_through(attempt: Attempt, place: Place) -> Iterator[Offer]:
    verb, _, noun = attempt.command.partition(" ")
    if verb == "unlock" and attempt.effect != "nothing":
        name = noun.partition(" with ")[0]
        opened = place.tried.get(f"open {name}")
        due = attempt.effect in USEFUL and opened is not None and opened.step < attempt.step
        yield Offer(f"open {name}", 4, f"The {name} is unlocked", again=due)
    if verb != "open" or "door" not in kinds(noun) or attempt.effect == "nothing":
        return
    sentences = [x for x in re.split(r"[.\n]", place.texts) if head(noun) in x]
    ways = [way for x in sentences for way, odds in ways_in(x).items() if odds >= 0.3]
    for way in ways:
        if way not in place.exits or place.exits[way].to is None:
            yield Offer(f"go {way}", 2, f"The {noun} that I opened leads {way}")
    if not any(x.walked and place.ways.get(way) and way in ways for way, x in place.exits.items()):
        yield Offer(f"enter {noun}", 0.25 if ways else 1, f"The {noun} is open")


def _retry(memory: Memory, attempt: Attempt, place: Place) -> Iterator[Offer]:
    assert attempt.refusal is not None
    command, message = attempt.command, attempt.refusal.message.lower()
    walking = command.startswith("go ")
    conditional = walking or attempt.refusal.kind == "locked" or _UNTIL.search(message)
    deed_here = memory.deed_at.get(place.key, 0) > attempt.step
    if not conditional or (memory.lore.is_wall(attempt.refusal) and not deed_here):
        return
    named = {x for x in re.findall(r"\w+", f"{message} {command}") if len(x) > 2} - {"with"}
    since = [x for x in place.tried.values() if x.step > attempt.step and not x.refusal]
    freed = any(x.command in ("stand", "exit", "get up") for x in since)
    bearing = any(
        x.effect in USEFUL
        and not x.command.startswith(("examine", "read", "go ", "look", "ask", "talk", "knock"))
        and (x.effect == "scored" or not named.isdisjoint(x.command.split()[1:]))
        for x in since
    )
    if freed or bearing:
        worth = 4.0
    elif deed_here:
        worth = 0.9 if walking else 0.3
    elif memory.era > attempt.era:
        worth = 0.2 if walking else 0.05
    else:
        return
    worth /= attempt.count ** (1 if freed or bearing else 2)
    yield Offer(command, worth, f'Things have changed since "{command}" failed', again=True)
