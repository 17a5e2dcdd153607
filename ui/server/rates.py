"""How often one address may ask, and how much it may send."""

import math
import time
from collections import Counter

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.saves import MAX_BYTES
from ui.server.access import address, refusal

REQUESTS_A_MINUTE = 12_000


class Rate:
    """At most `most` for each key in a window. All start afresh together, so no key is kept."""

    def __init__(self, most: int, seconds: float = 60) -> None:
        self.most, self._seconds = most, seconds
        self._counts: Counter[str] = Counter()
        self._ends = 0.0

    def wait(self, key: str = "") -> int:
        """The seconds until `key` may ask again; 0 if it may now."""
        now = time.monotonic()
        if now >= self._ends:
            self._counts, self._ends = Counter(), now + self._seconds
        return math.ceil(self._ends - now) if self._counts[key] >= self.most else 0

    def spend(self, key: str = "") -> int:
        """Count one request. Gives what `wait` gave before it."""
        wait = self.wait(key)
        self._counts[key] += 1
        return wait


class RequestLimits:
    def __init__(self, app: ASGIApp) -> None:
        # That stops a body which doesn't state its length, but names no limit in its answer.
        self._app = RequestBodyLimitMiddleware(app, MAX_BYTES)
        self._rate = Rate(REQUESTS_A_MINUTE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None if scope["type"] == "lifespan" else self._stop(scope)
        await (answer or self._app)(scope, receive, send)

    def _stop(self, scope: Scope) -> Response | None:
        # A page comes as some hundred small files, and a whole class may load it through one proxy.
        if not scope["path"].startswith("/assets/") and (wait := self._rate.spend(address(scope))):
            fault = f"The limit is {self._rate.most:,} requests a minute. Try again in {wait} s."
            return refusal(fault, 429, {"Retry-After": str(wait)})
        length = Headers(scope=scope).get("content-length", "")
        if length.isdecimal() and int(length) > MAX_BYTES:
            return refusal(f"An upload can be at most {MAX_BYTES // 10**6} MB.", 413)
        return None
