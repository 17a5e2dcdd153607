"""An offer together with the walk to it."""

from dataclasses import dataclass

from agent.memory import Memory, Place
from agent.routes import Route
from agent.skills.base import Offer


@dataclass(frozen=True)
class Option:
    offer: Offer
    route: Route

    @property
    def value(self) -> float:
        return self.offer.worth - self.route.length

    @property
    def command(self) -> str:
        """The first step."""
        return self.route.legs()[0][1] if self.route.length else self.offer.command

    @property
    def reason(self) -> str:
        return self.offer.reason + (": going there." if self.route.length else ".")


def is_sensible(offer: Offer, place: Place, memory: Memory) -> bool:
    """Whether memory allows it: not fatal, not in unknown words, and not tried already."""
    command = offer.command
    if command in place.fatal or command in memory.lore.fatal:
        return False
    if not command.startswith("go ") and not memory.unknown_words.isdisjoint(command.split()):
        return False
    return not memory.from_prose or offer.again or command not in place.tried
