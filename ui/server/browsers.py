"""Knowing a player's or an author's browser again, and answering it with a page of its own."""

import re
import secrets

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from engine.errors import BadInput, Busy
from ui.page import documents
from ui.server.access import cookie

KEPT_SECONDS = 400 * 86_400
"""The longest that browsers keep a cookie."""
PRIVATE = {"Cache-Control": "no-store"}


def secret_in(request: Request, name: str) -> str:
    """The secret in one of the browser's cookies, or nothing."""
    secret = request.cookies.get(name, "")
    return secret if re.fullmatch("[0-9a-f]{32}", secret) else ""


def keep_secret(request: Request, response: Response, name: str, path: str) -> str:
    """Have the browser keep its secret for longer, or give it one. Returns the secret."""
    secret = secret_in(request, name) or secrets.token_hex(16)
    response.headers.append("Set-Cookie", cookie(request, name, secret, path, KEPT_SECONDS))
    return secret


def page(html: str) -> Response:
    return HTMLResponse(html, headers=PRIVATE)


def apology(error: BadInput) -> Response:
    """The answer to a person who asked for a page that they can't have."""
    status = 429 if isinstance(error, Busy) else 404
    return HTMLResponse(documents.apology(str(error)), status, PRIVATE)
