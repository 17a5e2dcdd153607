"""One optional password in front of the page, the API, MCP and the WebSocket."""

import base64
import hashlib
import hmac
import secrets
from contextlib import suppress
from html import escape
from urllib.parse import parse_qs

from itsdangerous import TimestampSigner
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.folders import home, write_whole
from ui.page.parts import asset
from ui.server.access import address, on_a_space, refusal
from ui.server.rates import Rate

COOKIE = "lamplight_pass"
MAX_AGE = 14 * 86_400
GUESSES_A_MINUTE = 20
NEEDED = "This app has a password. Send it in the header Authorization: Bearer PASSWORD."


class Password:
    """A browser types it once and gets a cookie. Any other client sends it with each request."""

    def __init__(self, app: ASGIApp, password: str) -> None:
        self._app = app
        self._password = password.encode(errors="replace")
        # With the password as the salt, a new password ends every cookie.
        self._signer = TimestampSigner(_secret(), self._password, digest_method=hashlib.sha256)
        self._guesses = Rate(GUESSES_A_MINUTE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None if scope["type"] == "lifespan" else await self._stop(scope, receive)
        await (answer or self._app)(scope, receive, send)

    async def _stop(self, scope: Scope, receive: Receive) -> Response | None:
        """What to answer in the app's place; None to let the request in."""
        caller = HTTPConnection(scope)
        if scope.get("method") == "POST" and scope["path"] == "/login":
            typed = await _typed(Request(scope, receive))
            status, fault = self._judge(scope, typed)
            return _form(fault, status) if fault else self._welcome(caller)
        if self._signer.validate(caller.cookies.get(COOKIE, ""), MAX_AGE):
            return None
        sent = _sent(caller.headers.get("authorization", ""))
        status, fault = (401, NEEDED) if sent is None else self._judge(scope, sent)
        if not fault:
            return None
        if sent is None and "text/html" in caller.headers.get("accept", ""):
            return _form("", status)
        wait = {"Retry-After": str(self._guesses.wait(address(scope)))}
        return refusal(fault, status, wait if status == 429 else {"WWW-Authenticate": "Bearer"})

    def _judge(self, scope: Scope, guess: bytes) -> tuple[int, str]:
        if wait := self._guesses.wait(address(scope)):
            return 429, f"Too many wrong passwords. Try again in {wait} s."
        if hmac.compare_digest(guess, self._password):
            return 200, ""
        self._guesses.spend(address(scope))
        return 401, "That is not the password. Ask whoever started Lamplight."

    def _welcome(self, caller: HTTPConnection) -> Response:
        # A Space is shown in a frame on another site, where only this kind of cookie is kept.
        reach = "SameSite=None; Secure; Partitioned" if on_a_space() else "SameSite=Lax"
        if caller.url.scheme == "https" and not on_a_space():
            reach += "; Secure"
        ticket = self._signer.sign("guest").decode()
        cookie = f"{COOKIE}={ticket}; Path=/; Max-Age={MAX_AGE}; HttpOnly; {reach}"
        return RedirectResponse("./", 303, {"Set-Cookie": cookie})


def _secret() -> bytes:
    """Kept, so that a restart lets open pages back in. With it a cookie gives no password away."""
    path, fresh = home() / "secret", secrets.token_bytes(32)
    with suppress(OSError):
        if len(kept := path.read_bytes()) == len(fresh):
            return kept
    with suppress(OSError):
        write_whole(path, fresh)
    return fresh


def _sent(header: str) -> bytes | None:
    """The password in a Bearer header, or in a Basic one under any name."""
    kind, _, value = header.partition(" ")
    if kind.lower() == "basic":
        try:
            return base64.b64decode(value).partition(b":")[2]
        except ValueError:
            return b""
    return value.strip().encode("latin-1") if kind.lower() == "bearer" else None


async def _typed(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > 10_000:
            return b""
    return parse_qs(body.decode(errors="replace")).get("password", [""])[0].encode()


def _form(fault: str, status: int) -> Response:
    page = asset("login.html").replace("/* base */", asset("base.css"))
    page = page.replace("<!-- lamp -->", asset("lamp.svg")).replace("<!-- fault -->", escape(fault))
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})
