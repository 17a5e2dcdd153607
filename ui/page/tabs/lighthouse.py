"""The Lighthouse tab: a terminal in which the visitor talks to a character."""

import asyncio
from contextlib import aclosing
from html import escape

import gradio as gr

from agent.models.settings import ModelSettings
from engine.catalog import open_game
from engine.session import Session
from ui.page.parts import asset, live_view, sent
from ui.page.tabs.binding import Binding, Updates, typed
from ui.page.tabs.model_bar import ModelBar
from ui.page.views import cards, terminal
from ui.sessions.live_game import LiveGame
from ui.sessions.registry import Registry

GAME = "lighthouse"


class Lighthouse:
    def __init__(self, registry: Registry, tab: gr.Tab, model: ModelBar) -> None:
        view = live_view(asset("terminal.html"), "terminal")
        binding = Binding(registry, GAME, view, _draw)
        binding.on(tab.select, _arrive, [model.chosen])
        binding.on(view.submit, _act, [model.chosen], with_event=True)


def _draw(live: LiveGame) -> dict[str, str]:
    # Drawn from the transcript without the lock, which is held while a character speaks.
    session = live.session
    turns, speakers = list(session.turns), session.capabilities.characters
    ended = "The game is over. Press New game to play again." * session.over
    doing = ": ".join(filter(None, [live.activity(), live.thought()]))
    return {
        "bar": terminal.bar(turns[-1].observation),
        "transcript": terminal.transcript(turns, speakers, live.pending, doing),
        "notice": escape(live.notice or ended),
        "session": cards.session(live.id, "terminal-session"),
    }


async def _arrive(live: LiveGame, chosen: ModelSettings | None) -> Updates:
    """A character may still be answering a page that has closed. This one hears the rest."""
    while live.pending:
        yield None
        await asyncio.sleep(0.3)
    yield None
    await asyncio.to_thread(live.find_voice, chosen)


async def _act(live: LiveGame, chosen: ModelSettings | None, event: gr.EventData) -> Updates:
    action, live.notice = sent(event, "action"), ""
    if action == "notice":
        live.notice = sent(event, "text")[:500]
    elif action == "new":
        await asyncio.to_thread(lambda: live.begin(Session(open_game(GAME))))
    else:
        command = sent(event, "command")
        async with aclosing(typed(live, lambda: live.command(command, chosen))) as updates:
            async for _ in updates:
                yield None
        return
    yield None
