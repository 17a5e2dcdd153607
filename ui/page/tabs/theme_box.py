"""The Worlds tab's box for a theme, with its progress and Stop."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial
from html import escape
from typing import Any

import gradio as gr
from gradio.events import Dependency

from agent.models.asker import Asker
from agent.models.base import Cancelled
from agent.models.settings import ModelSettings
from engine.adventure.solver.search import solve
from engine.adventure.themes.outline import USUAL_ROOMS
from engine.errors import BadInput
from ui.page.jobs import ends_soon, started
from ui.page.parts import LIVE, live_view, panels
from ui.sessions.models import Models, activity
from ui.sessions.themes import MAX_THEME, ThemedWorld
from ui.sessions.workers import Job, Workers

_FRAME = '<div data-panel="theme" role="status"></div>'
_ASK = """(chosen, theme, rooms, seed, _, finished) =>
  [chosen, theme, rooms, seed, lamplight.theme.begin(theme, rooms, seed), finished]"""
_PLAIN = ' <button class="chip" data-command="plain">Use the plain generator</button>'


class ThemeBox:
    def __init__(self, models: Models, workers: Workers, check: Callable[[Job, str], str]) -> None:
        """Build the box. `check` returns the checker's report on a world's text."""
        self._models, self._workers, self._check = models, workers, check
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
            self._write = gr.Button("Write from theme", min_width=190, elem_id="theme-write")
            self.stop = gr.Button("Stop", min_width=80)
        self.view = live_view(_FRAME, "theme", "lamplight.theme.attach(frame, watch);")
        """The box's progress and notices. Its `submit` event asks for the plain generator."""
        self._cancel = gr.State(None)
        self._finished = gr.State([])
        """Each page's worlds that are written, and on their way to its editor."""
        self._author = gr.Textbox(visible=False)
        """The browser's id, which keeps its pieces apart from other visitors'."""
        self.stop.click(lambda cancel: cancel and cancel.set(), self._cancel, **LIVE)

    def on_write(self, chosen: gr.State, seed: gr.Number, outputs: list[Any]) -> Dependency:
        """Wire up Write from theme. `outputs` receive the world's text and its report."""
        written: Dependency = gr.on(
            [self._write.click, self._theme.submit],
            self._run,
            [chosen, self._theme, self._rooms, seed, self._author, self._finished],
            [self._cancel, self.view, *outputs],
            js=_ASK,
            **LIVE | {"trigger_mode": "once"},
        )
        written.success(_discard_pieces, self._finished, **LIVE)
        return written

    def go_on_after(self, opened: Dependency, seed: gr.Number) -> None:
        """Once the tab is `opened`, take up a theme that a reload or a restart broke off."""
        fields = [self._theme, self._rooms, seed]
        opened.then(None, fields, fields, js="(...fields) => lamplight.theme.resume(fields)")

    async def _run(
        self,
        chosen: ModelSettings | None,
        theme: str | None,
        rooms: int | None,
        seed: int | None,
        author: str | None,
        finished: list[ThemedWorld],
        request: gr.Request,
    ) -> AsyncIterator[Any]:
        """Write a world from the theme.

        Yields its progress, and at last its text and its report.
        """
        job = Job(f"theme of {request.session_hash}")
        cancel = job.cancel

        def show(html: str, text: str = "", report: Any = None) -> Any:
            return cancel, panels({"theme": html}), text, report or gr.skip()

        try:
            world = ThemedWorld(theme or "", rooms or 0, None, seed or 0, f"browser {author}")
            model, status = await asyncio.to_thread(self._models.status, chosen)
            if not status.ready:
                yield show(_notice(f"A theme needs a model. {status.advice}", _PLAIN))
                return
            progress = _Progress(self._models.asker(model, seed or 0, cancel=cancel))
            write = partial(
                world.write,
                progress.asker,
                progress,
                solver=lambda spec: self._workers.run(job, partial(solve, spec)),
            )
            with started(job, write) as task:
                yield show(progress.html())
                while not await ends_soon(task):
                    yield show(progress.html())
            text = task.result()
            done = f"{world.writers} wrote the words, and Lamplight the map and the puzzles."
            report = await asyncio.to_thread(self._check, job, text)
            finished.append(world)
            yield show(_notice(done), text, panels({"report": report}))
        except Cancelled:
            yield show(
                _notice("Stopped. Your draft is unchanged, and the same theme goes on from here.")
            )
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


def _discard_pieces(finished: list[ThemedWorld]) -> None:
    """Delete the stored pieces of worlds that have reached the page."""
    while finished:
        finished.pop().pieces.discard()


def _notice(text: str, more: str = "") -> str:
    return f'<p class="notice">{escape(text)}{more}</p>'
