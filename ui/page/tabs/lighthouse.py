"""The Lighthouse tab: a terminal for any world or story, which opens with the lighthouse."""

import threading
from html import escape

import gradio as gr

from agent.models.settings import ModelSettings
from engine.catalog import find_named
from engine.session import Session
from ui.page.parts import asset, live_view, sent
from ui.page.tabs.binding import Binding
from ui.page.tabs.model_bar import ModelBar
from ui.page.views import cards, terminal
from ui.sessions.live_game import LiveGame
from ui.sessions.opening import open_hosted
from ui.sessions.registry import Registry
from ui.sessions.tasks import Task

GAME = "lighthouse"


class Lighthouse:
    def __init__(
        self, registry: Registry, tab: gr.Tab, model: ModelBar, remembered: gr.BrowserState
    ) -> None:
        view = live_view(asset("terminal.html"), "terminal", "lamplight.terminal(frame);")
        self.binding = binding = Binding(registry, GAME, remembered, view, _draw)
        binding.follow(tab.select, _listen, [model.chosen])
        binding.follow(view.submit, _act, [model.chosen], with_event=True, in_order=True)


def _draw(live: LiveGame) -> dict[str, str]:
    shown = terminal.draw(live, debug=True)
    shown["session"] = cards.session(live.id, "terminal-session")
    shown["game"] = escape(live.session.game.name)
    return shown


def _listen(live: LiveGame, chosen: ModelSettings | None) -> Task:
    return live.tasks.start_listening(chosen)


def _act(live: LiveGame, chosen: ModelSettings | None, event: gr.EventData) -> Task:
    """Do what the terminal sent: show a notice, start this game or another, or play a line."""
    action = sent(event, "action")

    def choose(_: threading.Event) -> None:
        live.begin(Session(open_hosted(find_named(sent(event, "game")))))
        live.find_voice(chosen)

    if action == "notice":
        return live.tasks.start_notice(sent(event, "text"))
    if action == "new":
        return Task(live, lambda _: live.reset()).start()
    if action == "choose":
        return Task(live, choose).start()
    return live.tasks.start_command(sent(event, "command"), chosen)
