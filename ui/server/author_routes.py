"""The routes behind Hand to a player: making a link, reading its transcripts, and withdrawing it.

An author is known by a cookie, and not by their session, whose id is shown on the page and is given
to other programs.
"""

from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import APIRouter, FastAPI, Path, Query, Request, Response

from engine.errors import BadInput
from ui.page import documents
from ui.page.views import transcripts as views
from ui.server import browsers
from ui.server.access import PLAY, address, is_loopback
from ui.server.sharing import qr_svg
from ui.sessions.linked_game import make_link
from ui.sessions.live_game import LiveGame
from ui.sessions.registry import Registry
from ui.sessions.store.links import Link

COOKIE = "lamplight_author"
LINES_AT_ONCE = 200


def add_author_routes(app: FastAPI, registry: Registry, on_the_lan: str | None = None) -> None:
    """`on_the_lan` is an address at which other machines reach the app, if they can."""
    links, transcripts = registry.services.links, registry.services.transcripts
    routes = APIRouter(include_in_schema=False)

    def own(request: Request, token: str) -> Link:
        return links.own(token, browsers.secret_in(request, COOKIE))

    def listing(request: Request, author: str) -> dict[str, Any]:
        origin = _origin(request, on_the_lan)
        listed = [vars(link) | {"address": _address(origin, link)} for link in links.of(author)]
        return {"links": listed, "only_here": is_loopback(urlsplit(origin).hostname)}

    @routes.get("/api/links")
    def list_links(request: Request, response: Response) -> dict[str, Any]:
        response.headers.update(browsers.PRIVATE)
        return listing(request, browsers.keep_secret(request, response, COOKIE, "/"))

    @routes.post("/api/links")
    def make(request: Request, response: Response, session: str) -> dict[str, Any]:
        """Make a link to the game that the session has in hand."""
        source = registry.find(LiveGame, session).session
        author = browsers.keep_secret(request, response, COOKIE, "/")
        make_link(registry.services, source, author, address(request.scope))
        return listing(request, author)

    @routes.post("/api/links/{token}/withdraw")
    def withdraw(request: Request, token: str) -> dict[str, Any]:
        links.withdraw(own(request, token))
        return listing(request, browsers.secret_in(request, COOKIE))

    @routes.post("/api/links/{token}/delete")
    def delete(request: Request, token: str) -> dict[str, Any]:
        links.delete(own(request, token))
        return listing(request, browsers.secret_in(request, COOKIE))

    @routes.get("/links/{token}")
    def report(request: Request, token: str) -> Response:
        try:
            link = own(request, token)
        except BadInput as error:
            return browsers.apology(error)
        not_understood = transcripts.misses(link, views.NOT_UNDERSTOOD, views.MOST_MISSES)
        refused = transcripts.misses(link, views.REFUSED, views.MOST_MISSES)
        body = views.report(link, not_understood, refused, transcripts.of(link))
        return browsers.page(documents.article(f"Players of {link.title}", body))

    @routes.get("/links/{token}/games/{game}")
    def lines(
        request: Request,
        token: str,
        game: Annotated[int, Path(ge=1, lt=2**63)],
        first: Annotated[int, Query(ge=0, lt=2**63)] = 0,
    ) -> Response:
        link = own(request, token)
        found = transcripts.lines(link, game, first, LINES_AT_ONCE + 1)
        has_more = len(found) > LINES_AT_ONCE
        return browsers.page(views.lines(link, game, found[:LINES_AT_ONCE], has_more=has_more))

    @routes.get("/links/{token}/code")
    def code(request: Request, token: str) -> Response:
        try:
            link = own(request, token)
        except BadInput as error:
            return browsers.apology(error)
        shown = _address(_origin(request, on_the_lan), link)
        return browsers.page(documents.article(link.title, views.invitation(shown, qr_svg(shown))))

    app.include_router(routes)


def _origin(request: Request, on_the_lan: str | None) -> str:
    """Where players reach the app: where the author does, unless only this machine can go there."""
    host = request.headers.get("x-forwarded-host") or request.url.netloc
    origin = f"{request.url.scheme}://{host.split(',')[0].strip()}"
    if on_the_lan and is_loopback(urlsplit(origin).hostname):
        lan = urlsplit(on_the_lan)  # Its query has the key to the whole app.
        return f"{lan.scheme}://{lan.netloc}"
    return origin


def _address(origin: str, link: Link) -> str:
    return f"{origin}{PLAY}/{link.token}"
