"""The Worlds tab: write, upload or generate a world, check it, and play it."""

import hashlib
import threading
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr
from cachetools import LRUCache
from gradio.events import Dependency

from agent.models.base import Cancelled
from engine.adventure.loading.problems import WorldError
from engine.adventure.loading.reader import source
from engine.adventure.play.game import Adventure
from engine.adventure.solver import generator
from engine.catalog import bundled_worlds
from engine.errors import BadInput
from engine.session import Session
from engine.text import decode
from engine.words import clip
from ui.page import checking
from ui.page.jobs import ends_soon, started
from ui.page.parts import LIVE, asset, live_view, panels, take_upload
from ui.page.tabs.explorer import Explorer
from ui.page.tabs.lighthouse import Lighthouse
from ui.page.tabs.model_bar import ModelBar
from ui.page.tabs.theme_box import ThemeBox
from ui.page.views import world_report
from ui.sessions.live_game import LiveGame
from ui.sessions.opening import YOURS, read_world
from ui.sessions.registry import Registry
from ui.sessions.workers import Job, OverBudget

STARTER = "starter"
DRAFT = "Your world"
"""What a problem calls the editor's text, in place of a file's name."""
MAX_GENERATED = 2000
REPORTS_KEPT = 8_000_000
"""Characters of reports to cache, since the tab checks its draft each time that it is opened."""
_REPORT = (
    '<p class="busy" data-wait role="status"></p><div data-panel="job" role="status"></div>'
    '<div data-panel="report"></div>'
)
# Part of the event itself: a listener of its own may run after the answer has come.
_WAIT = """(...inputs) => (lamplight.report.wait("Checking the world"), inputs)"""
_WAIT_IF_PICKED = f"(name) => name ? ({_WAIT})(name) : [name]"
_DOWNLOAD = r"""(text) => {
  const json = /^\s*(\/[/*]|\{\s*["\/])/.test(text);
  lamplight.download(json ? "world.json" : "world.yaml", text);
}"""
Unchecked = list[tuple[str, str]]


def _waiting(ahead: int = 0) -> dict[str, str]:
    """Return the panels for a check under way. The old report is cleared, as it is out of date."""
    return {"job": world_report.progress(ahead), "report": ""}


