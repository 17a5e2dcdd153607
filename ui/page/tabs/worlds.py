"""The Worlds tab: an editor for a world, its report, and the ways to play it."""

from functools import partial
from typing import Any

import gradio as gr

from engine.adventure.play.game import Adventure
from engine.errors import BadInput
from engine.session import Session
from engine.words import clip
from ui.page import checking
from ui.page.parts import asset, live_view, panels
from ui.page.tabs.binding import Binding
from ui.page.tabs.explorer import Explorer
from ui.page.tabs.lighthouse import Lighthouse
from ui.page.tabs.model_bar import ModelBar
from ui.page.tabs.new_world import NewWorld
from ui.page.tabs.theme_box import ThemeBox
from ui.page.tabs.world_checker import DRAFT, WorldChecker
from ui.page.views import world_format, world_report
from ui.sessions.live_game import LiveGame
from ui.sessions.opening import YOURS, read_world
from ui.sessions.registry import Registry
from ui.sessions.workers import Job

_PURPOSE = """<p class="purpose"><b>Write your own adventure.</b>
The checker proves that it can be won.
Play hands it to an agent, and Terminal is for playing it yourself.</p>"""
_DRAFTS = "lamplight.drafts.attach(frame, trigger);"
_BRING_BACK = """(text) => {
  const draft = lamplight.drafts.bringBack(text);
  lamplight.report.check();
  return draft;
}"""
# Part of the event itself: a listener of its own may run after the answer has come.
_WAIT = """(...inputs) => (lamplight.report.wait("Opening the world"), inputs)"""
_GO = """(tab) => (lamplight.followToTab(tab), "")"""


def _way_to(tab: str, label: str, **options: Any) -> gr.Button:
    """A button that leads to another tab, marked as assets/tabs.js expects."""
    return gr.Button(label, elem_id=f"to-{tab}", elem_classes="leads-to-tab", **options)


class Worlds:
    def __init__(
        self,
        registry: Registry,
        explorer: Explorer,
        lighthouse: Lighthouse,
        tab: gr.Tab,
        model: ModelBar,
    ) -> None:
        self._workers = registry.workers
        gr.HTML(_PURPOSE, apply_default_css=False, elem_id="world-purpose")
        with gr.Row(elem_id="worlds"):
            with gr.Column(elem_id="world-desk"):
                bar = gr.Row(elem_id="world-bar")
                new_world = NewWorld(self._workers, bar)
                with bar, gr.Row(elem_id="world-actions"):
                    check = gr.Button("Check")
                    in_terminal = _way_to("lighthouse", "Terminal")
                    play = _way_to("explorer", "Play", variant="primary")
                theme = ThemeBox(registry.models, self._workers)
                editor = gr.Code(
                    asset("starter.yaml"),
                    "yaml",
                    label="World file",
                    interactive=True,
                    wrap_lines=True,
                    buttons=["copy"],
                    elem_id="editor",
                )
                drafts = live_view(asset("drafts.html"), "drafts", _DRAFTS)
            with gr.Column(elem_id="world-side"):
                checker = WorldChecker(self._workers)
                sheet = world_format.sheet(asset("world-format.yaml"))
                gr.HTML(sheet, apply_default_css=False, elem_id="world-format")
        self._editor, self._report = editor, checker.view
        self._started_in = gr.Textbox(visible=False)
        """The tab in which the draft has just begun. The page decides whether to go there."""

        editor.change(None, js="() => lamplight.drafts.edited()")
        drafts.submit(None, editor, editor, js=_BRING_BACK)
        opened = tab.select(None, editor, editor, js="(text) => lamplight.drafts.open(text)")
        checker.follow(editor, check, opened)
        new_world.fill(editor, tab, theme, model.chosen)
        opened.then(None, js="() => lamplight.theme.resume()")
        self._play_on(play, explorer.binding, "explorer")
        self._play_on(in_terminal, lighthouse.binding, "lighthouse")

    def _play_on(self, button: gr.Button, binding: Binding, tab: str) -> None:
        """Have `button` start the draft in `tab`, whose game is that of `binding`."""

        def click_then_go(*handler: Any, **options: Any) -> None:
            begun = button.click(*handler, **options)
            begun.success(None, self._started_in, self._started_in, js=_GO)

        outputs = [self._report, self._started_in]
        binding.on(click_then_go, partial(self._begin, tab), [self._editor], outputs, js=_WAIT)

    def _begin(self, tab: str, live: LiveGame, text: str) -> dict[Any, Any]:
        """Start a game of the draft in this tab, or else report the draft's faults."""
        try:
            spec = read_world(self._workers, Job(live.id), text.encode(errors="replace"), DRAFT)
        except BadInput as error:
            faults = world_report.about(text, checking.refusal(error))
            return {self._report: panels({"report": faults})}
        name = f"{clip(spec.title, 40) or 'untitled'}{YOURS}"
        live.begin(Session(Adventure(spec, name)), own=True)
        return {self._started_in: tab, self._report: panels({})}
