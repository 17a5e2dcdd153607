"""The five tools that any MCP client plays with, and the two that choose its game."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any, Protocol

from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from fastmcp.utilities.types import NotSet
from pydantic import Field

from agent.mcp import reports
from agent.memory import Memory
from engine.errors import BadInput

INSTRUCTIONS = (
    "Play a text adventure with play_action, one command at a time. The other tools tell you what "
    "you have learnt so far, and cost no move."
)
CHOOSING = " To play another game, see list_games and call start_game."
ABOUT_SESSION = (
    " Every answer ends with [Session: ID]. Pass that ID as `session` in every later call, or you "
    "may lose your game. With no ID yet, call start_game first."
)
Seed = Annotated[int, Field(ge=0, lt=2**31)]


class ServedGame(Protocol):
    """One game, as the tools see it."""

    def play(self, action: str) -> str: ...

    def read(self, report: Callable[[Memory], str]) -> str: ...


class GameChooser(Protocol):
    """Lists and starts games, for a client that may choose what it plays."""

    def names(self) -> Iterable[str]: ...

    def start(self, game: str, seed: int | None, session: str | None) -> str:
        """Put a new game in place of the caller's, and give its opening."""


@contextmanager
def _told_to_the_client() -> Iterator[None]:
    """Turn BadInput into a ToolError, whose message the client is shown."""
    try:
        yield
    except BadInput as error:
        raise ToolError(str(error)) from None


def make_server(
    find: Callable[[str | None], ServedGame],
    games: GameChooser | None = None,
    *,
    threads: bool = True,
    structured: bool = False,
    shared: bool = False,
) -> FastMCP:
    """Build the MCP server with its tools.

    `find` returns the caller's game, given the session id that it sent, if any. With `games`, the
    server also has `list_games` and `start_game`. With `threads`, each call runs in a worker
    thread. With `structured`, each answer is also given as data, as FastMCP's servers do by
    default. With `shared`, it serves many clients, and each tool's description explains `session`.
    """
    about_session = ABOUT_SESSION if shared else ""
    server = FastMCP("Lamplight", INSTRUCTIONS + (CHOOSING if games else "") + about_session)

    def tool(function: Callable[..., str], **options: Any) -> None:
        server.tool(
            function,
            description=f"{function.__doc__}{about_session}",
            run_in_thread=threads,
            output_schema=NotSet if structured else None,
            **options,
        )

    free = partial(tool, annotations={"readOnlyHint": True})

    def on_game(session: str | None, use: Callable[[ServedGame], str]) -> str:
        with _told_to_the_client():
            return use(find(session))

    @tool
    def play_action(action: str, session: str | None = None) -> str:
        """Play one command, such as "north" or "take lamp". Spends a move."""
        return on_game(session, lambda served: served.play(action))

    @free
    def memory(session: str | None = None) -> str:
        """The place, its visits, the recent actions and the current text."""
        return on_game(session, lambda served: served.read(reports.situation))

    @free
    def inventory(session: str | None = None) -> str:
        """What you are carrying."""
        return on_game(session, lambda served: served.read(reports.inventory))

    @free
    def get_map(session: str | None = None) -> str:
        """The connections found so far, and the exits not yet tried."""
        return on_game(session, lambda served: served.read(reports.known_map))

    @free
    def location_log(session: str | None = None) -> str:
        """What was tried in this place, with outcomes and promising leads."""
        return on_game(session, lambda served: served.read(reports.location_log))

    if games is None:
        return server

    @free
    def list_games(session: str | None = None) -> str:
        """The names that start_game takes, one to a line. They are the same in every session."""
        return "\n".join(games.names())

    @tool
    def start_game(game: str, seed: Seed | None = None, session: str | None = None) -> str:
        """Leave the present game, and start the one of this name from its beginning."""
        with _told_to_the_client():
            return games.start(game, seed, session)

    return server
