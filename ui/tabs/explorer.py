"""The Explorer tab: an agent, or the visitor, plays a game on the dashboard."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import gradio as gr

from agent.models.base import Cancelled
from agent.models.settings import ModelSettings
from agent.policies import AGENTS
from engine.catalog import find_named, named_games, open_game
from engine.errors import BadInput
from engine.session import Session
from ui.lobby import Lobby, NoSuchSession
from ui.parts import LIVE, asset, live, panels, sent
from ui.seat import Seat
from ui.tabs.model_bar import ModelBar
from ui.views.board import board

MAX_STEPS = 5000


def _picker(label: str, choices: list[str]) -> gr.Dropdown:
    return gr.Dropdown(
        choices, label=label, filterable=False, min_width=150, elem_id=label.lower(), scale=2
    )


class Explorer:
    def __init__(self, lobby: Lobby, demo: gr.Blocks, model: ModelBar) -> None:
        self._lobby = lobby
        # A State deep-copies its first value, which a lock won't survive, so load fills it in.
        self.seat = seat = gr.State(None)
        with gr.Row(elem_id="controls"):
            world = _picker("World", sorted(named_games(), key=lambda name: name != "house"))
            agent = _picker("Agent", list(AGENTS))
            speed = gr.Slider(1, 20, 3, step=1, label="Speed", min_width=190, scale=3, buttons=[])
            limit = gr.Number(40, label="Step limit", precision=0, min_width=90, scale=1)
            watch = gr.Checkbox(label="Watch", min_width=90, scale=0, elem_id="watch")
            auto = gr.Button("Auto-play", variant="primary", min_width=120, scale=2)
            step, stop, reset = (gr.Button(x, min_width=70) for x in ("Step", "Stop", "Reset"))
        self.view = view = live(asset("board.html"), "board")

        shown = [seat, view]
        demo.load(self._open, None, shown, **LIVE)
        step.click(self._step, [seat, agent, model.chosen], shown, **LIVE)
        auto.click(self._auto, [seat, agent, model.chosen, speed, limit], shown, **LIVE)
        stop.click(self._stop, seat, shown, **LIVE)
        gr.on([reset.click, world.input], self._reset, [seat, world], shown, **LIVE)
        view.submit(self._command, seat, shown, **LIVE)
        speed.change(self._set_speed, [seat, speed], **LIVE)
        watch.input(self._watch, [seat, watch], shown, **LIVE)

    def _seat(self, seat: Seat | None) -> Seat:
        if seat is not None:
            with suppress(NoSuchSession):
                return self._lobby.find(seat.id)
        return self._lobby.open(Session(open_game("house")))

    def _show(self, seat: Seat, activity: str = "") -> tuple[Seat, str]:
        with seat.session.lock:
            return seat, panels(board(seat, activity or ("Playing" if seat.running else "")))

    def _open(self) -> Any:
        return self._show(self._seat(None))

    def _stop(self, state: Seat | None) -> Any:
        seat = self._seat(state)
        seat.stop()
        return self._show(seat)

    def _reset(self, state: Seat | None, world: str) -> Any:
        seat = self._seat(state)
        seat.begin(Session(open_game(find_named(world)), seat.session.seed + 1))
        return self._show(seat)

    def _set_speed(self, seat: Seat | None, speed: float) -> None:
        if seat is not None:
            seat.speed = speed

    def _command(self, state: Seat | None, event: gr.EventData) -> Any:
        seat = self._seat(state)
        seat.notice = ""
        try:
            seat.command(sent(event, "command"))
        except BadInput as error:
            seat.notice = str(error)
        return self._show(seat)

    async def _think(
        self, seat: Seat, agent: str, chosen: ModelSettings | None, cancel: threading.Event
    ) -> AsyncIterator[Any]:
        """One step of the agent, with a word to the page if it takes a while."""

        def step() -> Any:
            seat.notice = ""
            try:
                seat.step(agent, self._lobby.at_hand(chosen), cancel)
            except Cancelled:
                pass
            except BadInput as error:
                seat.notice = str(error)
                cancel.set()
            return self._show(seat)

        work = asyncio.ensure_future(asyncio.to_thread(step))
        if not (await asyncio.wait([work], timeout=0.2))[0]:
            yield await asyncio.to_thread(self._show, seat, "The model is thinking")
        yield await work

    async def _step(
        self, state: Seat | None, agent: str, chosen: ModelSettings | None
    ) -> AsyncIterator[Any]:
        seat, cancel = self._seat(state), threading.Event()
        seat.stepping.add(cancel)
        try:
            async for update in self._think(seat, agent, chosen, cancel):
                yield update
        finally:
            cancel.set()
            seat.stepping.discard(cancel)

    async def _auto(
        self,
        state: Seat | None,
        agent: str,
        chosen: ModelSettings | None,
        speed: float,
        limit: int | None,
    ) -> AsyncIterator[Any]:
        seat = self._seat(state)
        if limit is None or not 1 <= limit <= MAX_STEPS:
            seat.notice = f"The step limit must be from 1 to {MAX_STEPS:,}."
            yield self._show(seat)
            return
        run, last, seat.speed = seat.start_run(), seat.session.steps + limit, speed
        try:
            while not run.is_set():
                started = time.monotonic()
                async for update in self._think(seat, agent, chosen, run):
                    yield update
                if seat.session.over:
                    break
                if seat.session.steps >= last:
                    seat.notice = (
                        f"Stopped at the limit of {limit} steps. Auto-play goes on from here."
                    )
                    break
                await asyncio.sleep(1 / seat.speed - (time.monotonic() - started))
        finally:
            if seat.running is run:
                seat.stop()
        yield self._show(seat)

    async def _watch(self, state: Seat | None, on: bool) -> AsyncIterator[Any]:
        """Follow moves made from outside the page. The stream is open only while it is on."""
        seat, loop, due = self._seat(state), asyncio.get_running_loop(), asyncio.Event()
        seat.watch = mine = object()
        seat.bus.emit("changed")

        def wake(_: object) -> None:
            loop.call_soon_threadsafe(due.set)

        off = seat.bus.on("changed", wake)
        try:
            while on and seat.watch is mine:
                due.clear()
                yield await asyncio.to_thread(self._show, seat)
                await due.wait()
        finally:
            off()
        yield gr.skip()
