"""The password, or the link's key, in front of the page, the API, MCP and the WebSocket."""

import base64
import hashlib
import hmac
import secrets
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from urllib.parse import parse_qs

from itsdangerous import TimestampSigner
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.folders import home, write_whole
from ui.page.parts import asset
from ui.server.access import PLAY, address, at_host, cookie, refusal
from ui.server.rates import Rate

COOKIE = "lamplight_pass"
MAX_AGE = 14 * 86_400
GUESSES_A_MINUTE = 20
KEY_LENGTH = 16
"""The key's length in Base32 characters, which makes 80 bits."""


@dataclass(frozen=True)
class _Wording:
    needed: str
    wrong: str
    label: str


_OF_A_PASSWORD = _Wording(
    "This app has a password. Send it in the header Authorization: Bearer PASSWORD.",
    "That is not the password. Ask whoever started Lamplight.",
    "Type the password that your host gave you.",
)
_OF_A_KEY = _Wording(
    "This app has a key, which ends the link that it printed. "
    "Add ?key=KEY to the address, or send the header Authorization: Bearer KEY.",
    "That is not the key. Ask whoever started Lamplight for the link.",
    "Scan your host's QR code, or type the key that ends their link.",
)


def link_key() -> str:
    """Return the key that shared links carry. It is the same after a restart."""
    digest = hmac.digest(_secret(), b"link key", "sha256")
    return base64.b32encode(digest).decode().lower()[:KEY_LENGTH]


class Password:
    """Middleware that asks for the password.

    A browser gives it once and gets a cookie. Any other client sends it with each request.
    """

    def __init__(self, app: ASGIApp, password: str, *, in_link: bool = False) -> None:
        """Wrap `app`. With `in_link`, the password is a generated key.

        An address may then carry it as `?key=`, and a browser on the host doesn't need it.
        """
        self._app = app
        self._in_link = in_link
        self._wording = _OF_A_KEY if in_link else _OF_A_PASSWORD
        self._password = password.encode(errors="replace")
        # With the password as the salt, a new password ends every cookie.
        self._signer = TimestampSigner(_secret(), self._password, digest_method=hashlib.sha256)
        self._guesses = Rate(GUESSES_A_MINUTE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None if scope["type"] == "lifespan" else await self._stop(scope, receive)
        await (answer or self._app)(scope, receive, send)

    async def _stop(self, scope: Scope, receive: Receive) -> Response | None:
        """Return the response to send in place of the app's, or None to let the request in."""
        if scope["path"].startswith(f"{PLAY}/"):
            return None
        caller = HTTPConnection(scope)
        if scope.get("method") == "POST" and scope["path"] == "/login":
            typed = await _typed(Request(scope, receive))
            status, fault = self._judge(scope, typed)
            return self._form(fault, status) if fault else self._welcome(caller)
        browsing = "text/html" in caller.headers.get("accept", "")
        linked = caller.query_params.get("key") if self._in_link else None
        if linked is not None and browsing and scope["path"] == "/":
            # The redirect takes the key out of the address bar.
            status, fault = self._judge(scope, linked.encode(errors="replace"))
            if not fault:
                return self._welcome(caller)
            return None if self._is_known(caller) else self._form(fault, status)
        if self._is_known(caller):
            return None
        sent = _sent(caller.headers.get("authorization", ""))
        if linked is not None:
            sent = linked.encode(errors="replace")
        status, fault = (401, self._wording.needed) if sent is None else self._judge(scope, sent)
        if not fault:
            return None
        if sent is None and browsing:
            return self._form("", status)
        wait = {"Retry-After": str(self._guesses.wait(address(scope)))}
        return refusal(fault, status, wait if status == 429 else {"WWW-Authenticate": "Bearer"})

    def _is_known(self, caller: HTTPConnection) -> bool:
        if self._in_link and at_host(caller):
            return True
        return self._signer.validate(caller.cookies.get(COOKIE, ""), MAX_AGE)

    def _judge(self, scope: Scope, guess: bytes) -> tuple[int, str]:
        """Check a guess, and count it if it is wrong. Returns an HTTP status, and any message."""
        if wait := self._guesses.wait(address(scope)):
            return 429, f"Too many wrong passwords. Try again in {wait} s."
        if hmac.compare_digest(guess, self._password):
            return 200, ""
        self._guesses.spend(address(scope))
        return 401, self._wording.wrong

    def _welcome(self, caller: HTTPConnection) -> Response:
        ticket = self._signer.sign("guest").decode()
        headers = {"Set-Cookie": cookie(caller, COOKIE, ticket, "/", MAX_AGE)}
        return RedirectResponse("./", 303, headers)

    def _form(self, fault: str, status: int) -> Response:
        page = asset("login.html").replace("/* base */", asset("base.css"))
        page = page.replace("<!-- lamp -->", asset("lamp.svg"))
        page = page.replace("<!-- label -->", escape(self._wording.label))
        page = page.replace("<!-- fault -->", escape(fault))
        return HTMLResponse(page, status, {"Cache-Control": "no-store"})


def _secret() -> bytes:
    """Return the secret that signs cookies, so that a cookie gives nothing of the password away.

    It is kept on disk, so that open pages are still let in after a restart.
    """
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
