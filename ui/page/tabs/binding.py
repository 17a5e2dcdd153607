"""Ties a tab's events to its visitor's game, and draws the game after each."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, nullcontext
from functools import partial
from html import escape
from typing import Any

import gradio as gr

from engine.errors import BadInput
from ui.page.parts import LIVE, panels
from ui.sessions.following import changes_during
from ui.sessions.live_game import LiveGame
from ui.sessions.registry import Registry
from ui.sessions.tasks import Task

Updates = dict[Any, Any]
"""New values, by the component that gets each."""
END_OF_A_MOVE = 0.002
"""Seconds to wait for a game's lock, since a move is announced just before it is let go."""


class Binding:
    """`on` is for an event that is soon done, and `follow` for one that starts a Task."""

    def __init__(
        self,
        registry: Registry,
        game: str,
        remembered: gr.BrowserState,
        view: gr.HTML,
        draw: Callable[[LiveGame], dict[str, str]],
    ) -> None:
        """A new visitor gets `game`, and their browser keeps its id in `remembered`.

        `draw` gives the panels of `view`.
        """
        self._registry, self._game = registry, game
        self._view, self._draw = view, draw
        # A State deep-copies its first value, which a lock won't survive, so load fills it in.
        self._live = gr.State(None)
        # A reload or a restart empties the State, and the browser's copy of the id finds the game.
        self._id = remembered

    def on(
        self,
        trigger: Any,
        handler: Callable[..., Updates | None],
        inputs: Sequence[Any] = (),
        more_outputs: Sequence[Any] = (),
        *,
        in_order: bool = True,
        **options: Any,
    ) -> None:
        """Call `handler(live, *inputs)` in a thread, and then draw the game.

        The handler may return updates for `more_outputs`, and its BadInput becomes the notice.
        With `in_order` it first waits for the commands that were typed before it.
        """

        async def run(request: gr.Request, known: LiveGame | None, id: object, *values: Any) -> Any:
            try:
                live = await self._find(request, known, id)
            except BadInput as error:
                return self._refusal(error)
            more = None
            try:
                async with live.in_order if in_order else nullcontext():
                    more = await asyncio.to_thread(handler, live, *values)
            except BadInput as error:
                await asyncio.to_thread(live.report, error)
            return await self._drawn(live) | (more or {})

        self._listen(trigger, run, inputs, more_outputs, options)

    def follow(
        self,
        trigger: Any,
        start: Callable[..., Task],
        inputs: Sequence[Any] = (),
        *,
        with_event: bool = False,
        in_order: bool = False,
    ) -> None:
        """Call `start(live, *inputs)`, and draw the game at each change until its Task has ended.

        `start` must not block. With `with_event`, it is also given the event, which has what the
        page sent. With `in_order`, it waits until the commands typed before it are answered.
        """

        async def run(
            event: gr.EventData,
            request: gr.Request,
            known: LiveGame | None,
            id: object,
            *values: Any,
        ) -> AsyncIterator[Updates]:
            try:
                live = await self._find(request, known, id)
            except BadInput as error:
                yield self._refusal(error)
                return
            arguments = [*values, event] if with_event else values
            changes = changes_during(live, partial(start, live, *arguments))
            async with live.in_order if in_order else nullcontext(), aclosing(changes):
                async for _ in changes:
                    yield await self._drawn(live)

        self._listen(trigger, run, inputs, (), {})

    def _listen(
        self,
        trigger: Any,
        run: Callable[..., Any],
        inputs: Sequence[Any],
        more_outputs: Sequence[Any],
        options: dict[str, Any],
    ) -> None:
        outputs = [self._view, self._live, self._id, *more_outputs]
        # Gradio's postprocessing would change nothing here, and take one more thread.
        trigger(run, [self._live, self._id, *inputs], outputs, postprocess=False, **options, **LIVE)

    async def _find(self, request: gr.Request, known: LiveGame | None, id: object) -> LiveGame:
        """The page's session, brought up to date with the store, or opened anew if need be."""
        id = known.id if known else id
        return await asyncio.to_thread(self._registry.resume, id, self._game, request.client.host)

    async def _drawn(self, live: LiveGame) -> Updates:
        shown = self._draw_at_once(live) or await asyncio.to_thread(self._draw, live)
        # Gradio builds a component anew for each output that is left out, so all three always go.
        return {self._view: panels(shown), self._live: live, self._id: live.id}

    def _draw_at_once(self, live: LiveGame) -> dict[str, str] | None:
        """Draw on the event loop, or return None if that could hold up other visitors.

        A world takes about a millisecond to draw, which is less than it costs to hand the work to
        a thread. A story, or a game that is in the middle of a move, may take much longer.
        """
        session = live.session
        if not session.capabilities.world or not session.lock.acquire(timeout=END_OF_A_MOVE):
            return None
        try:
            return self._draw(live)
        finally:
            session.lock.release()

    def _refusal(self, error: BadInput) -> Updates:
        return {self._view: panels({"notice": escape(f"{error} Then reload the page.")})}
