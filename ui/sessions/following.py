"""Following a live game from the event loop, for as long as one of its tasks goes on."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress

from ui.sessions.live import Live
from ui.sessions.tasks import Task

HEARTBEAT = 1.0
"""Seconds between updates when there is no news. Gradio notices a closed page only at an update."""


async def changes_during(live: Live, start: Callable[[], Task]) -> AsyncGenerator[None, None]:
    """Start a task, and yield whenever the game should be drawn: the last time, after its end.

    Closing this before then tells the task that its page has closed.
    """
    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    stop_listening = live.bus.on("changed", lambda _: loop.call_soon_threadsafe(changed.set))
    task, ended = None, False
    try:
        task = start()
        while not ended:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), HEARTBEAT)
            changed.clear()
            ended = task.ended  # Read before drawing, so that the end is drawn.
            yield
    finally:
        stop_listening()
        if task and not ended:
            task.on_page_closed()
    if task.error:
        raise task.error
