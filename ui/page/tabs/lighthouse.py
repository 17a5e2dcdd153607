"""The Lighthouse tab: a terminal in which the visitor talks to a character."""

import asyncio
from contextlib import aclosing
from html import escape

import gradio as gr

from agent.models.settings import ModelSettings
from engine.adventure.play.game import Adventure
from engine.session import Session
from ui.page.parts import asset, live, sent
from ui.page.tabs.model_bar import ModelBar
from ui.page.tabs.seating import Seating, Updates, typed
from ui.page.views import cards, terminal
from ui.sessions.live_game import Seat
from ui.sessions.registry import Lobby


class Lighthouse:
    def __init__(self, lobby: Lobby, tab: gr.Tab, model: ModelBar) -> None:
        view = live(asset("terminal.html"), "terminal")
        seating = Seating(lobby, "lighthouse", view, _draw)
        seating.on(tab.select, _arrive)
        seating.on(view.submit, _act, [model.chosen], with_event=True)


def _draw(seat: Seat) -> dict[str, str]:
    # Drawn from the transcript without the lock, which is held while a character speaks.
    session = seat.session
    turns, game = list(session.turns), session.game
    speakers = game.spec.characters if isinstance(game, Adventure) else ()
    ended = "The game is over. Press New game to play again." * session.over
    return {
        "bar": terminal.bar(turns[-1].observation),
        "transcript": terminal.transcript(turns, speakers, seat.pending, seat.activity()),
        "notice": escape(seat.notice or ended),
        "session": cards.session(seat.id, "terminal-session"),
    }


async def _arrive(seat: Seat) -> Updates:
    """A character may still be answering a page that has closed. This one hears the rest."""
    while seat.pending:
        yield None
        await asyncio.sleep(0.3)
    yield None


async def _act(seat: Seat, chosen: ModelSettings | None, event: gr.EventData) -> Updates:
    action, seat.notice = sent(event, "action"), ""
    if action == "notice":
        seat.notice = sent(event, "text")[:500]
    elif action == "new":
        await asyncio.to_thread(lambda: seat.begin(Session(seat.session.game.fresh())))
    else:
        command = sent(event, "command")
        async with aclosing(typed(seat, lambda: seat.command(command, chosen))) as updates:
            async for _ in updates:
                yield None
        return
    yield None
