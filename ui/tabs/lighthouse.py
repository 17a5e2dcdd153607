"""The Lighthouse tab: a terminal in which the visitor talks to a character."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import gradio as gr

from agent.models.settings import ModelSettings
from engine.adventure.game import Adventure
from engine.session import Session
from ui.lobby import Lobby
from ui.parts import asset, live, panels, sent
from ui.seat import Seat
from ui.tabs.model_bar import ModelBar
from ui.tabs.seating import Seating
from ui.views import cards, terminal


class Lighthouse:
    def __init__(self, lobby: Lobby, tab: gr.Tab, model: ModelBar) -> None:
        self._lobby = lobby
        self._view = live(asset("terminal.html"), "terminal")
        seating = Seating(lobby, "lighthouse", self._show)
        seating.outputs = [self._view]
        seating.open_at(tab.select, lambda _: {}, [])
        seating.on(self._view.submit, self._act, [model.chosen], with_event=True)

    def _show(self, seat: Seat) -> dict[Any, Any]:
        # Drawn from the transcript without the lock, which is held while a character speaks.
        session = seat.session
        turns, game = list(session.turns), session.game
        speakers = game.spec.characters if isinstance(game, Adventure) else ()
        html = {
            "bar": terminal.bar(turns[-1].observation),
            "transcript": terminal.transcript(turns, speakers, seat.pending),
            "notice": cards.text(seat.notice),
            "session": cards.session(seat.id, "terminal-session"),
        }
        return {self._view: panels(html)}

    async def _act(
        self, seat: Seat, chosen: ModelSettings | None, event: gr.EventData
    ) -> AsyncIterator[None]:
        action, seat.notice = sent(event, "action"), ""
        if action == "notice":
            seat.notice = sent(event, "text")[:500]
        elif action == "new":
            await asyncio.to_thread(lambda: seat.begin(Session(seat.session.game.fresh())))
        else:
            command = sent(event, "command")
            async with seat.in_order:
                work = asyncio.ensure_future(
                    asyncio.to_thread(lambda: seat.command(command, self._lobby.at_hand(chosen)))
                )
                shown = None
                while not (await asyncio.wait([work], timeout=0.1))[0]:
                    if shown != (shown := seat.pending):
                        yield
                await work
        yield
