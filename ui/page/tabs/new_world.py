"""The Worlds tab's New world menu: an example, a maze, a theme or an upload.

No handler writes to the editor. It offers a text, and the page sets the draft aside and checks it.
"""

import re
from collections.abc import AsyncIterator, Callable
from functools import partial
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import gradio as gr
from gradio.events import Dependency

from agent.models.base import Cancelled
from engine.adventure.loading.reader import source
from engine.adventure.solver import generator
from engine.adventure.themes import outline
from engine.catalog import bundled_worlds
from engine.errors import BadInput
from ui.page import checking
from ui.page.jobs import ends_soon, started
from ui.page.offers import offer, whole_number
from ui.page.parts import ASSETS, LIVE, asset, live_view, panels, sent, take_upload
from ui.page.tabs.theme_box import ThemeBox
from ui.sessions.themes import MAX_THEME
from ui.sessions.workers import Job, Workers

MOST_ROOMS, MOST_LOCKS = 2000, 50
_TITLE = re.compile(r"""^\s*"?title"?:[ \t]*["']?(.+?)["',]*$""", re.MULTILINE)
_NEWS = '<div data-panel="news" role="status"></div>'
_CLEAR_NEWS = 'lamplight.drafts.onEdit(() => frame.show({ news: "" }));'
_TAKE = """(text, offer) => [lamplight.newWorld.take(text, offer), ""]"""


class NewWorld:
    def __init__(self, workers: Workers, bar: gr.Row) -> None:
        """Build the menu in `bar`, and after that a line for its news."""
        self._workers = workers
        menu = Template(asset("new-world.html")).substitute(
            maze_least=generator.MIN_ROOMS,
            maze_usual=generator.USUAL_ROOMS,
            maze_most=MOST_ROOMS,
            most_locks=MOST_LOCKS,
            theme_least=outline.MIN_ROOMS,
            theme_usual=outline.USUAL_ROOMS,
            theme_most=outline.MAX_ROOMS,
            theme_length=MAX_THEME,
        )
        with bar:
            self._menu = live_view(menu, "new-world", "lamplight.newWorld.attach(frame);")
            # The menu's Upload presses this one, which is never shown.
            self._upload = gr.UploadButton(elem_id="world-upload")
        self._offer = gr.Textbox(visible=False)
        self._news = live_view(_NEWS, "world-news", _CLEAR_NEWS)
        """Says that a world is on its way, or why none came."""

    def fill(self, editor: gr.Code, tab: gr.Tab, theme: ThemeBox, model: gr.State) -> None:
        """Have each choice of the menu put its world in `editor`."""
        tab.select(_list_examples, None, self._menu, **LIVE)
        outputs = [self._offer, self._news]
        offers: list[Dependency] = [
            self._menu.submit(self._choose, None, outputs, **LIVE),
            self._upload.upload(self._open, self._upload, outputs, **LIVE),
            theme.on_write(model, self._offer),
        ]
        for event in offers:
            event.success(None, [editor, self._offer], [editor, self._offer], js=_TAKE)

    async def _choose(self, event: gr.EventData, request: gr.Request) -> AsyncIterator[Any]:
        """Offer the example or the maze that the menu asks for."""

        def make(job: Job) -> str:
            if sent(event, "action") == "maze":
                return offer(self._maze(job, event), stock=True)
            return offer(_example(sent(event, "name")), stock=True)

        async for update in self._obtain(request, make, "No world was made."):
            yield update

    async def _open(self, path: str, request: gr.Request) -> AsyncIterator[Any]:
        """Offer an uploaded file. One with faults still opens for mending, unless it isn't text."""
        file = Path(path).name

        def read(_: Job) -> str:
            return offer(source(take_upload(path), file), file=file)

        async for update in self._obtain(request, read, "That file wasn't opened."):
            yield update

    def _maze(self, job: Job, event: gr.EventData) -> str:
        rooms, locks, seed = (whole_number(event, name) for name in ("rooms", "locks", "seed"))
        if rooms > MOST_ROOMS or locks > MOST_LOCKS:
            raise BadInput(f"A maze here has up to {MOST_ROOMS:,} rooms and {MOST_LOCKS} locks.")
        return self._workers.run(job, partial(checking.generate, rooms, locks, seed))

    async def _obtain(
        self, request: gr.Request, make: Callable[[Job], str], failure: str
    ) -> AsyncIterator[Any]:
        """Yields the offer that `make` returns and the news, which on a fault opens with `failure`.

        The job is apart from the visitor's checks, so that an edit meanwhile doesn't stop it.
        """
        job = Job(f"new world of {request.session_hash}")
        self._workers.stop(job.visitor)
        try:
            with started(job, partial(make, job)) as task:
                while not await ends_soon(task):
                    yield "", panels({"news": '<p class="notice busy">Making the world</p>'})
            yield task.result(), panels({"news": ""})
        except Cancelled:
            yield gr.skip()  # A later choice has taken its place.
        except BadInput as error:
            fault = escape(f"{failure} Your draft is unchanged.\n{error}")
            yield "", panels({"news": f'<p class="notice fault">{fault}</p>'})


def _examples() -> dict[str, Path]:
    return {"starter": ASSETS / "starter.yaml"} | bundled_worlds()


def _example(name: str) -> str:
    path = _examples().get(name)
    if path is None:
        raise BadInput("That example is no longer there.")
    return source(path.read_bytes(), path.name)


def _list_examples() -> str:
    """Draw a button for each example. None is loaded, so a file with faults is listed too."""
    buttons = []
    for name, path in _examples().items():
        found = _TITLE.search(path.read_text("utf-8", errors="replace"))
        title = found[1] if found else name
        buttons.append(
            f'<button type="button" class="chip" data-command="example" data-name="{escape(name)}">'
            f"{escape(title)}</button>"
        )
    return panels({"examples": "".join(buttons)})
