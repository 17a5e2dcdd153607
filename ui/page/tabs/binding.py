"""Ties a tab to its visitor's game."""

import asyncio
import inspect
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import aclosing, suppress
from html import escape
from typing import Any

import gradio as gr

from engine.errors import BadInput
from ui.page.parts import LIVE, panels, remembered_id
from ui.sessions.live_game import LiveGame
from ui.sessions.registry import Registry

Updates = AsyncGenerator[dict[Any, Any] | None, None]


class Binding:
    def __init__(
        self,
        registry: Registry,
        game: str,
        view: gr.HTML,
        draw: Callable[[LiveGame], dict[str, str]],
    ) -> None:
        """`draw` gives the panels of `view`."""
        self._registry, self._game = registry, game
        self._view, self._draw = view, draw
        # A State deep-copies its first value, which a lock won't survive, so load fills it in.
        self._live = gr.State(None)
        # A reload or a restart empties the State, and the browser's copy of the id finds the game.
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
        """Call `handler(live, *inputs)` and show the game: after it, or at each of its yields.

        A handler may give more updates as a dict. Its BadInput becomes the game's notice.
        """

        async def run(
            event: gr.EventData,
            request: gr.Request,
            state: LiveGame | None,
            id: object,
            *values: Any,
        ) -> Any:
            try:
                live = await asyncio.to_thread(
                    self._registry.resume,
                    state.id if state else id,
                    self._game,
                    request.client.host,
                )
            except BadInput as error:
                yield {self._view: panels({"notice": escape(f"{error} Then reload the page.")})}
                return
            # Gradio builds a component anew for each output that is left out, so both always go.
            found = {self._live: live, self._id: live.id}
            arguments = (*values, event) if with_event else values
            async with aclosing(_updates(handler, live, arguments, in_order)) as updates:
                async for more in updates:
                    shown = await asyncio.to_thread(lambda: panels(self._draw(live)))
                    yield {self._view: shown} | found | (more or {})

        outputs = [self._view, self._live, self._id, *more_outputs]
        options |= LIVE | {"postprocess": False}  # It would change nothing, in one more thread.
        gr.on(triggers, run, [self._live, self._id, *inputs], outputs, **options)


async def _updates(
    handler: Callable[..., Any], live: LiveGame, values: Sequence[Any], in_order: bool
) -> Updates:
    try:
        if inspect.isasyncgenfunction(handler):
            async with aclosing(handler(live, *values)) as updates:
                async for more in updates:
                    yield more
        else:
            async with live.in_order if in_order else asyncio.Lock():
                more = await asyncio.to_thread(handler, live, *values)
            yield more
    except BadInput as error:
        with suppress(BadInput):  # A move that the store refused is taken back here.
            await asyncio.to_thread(live.catch_up)
        live.notice = str(error)
        yield None


async def working(live: LiveGame, work: Callable[[], object]) -> AsyncIterator[None]:
    """Do `work` in a thread. Yields when there is news of it, and else once a second.

    Gradio notices that a page has gone only at a yield.
    """
    task = asyncio.ensure_future(asyncio.to_thread(work))
    shown, waited = None, 0
    while not (await asyncio.wait([task], timeout=0.1))[0]:
        waited += 1
        news = live.pending, live.activity(), live.thought(), live.call_in_hand()
        if news != shown or waited % 10 == 0:
            shown = news
            yield
    await task


async def typed(live: LiveGame, play: Callable[[], object]) -> Updates:
    """Play a typed command after those that came before it."""
    async with live.in_order:
        async for _ in working(live, play):
            yield None
    yield None
