"""Handing a game out by a link, and the game that each of the link's players then has."""

import hashlib
import logging
import sqlite3
from contextlib import closing
from typing import Self

from agent.runs.player import Player
from engine import saves
from engine.errors import BadInput, Busy
from engine.game import Fault
from engine.session import Session
from ui.sessions.live import Services
from ui.sessions.live_game import RESTORED, LiveGame
from ui.sessions.opening import YOURS
from ui.sessions.recorder import open_stored, summary_of
from ui.sessions.state import place_of
from ui.sessions.store.database import Full
from ui.sessions.store.games import Alongside, GamePosition, OverShare, Unplayed
from ui.sessions.store.links import Link
from ui.sessions.store.transcripts import PlayedLine, add_lines
from ui.sessions.tasks import Task
from ui.sessions.workers import Job

LONGEST_TITLE = 80
LONGEST_TEXT = 10_000
"""The characters of one answer that a transcript keeps."""

_log = logging.getLogger(__name__)


def make_link(services: Services, source: Session, author: str, visitor: str) -> Link:
    """Store a copy of a session's game, at its start, for others to play."""
    world = source.capabilities.world
    title = world.spec.title if world else ""
    with closing(source.game.fresh()) as game:
        game.name = _storable(title or game.name.removesuffix(YOURS), LONGEST_TITLE)
        start = Session(game)
        save = saves.dump(start, limited=False).encode()
    return services.links.create(author, visitor, save, summary_of(start))


def player_id(token: str, secret: str) -> str:
    """The id of a player's session, from their link and their browser's secret."""
    return hashlib.sha256(f"{token} {secret}".encode()).hexdigest()[:16]


class LinkedGame(LiveGame):
    """The session of one player at one link.

    The page, HTTP and MCP ask the registry for a LiveGame. This has a prefix that no such key can
    have, in the registry and in the store, so none of them can reach it by any id.
    """

    PREFIX = "player-"

    def __init__(
        self, id: str, services: Services, link: Link, game: GamePosition | Unplayed | None = None
    ) -> None:
        """`game` is what the store has in this player's hand."""
        self.link = link
        super().__init__(id, services, *_open(self.PREFIX + id, services, link, game))
        if self.session.steps:
            self.notice = RESTORED
        elif isinstance(game, GamePosition):
            self.notice = "Your last game could not be restored, so here is a new one."

    @classmethod
    def restore(cls, id: str, services: Services, unplayed: Unplayed | None) -> Self | None:
        key = cls.PREFIX + id
        link = services.links.played_in(key)
        return cls(id, services, link, services.games.in_hand(key)) if link else None

    @property
    def number(self) -> int | None:
        """The number by which the author knows this player, from their first move on."""
        return self._services.transcripts.number_of(self.key)

    def start_line(self, text: str) -> Task:
        """Play a line as the Lighthouse tab does, with the host's model, and one at a time."""
        if self.busy:
            return self.tasks.start_notice(
                "Your last line is still being answered. Then try again."
            )
        return self.tasks.start_command(text, None)

    def start_again(self) -> Task:
        """Begin the link's game anew. The author keeps the transcript of the one before."""
        return Task(self, lambda _: self.begin(_beginning(self._services, self.link))).start()

    def report(self, error: BadInput) -> None:
        if isinstance(error, Full | OverShare):  # Their advice is to use a menu that players lack.
            error = Busy("The host has no space left for your games. Tell whoever sent the link.")
        super().report(error)

    def _reopen(self, game: GamePosition | Unplayed) -> tuple[Session, GamePosition | None]:
        return _open(self.key, self._services, self.link, game)

    def _stored_alongside(self, player: Player) -> Alongside:
        """Write each move into the transcript that the author reads."""
        place = place_of(player)

        def transcribe(connection: sqlite3.Connection, game: int) -> None:
            nonlocal place
            latest = len(player.session.turns) - 1
            lines = [_line(player, latest, place, _fault(player))]
            if latest == 1:  # A game is stored from its first move.
                lines.insert(0, _line(player, 0, place, None))
            add_lines(connection, self.link, self.key, game, lines)
            place = place_of(player)

        return transcribe


def _fault(player: Player) -> Fault | None:
    """Why the latest line did nothing. A world reports that, and a story's prose is read for it."""
    read = player.memory.latest
    if player.session.turns[-1].restated:
        return "unknown"  # Without the model it would have failed.
    if correction := player.session.turns[-1].observation.correction:
        return correction.kind
    if read.unheard:
        return "unknown"
    return read.correction.kind if read.correction else None


def _line(player: Player, number: int, place: str, fault: Fault | None) -> PlayedLine:
    turn = player.session.turns[number]
    said = _storable(turn.observation.text, LONGEST_TEXT)
    return PlayedLine(number, _storable(place, LONGEST_TITLE), turn.typed, said, fault)


def _storable(text: str, length: int) -> str:
    """The text cut to length, less any half of a surrogate pair, which SQLite won't take."""
    kept = text if len(text) <= length else f"{text[: length - 1]}…"
    return kept.encode(errors="replace").decode()


def _open(
    key: str, services: Services, link: Link, game: GamePosition | Unplayed | None
) -> tuple[Session, GamePosition | None]:
    """A player's stored game and where it stands, or else the link's game at its start."""
    if not isinstance(game, GamePosition):
        return _beginning(services, link), None
    try:
        return _read(services, key, game.game)
    except Busy:
        raise
    except BadInput:
        start = _beginning(services, link)
        services.games.take_up(key, Unplayed(link.title, 0, 0))
        return start, None


def _beginning(services: Services, link: Link) -> Session:
    return _read(services, link.session, link.game)[0]


def _read(services: Services, session: str, game: int) -> tuple[Session, GamePosition]:
    try:
        stored = services.games.read(session, game)
        return open_stored(stored, services.workers, Job(session)), stored.position
    except Busy:
        raise
    except BadInput as error:  # It may quote the game's source.
        _log.error("Game %d of a link can't be opened. %s", game, error)
        raise BadInput("This game can't be opened. Tell whoever sent the link.") from None
