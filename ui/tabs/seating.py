"""Ties a tab to its visitor's seat."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

import gradio as gr

from engine.errors import BadInput
from ui.lobby import Lobby
from ui.parts import LIVE
from ui.seat import Seat


class Seating:
    def __init__(self, lobby: Lobby, game: str, show: Callable[[Seat], dict[Any, Any]]) -> None:
        """`show` gives the updates for `outputs`, which the tab fills in."""
        self._lobby = lobby
        self._game = game
        self._show = show
        self.outputs: list[Any] = []
        # A State deep-copies its first value, which a lock won't survive, so load fills it in.
        self._seat = gr.State(None)
        # A reload or a restart empties the State, and the browser's copy of the id finds the seat.
        self._id = gr.BrowserState(None, storage_key=f"lamplight-{game}", secret="lamplight")

    def open_at(
        self, trigger: Any, more: Callable[[Seat], dict[Any, Any]], more_outputs: Sequence[Any]
    ) -> None:
        self.on(
            trigger, lambda seat: {self._id: seat.id} | more(seat), [], [self._id, *more_outputs]
        )

    def find(self, seat: Seat | None, id: object) -> Seat:
        return self._lobby.resume(seat.id if seat else id, self._game)

    def show(self, seat: Seat) -> dict[Any, Any]:
        return {self._seat: seat} | self._show(seat)

    def on(
        self,
        triggers: Any,
        handler: Callable[..., Any],
        inputs: Sequence[Any] = (),
        more_outputs: Sequence[Any] = (),
        *,
        with_event: bool = False,
        **options: Any,
    ) -> None:
        """Call `handler(seat, *inputs)` and show the seat: after it, or at each of its yields.

        A handler may give more updates as a dict. Its BadInput becomes the seat's notice.
        """

        async def run(event: gr.EventData, state: Seat | None, id: object, *values: Any) -> Any:
            seat = await asyncio.to_thread(self.find, state, id)
            async for more in _updates(handler, seat, (*values, event) if with_event else values):
                yield await asyncio.to_thread(self.show, seat) | (more or {})

        outputs = [self._seat, *self.outputs, *more_outputs]
        gr.on(triggers, run, [self._seat, self._id, *inputs], outputs, **LIVE, **options)


async def _updates(
    handler: Callable[..., Any], seat: Seat, values: Sequence[Any]
) -> AsyncIterator[dict[Any, Any] | None]:
    try:
        if inspect.isasyncgenfunction(handler):
            async for more in handler(seat, *values):
                yield more
        else:
            async with seat.in_order:
                more = await asyncio.to_thread(handler, seat, *values)
            yield more
    except BadInput as error:
        seat.notice = str(error)
        yield None
