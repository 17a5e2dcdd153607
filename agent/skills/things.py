"""The things that a command could name in a place, and how to name them."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from agent.memory import Attempt, Memory, Place
from agent.perception.command import Command
from agent.perception.english import head, is_alive, kinds, singular
from agent.priors import WORDS, weights

_WEIGHTS, _KEEP = weights("things"), weights("keeping")


class Thing(NamedTuple):
    """Something that a command could name, with what is believed of it."""

    name: str
    word: str
    """What to call it in a command."""
    chance: float
    """The odds that the game knows it."""
    loose: bool = False
    held: bool = False
    alive: bool = False
    certain: bool = False

    @property
    def kinds(self) -> frozenset[str]:
        return kinds(self.name)


def carried(memory: Memory) -> list[Thing]:
    return _carried(memory, memory.steps)


def around(memory: Memory, place: Place) -> list[Thing]:
    """List the things, people and scenery of a place that the game may know."""
    bare = not (place.things or place.scenery or place.people)
    return [] if bare else _around(memory, place, memory.steps)


def is_loose(memory: Memory, name: str) -> bool:
    """Whether a thing may be carried off, which is assumed until the game shows otherwise."""
    attempt = memory.handled.get(Command("take", name))
    refused = attempt and attempt.failed_with("refused") and name not in attempt.held
    return not refused and name not in memory.fixtures


def keep(memory: Memory, name: str) -> float:
    """How much a thing is worth keeping when the hands are full."""
    worth = max((_KEEP.get(kind, 0) for kind in kinds(name)), default=0)
    if memory.lives.prizes(name) or name in memory.latest.goal_items:
        worth += _KEEP["treasure"]
    return worth


@lru_cache(maxsize=2)  # Most skills ask, one after another.
def _carried(memory: Memory, _step: int) -> list[Thing]:
    things = []
    for name in memory.inventory:
        certain = name in memory.certain
        word = name if certain else _one(_word(name, memory.inventory), memory)
        things.append(Thing(name, word, chance=1, held=True, certain=certain))
    return things


@lru_cache(maxsize=2)
def _around(memory: Memory, place: Place, _step: int) -> list[Thing]:
    """Build the list for `around`. `_step` only keeps the cache from outliving a turn."""
    told, learnt = memory.instructions, memory.statistics
    things: dict[str, Thing] = {}
    for name in (*place.things, *place.people):
        if name in memory.certain:
            loose, alive = name not in memory.fixtures, name in place.people
            things[name] = Thing(name, name, chance=1, loose=loose, alive=alive, certain=True)
    verdicts: dict[str, float] = {}
    for command, attempt in place.tried.items():
        if (verdict := _verdict(attempt)) is not None:
            verdicts[singular(command.noun)] = verdict
    sure = [name for name in place.things if name not in things]
    sure += [name for name, odds in place.scenery.items() if odds == 1]
    rivals = [*sure, *memory.inventory, *(name for name in place.scenery if "door" in kinds(name))]
    taken = {head(name) for name in (*sure, *memory.inventory)}
    for name in (*sure, *place.scenery):
        word = _one(_word(name, rivals) if name in sure else head(name), memory)
        odds = place.odds.get(name) or place.scenery[name]
        likely = odds
        if name not in sure:
            likely = min(odds * learnt.scenery_odds(), _WEIGHTS["scenery at most"])
        if odds < 0.9:
            likely *= learnt.presence(singular(head(name)))
        chance = verdicts.get(singular(head(name)), likely)
        if (place.key, head(name)) in learnt.inert:
            chance *= _WEIGHTS["inert"]
        # A noun in the room's own title, as "forest" in "Forest Path", is seldom a thing.
        titular = word in place.name.lower().split() and not kinds(name) & WORDS["groups"]["handy"]
        if titular and odds < _WEIGHTS["titular below"] and word not in verdicts:
            chance *= _WEIGHTS["titular"]
        duplicate = (name not in sure and word in taken) or (place.key, word) in learnt.twins
        if odds and chance and not duplicate and head(name) not in learnt.unknown_words:
            alive = (is_alive(name) or head(name) in told.people) and word not in told.lifeless
            things.setdefault(
                singular(word), Thing(name, word, chance, name in place.things, alive=alive)
            )
    return list(things.values())


def _word(name: str, company: Collection[str]) -> str:
    """Choose what to call a thing: its last word, unless another in `company` shares that."""
    if " of " in name:
        return head(name)
    alike = (other for other in company if head(other) == head(name))
    return name if any(other not in name and name not in other for other in alike) else head(name)


def _one(word: str, memory: Memory) -> str:
    """Make a word singular if the parser takes such things only one at a time."""
    return singular(word) if word in memory.statistics.singly else word


def _verdict(attempt: Attempt) -> float | None:
    """What the answer to a command about one thing shows of whether that thing exists."""
    command = attempt.command
    if command.way or not command.thing or attempt.failed_with("unknown"):
        return None
    if len(command.words) > 3 and attempt.refusal:
        return None
    if attempt.failed_with("no_item"):
        return 0
    return _WEIGHTS["dull"] if command.verb == "examine" and attempt.effect == "nothing" else 1
