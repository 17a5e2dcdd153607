"""The Worlds tab's box for a theme, with its progress and Stop."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from html import escape
from typing import Any

import gradio as gr

from agent.models.asker import Asker
from agent.models.base import Cancelled
from agent.models.settings import ModelSettings
from engine.adventure.themes.outline import USUAL_ROOMS
from engine.errors import BadInput
from ui.page.parts import LIVE, live_view, panels
from ui.sessions.models import Models, activity
from ui.sessions.themes import MAX_THEME, ThemedWorld

_FRAME = '<div data-panel="theme" role="status"></div>'
_PLAIN = ' <button class="chip" data-command="plain">Use the plain generator</button>'


class ThemeBox:
    def __init__(self, models: Models, check: Callable[[str], str]) -> None:
        """`check` gives the report on a world's text."""
        self._models, self._check = models, check
        with gr.Row(elem_classes="toolbar"):
            self._theme = gr.Textbox(
                label="Theme",
                placeholder="a drowned observatory",
                max_lines=1,
                max_length=MAX_THEME,
                scale=8,
                min_width=200,
                elem_id="theme-text",
            )
            self._rooms = gr.Number(USUAL_ROOMS, label="Its rooms", precision=0, min_width=90)
            self._write = gr.Button("Write from theme", min_width=190)
            stop = gr.Button("Stop", min_width=80)
        self.view = live_view(_FRAME, "theme")
        """Its `submit` asks for the plain generator."""
        self._cancel = gr.State(None)
        stop.click(lambda cancel: cancel and cancel.set(), self._cancel, **LIVE)

    def on_write(self, chosen: gr.State, seed: gr.Number, outputs: list[Any]) -> Any:
        """`outputs` take the world's text and its report."""
        return gr.on(
            [self._write.click, self._theme.submit],
            self._run,
            [chosen, self._theme, self._rooms, seed],
            [self._cancel, self.view, *outputs],
            **LIVE | {"trigger_mode": "once"},
        )

    async def _run(
        self, chosen: ModelSettings | None, theme: str | None, rooms: int | None, seed: int | None
    ) -> AsyncIterator[Any]:
        cancel = threading.Event()

        def show(html: str, text: str = "", report: Any = None) -> Any:
            return cancel, panels({"theme": html}), text, report or gr.skip()

        try:
            world = ThemedWorld(theme or "", rooms or 0, None, seed or 0)
            model, status = await asyncio.to_thread(self._models.status, chosen)
            if not status.ready:
                yield show(_notice(f"A theme needs a model. {status.advice}", _PLAIN))
                return
            progress = _Progress(self._models.asker(model, seed or 0))
            progress.asker.cancel = cancel
            task = asyncio.ensure_future(asyncio.to_thread(world.write, progress.asker, progress))
            # If the page has gone, nobody is left to read how the task ended.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
            while not task.done():
                yield show(progress.html())
                await asyncio.wait([task], timeout=0.5)
            text = task.result()
            done = f"{model.name} wrote the words, and Lamplight the map and the puzzles."
            yield show(_notice(done), text, await asyncio.to_thread(self._check, text))
        except Cancelled:
            yield show(_notice("Stopped. Your draft is unchanged."))
        except BadInput as error:
            yield show(_notice(str(error)))
        finally:
            cancel.set()


class _Progress:
    def __init__(self, asker: Asker) -> None:
        self.asker = asker
        self._now = 0, 1, "Loading the model"

    def __call__(self, done: int, total: int, piece: str) -> None:
        self._now = done, total, f"Writing {piece}"

    def html(self) -> str:
        done, total, doing = self._now
        doing = activity(self.asker) if self.asker.ahead else doing
        return (
            f'<p class="busy progress"><progress max="{total}" value="{done}" '
            f'aria-label="Pieces written"></progress> {escape(doing)}</p>'
        )


def _notice(text: str, more: str = "") -> str:
    return f'<p class="notice">{escape(text)}{more}</p>'
