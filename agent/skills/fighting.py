"""Meet a hostile creature with a weapon."""

import re
from collections.abc import Iterator

from agent.memory import Attempt, Memory, Place
from agent.perception.command import Command
from agent.perception.english import head
from agent.priors import PHRASES, WORDS, weights
from agent.skills.base import URGENT, Bidder, Offer
from agent.skills.things import Thing, around, carried

_WEIGHTS, _REPLIES, _GROUPS = weights("fighting"), PHRASES["replies"], WORDS["groups"]


def fight(memory: Memory) -> Bidder:
    """Offer to attack each creature with the best weapon in hand, above all a hostile one."""
    weapon = best_weapon(memory)

    def bid(place: Place) -> Iterator[Offer]:
        for thing in around(memory, place):
            known_foe = head(thing.name) in _GROUPS["foes"]
            if thing.alive or known_foe:
                yield from attacks_on(memory, place, thing, weapon, known_foe=known_foe)

    return bid


def attacks_on(
    memory: Memory, place: Place, foe: Thing, weapon: str, *, known_foe: bool
) -> Iterator[Offer]:
    """Offer a blow at `foe`, unless that fight is over. `weapon` is empty for bare hands.

    A `known_foe` is worth attacking even if the text doesn't call it hostile.
    """
    word = head(foe.name)
    verb = "shoot" if head(weapon) in _GROUPS["guns"] else "kill"
    command = Command(verb, foe.word, "with" if weapon else "", weapon)
    last = place.tried.get(command)
    if last and (last.refusal or _is_over(memory, last, word)):
        return
    about = [sentence for sentence in re.split(r"[.\n]", place.texts) if word in sentence]
    if any(map(_REPLIES["hostile"].search, about)):
        worth = _WEIGHTS["hostile"]
    else:
        worth = _WEIGHTS["foe" if known_foe else "anyone"]
    worth *= foe.chance * (1 if weapon else _WEIGHTS["unarmed"])
    # A fight that was once won is worth losing now and then.
    won = any(deed.command == command for deed in memory.lives.best_deeds)
    if not won:
        worth *= _WEIGHTS["lost fight"] ** memory.lives.deaths[place.key]
    if last and last.step == memory.steps and weapon:
        worth = URGENT  # A foe who has been struck won't wait.
    yield Offer(command, worth, f"The {foe.name} may be a foe", again=True)


def best_weapon(memory: Memory) -> str:
    """The word for a carried weapon, or failing that a blade. Empty if there is neither."""
    for kind in ("weapon", "blade"):
        for thing in carried(memory):
            if kind in thing.kinds:
                return thing.word
    return ""


def _is_over(memory: Memory, blow: Attempt, foe: str) -> bool:
    """Whether a fight of this life has ended, or has gone on for too many blows."""
    rounds = _WEIGHTS["rounds"] * (1 + memory.lives.deaths.total()) if blow.command.second else 1
    ended = _REPLIES["beaten"].search(blow.text) or foe not in blow.text.lower()
    return blow.step > memory.lives.born_at and bool(ended or blow.count >= rounds)
