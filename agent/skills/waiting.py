"""Use the senses, look again and wait, when little else is left."""

from collections.abc import Iterator

from agent.memory import Memory, Place
from agent.perception.command import LOOK, Command
from agent.priors import USES, weights
from agent.skills.base import Bidder, Offer

_WEIGHTS, _WAIT = weights("waiting"), Command("wait")
_IDLE = {Command(verb): worth for verb, worth in USES["nothing", ""].items()}


def wait(memory: Memory) -> Bidder:
    """Offer to wait, to use the senses, and to look again at a place that may have changed."""
    luck = memory.statistics.luck

    def bid(place: Place) -> Iterator[Offer]:
        if place is memory.here:
            waited = place.tried.get(_WAIT)
            # With nowhere to go, the story is likely to be one that moves on by itself.
            free = any(exit.walked and exit.to != place.key for exit in place.exits.values())
            worth = _WEIGHTS["wait" if free else "wait confined"] / (
                1 + (waited.count if waited else 0)
            )
            if waited and len(waited.text) > 60 and waited.effect != "nothing":
                worth = _WEIGHTS["wait again"]
            yield Offer(_WAIT, worth, "Something may happen", again=True)
        elif place.dark:
            return
        for command, worth in _IDLE.items():
            yield Offer(command, worth * luck(command.verb), "Little else is left to try")
        looked = place.tried.get(LOOK)
        if not place.reported and place.changed_at > (looked.step if looked else 0):
            worth = _WEIGHTS["look again"] * luck("look", _WEIGHTS["usual look"])
            yield Offer(LOOK, worth, "What I did may have changed this place", again=True)

    return bid
