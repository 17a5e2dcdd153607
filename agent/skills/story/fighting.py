"""Meet a hostile creature with a weapon."""

from collections.abc import Iterator

from agent.lexicon import FOES, WEAPONS
from agent.memory import Memory, Place
from agent.skills.base import Bidder, Offer

ROUNDS = 6


def fight(memory: Memory) -> Bidder:
    weapon = next((x for kind in WEAPONS for x in memory.inventory if x.endswith(kind)), None)

    def bid(place: Place) -> Iterator[Offer]:
        for foe in sorted(FOES & {x.split()[-1] for x in (*place.things, *place.scenery)}):
            command = f"attack {foe} with {weapon}"
            last = place.tried.get(command)
            over = last and (last.count >= ROUNDS or foe not in last.text.lower() or last.refusal)
            if weapon and not over:
                yield Offer(command, 11, f"The {foe} looks hostile", again=True)

    return bid
