"""Who may do what over the network."""

import ipaddress
import os
import socket
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.words import clip

PLAY = "/play"
"""All that is under this path is for players, whose link is the only key that they need."""
_PROXIED = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_PRIVATE = "127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16"
_SAFE_ENDINGS = (".local", ".localhost", ".lan", ".home.arpa", ".internal", ".hf.space")
"""No stranger can point a name with one of these endings at this machine."""


def refusal(fault: str, status: int, headers: Mapping[str, str] | None = None) -> Response:
    return JSONResponse({"error": fault}, status, headers)


def address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def on_a_space() -> bool:
    return bool(os.environ.get("SPACE_ID"))


def cookie(caller: HTTPConnection, name: str, value: str, path: str, seconds: int) -> str:
    """Return the Set-Cookie header for a secret, which no script may read."""
    # A Space is shown in a frame on another site, where only this kind of cookie is kept.
    reach = "SameSite=None; Secure; Partitioned" if on_a_space() else "SameSite=Lax"
    if caller.url.scheme == "https" and not on_a_space():
        reach += "; Secure"
    return f"{name}={value}; Path={path}; Max-Age={seconds}; HttpOnly; {reach}"


def trusted_proxies() -> str | None:
    """Return the proxies trusted to report a visitor's address. None means loopback only.

    A Space is reached through proxies on a private network. Were they taken for the visitors, one
    person's wrong passwords would lock everyone out.
    """
    return os.environ.get("FORWARDED_ALLOW_IPS", _PRIVATE if on_a_space() else None)


def _ip(host: str | None) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host or "")
    except ValueError:
        return None


def is_loopback(host: str | None) -> bool:
    return ip.is_loopback if (ip := _ip(host)) else host == "localhost"


def at_host(request: Any) -> bool:
    """Say whether a request comes from this machine. One that came through a proxy never does."""
    headers = request.headers
    return (
        is_loopback(request.client.host)
        and is_loopback(urlsplit(f"//{headers.get('host', '')}").hostname)
        and not any(headers.get(name) for name in _PROXIED)
    )


class SameSite:
    """Refuses what another website, open in a visitor's browser, sends to the app."""

    def __init__(self, app: ASGIApp, *, loopback: bool, names: Collection[str] = ()) -> None:
        """Wrap `app`. `names` are further host names that it may be reached by."""
        self._app = app
        self._loopback = loopback
        own = os.getenv("SPACE_HOST", "").split(",")
        if not loopback:
            own.append(socket.gethostname())
        self._names = {name.strip().lower() for name in (*names, *own) if name}
        # Nor may another site lay the page under its own and borrow the visitor's clicks.
        self._policy = "frame-ancestors 'self'"
        if on_a_space():
            self._policy += " https://huggingface.co"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def unframed(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("content-security-policy", self._policy)
            await send(message)

        if scope["type"] != "lifespan" and (fault := self._fault(Headers(scope=scope))):
            await refusal(fault, 403)(scope, receive, send)
        else:
            await self._app(scope, receive, unframed)

    def _fault(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            name, source = urlsplit(f"//{host}").hostname or "", urlsplit(origin or "").netloc
        except ValueError:
            return "The Host or Origin header is malformed."
        # A site can point its own name at this machine, and then its origin would match.
        if not self._answers_to(name):
            flag = "--lan" if _ip(name) else f"--allow-host {clip(name, 80)}"
            return f"This app doesn't answer to that address. Its host can start it with {flag}."
        # An image or a script tag sends no origin, but the browser says where it stands.
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if (origin and source not in (host, headers.get("x-forwarded-host"))) or (
            foreign and headers.get("sec-fetch-mode") != "navigate"
        ):
            return "Requests from other websites are refused."
        return None

    def _answers_to(self, name: str) -> bool:
        if is_loopback(name) or name in self._names:
            return True
        return not self._loopback and bool(
            _ip(name) or "." not in name or name.endswith(_SAFE_ENDINGS)
        )
