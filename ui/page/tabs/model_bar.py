"""The model picker, its status and its settings, which every tab shares."""

import secrets
from dataclasses import replace
from html import escape
from typing import Any

import gradio as gr

from agent.models.settings import NO_MODEL, ModelSettings, Status, endpoint
from engine.errors import BadInput
from ui.page.parts import LIVE, asset, live_view, panels, sent
from ui.page.views import model_news
from ui.server.access import at_host
from ui.sessions.registry import Registry

_STATUS = (
    '<div data-panel="status" role="status"></div><div data-panel="pull"></div>'
    '<p class="notice" data-panel="saving" role="alert"></p><i data-panel="visit" hidden></i>'
)
_REMEMBER = "lamplight.settings(frame, trigger, watch);"
Shown = tuple[str, Status, str, str]
"""What a page has been sent: its mark, the status, the download and any fault of autosave."""


class ModelBar:
    def __init__(self, registry: Registry, demo: gr.Blocks) -> None:
        self._registry, self._models = registry, registry.models
        self._keys: dict[str, str] = {}
        """The key that the host typed for each endpoint. A browser has no safe place for it."""
        self.chosen = gr.State(None)
        """The visitor's own choice, or None while they take whatever the host has."""
        shown = gr.State(None)
        status = live_view(_STATUS, "model-status")
        picker = gr.Dropdown(
            [NO_MODEL],
            label="Model",
            filterable=False,
            interactive=True,
            elem_id="model",
            scale=0,
            min_width=220,
        )
        panel = live_view(asset("settings.html"), "settings", _REMEMBER)
        refresh = self._refresh, [self.chosen, shown], [shown, status, picker]
        gr.on([demo.load, gr.Timer(3).tick], *refresh, **LIVE)
        # The picker's list lives in the page, so after a restart Gradio would refuse a sound name.
        picker.input(None, picker, js="(name) => lamplight.rememberModel(name)")
        picker.input(self._pick, [self.chosen, picker], self.chosen, preprocess=False, **LIVE).then(
            *refresh, **LIVE
        )
        panel.submit(self._configure, self.chosen, [self.chosen, panel], **LIVE).then(
            *refresh, **LIVE
        )
        status.submit(self._download, **LIVE).then(*refresh, **LIVE)

    def _pick(
        self, chosen: ModelSettings | None, name: object, request: gr.Request
    ) -> ModelSettings:
        return self._models.choosing(chosen, at_host=at_host(request)).called(str(name)[:200])

    def _configure(
        self, chosen: ModelSettings | None, event: gr.EventData, request: gr.Request
    ) -> tuple[ModelSettings | None, str]:
        url, name, key = (sent(event, field).strip() for field in ("endpoint", "model", "key"))
        host = self._models.choosing(None, at_host=at_host(request))
        try:
            if not url:
                if chosen and chosen.base_url and at_host(request):
                    self._keys.pop(chosen.base_url, None)
                chosen, note = (
                    host.called(name) if name else None,
                    "Using the host's models.",
                )
            elif at_host(request):
                url = endpoint(url)
                self._keys[url] = key or self._keys.get(url, "")
                # Built afresh, so that the host's own key can never go to a typed endpoint.
                chosen = ModelSettings(
                    name or host.name,
                    host.deadline,
                    url,
                    self._keys[url],
                    host.options,
                    named=bool(name),
                )
                note = f"Using {url}, with {'its' if chosen.key else 'no'} key."
            else:
                raise BadInput("Only someone at the host machine can set an endpoint.")
        except BadInput as error:
            note = str(error)
        return chosen, panels({"note": escape(note)})

    def _download(self, event: gr.EventData, request: gr.Request) -> None:
        if not at_host(request):
            return
        if sent(event, "command") == "cancel":
            self._models.cancel_download()
        else:
            self._models.start_download()

    def _refresh(
        self, chosen: ModelSettings | None, shown: Shown | None, request: gr.Request
    ) -> Any:
        model, status = self._models.status(chosen)
        offer = self._models.choosing(chosen, at_host=at_host(request))
        status = replace(status, listed=self._models.listing(offer).listed)
        name = status.model.name if status.model else NO_MODEL
        # A new mark tells the page that the server knows nothing of it, and needs its settings.
        visit = shown[0] if shown else secrets.token_hex(4)
        download, missing = self._models.download, self._models.missing()
        pull = model_news.download_news(download, missing, for_host=at_host(request))
        saving = escape(self._registry.saving_fault)
        if (visit, status, pull, saving) == shown:
            return gr.skip()
        choices = [*((model.label, model.name) for model in status.listed), NO_MODEL]
        news = model_news.model_status(status, is_wanted=model.wanted, for_host=at_host(request))
        html = {"status": news, "pull": pull, "visit": visit, "saving": saving}
        unchanged = shown is not None and shown[1] == status
        picker = gr.skip() if unchanged else gr.update(choices=choices, value=name)
        return (visit, status, pull, saving), panels(html), picker
