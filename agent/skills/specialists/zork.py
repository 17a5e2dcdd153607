"""Play treasure hunts in the manner of Zork.

Treasures score again when they are put in one container, such as a trophy case, and an egg may be
one of them. A troll or a thief is a foe, and a sword is the weapon to use.
"""

from collections.abc import Iterator
from dataclasses import replace

from agent.memory import Memory, Place
from agent.perception.command import Command
from agent.perception.english import head
from agent.priors import WORDS, weights
from agent.skills.base import URGENT, Bidder, Offer
from agent.skills.fighting import attacks_on, best_weapon
from agent.skills.things import Thing, around, carried

_WEIGHTS = weights("hoarding")
MOST_TESTS = 3
_FOES = ("thief", "troll")


def fight(memory: Memory) -> Bidder:
    """Offer to attack a troll or a thief, with a sword if one is carried."""
    swords = [thing.word for thing in carried(memory) if head(thing.name) == "sword"]
    weapon = swords[0] if swords else best_weapon(memory)

    def bid(place: Place) -> Iterator[Offer]:
        for thing in around(memory, place):
            if head(thing.name) in _FOES:
                yield from attacks_on(memory, place, thing, weapon, known_foe=True)

    return bid


def _is_precious(thing: Thing) -> bool:
    return head(thing.name) == "egg" or bool(thing.kinds & WORDS["groups"]["precious"])


def hoard(memory: Memory) -> Bidder | None:
    """Try a treasure in a few fixed containers. Once one scores, bring the others there."""
    lives = memory.lives
    if not lives.treasures:
        return None
    held = [thing for thing in carried(memory) if lives.prizes(thing.name)]
    scored = [store for store in lives.stores if store.effect == "scored"]
    tested = {(store.place, store.command.second) for store in lives.stores}
    spare = [thing for thing in held if _is_precious(thing)]
    testing = spare and not scored and len(tested) < MOST_TESTS
    last = lives.stores[-1] if lives.stores else None

    def bid(place: Place) -> Iterator[Offer]:
        if last and last.step == memory.steps and last.place == place.key:
            put_in_vain = last.command.second and last.effect != "scored"
            if put_in_vain:
                reason = f"The {last.command.thing} brought no points there"
                yield Offer(Command("take", last.command.thing), URGENT * 2, reason, again=True)
        # It is done in passing, even on the way to something urgent.
        haste = URGENT if place is memory.here else 1
        if scored and scored[-1].place == place.key and scored[-1].step > lives.born_at:
            example = scored[-1].command
            for treasure in held:
                command = replace(example, thing=treasure.word)
                yield Offer(command, _WEIGHTS["store"] * haste, f'"{example}" scored')
        if not testing:
            return
        for box in around(memory, place):
            fixed = box.chance == 1 and box.name not in memory.ever_held
            opening = place.tried.get(Command("open", box.word))
            is_open = opening and not opening.refusal
            untested = (place.key, box.word) not in tested
            if fixed and is_open and untested and "container" in box.kinds:
                command = Command("put", spare[0].word, "in", box.word)
                yield Offer(command, _WEIGHTS["test"] * haste, "A treasure may belong in there")

    return bid
