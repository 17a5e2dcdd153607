"""The Worlds tab: write, upload or generate a world, check it, and play it."""

import re
from pathlib import Path
from typing import Any

import gradio as gr

from engine.adventure.loading.loader import load
from engine.adventure.loading.problems import WorldError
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
from ui.page.views import world_report
from ui.sessions.live_game import LiveGame
from ui.sessions.par import verdict

_REPORT = '<p class="busy" data-wait role="status"></p><div data-panel="report"></div>'
STARTER = "starter"
MAX_GENERATED = 2000
# Checking a large world takes seconds, and more at once would only slow everyone's games.
_HEAVY: dict[str, Any] = LIVE | {"concurrency_limit": 2, "concurrency_id": "worlds"}
_WAIT = """() => lamplight.wait("#world-report", "Checking the world")"""
_DOWNLOAD = r"""(text) => {
  const json = /^\s*(\/[/*]|\{)/.test(text);
  lamplight.download(json ? "world.json" : "world.yaml", text);
}"""


def _load(text: str) -> WorldSpec:
    name = "world.json" if re.match(r'\s*(/[/*]|\{\s*["/])', text) else "world.yaml"
    return load(text.encode(errors="replace"), name)


class Worlds:
    def __init__(self, explorer: Explorer, tabs: gr.Tabs, tab: gr.Tab) -> None:
        self._explorer, self._tabs = explorer, tabs
        with gr.Row(elem_classes="toolbar"):
            example = gr.Dropdown(
                [STARTER, *bundled_worlds()], label="Start from", filterable=False, min_width=140
            )
            rooms = gr.Slider(
                generator.MIN_ROOMS, MAX_GENERATED, 20, step=1, label="Rooms", buttons=[], scale=2
            )
            locks = gr.Slider(0, 50, 3, step=1, label="Locks", buttons=[], scale=2)
            seed = gr.Number(1, label="Seed", precision=0, min_width=90)
            generate = gr.Button("Generate", min_width=110)
        with gr.Row():
            with gr.Column(min_width=340):
                with gr.Row(elem_classes="toolbar"):
                    play = gr.Button("Play", variant="primary", min_width=70)
                    check = gr.Button("Check", min_width=70)
                    upload = gr.UploadButton("Upload", min_width=70, elem_id="world-upload")
                    download = gr.Button("Download", min_width=100)
                editor = gr.Code(
                    asset("starter.yaml"),
                    "yaml",
                    label="World file",
                    interactive=True,
                    lines=24,
                    max_lines=24,
                    wrap_lines=True,
                    buttons=["copy"],
                    elem_id="editor",
                )
            with gr.Column(min_width=340):
                self._report = report = live_view(_REPORT, "world-report")

        both = [editor, report]
        # Gradio reloads the page after a restart of the server, which would lose a draft.
        editor.change(None, editor, js="(text) => lamplight.draft(text)")
        draft = "(text) => lamplight.draft() ?? text"
        tab.select(None, editor, editor, js=draft).then(self._check, editor, report, **_HEAVY)
        check.click(self._check, editor, report, **_HEAVY)
        gr.on([check.click, generate.click, upload.upload], None, js=_WAIT)
        example.input(self._example, example, both, **_HEAVY)
        generate.click(self._generate, [rooms, locks, seed], both, **_HEAVY)
        upload.upload(self._upload, upload, both, **_HEAVY)
        download.click(None, editor, js=_DOWNLOAD)
        explorer.binding.on(play.click, self._play, [editor], [report, tabs, explorer.world])

    def _check(self, text: str) -> str:
        try:
            spec = _load(text)
        except WorldError as error:
            return self._refuse(error)
        return panels({"report": world_report.report(spec, verdict(spec))})

    def _refuse(self, error: BadInput) -> str:
        problems = error.problems if isinstance(error, WorldError) else [error]
        return panels({"report": world_report.problems([str(x) for x in problems])})

    def _example(self, name: str) -> tuple[str, str]:
        text = (
            asset("starter.yaml")
            if name == STARTER
            else decode(bundled_worlds()[name].read_bytes())
        )
        return text, self._check(text)

    def _generate(self, rooms: int, locks: int, seed: int | None) -> tuple[Any, str]:
        try:
            world = generator.generate(int(rooms), int(locks), seed or 0)
        except BadInput as error:
            return gr.skip(), self._refuse(error)
        text = generator.as_text(world, as_yaml=True)
        return text, self._check(text)

    def _upload(self, path: str) -> tuple[Any, str]:
        data = take_upload(path)
        try:
            load(data, Path(path).name)
        except WorldError as error:
            # A file with faults still opens for mending, unless it isn't text at all.
            readable = any(problem.line or problem.path for problem in error.problems)
            return decode(data) if readable else gr.skip(), self._refuse(error)
        return decode(data), self._check(decode(data))

    def _play(self, live: LiveGame, text: str) -> dict[Any, Any]:
        try:
            spec = _load(text)
        except WorldError as error:
            return {self._report: self._refuse(error)}
        live.begin(Session(Adventure(spec, f"{clip(spec.title, 40) or 'untitled'} (yours)")))
        return {self._tabs: gr.Tabs(selected="explorer")} | self._explorer.name_game(live)
