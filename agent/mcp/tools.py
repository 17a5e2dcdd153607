"""The five tools that any MCP client plays with, for file worlds and stories alike."""

from collections.abc import Callable
from typing import Protocol

from fastmcp import FastMCP
from fastmcp.exceptions import ToolError

from agent.mcp import reports
from agent.memory import Memory
from engine.errors import BadInput

INSTRUCTIONS = (
    "Play a text adventure with play_action, one command at a time. The other tools tell you what "
    "you have learnt so far, and cost no move."
)


class ServedGame(Protocol):
    """One game, as the tools see it."""

    def play(self, action: str) -> str: ...

    def read(self, report: Callable[[Memory], str]) -> str: ...


def make_server(find: Callable[[str | None], ServedGame], *, threads: bool = True) -> FastMCP:
    """`find` gives the caller's game, from the session that it names, if any."""
    server = FastMCP("Lamplight", INSTRUCTIONS)
    tool = server.tool(run_in_thread=threads, output_schema=None)
    free = server.tool(
        run_in_thread=threads, output_schema=None, annotations={"readOnlyHint": True}
    )

    def on_game(session: str | None, use: Callable[[ServedGame], str]) -> str:
        try:
            return use(find(session))
        except BadInput as error:
            raise ToolError(str(error)) from None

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

    return server
