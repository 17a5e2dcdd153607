"""The routes behind Your games: a session's stored games, going back to one, and deleting one."""

from typing import Annotated, Any

from fastapi import FastAPI, Request
from pydantic import BaseModel, ConfigDict, Field

from ui.server.access import address, at_host
from ui.sessions import state
from ui.sessions.live_game import LiveGame
from ui.sessions.registry import Registry

OTHERS_SHOWN = 20


class Choice(BaseModel):
    model_config = ConfigDict(extra="forbid")
    session: str
    id: Annotated[int, Field(ge=1, lt=2**63)]


def add_games_routes(app: FastAPI, registry: Registry) -> None:
    games = registry.services.games

    def listing(request: Request, live: LiveGame) -> dict[str, Any]:
        """With no space left, the host sees others' games too, whose owners may be long gone."""
        own = [game | {"in_hand": game["id"] == live.stored_as} for game in games.of(live.id)]
        full = games.lack_space(address(request.scope))
        others = games.largest(live.id, OTHERS_SHOWN) if full and at_host(request) else []
        return {"games": own, "full": full, "others": others}

    @app.get("/api/games")
    def list_games(request: Request, session: str) -> dict[str, Any]:
        return listing(request, registry.find(LiveGame, session))

    @app.post("/api/games/resume")
    def resume(body: Choice) -> dict[str, Any]:
        live = registry.find(LiveGame, body.session)
        live.return_to(body.id)
        return {"session": live.id, "state": state.full(live.player)}

    @app.post("/api/games/delete")
    def delete(request: Request, body: Choice) -> dict[str, Any]:
        live = registry.find(LiveGame, body.session)
        clearing_up = at_host(request) and games.lack_space(address(request.scope))
        games.delete(body.id, None if clearing_up else live.id)
        live.catch_up()
        return listing(request, live)
