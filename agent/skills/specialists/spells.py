"""Learn and cast spells that have made-up names and a stated use."""

import re
from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.perception.command import Command
from agent.perception.english import look_up
from agent.priors import weights
from agent.skills.base import Bidder, Offer
from agent.skills.things import Thing, around, carried

_WEIGHTS = weights("spells")
_SPELL = re.compile(r"\b([a-z]{4,}) spell(?:: | \(| -+ )([^.)\n\"]+)")


def cast(memory: Memory) -> Bidder | None:
    """Offer to learn each known spell, and to cast it on the thing that best fits its use."""
    named = memory.instructions.findings(_SPELL.findall)
    if not (spells := {name: use for name, use in named if not look_up(name).parts}):
        return None
    handled, dark = memory.handled, any(place.dark for place in memory.places.values())

    def is_ready(spell: str) -> bool:
        mine = [attempt for attempt in handled.values() if spell in attempt.command.words]
        last = max(mine, key=lambda attempt: attempt.step, default=None)
        learning = handled.get(Command("learn", spell))
        return last is not None and (last is learning or bool(learning and learning.refusal))

    def bid(place: Place) -> Iterator[Offer]:
        for spell, use in spells.items():
            worths = {thing.word: _fit(use, thing, place) for thing in around(memory, place)}
            worked = any(
                command.verb == spell and attempt.effect != "nothing"
                for command, attempt in handled.items()
            )
            if re.search(r"\blight\b", use) and not worked:
                worths |= {
                    thing.word: _WEIGHTS["light in need" if dark else "light"]
                    for thing in carried(memory)[:2]
                }
            if re.search(r"\b(?:write|copy)\b", use):
                scrolls = " ".join(
                    attempt.text
                    for command, attempt in handled.items()
                    if "scroll" in command.words
                )
                fresh = (
                    name
                    for name in spells
                    if name in scrolls and Command(spell, name) not in handled
                )
                worths = dict.fromkeys(fresh, _WEIGHTS["copy"])
            targets = [word for word in worths if Command(spell, word) not in place.tried]
            if targets and spell not in memory.statistics.unknown_words:
                target = max(targets, key=worths.__getitem__)
                reason = f"The {spell} spell is said to {use}"
                if is_ready(spell):
                    yield Offer(Command(spell, target), worths[target] * _WEIGHTS["ready"], reason)
                else:
                    yield Offer(Command("learn", spell), worths[target], reason, again=True)

    return bid


def _fit(use: str, thing: Thing, place: Place) -> float:
    """The worth of casting on a thing a spell whose stated purpose is `use`."""
    opened = place.tried.get(Command("open", thing.word))
    if re.search(r"\b(?:open|unlock)", use) and opened and opened.refusal:
        return _WEIGHTS["on a lock" if opened.failed_with("locked") else "on what is shut"]
    if re.search(r"animal|beast|creature|person|mind|being", use) and thing.alive:
        return _WEIGHTS["on a creature" if thing.chance >= 0.9 else "on a doubtful creature"]
    return _WEIGHTS["on anything"] * thing.chance
