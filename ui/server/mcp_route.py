"""MCP over HTTP at /mcp, on the same live games as the page."""

import hashlib
import re
import secrets
from contextlib import AbstractAsyncContextManager
from typing import Any

from fastmcp.server.dependencies import get_http_request
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import Message, Receive, Scope, Send

from agent.mcp.tools import make_server
from agent.mcp_server import ServedPlayer
from engine.catalog import find_named, named_games, open_game
from engine.errors import BadInput
from engine.session import Session
from ui.server.access import address
from ui.sessions.live_game import LiveGame
from ui.sessions.registry import Registry

COOKIE, HEADER = "lamplight_mcp", "mcp-session-id"
KNOWN = "lamplight_known_client"
NO_GAME = (
    "This call belongs to no game, so nothing was played. Call start_game, and then pass the ID "
    "at the end of its answer as `session` in every call."
)


class McpRoute:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._app = make_server(lambda x: _served(self._live(x)), self, shared=True).http_app(
            "/mcp", stateless_http=True
        )

    def lifespan(self) -> AbstractAsyncContextManager[Any]:
        return self._app.lifespan(self._app)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Nothing is kept for a client, so none can be left behind, and a restart loses none.

        A token tells them apart: as the session id of older protocols, and as a cookie for the
        newest, which has no sessions.
        """
        request = Request(scope)
        token = request.headers.get(HEADER) or request.cookies.get(COOKIE) or ""
        known = re.fullmatch("[0-9a-f]{32}", token) is not None
        token = token if known else secrets.token_hex(16)

        async def with_token(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{COOKIE}={token}; Path=/mcp; HttpOnly; SameSite=Strict"
                MutableHeaders(scope=message).update({"set-cookie": cookie, HEADER: token})
            await send(message)

        await self._app({**scope, "path": "/mcp", COOKIE: token, KNOWN: known}, receive, with_token)

    def names(self) -> list[str]:
        return list(named_games())

    def start(self, game: str, seed: int | None, session: str | None) -> str:
        """The session keeps its id, so a page that watches it follows to the new game."""
        path, live = find_named(game), self._live(session, starting=True)
        live.begin(Session(open_game(path), seed or 0))
        return _served(live).opening()

    def _live(self, session: str | None, *, starting: bool = False) -> LiveGame:
        """The caller's game. A client that has come with no token can only start one."""
        request = get_http_request()
        visitor = address(request.scope)
        if named := session or request.query_params.get("session"):
            return self._registry.find(LiveGame, named, visitor)
        if not (request.scope[KNOWN] or starting):
            raise BadInput(NO_GAME)
        game = request.query_params.get("game", "house")
        id = hashlib.sha256(f"{request.scope[COOKIE]} {game}".encode()).hexdigest()[:16]
        return self._registry.resume(id, find_named(game).stem, visitor)


def _served(live: LiveGame) -> ServedPlayer:
    return ServedPlayer(live.player, f"\n[Session: {live.id}]")
