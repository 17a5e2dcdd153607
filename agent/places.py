"""What is remembered of one place."""

from dataclasses import dataclass, field

from engine.game import Correction


@dataclass(slots=True)
class Exit:
    to: str | None = None
    walked: bool = False
    """False while `to` is only assumed, from having come in the opposite way."""
    verbatim: bool = False
    """Its name is a whole command, such as "enter window", and not a direction."""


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


@dataclass(slots=True, eq=False)
class Place:
    key: str
    name: str
    description: str = ""
    exits: dict[str, Exit] = field(default_factory=dict)
    things: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    scenery: tuple[str, ...] = ()
    """Nouns that prose mentions here, which may or may not be things."""
    texts: str = ""
    """The room as first shown, and what opening things there revealed, in lower case."""
    scored: list[str] = field(default_factory=list)
    fatal: set[str] = field(default_factory=set)
    tried: dict[str, Attempt] = field(default_factory=dict)
    visits: int = 0
    seen_at: int = 0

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
