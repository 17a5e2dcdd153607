"""Deal with what stands in the way, and retry what failed once something has changed."""

import re
from collections.abc import Iterator

from agent.memory import USEFUL, Attempt, Memory, Place
from agent.perception.command import Command
from agent.perception.english import head, kinds, reply_to
from agent.perception.mentions import things_in
from agent.priors import PHRASES, VERBS, weights
from agent.skills.base import Bidder, Offer
from agent.skills.exploring import staleness
from agent.skills.things import Thing, carried

_WEIGHTS, _REPLIES = weights("obstacles"), PHRASES["replies"]


def clear_the_way(memory: Memory) -> Bidder:
    """For each refused command, offer to open or unlock what blocked it, or to try it again."""

    def bid(place: Place) -> Iterator[Offer]:
        for attempt in place.attempts():
            refusal, command = attempt.refusal, attempt.command
            if refusal is None:
                if command.verb in ("open", "unlock"):
                    yield from _go_through(attempt, place)
                continue
            if refusal.needs:
                continue  # That makes it an errand.
            if refusal.kind == "blocked" and _REPLIES["shut"].search(refusal.message.lower()):
                name = _barrier(refusal.message, place)
                yield Offer(Command("open", name), _WEIGHTS["open"], f"The {name} is in the way")
                if re.search(r"\blocked", refusal.message):
                    yield from _unlock(name, carried(memory))
            if asked := _REPLIES["incomplete"].search(reply_to(attempt.text).lower()):
                yield from _complete(memory, command, asked[1])
            if refusal.kind == "locked" and command.verb == "open":
                yield from _unlock(command.thing, carried(memory))
            if refusal.kind in ("blocked", "locked", "refused") and not place.reported:
                yield from _retry(memory, attempt, place)
            if command.way:
                sort = "wall" if memory.statistics.is_wall(attempt) else "way"
                worth = _WEIGHTS[sort] / attempt.count**2
                if place.ways.get(command.way) == 1:
                    worth = max(worth, _WEIGHTS["stale way"] * staleness(memory, attempt.step))
                yield Offer(command, worth, f'"{command}" may work now', again=True)

    return bid


def _barrier(message: str, place: Place) -> str:
    """Name the thing that a refusal says is in the way: in full only if one word is ambiguous."""
    named = [mention.name for mention in things_in(message)]
    doors = [name for name in named if "door" in kinds(name)]
    door = (doors or named or ["door"])[0]
    by_word = place.tried.get(Command("open", head(door)))
    in_full = place.tried.get(Command("open", door))
    namesakes = [name for name in (*place.scenery, *place.things) if head(name) == head(door)]
    ambiguous = len(namesakes) > 1 or (by_word and "mean" in by_word.text)
    rejected = in_full and in_full.failed_with("unknown", "no_item")
    return door if ambiguous and not rejected else head(door)


def _unlock(name: str, held: list[Thing]) -> Iterator[Offer]:
    for thing in held:
        if "key" in thing.kinds:
            command = Command("unlock", name, "with", thing.word)
            yield Offer(command, _WEIGHTS["unlock"], f"The {name} is locked")
        elif thing.kinds & {"tool", "weapon"}:
            for verb in ("open", "break"):
                command = Command(verb, name, "with", thing.word)
                yield Offer(
                    command, _WEIGHTS[f"{verb} with"], f"The {thing.name} may force the {name}"
                )
    if "door" in kinds(name):
        yield Offer(Command("knock on", name), _WEIGHTS["knock"], f"Someone may open the {name}")


def _complete(memory: Memory, command: Command, preposition: str) -> Iterator[Offer]:
    """Offer the command with each belonging, since the parser has asked what to do it with."""
    if not command.thing or command.second:
        return
    luck = memory.statistics.luck(command.verb)
    for tool in carried(memory):
        longer = Command(command.verb, command.thing, preposition, tool.word)
        handy = bool(tool.kinds & {"tool", "key", "blade", "digger"})
        worth = _WEIGHTS["with a tool" if handy else "with anything"] * luck
        if tool.word != command.thing:
            yield Offer(longer, worth, f"The game asked what to {command} {preposition}")


def _go_through(attempt: Attempt, place: Place) -> Iterator[Offer]:
    """Offer to open what was unlocked, and to go through a door that was opened."""
    name = attempt.command.thing
    if attempt.effect == "nothing":
        return
    if attempt.command.verb == "unlock":
        opened = place.tried.get(command := Command("open", name))
        due = attempt.effect in USEFUL and opened is not None and opened.step < attempt.step
        yield Offer(command, _WEIGHTS["unlocked"], f"The {name} is unlocked", again=due)
    elif "door" in kinds(name) and not place.all_exits_known:
        ways: list[str] = []
        for sentence, named in place.signposts.items():
            if head(name) in sentence:
                ways += named
        for way in ways:
            if way not in place.exits or place.exits[way].to is None:
                yield Offer(
                    Command("go", way), _WEIGHTS["through"], f"The {name} that I opened leads {way}"
                )
        walked = [way for way, exit in place.exits.items() if exit.walked and place.ways.get(way)]
        if set(ways).isdisjoint(walked):
            worth = _WEIGHTS["enter beside a way" if ways else "enter"]
            yield Offer(Command("enter", name), worth, f"The {name} is open")


def _retry(memory: Memory, attempt: Attempt, place: Place) -> Iterator[Offer]:
    """Offer a command that a story refused again, at a worth that depends on what has changed."""
    assert attempt.refusal is not None
    command, message = attempt.command, attempt.refusal.message.lower()
    conditional = command.way or attempt.failed_with("locked") or _REPLIES["until"].search(message)
    deed_here = place.changed_at > attempt.step
    if not conditional or (memory.statistics.is_wall(attempt) and not deed_here):
        return
    named = {word for word in re.findall(r"\w+", f"{message} {command}") if len(word) > 2} - {
        "with"
    }
    since = [later for later in place.attempts() if later.step > attempt.step and not later.refusal]
    freed = any(str(later.command) in ("stand", "exit", "get up") for later in since)
    bearing = any(
        later.effect in USEFUL
        and later.command.stem not in (*VERBS["looking"], "go", "knock")
        and (later.effect == "scored" or not named.isdisjoint(later.command.words[1:]))
        for later in since
    )
    if freed or bearing:
        worth = _WEIGHTS["retry"] / attempt.count
    elif deed_here or memory.world_changes > attempt.world_changes:
        when = "here" if deed_here else "elsewhere"
        worth = _WEIGHTS[f"retry {'a way' if command.way else 'a deed'} {when}"] / attempt.count**2
    else:
        return
    yield Offer(command, worth, f'Things have changed since "{command}" failed', again=True)
