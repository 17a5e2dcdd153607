"""What is remembered of one place."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from engine.game import Correction, Observation

Effect = Literal["scored", "moved", "gained", "revealed", "changed", "told", "nothing"]
"""The most that a command did, as far as prose shows."""


@dataclass(slots=True)
class Exit:
    to: str | None = None
    walked: bool = False
    """False while `to` is only assumed, from having come in the opposite way."""
    verbatim: bool = False
    """Its name is a whole command, such as "enter window", and not a direction."""
    surprises: int = 0
    """How often it led somewhere other than before."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """The latest try of one command in one place."""

    command: str
    place: str
    text: str
    refusal: Correction | None
    count: int
    step: int
    era: int
    deeds: int
    held: frozenset[str]
    effect: Effect = "nothing"


@dataclass(slots=True, eq=False)
class Place:
    key: str
    name: str
    description: str = ""
    exits: dict[str, Exit] = field(default_factory=dict)
    things: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    scenery: dict[str, float] = field(default_factory=dict)
    """Nouns that prose mentions here, each with the chance that the game knows it."""
    ways: dict[str, float] = field(default_factory=dict)
    """Directions that prose mentions here, each with the chance that it is an exit."""
    first_things: tuple[str, ...] | None = None
    """What lay here when it was found, and so will again in another life."""
    texts: str = ""
    """The room as first shown, and what opening things there revealed, in lower case."""
    fatal: set[str] = field(default_factory=set)
    tried: dict[str, Attempt] = field(default_factory=dict)
    visits: int = 0
    seen_at: int = 0

    def absorb(
        self, ways: Mapping[str, float], scenery: Mapping[str, float], seen: Observation
    ) -> None:
        """Add what one passage of prose said of this place."""
        self.things = seen.objects or ()
        self.ways |= {way: max(odds, self.ways.get(way, 0)) for way, odds in ways.items()}
        self.scenery |= {
            x: odds and max(odds, self.scenery.get(x, 0)) for x, odds in scenery.items()
        }
        if not self.texts or (seen.command or "").startswith(("open ", "go ", "look")):
            text = seen.text.lower()
            self.texts = self.texts if text in self.texts else f"{self.texts}\n{text}"[-6000:]

    def command_for(self, way: str) -> str:
        return way if way in self.exits and self.exits[way].verbatim else f"go {way}"

    def barrier(self, way: str) -> Attempt | None:
        """The refusal that the last try of this exit met."""
        attempt = self.tried.get(self.command_for(way))
        return attempt if attempt and attempt.refusal else None

    def unexplored(self) -> list[str]:
        return [
            way for way, exit in self.exits.items() if exit.to is None and not self.barrier(way)
        ]
