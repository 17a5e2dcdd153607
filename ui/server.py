"""The page and the API on one port."""

import asyncio
import logging
import os
import socket
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import gradio as gr
import uvicorn
from fastapi import FastAPI, WebSocket
from starlette.routing import Route

from engine import saves
from engine.errors import BadInput
from ui.access import SameSite
from ui.api import add_routes
from ui.lobby import Lobby
from ui.mcp_route import McpRoute
from ui.page import build
from ui.parts import ASSETS, head, theme
from ui.sharing import certificate, lan_address
from ui.worm_routes import WormSocket, tools_api, tools_mcp


def make_app(lobby: Lobby, *, loopback: bool) -> FastAPI:
    mcp = McpRoute(lobby)
    worm_mcp = tools_mcp(lobby.worms).http_app("/mcp/worm")

    async def tend() -> None:
        while True:
            await asyncio.sleep(0.5)
            await asyncio.to_thread(lobby.tend)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        tending = asyncio.create_task(tend())
        async with mcp.lifespan(), worm_mcp.lifespan(worm_mcp):
            yield
        tending.cancel()
        lobby.close()

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title="Lamplight",
        lifespan=lifespan,
        max_body_size=saves.MAX_BYTES,
        docs_url=None,
        redoc_url=None,
        openapi_url="/api/openapi.json",
    )
    app.add_middleware(SameSite, loopback=loopback)
    add_routes(app, lobby)
    app.router.routes += [Route("/mcp", mcp), Route("/mcp/", mcp), Route("/mcp/worm", worm_mcp)]
    app.mount("/api/worm", tools_api(lobby.worms))

    @app.websocket("/ws/worm")
    async def worm(socket: WebSocket, session: str) -> None:
        try:
            room = lobby.worms.find(session)
        except BadInput:
            await socket.close()
            return
        await WormSocket(socket, room).serve()

    gr.mount_gradio_app(
        app,
        build(lobby),
        "/",
        theme=theme(),
        head=head(),
        favicon_path=str(ASSETS / "lamp.svg"),
        footer_links=[],
        run_history=False,
        enable_monitoring=False,
        ssr_mode=False,
        max_file_size="25mb",
    )
    return app


def serve(lobby: Lobby, port: int, *, lan: bool, https: bool, browser: bool) -> None:
    host = "0.0.0.0" if lan else os.environ.get("GRADIO_SERVER_NAME", "127.0.0.1")
    app = make_app(lobby, loopback=host in ("127.0.0.1", "localhost"))
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        raise BadInput(f"Can't listen on port {port}: {error.strerror}. Try --port.") from error
    scheme, port = "https" if https else "http", listener.getsockname()[1]
    link = f"{scheme}://127.0.0.1:{port}"
    print(f"Lamplight is at {link}", flush=True)
    if lan:
        print(f"On the LAN: {scheme}://{lan_address()}:{port}", flush=True)
    if browser:
        webbrowser.open(link)
    logging.getLogger("uvicorn.error").addFilter(_not_a_closed_stream)
    config = uvicorn.Config(
        app,
        log_level="warning",
        ssl_certfile=certificate() if https else None,
        timeout_graceful_shutdown=1,
        ws_max_size=500_000,
        ws_per_message_deflate=False,
    )
    uvicorn.Server(config).run([listener])


def _not_a_closed_stream(record: logging.LogRecord) -> bool:
    """Every open page holds a stream that has to be cut at shutdown, which is no fault."""
    cut = record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not cut and "graceful shutdown" not in record.getMessage()