class Worlds:
    def __init__(
        self,
        registry: Registry,
        explorer: Explorer,
        lighthouse: Lighthouse,
        tabs: gr.Tabs,
        tab: gr.Tab,
        model: ModelBar,
    ) -> None:
        self._explorer, self._tabs = explorer, tabs
        self._workers = registry.workers
        self._reports, self._lock = LRUCache[bytes, str](REPORTS_KEPT, len), threading.Lock()
        with gr.Row(elem_classes="toolbar"):
            example = gr.Dropdown(
                [("Choose…", ""), STARTER, *bundled_worlds()],
                value="",
                label="Start from",
                filterable=False,
                min_width=140,
            )
            rooms = gr.Slider(
                generator.MIN_ROOMS,
                MAX_GENERATED,
                generator.USUAL_ROOMS,
                step=1,
                label="Rooms",
                buttons=[],
                scale=2,
            )
            locks = gr.Slider(0, 50, 3, step=1, label="Locks", buttons=[], scale=2)
            seed = gr.Number(1, label="Seed", precision=0, min_width=90)
            generate = gr.Button("Generate", min_width=110)
        theme = ThemeBox(registry.models, self._workers, self._report_on)
        with gr.Row():
            with gr.Column(min_width=340):
                with gr.Row(elem_classes="toolbar"):
                    play = gr.Button("Play", variant="primary", min_width=70)
                    in_terminal = gr.Button("Terminal", min_width=90)
                    check = gr.Button("Check", min_width=70)
                    upload = gr.UploadButton("Upload", min_width=70, elem_id="world-upload")
                    download = gr.Button("Download", min_width=100)
                drafts = live_view(
                    asset("drafts.html"), "drafts", "lamplight.drafts.attach(frame, trigger);"
                )
                self._editor = editor = gr.Code(
                    asset("starter.yaml"),
                    "yaml",
                    label="World file",
                    interactive=True,
                    lines=21,
                    max_lines=21,
                    wrap_lines=True,
                    buttons=["copy"],
                    elem_id="editor",
                )
            with gr.Column(min_width=340):
                self._report = report = live_view(
                    _REPORT, "world-report", "lamplight.report.attach(frame, watch);"
                )
        # No handler writes to the editor. It offers a text, and the page sets the draft aside.
        self._offer = gr.Textbox(visible=False)
        self._unchecked = unchecked = gr.State([])
        """Each page's texts, with their files' names, that are on their way to the editor."""

        offered = [self._offer, report]
        editor.change(None, editor, js="(text) => lamplight.drafts.keep(text)")
        opened = tab.select(None, editor, editor, js="(text) => lamplight.drafts.open(text)")
        opened.then(self._check, editor, report, **LIVE)
        theme.go_on_after(opened, seed)
        back = drafts.submit(None, editor, editor, js="(text) => lamplight.drafts.bringBack(text)")
        self._await(back.then(self._check, editor, report, js=_WAIT, **LIVE))
        self._await(check.click(self._check_anew, editor, report, js=_WAIT, **LIVE))
        # Gradio sends `input` whenever the list loses the focus, and no `select` for a key.
        picked = example.change(
            self._example, [example, unchecked], [*offered, example], js=_WAIT_IF_PICKED, **LIVE
        )
        self._take(picked, stock=True)
        plain = [generate.click, theme.view.submit]
        made = gr.on(
            plain, self._generate, [rooms, locks, seed, unchecked], offered, js=_WAIT, **LIVE
        )
        self._take(made, stock=True)
        self._take(theme.on_write(model.chosen, seed, offered))
        self._take(upload.upload(self._upload, [upload, unchecked], offered, js=_WAIT, **LIVE))
        gr.on([report.submit, theme.stop.click], self._stop, None, report, **LIVE)
        download.click(None, editor, js=_DOWNLOAD)
        explorer.binding.on(play.click, self._play, [editor], [report, tabs], js=_WAIT)
        lighthouse.binding.on(
            in_terminal.click, self._play_in_terminal, [editor], [report, tabs], js=_WAIT
        )

    def _await(self, event: Dependency) -> None:
        event.failure(None, js="() => lamplight.report.wait()")

    def _take(self, event: Dependency, stock: bool = False) -> None:
        """Put the text that `event` offers in the editor, and check it.

        A `stock` text can be had again, so the page doesn't keep it among the earlier drafts.
        """
        self._await(event)
        js = f"""(text, next) => [lamplight.drafts.replace(text, next, {int(stock)}), ""]"""
        event.success(None, [self._editor, self._offer], [self._editor, self._offer], js=js)
        event.success(self._check_offered, self._unchecked, self._report, **LIVE)

    def _report_on(self, job: Job, text: str, file: str = DRAFT) -> str:
        key = hashlib.sha256(f"{file}\0{text}".encode(errors="replace")).digest()
        with self._lock:
            report = self._reports.get(key)
        if report is None:
            report = self._workers.run(job, partial(checking.check, text, file))
            if len(report) <= REPORTS_KEPT:
                with self._lock:
                    self._reports[key] = report
        return report

    async def _follow(
        self, request: gr.Request, work: Callable[[Job], dict[str, str]]
    ) -> AsyncIterator[Any]:
        """Yields the job's place in the line, and at last the panels that `work` gives."""
        job = Job(str(request.session_hash))
        try:
            with started(job, partial(work, job)) as task:
                while not (await ends_soon(task) or job.cancel.is_set()):
                    yield panels(_waiting(self._workers.ahead_of(job)))
                shown = await task
        except Cancelled:
            yield gr.skip()  # Whatever stopped it has the report now.
            return
        except WorldError as error:
            title = "That file wasn't opened. Your draft is unchanged."
            shown = {"report": checking.refusal(error, title)}
        except OverBudget as error:
            advice = BadInput(f"{error} The command lamplight check has no such limit.")
            shown = {"report": checking.refusal(advice, "The check was given up")}
        except BadInput as error:
            shown = {"report": checking.refusal(error)}
        yield panels({"job": ""} | shown)

    async def _check(self, text: str, request: gr.Request) -> AsyncIterator[str]:
        async for shown in self._check_offered([(text, DRAFT)], request):
            yield shown

    async def _check_anew(self, text: str, request: gr.Request) -> AsyncIterator[str]:
        """Stop any check of an older draft, and check this text."""
        self._stop(request)
        async for shown in self._check(text, request):
            yield shown

    async def _check_offered(self, unchecked: Unchecked, request: gr.Request) -> AsyncIterator[Any]:
        if not unchecked:
            yield gr.skip()
            return
        text, file = unchecked.pop(0)
        async for shown in self._follow(
            request, lambda job: {"report": self._report_on(job, text, file)}
        ):
            yield shown

    def _stop(self, request: gr.Request) -> Any:
        stopped = self._workers.stop(str(request.session_hash))
        return panels({"job": world_report.STOPPED}) if stopped else gr.skip()

    def _example(self, name: str, unchecked: Unchecked, request: gr.Request) -> Any:
        """Offer an example's text, and reset the list so that the same one can be picked again."""
        if not name:
            return gr.skip()
        text = (
            asset("starter.yaml")
            if name == STARTER
            else decode(bundled_worlds()[name].read_bytes())
        )
        self._stop(request)
        unchecked.append((text, DRAFT))
        return text, panels(_waiting()), ""

    async def _obtain(
        self, request: gr.Request, unchecked: Unchecked, make: Callable[[Job], str], file: str
    ) -> AsyncIterator[tuple[str, str]]:
        """Run `make` to get a world's text, and offer it without waiting for its check."""
        text = ""

        def work(job: Job) -> dict[str, str]:
            nonlocal text
            text = make(job)
            unchecked.append((text, file))
            return _waiting()

        self._stop(request)
        async for shown in self._follow(request, work):
            yield text, shown

    async def _generate(
        self, rooms: int, locks: int, seed: int | None, unchecked: Unchecked, request: gr.Request
    ) -> AsyncIterator[tuple[str, str]]:
        work = partial(checking.generate, int(rooms), int(locks), seed or 0)
        make = partial(self._workers.run, work=work)
        async for update in self._obtain(request, unchecked, make, DRAFT):
            yield update

    async def _upload(
        self, path: str, unchecked: Unchecked, request: gr.Request
    ) -> AsyncIterator[tuple[str, str]]:
        """Offer an uploaded file. One with faults still opens for mending, unless it isn't text."""
        file = Path(path).name
        async for update in self._obtain(
            request, unchecked, lambda _: source(take_upload(path), file), file
        ):
            yield update

    def _play(self, live: LiveGame, text: str) -> dict[Any, Any]:
        return self._begin(live, text, "explorer")

    def _play_in_terminal(self, live: LiveGame, text: str) -> dict[Any, Any]:
        return self._begin(live, text, "lighthouse")

    def _begin(self, live: LiveGame, text: str, tab: str) -> dict[Any, Any]:
        """Start a game of the draft and go to its tab, or else report the draft's faults."""
        try:
            spec = read_world(self._workers, Job(live.id), text.encode(errors="replace"), DRAFT)
        except BadInput as error:
            return {self._report: panels({"report": checking.refusal(error)})}
        name = f"{clip(spec.title, 40) or 'untitled'}{YOURS}"
        live.begin(Session(Adventure(spec, name)), own=True)
        return {self._tabs: gr.Tabs(selected=tab), self._report: panels({})}
