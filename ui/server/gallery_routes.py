"""The routes behind the gallery and Another game: the games on offer, and fetching a story."""

from dataclasses import asdict
from typing import Any

from fastapi import FastAPI, HTTPException, Request

from engine.story import library, process
from ui.server.access import at_host
from ui.sessions import gallery


def add_gallery_routes(app: FastAPI) -> None:
    @app.get("/api/gallery", include_in_schema=False)
    def games_on_offer(request: Request) -> dict[str, Any]:
        may_fetch = at_host(request) and process.available()
        return {
            "worlds": [_described(world) for world in gallery.worlds()],
            "stories": [_described(story) for story in gallery.stories()],
            "to_fetch": [_described(story) for story in gallery.not_yet_fetched() if may_fetch],
            "copyright": library.COPYRIGHT,
            "notice": "" if process.available() else no_stories(request),
        }

    @app.post("/api/gallery/fetch", include_in_schema=False)
    def fetch_story(request: Request, name: str) -> dict[str, Any]:
        """Download one story of the collection. No other name or address can be asked for."""
        if not at_host(request):
            raise HTTPException(403, "Only someone at the host machine can fetch a story.")
        library.download(library.file_for(name), lambda done, total: None)
        return games_on_offer(request)


def _described(game: gallery.Listing) -> dict[str, Any]:
    return asdict(game) | {"label": game.label}


def no_stories(request: Request) -> str:
    """Say that stories aren't installed. Only the host is told how to install them."""
    return process.INSTALL if at_host(request) else "Stories aren't installed on the host."
