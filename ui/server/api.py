"""The HTTP routes. They work on the same live games as the page."""

import asyncio
import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse, Response
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from agent.models.base import Cancelled
from agent.runs import saved_games
from agent.runs.player import Player
from agent.runs.trace import trace_text
from engine import saves
from engine.catalog import find_named
from engine.errors import BadInput, Busy
from engine.session import Session
from engine.story import process
from engine.words import clip
from ui.server.access import address, refusal
from ui.server.gallery_routes import add_gallery_routes, no_stories
from ui.server.games_api import add_games_routes
from ui.sessions import state
from ui.sessions.live_game import LiveGame
from ui.sessions.opening import open_hosted, open_save, open_upload
from ui.sessions.registry import NoSuchSession, Registry
from ui.sessions.store.links import NoSuchLink
from ui.sessions.workers import Job


class Reset(BaseModel):
    model_config = ConfigDict(extra="forbid")
    game: str = "house"
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    session: str | None = None
    """Restart this session in place of opening another."""


class Action(BaseModel):
    model_config = ConfigDict(extra="forbid")
    session: str
    command: str | None = None
    agent: str | None = None


class AsciiJson(JSONResponse):
    """A loaded file may hold half of a surrogate pair, which UTF-8 can't carry."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":"), allow_nan=False).encode()


def _start(
    registry: Registry,
    request: Request,
    id: str | None,
    start: Callable[[Job], Session],
    *,
    own: bool,
) -> dict[str, Any]:
    """Start a game in this session, or in a new one. `own`: the visitor brought it."""
    visitor = address(request.scope)
    begin = partial(start, Job(visitor))
    if id is None:
        live = registry.open(begin, visitor=visitor, own=own)
        return {"session": live.id, "state": state.full(live.player)}
    live, session = registry.find(LiveGame, id, visitor), begin()
    with session.lock:  # So that no other client's move gets into the answer.
        player = live.begin(session, own=own)
        return {"session": live.id, "state": state.full(player)}


def _only(game: str | None, session: Session) -> Session:
    if game not in (None, session.game.name):
        session.game.close()
        raise BadInput(f"This is a save of {clip(session.game.name, 80)}, so nothing was loaded.")
    return session


def download(content: str | bytes, name: str) -> Response:
    given = f'filename="{name}"' if name == quote(name) else f"filename*=utf-8''{quote(name)}"
    headers = {"Content-Disposition": f"attachment; {given}"}
    return Response(content, media_type="application/octet-stream", headers=headers)


def explain_faults(app: FastAPI) -> None:
    """Every fault is answered as `{error}`."""

    @app.exception_handler(BadInput)
    def bad_input(request: Request, error: BadInput) -> Response:
        if isinstance(error, process.NotInstalled):
            return refusal(no_stories(request), 400)
        if isinstance(error, Busy):
            return refusal(str(error), 429, {"Retry-After": "30"})
        return refusal(str(error), 404 if isinstance(error, NoSuchSession | NoSuchLink) else 400)

    @app.exception_handler(Cancelled)
    def overtaken(_: Request, error: Cancelled) -> Response:
        return refusal("The game changed or was stopped while the agent thought. Ask again.", 409)

    @app.exception_handler(ClientDisconnect)
    def gone(_: Request, error: ClientDisconnect) -> Response:
        return refusal("The upload was cut short.", 400)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> Response:
        faults = (f"{e['loc'][-1]}: {e['msg']}" for e in error.errors())
        message = "; ".join(faults).encode(errors="replace").decode()
        return refusal(f"{message}. A body is a JSON object.", 422)

    @app.exception_handler(HTTPException)
    def refused(_: Request, error: HTTPException) -> Response:
        return refusal(error.detail, error.status_code, error.headers)


def add_routes(app: FastAPI, registry: Registry) -> None:
    explain_faults(app)
    app.router.default_response_class = AsciiJson
    add_games_routes(app, registry)
    add_gallery_routes(app)

    @app.get("/game", include_in_schema=False)
    def game() -> Response:
        return RedirectResponse("./")

    @app.post("/api/reset")
    def reset(request: Request, body: Reset) -> dict[str, Any]:
        path = find_named(body.game)
        return _start(
            registry,
            request,
            body.session,
            lambda _: Session(open_hosted(path), body.seed),
            own=False,
        )

    @app.post("/api/action")
    def action(request: Request, body: Action) -> dict[str, Any]:
        live = registry.find(LiveGame, body.session, address(request.scope))
        answer: dict[str, Any] = {"session": live.id}

        def note_state(player: Player) -> None:
            answer["state"] = state.full(player)

        if body.command is not None and body.agent is None:
            turn = live.command(body.command, None, "client", then=note_state)
        elif body.agent is not None and body.command is None:
            turn = live.step(body.agent, None, then=note_state)
        else:
            raise BadInput("Give either a command or an agent.")
        events = [{"name": event.name, **event.data} for event in turn.events]
        return answer | {"decision": turn.decision, "events": events}

    @app.get("/api/state")
    def read(session: str) -> dict[str, Any]:
        return {"session": session, "state": state.full(registry.find(LiveGame, session).player)}

    @app.get("/api/trace")
    def trace(session: str) -> Response:
        return download(
            trace_text(list(registry.find(LiveGame, session).player.log)), "trace.jsonl"
        )

    @app.get("/api/save")
    def save(session: str) -> Response:
        played = registry.find(LiveGame, session).player
        words = re.findall(r"\w+", clip(played.session.game.name, 50).lower())
        return download(saved_games.dump(played), f"{'-'.join([*words, 'save'])}.json")

    @app.post("/api/upload")
    async def upload(request: Request, name: str, session: str | None = None) -> dict[str, Any]:
        """Play the world, story or save in the body. `name` only gives its kind and its title."""
        data, file = await request.body(), PurePosixPath(clip(name, 80)).name

        def start(job: Job) -> Session:
            if saves.is_save(data):
                return open_save(registry.workers, job, data)
            return Session(open_upload(registry.workers, job, data, file))

        return await asyncio.to_thread(_start, registry, request, session, start, own=True)

    @app.post("/api/load")
    async def load(
        request: Request, session: str | None = None, game: str | None = None
    ) -> dict[str, Any]:
        """With `game`, a save of any other game is refused."""
        data = await request.body()

        def start(job: Job) -> Session:
            return _only(game, open_save(registry.workers, job, data))

        return await asyncio.to_thread(_start, registry, request, session, start, own=True)

    @app.get("/api/benchmark")
    def benchmark(id: str) -> Response:
        found = registry.benchmarks.find(id)
        return download(found.archive(), found.archive_name)
