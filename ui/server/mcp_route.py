"""MCP over HTTP at /mcp, on the same live seats as the page."""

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
from agent.mcp_server import PlayerDesk
from engine.catalog import find_named
from ui.sessions.registry import Lobby

COOKIE, HEADER = "lamplight_mcp", "mcp-session-id"


class McpRoute:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._app = make_server(self._desk).http_app("/mcp", stateless_http=True)

    def lifespan(self) -> AbstractAsyncContextManager[Any]:
        return self._app.lifespan(self._app)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Nothing is kept for a client, so none can be left behind, and a restart loses none.

        A token tells them apart: as the session id of older protocols, and as a cookie for the
        newest, which has no sessions.
        """
        request = Request(scope)
        token = request.headers.get(HEADER) or request.cookies.get(COOKIE) or ""
        token = token if re.fullmatch("[0-9a-f]{32}", token) else secrets.token_hex(16)

        async def with_token(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{COOKIE}={token}; Path=/mcp; HttpOnly; SameSite=Strict"
                MutableHeaders(scope=message).update({"set-cookie": cookie, HEADER: token})
            await send(message)

        await self._app({**scope, "path": "/mcp", COOKIE: token}, receive, with_token)

    def _desk(self, session: str | None) -> PlayerDesk:
        request = get_http_request()
        if named := session or request.query_params.get("session"):
            seat = self._lobby.find(named)
        else:
            game = request.query_params.get("game", "house")
            id = hashlib.sha256(f"{request.scope[COOKIE]} {game}".encode()).hexdigest()[:16]
            seat = self._lobby.resume(id, find_named(game))
        return PlayerDesk(seat.player, f"\n[Session: {seat.id}]")
