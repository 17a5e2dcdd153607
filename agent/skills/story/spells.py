"""Cast the spells that the text names, on things that fit what it says they do."""

import re
from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.prose.titles import DARKNESS
from agent.skills.base import Bidder, Offer
from agent.skills.story.things import Thing, around, carried


def cast_spells(memory: Memory) -> Bidder:
    spells, held = memory.lore.hints.spells, carried(memory)
    dark = any(place.name == DARKNESS for place in memory.places.values())

    def is_ready(spell: str) -> bool:
        """A spell may have to be learnt before each casting."""
        mine = [x for x in memory.handled.values() if spell in x.command.split()]
        last = max(mine, key=lambda attempt: attempt.step, default=None)
        learning = memory.handled.get(f"learn {spell}")
        return last is not None and (last is learning or bool(learning and learning.refusal))

    def bid(place: Place) -> Iterator[Offer]:
        for spell, use in spells.items():
            casts = [(f"{spell} {x.word}", _fit(use, x, place)) for x in around(memory, place)]
            done = [x for x in memory.handled.values() if x.command.startswith(f"{spell} ")]
            if re.search(r"\blight\b", use) and not any(x.effect != "nothing" for x in done):
                casts += [(f"{spell} {x.word}", 3 if dark else 0.8) for x in held[:2]]
            if re.search(r"\b(?:write|copy)\b", use):
                casts = [(f"{spell} {x}", 1) for x in spells if _on_scroll(memory, x)]
                casts = [x for x in casts if x[0] not in memory.handled]
            casts = [x for x in casts if x[0] not in place.tried]
            command, worth = max(casts, key=lambda cast: cast[1], default=("", 0))
            reason = f"The {spell} spell is said to {use}"
            if spell not in memory.unknown_words and command:
                step = command if is_ready(spell) else f"learn {spell}"
                yield Offer(step, worth * (1.5 if step == command else 1), reason, step != command)

    return bid


def _on_scroll(memory: Memory, spell: str) -> bool:
    return any(spell in x.text and "scroll" in x.command for x in memory.handled.values())


def _fit(use: str, thing: Thing, place: Place) -> float:
    opened = place.tried.get(f"open {thing.word}")
    if re.search(r"\b(?:open|unlock)", use) and opened and opened.refusal:
        return 2 if opened.refusal.kind == "locked" else 0.2
    if re.search(r"animal|beast|creature|person|mind|being", use) and thing.alive:
        return 1 if thing.chance >= 0.9 else 0.1
    return 0.02 * thing.chance
