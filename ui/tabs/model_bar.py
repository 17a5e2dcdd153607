"""The model picker and its status, which every tab shares."""

from dataclasses import replace
from typing import Any

import gradio as gr

from agent.models.settings import NO_MODEL, ModelSettings
from ui.lobby import Lobby
from ui.parts import LIVE, live, panels
from ui.views.cards import model_status


class ModelBar:
    def __init__(self, lobby: Lobby, demo: gr.Blocks) -> None:
        self._lobby = lobby
        self.chosen = gr.State(None)
        """The visitor's own choice, or None while they take whatever the host has."""
        shown = gr.State(None)
        status = live('<div data-panel="status" role="status"></div>', "model-status")
        picker = gr.Dropdown(
            [NO_MODEL],
            label="Model",
            container=False,
            filterable=False,
            interactive=True,
            elem_id="model",
            scale=0,
            min_width=170,
        )
        outputs = [shown, status, picker]
        gr.on([demo.load, gr.Timer(3).tick], self._refresh, [self.chosen, shown], outputs, **LIVE)
        # The picker's list lives in the page, so after a restart Gradio would refuse a sound name.
        picker.input(self._pick, picker, self.chosen, preprocess=False, **LIVE).then(
            self._refresh, [self.chosen, shown], outputs, **LIVE
        )

    def _pick(self, name: object) -> ModelSettings:
        return replace(self._lobby.model, name=str(name))

    def _refresh(self, chosen: ModelSettings | None, shown: object) -> Any:
        model = self._lobby.at_hand(chosen)
        status = self._lobby.status(model if model.wanted else chosen or self._lobby.model)
        if (model.name, status) == shown:
            return gr.skip()
        name = model.name.removesuffix(":latest")
        picker = gr.update(choices=[*status.installed, NO_MODEL], value=name)
        return (model.name, status), panels({"status": model_status(status)}), picker
