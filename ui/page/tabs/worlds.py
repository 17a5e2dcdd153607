"""The Worlds tab: write, upload or generate a world, check it, and play it."""

from pathlib import Path
from typing import Any

import gradio as gr
from gradio.events import Dependency

from engine.adventure.loading.loader import load
from engine.adventure.loading.problems import WorldError
from engine.adventure.loading.reader import source
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.game import Adventure
from engine.adventure.solver import generator
from engine.catalog import bundled_worlds
from engine.errors import BadInput
from engine.session import Session
from engine.text import decode
from engine.words import clip
from ui.page.parts import LIVE, asset, live_view, panels, take_upload
from ui.page.tabs.explorer import Explorer
from ui.page.tabs.model_bar import ModelBar
from ui.page.tabs.theme_box import ThemeBox
from ui.page.views import world_report
from ui.sessions.live_game import LiveGame
from ui.sessions.models import Models
from ui.sessions.par import verdict

STARTER = "starter"
DRAFT = "Your world"
"""What a problem calls the editor's text, in place of a file's name."""
MAX_GENERATED = 2000
_REPORT = '<p class="busy" data-wait role="status"></p><div data-panel="report"></div>'
# Checking a large world takes seconds, and more at once would only slow everyone's games.
_HEAVY: dict[str, Any] = LIVE | {"concurrency_limit": 2, "concurrency_id": "worlds"}
# Part of the event itself: a listener of its own may run after the answer has come.
_WAIT = """(...inputs) => (lamplight.report.wait("Checking the world"), inputs)"""
_WAIT_IF_PICKED = f"(name) => name ? ({_WAIT})(name) : [name]"
_DOWNLOAD = r"""(text) => {
  const json = /^\s*(\/[/*]|\{\s*["\/])/.test(text);
  lamplight.download(json ? "world.json" : "world.yaml", text);
}"""


def _load(text: str, file: str = DRAFT) -> WorldSpec:
    return load(text.encode(errors="replace"), file)


class Worlds:
    def __init__(
        self, models: Models, explorer: Explorer, tabs: gr.Tabs, tab: gr.Tab, model: ModelBar
    ) -> None:
        self._explorer, self._tabs = explorer, tabs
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
        theme = ThemeBox(models, self._check)
        with gr.Row():
            with gr.Column(min_width=340):
                with gr.Row(elem_classes="toolbar"):
                    play = gr.Button("Play", variant="primary", min_width=70)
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

        offered = [self._offer, report]
        editor.change(None, editor, js="(text) => lamplight.drafts.keep(text)")
        opened = tab.select(None, editor, editor, js="(text) => lamplight.drafts.open(text)")
        opened.then(self._check, editor, report, **_HEAVY)
        back = drafts.submit(None, editor, editor, js="(text) => lamplight.drafts.bringBack(text)")
        self._await(back.then(self._check, editor, report, js=_WAIT, **_HEAVY))
        self._await(check.click(self._check, editor, report, js=_WAIT, **_HEAVY))
        # Gradio sends `input` whenever the list loses the focus, and no `select` for a key.
        picked = example.change(
            self._example, example, [*offered, example], js=_WAIT_IF_PICKED, **_HEAVY
        )
        self._take(picked, stock=True)
        plain = [generate.click, theme.view.submit]
        made = gr.on(plain, self._generate, [rooms, locks, seed], offered, js=_WAIT, **_HEAVY)
        self._take(made, stock=True)
        self._take(theme.on_write(model.chosen, seed, offered))
        self._take(upload.upload(self._upload, upload, offered, js=_WAIT, **_HEAVY))
        download.click(None, editor, js=_DOWNLOAD)
        explorer.binding.on(
            play.click, self._play, [editor], [report, tabs, explorer.world], js=_WAIT
        )

    def _await(self, event: Dependency) -> None:
        event.failure(None, js="() => lamplight.report.wait()")

    def _take(self, event: Dependency, stock: bool = False) -> None:
        """Put the text that `event` offers in the editor. A `stock` text is easily had again."""
        self._await(event)
        js = f"""(text, next) => [lamplight.drafts.replace(text, next, {int(stock)}), ""]"""
        event.success(None, [self._editor, self._offer], [self._editor, self._offer], js=js)

    def _check(self, text: str, file: str = DRAFT) -> str:
        try:
            spec = _load(text, file)
        except WorldError as error:
            return self._refuse(error)
        return panels({"report": world_report.report(spec, verdict(spec))})

    def _refuse(self, error: BadInput, title: str = "") -> str:
        problems = error.problems if isinstance(error, WorldError) else [error]
        return panels({"report": world_report.problems([str(x) for x in problems], title)})

    def _example(self, name: str) -> Any:
        """The list goes back to its first entry, so that the same world can be picked again."""
        if not name:
            return gr.skip()
        text = (
            asset("starter.yaml")
            if name == STARTER
            else decode(bundled_worlds()[name].read_bytes())
        )
        return text, self._check(text), ""

    def _generate(self, rooms: int, locks: int, seed: int | None) -> tuple[str, str]:
        try:
            world = generator.generate(int(rooms), int(locks), seed or 0)
        except BadInput as error:
            return "", self._refuse(error)
        text = generator.as_text(world, as_yaml=True)
        return text, self._check(text)

    def _upload(self, path: str) -> tuple[str, str]:
        """A file with faults still opens for mending, unless it isn't text at all."""
        file = Path(path).name
        try:
            text = source(take_upload(path), file)
        except WorldError as error:
            return "", self._refuse(error, "That file wasn't opened. Your draft is unchanged.")
        return text, self._check(text, file)

    def _play(self, live: LiveGame, text: str) -> dict[Any, Any]:
        try:
            spec = _load(text)
        except WorldError as error:
            return {self._report: self._refuse(error)}
        live.begin(Session(Adventure(spec, f"{clip(spec.title, 40) or 'untitled'} (yours)")))
        shown = {self._tabs: gr.Tabs(selected="explorer"), self._report: panels({})}
        return shown | self._explorer.name_game(live)
