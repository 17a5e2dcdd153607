"""The Benchmark tab: compare agents and models, now or in a benchmark that was run earlier."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import gradio as gr

from agent.models.settings import ModelSettings
from engine.errors import BadInput
from evaluation.report import Report
from evaluation.store import read_folder
from ui.page.parts import live_view, panels, sent
from ui.page.tabs.benchmark_form import BenchmarkForm
from ui.page.tabs.model_bar import ModelBar
from ui.page.tabs.replay import RAW, Replay, Shelf
from ui.page.views import benchmark as views
from ui.server.access import at_host
from ui.sessions.ids import is_id
from ui.sessions.registry import Registry

_FRAME = """<div class="results"><p class="notice" data-panel="notice" role="alert"></p>
<div data-panel="progress" class="progress"></div><div data-panel="results"></div></div>"""
_OWNER = "lamplight.benchmark.owner()"
_OWNER_IF_SURE = f"confirm('Delete this benchmark and its results?') ? {_OWNER} : ''"
_WITH_THE_FORM = """values.with(1,
  lamplight.benchmark.entered(values.slice(2), { wholeDraft: true }))"""


@dataclass
class _Page:
    """What one open page of the tab shows, and whose it is."""

    owner: str = ""
    at_host: bool = False
    shown: str | None = None
    refusal: str = ""
    command: str = ""
    """The button of the view's own that was last pressed."""
    follower: object = None
    """Marks the one stream that may still draw on this page."""
    in_order: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Runs the page's actions in order, so that a Cancel finds the benchmark of the Run before it.
    """


class BenchmarkTab:
    """The tab's controls and handlers. The benchmarks themselves run in `Benchmarks`."""

    def __init__(self, registry: Registry, tab: gr.Tab, model: ModelBar) -> None:
        self._models, self._benchmarks = registry.models, registry.benchmarks
        self._page, self._owner = gr.State(_Page()), gr.Textbox(visible=False)
        self._form = form = BenchmarkForm(registry, tab, model.chosen)
        with gr.Row(elem_id="bench-history", elem_classes="toolbar", visible=False) as history:
            self._picker = gr.Dropdown(
                [],
                label="Your benchmarks",
                elem_id="own-benchmarks",
                interactive=True,
                filterable=False,
            )
            delete = gr.Button("Delete", min_width=90, scale=0)
        view = live_view(_FRAME, "benchmark", "lamplight.benchmark.attach(frame);")
        self._replay = replay = Replay(self._benchmarks)
        self._outputs = [view, history, self._picker, replay.episode]

        entered = gr.Textbox(visible=False)
        self._on(tab.select, self._come_back)
        self._on(
            form.run.click,
            self._start,
            [model.chosen, entered, *form.controls],
            values=_WITH_THE_FORM,
        )
        self._on(delete.click, self._delete, owner=_OWNER_IF_SURE)
        self._on(self._picker.input, self._pick, [self._picker])
        self._on(view.submit, self._cancel_or_resume, [model.chosen])

    def _on(
        self,
        trigger: Any,
        action: Callable[..., None],
        inputs: Sequence[Any] = (),
        owner: str = _OWNER,
        values: str = "values",
    ) -> None:
        """Call `action(page, *inputs)`, then draw the page's benchmark for as long as it runs.

        `owner` and `values` are JavaScript for the browser's id and for the values of `inputs`.
        Without an id, nothing happens.
        """

        async def run(
            event: gr.EventData,
            request: gr.Request,
            owner: object,
            page: _Page,
            shelf: Shelf,
            *values: Any,
        ) -> Any:
            if not is_id(owner):
                return
            async with page.in_order:
                page.owner, page.refusal, page.at_host = str(owner), "", at_host(request)
                page.command = sent(event, "command")
                try:
                    await asyncio.to_thread(action, page, *values)
                except BadInput as error:
                    page.refusal = str(error)
                page.follower = mark = object()
            async for update in self._follow(page, shelf):
                if page.follower is not mark:
                    return
                yield update

        # Gradio passes the outputs' values too, after those of the inputs.
        js = f"(_, page, shelf, ...values) => [{owner}, page, shelf, ...{values}]"
        js += f".slice(0, {3 + len(inputs)})"
        inputs = [self._owner, self._page, self._replay.shelf, *inputs]
        trigger(run, inputs, self._outputs, js=js, **RAW)

    def _come_back(self, page: _Page) -> None:
        if not page.shown and (own := self._benchmarks.of(page.owner)):
            page.shown = max(
                own, key=lambda benchmark: self._benchmarks.is_running(benchmark.id)
            ).id

    def _start(self, page: _Page, chosen: ModelSettings | None, form: object, *_: object) -> None:
        choices, own = self._form.read(form, chosen, page.owner)
        chosen = self._models.choosing(chosen, at_host=page.at_host)
        page.shown = self._benchmarks.start(page.owner, choices, chosen, own).id

    def _delete(self, page: _Page) -> None:
        if not page.shown:
            raise BadInput("Pick one of your benchmarks, then press Delete.")
        self._benchmarks.delete(page.owner, page.shown)
        page.shown = None

    def _pick(self, page: _Page, id: object) -> None:
        if id in [benchmark.id for benchmark in self._benchmarks.of(page.owner)]:
            page.shown = str(id)

    def _cancel_or_resume(self, page: _Page, chosen: ModelSettings | None) -> None:
        if page.command == "cancel":
            page.shown = self._benchmarks.cancel(page.owner) or page.shown
            return
        chosen = self._models.choosing(chosen, at_host=page.at_host)
        self._benchmarks.resume(self._benchmarks.find(page.shown), chosen)

    async def _follow(self, page: _Page, shelf: Shelf) -> AsyncIterator[Any]:
        """Yield the shown benchmark's progress while it runs, and then its results."""
        if (id := page.shown) and self._benchmarks.is_running(id):
            benchmark = self._benchmarks.find(id)
            shelf.offer(id, [])
            boxes = *await asyncio.to_thread(self._list, page), shelf.box()
            while self._benchmarks.is_running(id):
                progress = await asyncio.to_thread(views.running, benchmark)
                view = {"notice": escape(page.refusal), "progress": progress, "results": ""}
                yield panels(view), *boxes
                boxes = gr.skip(), gr.skip(), gr.skip()
                await asyncio.sleep(0.4)
        view = await asyncio.to_thread(self._at_rest, page, shelf)
        yield panels(view), *await asyncio.to_thread(self._list, page), shelf.box()

    def _at_rest(self, page: _Page, shelf: Shelf) -> dict[str, str]:
        """Draw the panels of a benchmark that isn't running, and offer its episodes for replay."""
        view = {"notice": escape(page.refusal), "progress": views.EMPTY, "results": ""}
        if not page.shown:
            return view
        try:
            benchmark = self._benchmarks.find(page.shown)
            results = read_folder(benchmark.results) if benchmark.done else None
        except BadInput as error:
            page.shown = None
            return view | {"notice": escape(str(error))}
        has_results = bool(results and results.records)
        view["progress"] = views.at_rest(benchmark, has_results=has_results)
        if benchmark.partial:
            stopped = benchmark.fault or ("Cancelled." if benchmark.cancelled else "Stopped.")
            view["notice"] = escape(f"{page.refusal}\n{stopped}".strip())
        shelf.offer(benchmark.id, results.records if results else [])
        if results and results.records:
            view["results"] = Report(results).html()
        return view

    def _list(self, page: _Page) -> tuple[Any, Any]:
        """Update Your benchmarks and its row, which is hidden while there are none."""
        labels = []
        for benchmark in self._benchmarks.of(page.owner):
            if self._benchmarks.is_running(benchmark.id):
                state = "running"
            else:
                state = "partial" if benchmark.partial else "done"
            labels.append((f"{views.describe(benchmark)} ({state})", benchmark.id))
        return gr.update(visible=bool(labels)), gr.update(choices=labels, value=page.shown)
