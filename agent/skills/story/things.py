"""The things that a command could name in a place, and how to name them."""

from dataclasses import dataclass
from functools import lru_cache

from agent.memory import Attempt, Memory, Place
from agent.prose.english import head, is_alive, kinds

_HANDY = {"door", "control", "vehicle", "switched", "perch"}


@dataclass(frozen=True, slots=True)
class Thing:
    name: str
    word: str
    """What to call it in a command."""
    chance: float
    """That the game knows it."""
    loose: bool = False
    held: bool = False
    alive: bool = False

    @property
    def kinds(self) -> frozenset[str]:
        return kinds(self.name)


def carried(memory: Memory) -> list[Thing]:
    names = memory.inventory
    return [Thing(x, _word(x, names), 1.0, held=True) for x in names]


def around(memory: Memory, place: Place) -> list[Thing]:
    return _around(memory, place, memory.steps)


@lru_cache(maxsize=2)  # Most skills ask, one after another.
def _around(memory: Memory, place: Place, _step: int) -> list[Thing]:
    verdicts: dict[str, float] = {}
    for attempt in place.tried.values():
        if (verdict := _verdict(attempt)) is not None:
            verdicts[head(attempt.command)] = verdict
    trust = memory.lore.scenery_odds()
    sure = [*place.things, *(x for x, odds in place.scenery.items() if odds == 1)]
    rivals = [*sure, *memory.inventory, *(x for x in place.scenery if "door" in kinds(x))]
    taken = {head(x) for x in (*sure, *memory.inventory)}
    things: dict[str, Thing] = {}
    for name in (*sure, *place.scenery):
        word = _word(name, rivals) if name in sure else head(name)
        odds = 0.9 if name in place.things else place.scenery[name]
        chance = verdicts.get(head(name), odds if name in sure else min(odds * trust, 0.9))
        again = name not in sure and word in taken
        titular = word in place.name.lower().split() and not kinds(name) & _HANDY
        if titular and odds < 0.75 and word not in verdicts:
            chance *= 0.3  # It is probably the room itself.
        if odds and chance and not again and (place.key, word) not in memory.lore.twins:
            alive = is_alive(name) or head(name) in memory.lore.people
            alive &= word not in memory.lore.lifeless
            things.setdefault(word, Thing(name, word, chance, name in place.things, alive=alive))
    return [x for x in things.values() if head(x.name) not in memory.unknown_words]


def _word(name: str, company: tuple[str, ...] | list[str]) -> str:
    """The last word is the one that a parser is likeliest to know, unless two things share it."""
    if " of " in name:
        return head(name)
    alike = (x for x in company if head(x) == head(name))
    return name if any(x not in name and name not in x for x in alike) else head(name)


def _verdict(attempt: Attempt) -> float | None:
    """What the answer to a command about one thing shows of whether that thing exists."""
    words, refusal = attempt.command.split(), attempt.refusal
    if words[0] == "go" or len(words) < 2 or (len(words) > 3 and refusal):
        return None
    if refusal and refusal.kind == "unknown":
        return None
    if refusal and refusal.kind == "no_item":
        return 0
    return 0.4 if words[0] == "examine" and attempt.effect == "nothing" else 1
