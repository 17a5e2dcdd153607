"""The Lighthouse tab: a terminal in which the visitor talks to a character."""

import threading
from html import escape

import gradio as gr

from agent.models.settings import ModelSettings
from engine.catalog import open_game
from engine.session import Session
from ui.page.parts import asset, live_view, sent
from ui.page.tabs.binding import Binding
from ui.page.tabs.model_bar import ModelBar
from ui.page.views import cards, terminal
from ui.sessions.live_game import LiveGame
from ui.sessions.registry import Registry
from ui.sessions.tasks import Task

GAME = "lighthouse"


class Lighthouse:
    def __init__(self, registry: Registry, tab: gr.Tab, model: ModelBar) -> None:
        view = live_view(asset("terminal.html"), "terminal")
        binding = Binding(registry, GAME, view, _draw)
        binding.follow(tab.select, _arrive, [model.chosen])
        binding.follow(view.submit, _act, [model.chosen], with_event=True, in_order=True)


def _draw(live: LiveGame) -> dict[str, str]:
    # Drawn from the transcript without the lock, which is held while a character speaks.
    session = live.session
    pending = live.speaking  # Read before the turns, so that a line is always in one of the two.
    turns, speakers = list(session.turns), session.capabilities.characters
    ended = "The game is over. Press New game to play again." if session.over else ""
    doing = ": ".join(filter(None, [live.activity(), live.thought()]))
    return {
        "bar": terminal.bar(turns[-1].observation),
        "transcript": terminal.transcript(turns, speakers, pending, doing),
        "notice": escape(live.notice or ended),
        "session": cards.session(live.id, "terminal-session"),
    }


def _arrive(live: LiveGame, chosen: ModelSettings | None) -> Task:
    """Draw the game, and get the model ready to speak.

    That waits for a character who is still answering an earlier page, so this one hears the rest.
    """

    def get_ready(_: threading.Event) -> None:
        live.bus.emit("changed")
        live.find_voice(chosen)

    return Task(live, get_ready).start()


def _act(live: LiveGame, chosen: ModelSettings | None, event: gr.EventData) -> Task:
    """Do what the terminal sent: show a notice, start a new game, or play a line."""
    action = sent(event, "action")
    if action == "notice":
        return live.start_notice(sent(event, "text"))
    if action == "new":
        return Task(live, lambda _: live.begin(Session(open_game(GAME)))).start()
    return live.start_command(sent(event, "command"), chosen)
