"""The Benchmark tab: compare agents and models, now or in a benchmark that was run earlier."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import gradio as gr
from pydantic import ValidationError

from agent.models.settings import ModelSettings
from agent.policies import AGENTS, NEED_A_MODEL
from engine.catalog import named_games
from engine.errors import BadInput
from engine.words import clip
from evaluation.report import Report
from evaluation.store import read_folder
from ui.page.parts import LIVE, live_view, panels
from ui.page.tabs.model_bar import ModelBar
from ui.page.tabs.replay import RAW, REVEAL_NOTICE, Replay, Shelf
from ui.page.views import cards
from ui.server.access import at_host
from ui.sessions.benchmark import Benchmark, Choices
from ui.sessions.ids import is_id
from ui.sessions.registry import Registry

_FRAME = """<div class="results"><p class="notice" data-panel="notice" role="alert"></p>
<div data-panel="progress" class="progress"></div><div data-panel="results"></div></div>"""
_EMPTY = cards.quiet("Pick games and agents, then press Run. Or open a trace below.")
# Read at each event, unlike a BrowserState, so that two tabs of one browser can't make two ids.
_OWNER = """(localStorage["lamplight-benchmarks"] ??=
  crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0"))"""


@dataclass
class _Page:
    """What one open page of the tab shows, and whose it is."""

    owner: str = ""
    at_host: bool = False
    shown: str | None = None
    refusal: str = ""
    follower: object = None
    """Marks the one stream that may still draw on this page."""
    in_order: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Runs the page's actions in order, so that a Cancel finds the benchmark of the Run before it.
    """


def _many(label: str, choices: list[str], value: list[str], width: int = 170) -> gr.Dropdown:
    return gr.Dropdown(
        choices, value=value, label=label, multiselect=True, scale=3, min_width=width
    )


class BenchmarkTab:
    """The tab's controls and handlers. The benchmarks themselves run in `Benchmarks`."""

    def __init__(self, registry: Registry, tab: gr.Tab, model: ModelBar) -> None:
        self._models, self._benchmarks = registry.models, registry.benchmarks
        self._page, self._owner = gr.State(_Page()), gr.Textbox(visible=False)
        with gr.Row(elem_classes=["toolbar", "tall"]):
            games = _many("Games", ["house"], ["house"])
            agents = _many("Agents", list(AGENTS), ["planner", "random"], 280)
            models = _many("Models to compare", [], [])
            trials = gr.Number(3, label="Trials", precision=0, min_width=80)
            steps = gr.Number(100, label="Step limit", precision=0, min_width=100)
            text_only = gr.Checkbox(label="Text only", min_width=135, elem_id="text-only")
            start = gr.Button("Run", variant="primary", min_width=80)
            cancel = gr.Button("Cancel", min_width=80)
        with gr.Row(elem_classes="toolbar"):
            self._picker = gr.Dropdown(
                [],
                label="Your benchmarks",
                elem_id="own-benchmarks",
                interactive=True,
                filterable=False,
            )
            delete = gr.Button("Delete", min_width=90, scale=0)
        self._view = live_view(_FRAME, "benchmark", REVEAL_NOTICE)
        self._replay = Replay(self._benchmarks)

        tab.select(self._offer, model.chosen, [games, models], **LIVE)
        self._on(tab.select, self._come_back)
        self._on(
            start.click,
            self._start,
            [model.chosen, games, agents, models, trials, steps, text_only],
        )
        self._on(cancel.click, self._cancel)
        self._on(delete.click, self._delete, question="Delete this benchmark and its results?")
        self._on(self._picker.input, self._pick, [self._picker])
        self._on(self._view.submit, self._resume, [model.chosen])

    def _on(
        self,
        trigger: Any,
        action: Callable[..., None],
        inputs: Sequence[Any] = (),
        question: str = "",
    ) -> None:
        """Call `action(page, *inputs)`, then draw the page's benchmark for as long as it runs.

        With `question`, nothing happens unless the visitor answers yes.
        """

        async def run(
            request: gr.Request, owner: object, page: _Page, shelf: Shelf, *values: Any
        ) -> Any:
            if not is_id(owner):
                return
            async with page.in_order:
                page.owner, page.refusal, page.at_host = str(owner), "", at_host(request)
                try:
                    await asyncio.to_thread(action, page, *values)
                except BadInput as error:
                    page.refusal = str(error)
                page.follower = mark = object()
            async for update in self._follow(page, shelf):
                if page.follower is not mark:
                    return
                yield update

        inputs = [self._owner, self._page, self._replay.shelf, *inputs]
        owner = f"confirm({json.dumps(question)}) ? {_OWNER} : ''" if question else _OWNER
        js = f"(...values) => [{owner}, ...values.slice(1, {len(inputs)})]"
        trigger(run, inputs, [self._view, self._picker, self._replay.episode], js=js, **RAW)

    def _offer(self, chosen: ModelSettings | None, request: gr.Request) -> Any:
        offer = self._models.choosing(chosen, at_host=at_host(request))
        listed = self._models.listing(offer).listed
        installed = [(model.label, model.name) for model in listed]
        return gr.update(choices=list(named_games())), gr.update(choices=installed)

    def _come_back(self, page: _Page) -> None:
        if not page.shown and (own := self._benchmarks.of(page.owner)):
            page.shown = max(
                own, key=lambda benchmark: self._benchmarks.is_running(benchmark.id)
            ).id

    def _start(self, page: _Page, chosen: ModelSettings | None, *values: Any) -> None:
        fields = ("games", "agents", "models", "trials", "steps", "text_only")
        try:
            choices = Choices.model_validate(dict(zip(fields, values, strict=True)))
        except ValidationError:
            raise BadInput("Trials and Step limit must be whole numbers.") from None
        if not (choices.games and choices.agents):
            raise BadInput("Pick at least one game and one agent, then press Run.")
        if set(choices.agents) & set(NEED_A_MODEL):
            usual = self._models.status(chosen)[0]
            if not (choices.models or usual.wanted):
                raise BadInput("Those agents need a model. Pick one at the top of the page.")
            choices.models = choices.models or [usual.name]
            choices.server, choices.provider = usual.base_url, usual.provider
        else:
            choices.models = []
        chosen = self._models.choosing(chosen, at_host=page.at_host)
        page.shown = self._benchmarks.start(page.owner, choices, chosen).id

    def _cancel(self, page: _Page) -> None:
        page.shown = self._benchmarks.cancel(page.owner) or page.shown

    def _delete(self, page: _Page) -> None:
        if not page.shown:
            raise BadInput("Pick one of your benchmarks, then press Delete.")
        self._benchmarks.delete(page.owner, page.shown)
        page.shown = None

    def _pick(self, page: _Page, id: object) -> None:
        if id in [benchmark.id for benchmark in self._benchmarks.of(page.owner)]:
            page.shown = str(id)

    def _resume(self, page: _Page, chosen: ModelSettings | None) -> None:
        chosen = self._models.choosing(chosen, at_host=page.at_host)
        self._benchmarks.resume(self._benchmarks.find(page.shown), chosen)

    async def _follow(self, page: _Page, shelf: Shelf) -> AsyncIterator[Any]:
        """Yield the shown benchmark's progress while it runs, and then its results."""
        if (id := page.shown) and self._benchmarks.is_running(id):
            benchmark = self._benchmarks.find(id)
            shelf.offer(id, [])
            boxes = await asyncio.to_thread(self._list, page), shelf.box()
            while self._benchmarks.is_running(id):
                progress = await asyncio.to_thread(_progress, benchmark)
                view = {"notice": escape(page.refusal), "progress": progress, "results": ""}
                yield panels(view), *boxes
                boxes = gr.skip(), gr.skip()
                await asyncio.sleep(0.4)
        view = await asyncio.to_thread(self._at_rest, page, shelf)
        yield panels(view), await asyncio.to_thread(self._list, page), shelf.box()

    def _at_rest(self, page: _Page, shelf: Shelf) -> dict[str, str]:
        """Draw the panels of a benchmark that isn't running, and offer its episodes for replay."""
        view = {"notice": escape(page.refusal), "progress": _EMPTY, "results": ""}
        if not page.shown:
            return view
        try:
            benchmark = self._benchmarks.find(page.shown)
            results = read_folder(benchmark.results) if benchmark.done else None
        except BadInput as error:
            page.shown = None
            return view | {"notice": escape(str(error))}
        view["progress"] = _progress(benchmark)
        if benchmark.partial:
            stopped = benchmark.fault or ("Cancelled." if benchmark.cancelled else "Stopped.")
            view["notice"] = escape(f"{page.refusal}\n{stopped}".strip())
            view["progress"] += ' <button class="chip" data-command="resume">Resume</button>'
        shelf.offer(benchmark.id, results.records if results else [])
        if results and results.records:
            link = "Download partial results" if benchmark.partial else "Download results"
            view["progress"] += f' <a href="api/benchmark?id={benchmark.id}" download>{link}</a>'
            hint = cards.quiet("Pick an episode below to step through it.")
            view["results"] = Report(results).html() + hint
        return view

    def _list(self, page: _Page) -> Any:
        labels = []
        for benchmark in self._benchmarks.of(page.owner):
            if self._benchmarks.is_running(benchmark.id):
                state = "running"
            else:
                state = "partial" if benchmark.partial else "done"
            labels.append((f"{_describe(benchmark)} ({state})", benchmark.id))
        return gr.update(choices=labels, value=page.shown)


def _describe(benchmark: Benchmark) -> str:
    choices = benchmark.choices
    agents, games, models = (
        clip(", ".join(names), 60) for names in (choices.agents, choices.games, choices.models)
    )
    when = time.strftime("%b %d, %H:%M:%S", time.localtime(benchmark.started))
    how = f"{choices.trials} x {choices.steps} steps"
    if choices.text_only:
        how += ", text only"
    who = f"{agents} with {models}" if models else agents
    return f"{when} · {who} on {games} · {how}"


def _progress(benchmark: Benchmark) -> str:
    done, total = benchmark.done, benchmark.total
    return (
        f'<progress max="{total}" value="{done}" aria-label="Episodes done"></progress> '
        f"{done} of {total} episodes"
    )
