"""The page, the API and MCP as one application."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import anyio.to_thread
import gradio as gr
from fastapi import FastAPI, WebSocket
from starlette.routing import Route

from agent.runs.player import Player
from engine.catalog import open_game
from engine.session import Session
from ui.page.blocks import build
from ui.page.parts import ASSETS, head, theme
from ui.server import gradio_queue
from ui.server.access import PLAY, SameSite
from ui.server.api import add_routes
from ui.server.author_routes import add_author_routes
from ui.server.mcp_route import McpRoute
from ui.server.password import Password
from ui.server.player_routes import player_app
from ui.server.rates import RequestLimits
from ui.sessions.registry import Registry
from ui.worm.routes import tools_api, tools_mcp
from ui.worm.websocket import WormSocket

THREADS = 256
"""A visitor who waits for the model keeps a thread, and the usual pools have as few as six."""


def tune_collector() -> None:
    """A game is full of cycles and lives long, so only a full collection frees an abandoned one.

    Those must therefore be frequent. They are also quick, once the libraries' objects are frozen.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 1, 1)


def make_app(
    registry: Registry,
    *,
    loopback: bool = True,
    names: Collection[str] = (),
    password: str | None = None,
    in_link: bool = False,
    link: str | None = None,
) -> FastAPI:
    """`link` is the address that the page offers for sharing. For `in_link`, see `Password`."""
    demo, mcp = build(registry, link), McpRoute(registry)
    worm_mcp = tools_mcp(registry).http_app("/mcp/worm", stateless_http=True)

    async def tend() -> None:
        while True:
            await asyncio.sleep(0.1)
            try:
                gradio_queue.forget_closed_pages(demo)
                await asyncio.to_thread(registry.tend)
            except Exception:  # Without housekeeping nothing more would be saved or released.
                logging.getLogger(__name__).exception("Housekeeping failed.")
                await asyncio.sleep(5)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        anyio.to_thread.current_default_thread_limiter().total_tokens = THREADS
        # Or the first visitors would each load the same tables at once, 25 MB of them apiece.
        Player(Session(open_game("house")))
        tune_collector()
        tending = asyncio.create_task(tend())
        async with mcp.lifespan(), worm_mcp.lifespan(worm_mcp):
            yield
        tending.cancel()
        registry.close()

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title="Lamplight",
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        openapi_url="/api/openapi.json",
    )
    # A request meets these from the last to the first.
    app.add_middleware(gradio_queue.Fence)
    if password is not None:
        app.add_middleware(Password, password, in_link=in_link)
    app.add_middleware(RequestLimits)
    app.add_middleware(SameSite, loopback=loopback, names=names)
    add_routes(app, registry)
    add_author_routes(app, registry, link)
    app.mount(PLAY, player_app(registry))
    app.router.routes += [Route("/mcp", mcp), Route("/mcp/", mcp), Route("/mcp/worm", worm_mcp)]
    app.mount("/api/worm", tools_api(registry))

    @app.websocket("/ws/worm")
    async def worm(socket: WebSocket, session: str) -> None:
        await WormSocket(socket).serve(registry, session)

    gradio_queue.allow_a_crowd(demo)
    gr.mount_gradio_app(
        app,
        demo,
        "/",
        theme=theme(),
        head=head(),
        favicon_path=str(ASSETS / "lamp.svg"),
        footer_links=[],
        run_history=False,
        enable_monitoring=False,
        ssr_mode=False,
        mcp_server=False,
        max_file_size="25mb",
    )
    return app
