"""Writing a world from a theme in the Worlds tab, with its progress and Stop."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from html import escape
from typing import Any

import gradio as gr
from gradio.events import Dependency

from agent.models.asker import Asker
from agent.models.base import Cancelled
from agent.models.settings import ModelSettings
from engine.adventure.solver.search import solve
from engine.errors import BadInput
from ui.page.jobs import ends_soon, started
from ui.page.offers import offer, whole_number
from ui.page.parts import LIVE, live_view, panels, sent
from ui.sessions.models import Models, activity
from ui.sessions.themes import ThemedWorld
from ui.sessions.workers import Job, Workers

_FRAME = '<div data-panel="theme" role="status"></div>'
_ATTACH = 'lamplight.theme.attach(frame, watch, (data) => trigger("write", data));'
_PLAIN = ' <button class="chip" data-plain>Use the plain generator</button>'


class ThemeBox:
    def __init__(self, models: Models, workers: Workers) -> None:
        """Build the line for progress and notices. The theme's form is in the New world menu."""
        self._models, self._workers = models, workers
        self._view = live_view(_FRAME, "theme", _ATTACH)
        self._cancel = gr.State(None)
        self._finished = gr.State([])
        """Each page's worlds that are written, and on their way to its editor."""
        self._view.submit(lambda cancel: cancel and cancel.set(), self._cancel, **LIVE)

    def on_write(self, chosen: gr.State, offered: gr.Textbox) -> Dependency:
        """Wire up Write from theme, by the `chosen` model. `offered` receives the world."""
        written: Dependency = self._view.write(
            self._run, [chosen, self._finished], [self._cancel, self._view, offered], **LIVE
        )
        written.success(_discard_pieces, self._finished, **LIVE)
        for ended in (written.success, written.failure):
            ended(None, js="() => lamplight.theme.allow(true)")
        return written

    async def _run(
        self,
        chosen: ModelSettings | None,
        finished: list[ThemedWorld],
        event: gr.EventData,
        request: gr.Request,
    ) -> AsyncIterator[Any]:
        """Write a world from the form's theme. Yields its progress, and at last its text."""
        job = Job(f"theme of {request.session_hash}")
        cancel = job.cancel

        def show(html: str, offered: str = "") -> Any:
            return cancel, panels({"theme": html}), offered

        try:
            rooms, seed = whole_number(event, "rooms"), whole_number(event, "seed")
            author = f"browser {sent(event, 'author')}"
            world = ThemedWorld(sent(event, "theme"), rooms, None, seed, author)
            model, status = await asyncio.to_thread(self._models.status, chosen)
            if not status.ready:
                yield show(_notice(f"A theme needs a model. {status.advice}", _PLAIN))
                return
            progress = _Progress(self._models.asker(model, seed, cancel=cancel))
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
            finished.append(world)
            yield show("", offer(text))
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
            f'<p class="writing"><progress max="{total}" value="{done}" '
            f'aria-label="Pieces written"></progress><span class="busy">{escape(doing)}</span>'
            '<button class="chip" data-command="stop">Stop</button></p>'
        )


def _discard_pieces(finished: list[ThemedWorld]) -> None:
    """Delete the stored pieces of worlds that have reached the page."""
    while finished:
        finished.pop().pieces.discard()


def _notice(text: str, more: str = "") -> str:
    return f'<p class="notice">{escape(text)}{more}</p>'
