"""The Worm tab's editor for the guide's file."""

from html import escape
from pathlib import Path
from typing import Any

import gradio as gr
from gradio.events import Dependency

from agent.worm.guide_file import DEFAULT, load_guide
from agent.worm.interpreter import ignored_lines
from engine.errors import BadInput
from engine.text import decode
from ui.page.parts import LIVE, asset, live_view, panels, take_upload
from ui.page.views import cards
from ui.sessions.live_worm import LiveWorm
from ui.sessions.registry import Registry

_DEFAULT_TEXT = DEFAULT.read_text("utf-8")
_EXPORT = """(text, news) => {
  if (!JSON.parse(news).panels.fault) lamplight.download("guide.yaml", text);
}"""
_NEWS = """<p class="notice" data-panel="fault" role="alert"></p>
<p class="notice" data-panel="done" role="status"></p>"""
_INTO_VIEW = 'watch("value", () => frame.scrollIntoView({ block: "nearest" }));'
_DRAFTS = "lamplight.guideDrafts.attach(frame, trigger, { undoes: false });"
_OPEN = """async (text, used) => {
  const draft = await lamplight.guideDrafts.open(text, used);
  const news = "This edit was kept. To apply it, press Use this guide.";
  if (draft !== used) lamplight.guideDrafts.say(news);
  return [draft, ""];
}"""
_TAKE = """(text, next) => [lamplight.guideDrafts.replace(text, next, STOCK), ""]"""
_BRING_BACK = "(text) => lamplight.guideDrafts.bringBack(text)"
_PREVIEW = """<div class="card"><h3>The prompt that the guide in use makes</h3>
<pre data-panel="preview"></pre></div>"""


class GuideEditor:
    def __init__(self, registry: Registry, worm: gr.BrowserState) -> None:
        """Build the editor. `worm` holds the id of the visitor's worm."""
        self._registry = registry
        with gr.Accordion("Edit the guide", open=False, elem_id="guide") as drawer, gr.Row():
            with gr.Column(min_width=340):
                with gr.Row(elem_classes="toolbar"):
                    apply = gr.Button("Use this guide", variant="primary", min_width=150)
                    default = gr.Button("Use the default", min_width=160)
                    upload = gr.UploadButton("Import", min_width=80)
                    export = gr.Button("Export", min_width=80)
                news = live_view(_NEWS, "guide-news", _INTO_VIEW)
                drafts = live_view(asset("drafts.html"), "guide-drafts", _DRAFTS)
                # Empty until it is opened, so that it starts from a draft or the guide in use.
                self._editor = editor = gr.Code(
                    "",
                    "yaml",
                    label="Guide file",
                    interactive=True,
                    wrap_lines=True,
                    buttons=["copy"],
                    elem_id="guide-editor",
                )
            with gr.Column(min_width=340):
                preview = live_view(_PREVIEW, "guide-preview")
        # What Undo brings back: the editor's text, and the guide that was in use.
        before = gr.State(None)

        # No handler writes to the editor. It offers a text, and the page sets the draft aside.
        self._offer = offer = gr.Textbox(visible=False)

        shown = [offer, news, preview]
        editor.change(None, editor, js="(text) => lamplight.guideDrafts.keep(text)")
        opened = drawer.expand(self._open, worm, [offer, preview], **LIVE)
        opened.success(None, [editor, offer], [editor, offer], js=_OPEN)
        drafts.submit(None, editor, editor, js=_BRING_BACK)
        apply.click(self._apply, [worm, editor], [news, preview], **LIVE)
        reset = default.click(self._default, [worm, editor], [before, *shown], **LIVE)
        self._take(reset, stock=True)
        self._take(upload.upload(self._import, [worm, editor, upload], [before, *shown], **LIVE))
        self._take(news.submit(self._undo, [worm, before], shown, **LIVE))
        export.click(_vet, editor, news, **LIVE).then(None, [editor, news], js=_EXPORT)

    def _take(self, event: Dependency, stock: bool = False) -> None:
        """Put the text that `event` offers in the editor.

        A `stock` text can be had again, so the page doesn't keep it among the earlier drafts.
        """
        parts = [self._editor, self._offer]
        event.success(None, parts, parts, js=_TAKE.replace("STOCK", str(int(stock))))

    def _open(self, id: object) -> Any:
        worm = self._registry.resume_worm(id)
        return _in_use(worm), _preview(worm)

    def _apply(self, id: object, text: str | None) -> Any:
        worm = self._registry.resume_worm(id)
        try:
            worm.use_guide(text or "")
        except BadInput as error:
            return _refusal(error), gr.skip()
        return _confirm(worm), _preview(worm)

    def _default(self, id: object, draft: str) -> Any:
        return self._replace(id, draft, _DEFAULT_TEXT)

    def _import(self, id: object, draft: str, path: str) -> Any:
        data = take_upload(path)
        try:
            load_guide(data, Path(path).name)
            return self._replace(id, draft, decode(data))
        except BadInput as error:
            return gr.skip(), gr.skip(), _refusal(error), gr.skip()

    def _replace(self, id: object, draft: str, text: str) -> Any:
        worm = self._registry.resume_worm(id)
        before = draft, _in_use(worm)
        worm.use_guide(text)
        kept = gr.skip() if before == (text, text) else before  # A second press undoes no less.
        return kept, text, _confirm(worm, f" {cards.button('Undo', 'Undo')}"), _preview(worm)

    def _undo(self, id: object, before: tuple[str, str] | None) -> Any:
        if before is None:
            return gr.skip(), _refusal(BadInput("There is nothing to undo.")), gr.skip()
        draft, used = before
        return draft, *self._apply(id, used)


def _in_use(worm: LiveWorm) -> str:
    return worm.guide_text or _DEFAULT_TEXT


def _vet(text: str | None) -> str:
    """Check that a guide loads before it is exported, so an API key pasted into it can't leak."""
    try:
        load_guide((text or "").encode(errors="replace"))
    except BadInput as error:
        return _refusal(error)
    return panels({"fault": "", "done": "Exported as guide.yaml."})


def _refusal(error: BadInput) -> str:
    return panels({"fault": escape(f"{error}\nThe guide in use is unchanged."), "done": ""})


def _confirm(worm: LiveWorm, more: str = "") -> str:
    file = worm.guide.file
    which = "The default guide" if _in_use(worm) == _DEFAULT_TEXT else "Your guide"
    done = escape(f"{which}, {file.name}, is now in use.") + more
    return panels({"fault": "", "done": "\n".join([done, *map(escape, ignored_lines(file))])})


def _preview(worm: LiveWorm) -> str:
    return panels({"preview": escape(worm.preview("YOUR ORDER"))})
