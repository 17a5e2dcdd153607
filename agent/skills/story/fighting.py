"""Meet a hostile creature with a weapon."""

import re
from collections.abc import Iterator

from agent.lexicon import FOES
from agent.memory import Memory, Place
from agent.prose.english import head
from agent.skills.base import Bidder, Offer
from agent.skills.story.things import around, carried

ROUNDS = 8
_HOSTILE = re.compile(
    r"attack|menac|brandish|snarl|growl|lunge|swings|blocks|blocking|fends|bars (?:your|the)"
    r"|charges|threaten|hiss|fierce|nasty|vicious"
)
_OVER = re.compile(r"\b(?:dies|dead|killed|corpse|carcass|disappear\w*|vanish\w*|flees)\b")


def fight(memory: Memory) -> Bidder:
    arms = [x for x in carried(memory) if x.kinds & {"weapon", "blade"}]
    weapon = max(arms, key=lambda x: (head(x.name) == "sword", "weapon" in x.kinds), default=None)

    def bid(place: Place) -> Iterator[Offer]:
        for foe in around(memory, place):
            word = head(foe.name)
            if not foe.alive and word not in FOES:
                continue
            about = [x for x in re.split(r"[.\n]", place.texts) if word in x]
            hostile = any(map(_HOSTILE.search, about))
            worth = 3 if hostile else 0.6 if word in FOES else 0.03
            verb = "shoot" if weapon and head(weapon.name) in ("gun", "pistol", "rifle") else "kill"
            command = f"{verb} {foe.word}" + (f" with {weapon.word}" if weapon else "")
            last = place.tried.get(command)
            if last and last.step > memory.lore.born_at:
                ended = last.refusal or _OVER.search(last.text) or word not in last.text.lower()
                rounds = ROUNDS * (1 + memory.lore.deaths.total()) if weapon else 1
                if ended or last.count >= rounds:
                    continue
            elif last and last.refusal:
                continue
            worth *= foe.chance * (1 if weapon else 0.12)
            yield Offer(command, worth, f"The {foe.name} may be a foe", again=True)

    return bid
