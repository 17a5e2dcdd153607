"""What Gradio needs before a crowd can share it.

`forget_closed_pages` is the only code that reaches inside Gradio. So the dependency is pinned to
the release that it was tried on, and a test fails if a name that it uses goes.
"""

import datetime
import json
import os
import sys
from importlib.util import find_spec
from typing import Any

import gradio as gr
from gradio.utils import get_upload_folder, is_in_or_equal
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.server.access import refusal

MOST_EVENTS = 1000
"""Handlers in hand at once. Each auto-play and each Watch is one, and Gradio's own limit is 40."""
MOST_PAGES = 500
SILENT_PAGE = datetime.timedelta(minutes=30)
_POSTED_TO = ("/gradio_api/queue/join", "/gradio_api/upload", "/gradio_api/cancel")
_FILE_ROUTES = ("/gradio_api/file", "/gradio_api/proxy", "/gradio_api/deep_link")


def allow_a_crowd(demo: gr.Blocks) -> None:
    """Raise Gradio's limits. Call this before the app is mounted."""
    # Even with analytics off, its queue keeps 10,000 events, and sums them up after each one.
    os.environ.setdefault("GRADIO_ANALYTICS_MAX_EVENTS", "1")
    os.environ.setdefault("GRADIO_ANALYTICS_CACHE_FREQUENCY", str(sys.maxsize))
    # Gradio tries to import Matplotlib twice for each update. Python searches the disk each time,
    # unless None stands for the missing module.
    if find_spec("matplotlib") is None:
        sys.modules["matplotlib"] = None  # type: ignore[assignment]
    demo.state_session_capacity = MOST_PAGES
    demo.max_threads = MOST_EVENTS
    demo.queue()


def forget_closed_pages(demo: gr.Blocks) -> None:
    """Free what Gradio keeps for closed pages: a copy of the whole layout, and each State.

    Call this on the event loop. A page that turns out to be alive finds its games by their ids.
    """
    holder, queue, now = demo.state_holder, demo._queue, datetime.datetime.now()
    working = {event.session_hash for event in queue.event_ids_to_events.values()}
    for page, state in list(holder.session_data.items()):
        silent = now - holder.time_last_used.get(page, now)
        closed = state.is_closed and silent.total_seconds() > 0.5
        if page not in working and (closed or silent > SILENT_PAGE):
            with holder.lock:
                holder.session_data.pop(page, None)
                holder.time_last_used.pop(page, None)
    for kept in (
        queue.pending_messages_per_session,
        queue.pending_event_ids_session,
        demo.pending_diff_streams,
        demo.pending_streams,
    ):
        for page in kept.keys() - holder.session_data.keys() - working:
            del kept[page]


class Fence:
    """Shuts Gradio's routes that serve files by path, or fetch an address that an event names."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, posted = scope.get("path", ""), scope.get("method") == "POST"
        if path.startswith(_FILE_ROUTES) or (
            posted and path.startswith("/gradio_api/") and path not in _POSTED_TO
        ):
            await refusal("Lamplight doesn't use this part of Gradio.", 404)(scope, receive, send)
        elif posted and path == _POSTED_TO[0]:
            await self._event(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _event(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await Request(scope, receive).body()
        except ClientDisconnect:  # A tab was closed as it spoke.
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def again() -> Message:
            return unread.pop() if unread else await receive()

        try:
            json.loads(body, object_hook=_only_uploads)
        except (ValueError, RecursionError) as error:
            await refusal(f"This event is refused: {error}.", 400)(scope, receive, send)
        else:
            await self._app(scope, again, send)


def _only_uploads(value: dict[str, Any]) -> dict[str, Any]:
    if "path" in value:
        path = str(value["path"])
        if "://" in path or not is_in_or_equal(path, get_upload_folder()):
            raise ValueError("a file must be uploaded, and can't be named")
    return value
