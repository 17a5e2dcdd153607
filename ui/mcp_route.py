"""MCP over HTTP at /mcp, on the same live seats as the page."""

import hashlib
import secrets
from contextlib import AbstractAsyncContextManager
from typing import Any

from fastmcp.server.dependencies import get_http_request
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import Message, Receive, Scope, Send

from agent.mcp_server import PlayerDesk
from agent.mcp_tools import make_server
from engine.catalog import find_named
from ui.lobby import Lobby

COOKIE = "lamplight_mcp"


class McpRoute:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._app = make_server(self._desk).http_app("/mcp")

    def lifespan(self) -> AbstractAsyncContextManager[Any]:
        return self._app.lifespan(self._app)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The newest protocol has no connections, so a cookie tells one client from another."""
        token = Request(scope).cookies.get(COOKIE) or secrets.token_hex(16)

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{COOKIE}={token}; Path=/mcp; HttpOnly; SameSite=Strict"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        await self._app({**scope, "path": "/mcp", COOKIE: token}, receive, with_cookie)

    def _desk(self, session: str | None) -> PlayerDesk:
        request = get_http_request()
        if named := session or request.query_params.get("session"):
            seat = self._lobby.find(named)
        else:
            game = request.query_params.get("game", "house")
            client = request.headers.get("mcp-session-id") or request.scope[COOKIE]
            id = hashlib.sha256(f"{client} {game}".encode()).hexdigest()[:16]
            seat = self._lobby.resume(id, find_named(game))
        return PlayerDesk(seat.player, f"\n[Session: {seat.id}]")
