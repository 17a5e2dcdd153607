"""Knows: games whose spells have made-up names and a stated use, and are learnt before casting."""

import re
from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.perception.command import Command
from agent.perception.english import look_up
from agent.priors import weights
from agent.skills.base import Bidder, Offer
from agent.skills.things import Thing, around, carried

_W = weights("spells")
_SPELL = re.compile(r"\b([a-z]{4,}) spell(?:: | \(| -+ )([^.)\n\"]+)")


def cast(memory: Memory) -> Bidder | None:
    named = memory.instructions.findings(_SPELL.findall)
    if not (spells := {name: use for name, use in named if not look_up(name).parts}):
        return None
    handled, dark = memory.handled, any(place.dark for place in memory.places.values())

    def is_ready(spell: str) -> bool:
        mine = [x for x in handled.values() if spell in x.command.words]
        last = max(mine, key=lambda attempt: attempt.step, default=None)
        learning = handled.get(Command("learn", spell))
        return last is not None and (last is learning or bool(learning and learning.refusal))

    def bid(place: Place) -> Iterator[Offer]:
        for spell, use in spells.items():
            worths = {x.word: _fit(use, x, place) for x in around(memory, place)}
            worked = any(x.verb == spell and y.effect != "nothing" for x, y in handled.items())
            if re.search(r"\blight\b", use) and not worked:
                worths |= {
                    x.word: _W["light in need" if dark else "light"] for x in carried(memory)[:2]
                }
            if re.search(r"\b(?:write|copy)\b", use):
                scrolls = " ".join(y.text for x, y in handled.items() if "scroll" in x.words)
                fresh = (x for x in spells if x in scrolls and Command(spell, x) not in handled)
                worths = dict.fromkeys(fresh, _W["copy"])
            targets = [x for x in worths if Command(spell, x) not in place.tried]
            if targets and spell not in memory.statistics.unknown_words:
                target, reason = (
                    max(targets, key=worths.__getitem__),
                    f"The {spell} spell is said to {use}",
                )
                if is_ready(spell):
                    yield Offer(Command(spell, target), worths[target] * _W["ready"], reason)
                else:
                    yield Offer(Command("learn", spell), worths[target], reason, again=True)

    return bid


def _fit(use: str, thing: Thing, place: Place) -> float:
    opened = place.tried.get(Command("open", thing.word))
    if re.search(r"\b(?:open|unlock)", use) and opened and opened.refusal:
        return _W["on a lock" if opened.failed_with("locked") else "on what is shut"]
    if re.search(r"animal|beast|creature|person|mind|being", use) and thing.alive:
        return _W["on a creature" if thing.chance >= 0.9 else "on a doubtful creature"]
    return _W["on anything"] * thing.chance
