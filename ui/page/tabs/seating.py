"""Ties a tab to its visitor's seat."""

import asyncio
import inspect
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import aclosing
from html import escape
from typing import Any

import gradio as gr

from engine.errors import BadInput
from ui.page.parts import LIVE, panels, remembered_id
from ui.sessions.live_game import Seat
from ui.sessions.registry import Lobby

Updates = AsyncGenerator[dict[Any, Any] | None, None]


class Seating:
    def __init__(
        self, lobby: Lobby, game: str, view: gr.HTML, draw: Callable[[Seat], dict[str, str]]
    ) -> None:
        """`draw` gives the panels of `view`."""
        self._lobby, self._game = lobby, game
        self._view, self._draw = view, draw
        # A State deep-copies its first value, which a lock won't survive, so load fills it in.
        self._seat = gr.State(None)
        # A reload or a restart empties the State, and the browser's copy of the id finds the seat.
        self._id = remembered_id(game)

    def on(
        self,
        triggers: Any,
        handler: Callable[..., Any],
        inputs: Sequence[Any] = (),
        more_outputs: Sequence[Any] = (),
        *,
        with_event: bool = False,
        in_order: bool = True,
        **options: Any,
    ) -> None:
        """Call `handler(seat, *inputs)` and show the seat: after it, or at each of its yields.

        A handler may give more updates as a dict. Its BadInput becomes the seat's notice.
        """

        async def run(event: gr.EventData, state: Seat | None, id: object, *values: Any) -> Any:
            try:
                seat = await asyncio.to_thread(
                    self._lobby.resume, state.id if state else id, self._game
                )
            except BadInput as error:
                yield {self._view: panels({"notice": escape(f"{error} Then reload the page.")})}
                return
            # Gradio builds a component anew for each output that is left out, so both always go.
            found = {self._seat: seat, self._id: seat.id}
            arguments = (*values, event) if with_event else values
            async with aclosing(_updates(handler, seat, arguments, in_order)) as updates:
                async for more in updates:
                    shown = await asyncio.to_thread(lambda: panels(self._draw(seat)))
                    yield {self._view: shown} | found | (more or {})

        outputs = [self._view, self._seat, self._id, *more_outputs]
        options |= LIVE | {"postprocess": False}  # It would change nothing, in one more thread.
        gr.on(triggers, run, [self._seat, self._id, *inputs], outputs, **options)


async def _updates(
    handler: Callable[..., Any], seat: Seat, values: Sequence[Any], in_order: bool
) -> Updates:
    try:
        if inspect.isasyncgenfunction(handler):
            async with aclosing(handler(seat, *values)) as updates:
                async for more in updates:
                    yield more
        else:
            async with seat.in_order if in_order else asyncio.Lock():
                more = await asyncio.to_thread(handler, seat, *values)
            yield more
    except BadInput as error:
        seat.notice = str(error)
        yield None


async def working(seat: Seat, work: Callable[[], object]) -> AsyncIterator[None]:
    """Do `work` in a thread. Yields when there is news of it, and else once a second.

    Gradio notices that a page has gone only at a yield.
    """
    task = asyncio.ensure_future(asyncio.to_thread(work))
    shown, waited = None, 0
    while not (await asyncio.wait([task], timeout=0.1))[0]:
        waited += 1
        if shown != (shown := (seat.pending, seat.activity())) or waited % 10 == 0:
            yield
    await task


async def typed(seat: Seat, play: Callable[[], object]) -> Updates:
    """Play a typed command after those that came before it."""
    async with seat.in_order:
        async for _ in working(seat, play):
            yield None
    yield None
