"""Who may do what over the network."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_PROXIED = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def _is_loopback(host: str | None) -> bool:
    try:
        return ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"


def at_host(request: Any) -> bool:
    """Whether a request comes from this machine. Behind a proxy everyone would seem to."""
    headers = request.headers
    return (
        _is_loopback(request.client.host)
        and _is_loopback(urlsplit(f"//{headers.get('host', '')}").hostname)
        and not any(headers.get(name) for name in _PROXIED)
    )


class SameSite:
    """Refuses what another website, open in a visitor's browser, sends to the app."""

    def __init__(self, app: ASGIApp, *, loopback: bool) -> None:
        self._app = app
        self._loopback = loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and (fault := self._fault(Headers(scope=scope))):
            await JSONResponse({"error": fault}, 403)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _fault(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            # A site can point its own name at 127.0.0.1, and then its origin would match.
            if self._loopback and not _is_loopback(urlsplit(f"//{host}").hostname):
                return "This app answers to localhost only. Start it with --lan to share it."
            if origin and urlsplit(origin).netloc not in (host, headers.get("x-forwarded-host")):
                return "Requests from other websites are refused."
        except ValueError:
            return "The Host or Origin header is malformed."
        return None
