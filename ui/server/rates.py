"""How often one address may ask, and how much it may send.

The `limits` package has the same fixed window, and storage that several servers can share. This app
is one process, and would still need `wait` and `spend` around that package to work out the seconds
for Retry-After. That is about as much code as `Rate`, so we do without the dependency.
"""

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
    """Allows `most` requests for each key in a window of `seconds`.

    All the counts are dropped together when the window ends, so old keys never pile up.
    """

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
        """Count one request.

        Returns the seconds that `key` must wait, or 0 if this one is allowed.
        """
        wait = self.wait(key)
        self._counts[key] += 1
        return wait


class RequestLimits:
    """Middleware that refuses too many requests from one address, and bodies that are too large."""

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
