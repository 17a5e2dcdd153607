"""The Worm tab. The game itself travels over a WebSocket; the chat and the guide go by Gradio."""

from html import escape
from pathlib import Path
from typing import Any

import gradio as gr

from agent.models.settings import ModelSettings
from agent.worm import voice
from agent.worm.guide_file import DEFAULT, load_guide
from engine.errors import BadInput
from engine.game import MAX_COMMAND
from engine.text import decode
from ui.page.parts import LIVE, asset, live_view, panels, remembered_id, sent, take_upload
from ui.page.tabs.model_bar import ModelBar
from ui.page.views import cards
from ui.sessions.live_worm import LiveWorm
from ui.sessions.registry import Registry

_DEFAULT_TEXT = DEFAULT.read_text("utf-8")
_EXPORT = """(text, shown) => {
  if (!JSON.parse(shown).panels.fault) lamplight.download("guide.yaml", text);
}"""
_PREVIEW = """<div class="card"><h3>The prompt that this guide makes</h3>
<p class="notice" data-panel="fault" role="alert"></p><pre data-panel="preview"></pre></div>"""


class WormTab:
    def __init__(self, registry: Registry, tab: gr.Tab, model: ModelBar) -> None:
        self._registry = registry
        worm = remembered_id("worm")
        view = live_view(asset("worm.html"), "worm", "lamplight.worm(frame, trigger);")
        with gr.Accordion("Edit the guide", open=False), gr.Row():
            with gr.Column(min_width=340):
                with gr.Row(elem_classes="toolbar"):
                    apply = gr.Button("Use this guide", variant="primary", min_width=150)
                    upload = gr.UploadButton("Import", min_width=80)
                    export = gr.Button("Export", min_width=80)
                editor = gr.Code(
                    _DEFAULT_TEXT,
                    "yaml",
                    label="Guide file",
                    interactive=True,
                    wrap_lines=True,
                    buttons=["copy"],
                )
            with gr.Column(min_width=340):
                preview = live_view(_PREVIEW, "guide-preview")

        tab.select(self._open, [worm, editor, model.chosen], [worm, view, preview, editor], **LIVE)
        view.submit(self._tell, [worm, model.chosen], [worm, view], **LIVE)
        apply.click(self._apply, [worm, editor], preview, **LIVE)
        upload.upload(self._import, [worm, upload], [editor, preview], **LIVE)
        # Only a guide that loads is exported, so a key pasted into it can't leave with it.
        export.click(self._apply, [worm, editor], preview, **LIVE).then(
            None,
            [editor, preview],
            js=_EXPORT,
        )

    def _open(self, id: object, text: str, chosen: ModelSettings | None) -> Any:
        worm = self._registry.resume_worm(id)
        worm.preload(self._registry.models.at_hand(chosen))
        own = worm.guide_text if text == _DEFAULT_TEXT else None
        return worm.id, _beside(worm), _preview(worm), own or gr.skip()

    def _tell(self, id: object, chosen: ModelSettings | None, event: gr.EventData) -> Any:
        worm = self._registry.resume_worm(id)
        if message := sent(event, "command")[:MAX_COMMAND]:
            worm.tell(message, self._registry.models.at_hand(chosen))
        return worm.id, _beside(worm)

    def _apply(self, id: object, text: str) -> str:
        worm = self._registry.resume_worm(id)
        try:
            worm.use_guide(text)
        except BadInput as error:
            return panels({"fault": escape(str(error))})
        return _preview(worm)

    def _import(self, id: object, path: str) -> tuple[Any, str]:
        data = take_upload(path)
        try:
            load_guide(data, Path(path).name)
        except BadInput as error:
            return gr.skip(), panels({"fault": escape(str(error))})
        return decode(data), self._apply(id, decode(data))


def _beside(worm: LiveWorm) -> str:
    missing = "" if voice.available() else escape(voice.INSTALL)
    return panels({"session": cards.session(worm.id, "worm-session"), "voice": missing})


def _preview(worm: LiveWorm) -> str:
    return panels({"fault": "", "preview": escape(worm.preview("YOUR ORDER"))})
