"""All that a player's link opens: a terminal, and the player's own game in it.

These routes need no password, so they are an application of their own. No request that it takes
falls through to another route.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, suppress
from functools import partial

from fastapi import FastAPI, Request
from fastapi.responses import Response, StreamingResponse
from pydantic import BaseModel, ConfigDict
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from engine.errors import BadInput
from ui.page import documents
from ui.page.parts import panels
from ui.page.views import terminal
from ui.server import browsers
from ui.server.access import PLAY, address
from ui.server.api import explain_faults
from ui.sessions.following import changes_during
from ui.sessions.linked_game import LinkedGame
from ui.sessions.registry import Registry
from ui.sessions.store.database import Unstored
from ui.sessions.tasks import Task

COOKIE = "lamplight_player"
MOST_BYTES = 20_000
"""Room for the longest command, however its JSON is written."""


class Typed(BaseModel):
    model_config = ConfigDict(extra="forbid")
    command: str


def player_app(registry: Registry) -> FastAPI:
    """The application to mount at `PLAY`."""
    app = FastAPI(openapi_url=None)
    app.add_middleware(RequestBodyLimitMiddleware, MOST_BYTES)
    explain_faults(app)

    def follow(request: Request, token: str, start: Callable[[LinkedGame], Task]) -> Response:
        if not (secret := browsers.secret_in(request, COOKIE)):
            raise BadInput("A cookie keeps your game. Allow cookies here, and reload the page.")
        live = registry.join(token, secret, address(request.scope))
        headers = browsers.PRIVATE | {"X-Accel-Buffering": "no"}
        return StreamingResponse(_frames(live, start), 200, headers, "application/x-ndjson")

    @app.get("/{token}")
    def terminal_page(request: Request, token: str) -> Response:
        """Opens no game, so a chat program that previews the link isn't taken for a player."""
        try:
            link = registry.services.links.open(token)
        except BadInput as error:
            return browsers.apology(error)
        response = browsers.page(documents.player(link.title))
        browsers.keep_secret(request, response, COOKIE, f"{PLAY}/{link.token}")
        return response

    @app.post("/{token}/arrive")
    def arrive(request: Request, token: str) -> Response:
        return follow(request, token, lambda live: live.tasks.start_listening(None))

    @app.post("/{token}/line")
    def line(request: Request, token: str, body: Typed) -> Response:
        return follow(request, token, lambda live: live.start_line(body.command))

    @app.post("/{token}/new")
    def new(request: Request, token: str) -> Response:
        return follow(request, token, LinkedGame.start_again)

    return app


async def _frames(live: LinkedGame, start: Callable[[LinkedGame], Task]) -> AsyncIterator[str]:
    """A line of JSON at each change, with the panels that differ from the last line's."""
    shown: dict[str, str] = {}
    async with aclosing(changes_during(live, partial(start, live))) as changes:
        async for _ in changes:
            before, shown = shown, await asyncio.to_thread(_draw, live)
            changed = {name: html for name, html in shown.items() if before.get(name) != html}
            yield f"{panels(changed)}\n"


def _draw(live: LinkedGame) -> dict[str, str]:
    shown = terminal.draw(live, debug=False)
    with suppress(Unstored):  # The notice has that news.
        number = live.number
        shown["player"] = f"To them you are player {number}." if number else ""
    return shown
