"""What the registry needs of anything that it keeps."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Self

from agent.models.queue import Queue
from engine.events import EventBus
from ui.sessions.models import Models
from ui.sessions.solving import AT_ONCE
from ui.sessions.store.games import Games, Unplayed
from ui.sessions.store.links import Links
from ui.sessions.store.transcripts import Transcripts
from ui.sessions.store.worms import Worms
from ui.sessions.workers import Workers


@dataclass(frozen=True)
class Services:
    """What all live games share."""

    models: Models
    workers: Workers
    games: Games
    worms: Worms
    links: Links
    transcripts: Transcripts
    searches: Queue = field(default_factory=lambda: Queue(AT_ONCE))
    """The line for hints and walkthroughs."""


class Live(ABC):
    """A game in memory, which stores itself. Emits `changed` on `bus` when there is news."""

    PREFIX: ClassVar[str] = ""
    """Before the id, in its key: a worm and a game may have the same id."""
    MISSING: ClassVar[str]
    """What is said of an id that nobody has."""

    def __init__(self, id: str, services: Services) -> None:
        self.id, self.key = id, self.PREFIX + id
        self.bus = EventBus()
        self.viewer: object = None
        """Marks the one connection that is following it."""
        self.visitor = ""
        """The address that it was started or resumed from, whose share of the store it takes."""
        self._services, self._models = services, services.models

    @classmethod
    @abstractmethod
    def restore(cls, id: str, services: Services, unplayed: Unplayed | None) -> Self | None:
        """The stored session of this id, or else the one that `unplayed` stands for."""

    @property
    @abstractmethod
    def unplayed(self) -> Unplayed | None:
        """All that it takes to open it again, as long as nothing has been played."""

    @abstractmethod
    def catch_up(self) -> None:
        """Take up what the store has, if that differs from what is in memory."""

    @abstractmethod
    def stop(self) -> None:
        """Give up the work in hand."""

    @property
    def busy(self) -> bool:
        """Whether it has to stay in memory."""
        return bool(self.viewer)

    @property
    def has_process(self) -> bool:
        return False

    def rest(self) -> None:  # noqa: B027 - most hold none
        """Free its child process, unless that is at work. The next command starts another."""
