"""Deal with what stands in the way, and retry what failed once something has changed."""

import re
from collections.abc import Iterator

from agent.memory import USEFUL, Attempt, Memory, Place
from agent.perception.command import Command
from agent.perception.english import head, kinds, reply_to
from agent.perception.mentions import things_in
from agent.priors import PHRASES, VERBS, weights
from agent.skills.base import CERTAIN, Bidder, Offer
from agent.skills.exploring import staleness
from agent.skills.things import Thing, carried

_W, _REPLIES = weights("obstacles"), PHRASES["replies"]


def clear_the_way(memory: Memory) -> Bidder:
    def bid(place: Place) -> Iterator[Offer]:
        for attempt in place.attempts():
            refusal, command = attempt.refusal, attempt.command
            if refusal is None:
                yield from _go_through(attempt, place) if command.verb in ("open", "unlock") else ()
                continue
            if refusal.needs:
                continue  # That makes it an errand.
            if refusal.kind == "blocked" and _REPLIES["shut"].search(refusal.message.lower()):
                name = _barrier(refusal.message, place)
                yield Offer(Command("open", name), _W["open"], f"The {name} is in the way")
                if re.search(r"\blocked", refusal.message):
                    yield from _unlock(name, carried(memory))
            if asked := _REPLIES["incomplete"].search(reply_to(attempt.text).lower()):
                yield from _complete(memory, command, asked[1])
            if refusal.kind == "locked" and command.verb == "open":
                yield from _unlock(command.thing, carried(memory))
            if refusal.kind in ("blocked", "locked", "refused"):
                yield from _retry(memory, attempt, place)
            if command.way:
                worth = (
                    _W["wall" if memory.statistics.is_wall(attempt) else "way"] / attempt.count**2
                )
                if place.ways.get(command.way) == 1:
                    worth = max(worth, _W["stale way"] * staleness(memory, attempt.step))
                yield Offer(command, worth, f'"{command}" may work now', again=True)

    return bid


def _barrier(message: str, place: Place) -> str:
    named = [x.name for x in things_in(message)]
    door = next(x for x in (*(x for x in named if "door" in kinds(x)), *named, "door"))
    tried, exact = (place.tried.get(Command("open", x)) for x in (head(door), door))
    alike = sum(head(x) == head(door) for x in (*place.scenery, *place.things)) > 1
    full = alike or (tried and "mean" in tried.text)
    return door if full and not (exact and exact.failed_with("unknown", "no_item")) else head(door)


def _unlock(name: str, held: list[Thing]) -> Iterator[Offer]:
    for thing in held:
        if "key" in thing.kinds:
            command = Command("unlock", name, "with", thing.word)
            yield Offer(command, _W["unlock"], f"The {name} is locked")
        elif thing.kinds & {"tool", "weapon"}:
            for verb in ("open", "break"):
                command = Command(verb, name, "with", thing.word)
                yield Offer(command, _W[f"{verb} with"], f"The {thing.name} may force the {name}")
    if "door" in kinds(name):
        yield Offer(Command("knock on", name), _W["knock"], f"Someone may open the {name}")


def _complete(memory: Memory, command: Command, preposition: str) -> Iterator[Offer]:
    """The parser has asked what to do it with, so it knows a longer form of the command."""
    for tool in carried(memory) if command.thing and not command.second else ():
        longer = Command(command.verb, command.thing, preposition, tool.word)
        handy = bool(tool.kinds & {"tool", "key", "blade", "digger"})
        worth = _W["with a tool" if handy else "with anything"] * memory.statistics.luck(
            longer.verb
        )
        if tool.word != command.thing:
            yield Offer(longer, worth, f"The game asked what to {command} {preposition}")


def _go_through(attempt: Attempt, place: Place) -> Iterator[Offer]:
    name = attempt.command.thing
    if attempt.effect == "nothing":
        return
    if attempt.command.verb == "unlock":
        opened = place.tried.get(command := Command("open", name))
        due = attempt.effect in USEFUL and opened is not None and opened.step < attempt.step
        yield Offer(command, _W["unlocked"], f"The {name} is unlocked", again=due)
    elif "door" in kinds(name) and not place.all_exits_known:
        ways: list[str] = []
        for sentence, named in place.signposts.items():
            if head(name) in sentence:
                ways += named
        for way in (x for x in ways if x not in place.exits or place.exits[x].to is None):
            yield Offer(Command("go", way), _W["through"], f"The {name} that I opened leads {way}")
        if not any(x.walked and place.ways.get(y) and y in ways for y, x in place.exits.items()):
            worth = _W["enter beside a way" if ways else "enter"]
            yield Offer(Command("enter", name), worth, f"The {name} is open")


def _retry(memory: Memory, attempt: Attempt, place: Place) -> Iterator[Offer]:
    assert attempt.refusal is not None
    command, message = attempt.command, attempt.refusal.message.lower()
    # A thing that is certainly there, and was refused in the author's own words, is a puzzle.
    authored = command.thing in memory.certain and not _REPLIES["stock"].search(message)
    authored &= attempt.step > memory.lives.born_at
    conditional = command.way or attempt.failed_with("locked") or _REPLIES["until"].search(message)
    deed_here = place.changed_at > attempt.step
    if not (conditional or authored) or (memory.statistics.is_wall(attempt) and not deed_here):
        return
    named = {x for x in re.findall(r"\w+", f"{message} {command}") if len(x) > 2} - {"with"}
    since = [x for x in place.attempts() if x.step > attempt.step and not x.refusal]
    freed = any(str(x.command) in ("stand", "exit", "get up") for x in since)
    bearing = any(
        x.effect in USEFUL
        and x.command.stem not in (*VERBS["looking"], "go", "knock")
        and (x.effect == "scored" or not named.isdisjoint(x.command.words[1:]))
        for x in since
    )
    if freed or bearing:
        worth = _W["retry"] / attempt.count * (CERTAIN if authored else 1)
    elif deed_here or memory.era > attempt.era:
        when = "here" if deed_here else "elsewhere"
        worth = _W[f"retry {'a way' if command.way else 'a deed'} {when}"] / attempt.count**2
    else:
        return
    if place.ways.get(command.way) == 1 and memory.deeds > attempt.deeds:
        worth = _W["retry a way here"] * CERTAIN / (1 if deed_here else attempt.count**2)
    yield Offer(command, worth, f'Things have changed since "{command}" failed', again=True)
