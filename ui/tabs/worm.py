"""The Worm tab. The game itself travels over a WebSocket; the chat and the guide go by Gradio."""

from pathlib import Path
from typing import Any

import gradio as gr

from agent.models.settings import ModelSettings
from agent.worm import voice
from agent.worm.guide_file import DEFAULT, load_guide
from engine.adventure.reader import decode
from engine.errors import BadInput
from ui.lobby import Lobby
from ui.parts import LIVE, asset, live, panels, sent, take_upload
from ui.tabs.model_bar import ModelBar
from ui.views import cards

_EXPORT = """(text, shown) => {
  if (!JSON.parse(shown).panels.fault) lamplight.download("guide.yaml", text);
}"""
_PREVIEW = """<div class="card"><h3>The prompt that this guide makes</h3>
<p class="notice" data-panel="fault" role="alert"></p><pre data-panel="preview"></pre></div>"""


class WormTab:
    def __init__(self, lobby: Lobby, tab: gr.Tab, model: ModelBar) -> None:
        self._lobby = lobby
        room = gr.State(None)
        view = live(asset("worm.html"), "worm", "lamplight.worm(frame, trigger);")
        with gr.Accordion("Edit the guide", open=False), gr.Row():
            with gr.Column(min_width=340):
                with gr.Row(elem_classes="toolbar"):
                    apply = gr.Button("Use this guide", variant="primary", min_width=150)
                    upload = gr.UploadButton("Import", min_width=80)
                    export = gr.Button("Export", min_width=80)
                editor = gr.Code(
                    DEFAULT.read_text("utf-8"),
                    "yaml",
                    label="Guide file",
                    interactive=True,
                    wrap_lines=True,
                    buttons=["copy"],
                )
            with gr.Column(min_width=340):
                preview = live(_PREVIEW, "guide-preview")

        tab.select(self._open, room, [room, view, preview], **LIVE)
        view.submit(self._tell, [room, model.chosen], [room, view], **LIVE)
        apply.click(self._apply, [room, editor], preview, **LIVE)
        upload.upload(self._import, [room, upload], [editor, preview], **LIVE)
        # Only a guide that loads is exported, so a key pasted into it can't leave with it.
        export.click(self._apply, [room, editor], preview, **LIVE).then(
            None,
            [editor, preview],
            js=_EXPORT,
        )

    def _open(self, id: str | None) -> Any:
        try:
            room = self._lobby.worms.open(id)
        except BadInput as error:
            return None, panels({"notice": cards.text(str(error))}), gr.skip()
        shown = {
            "session": cards.session(room.id, "worm-session"),
            "voice": "" if voice.available() else cards.text(voice.INSTALL),
            "notice": "",
        }
        return (
            room.id,
            panels(shown),
            panels({"preview": cards.text(room.guide.prompt("YOUR ORDER"))}),
        )

    def _tell(self, id: str | None, chosen: ModelSettings | None, event: gr.EventData) -> Any:
        id, shown, _ = self._open(id)
        if id and (message := sent(event, "command")[:500]):
            self._lobby.worms.find(id).tell(message, self._lobby.at_hand(chosen))
        return id, shown

    def _apply(self, id: str | None, text: str) -> str:
        try:
            guide = self._lobby.worms.find(id or "").guide
            guide.file = load_guide(text.encode(errors="replace"))
        except BadInput as error:
            return panels({"fault": cards.text(str(error))})
        return panels({"fault": "", "preview": cards.text(guide.prompt("YOUR ORDER"))})

    def _import(self, id: str | None, path: str) -> tuple[Any, str]:
        data = take_upload(path)
        try:
            load_guide(data, Path(path).name)
        except BadInput as error:
            return gr.skip(), panels({"fault": cards.text(str(error))})
        return decode(data), self._apply(id, decode(data))
