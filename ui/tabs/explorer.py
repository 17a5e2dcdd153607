"""The Explorer tab: an agent, or the visitor, plays a game on the dashboard."""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import gradio as gr

from agent.models.base import Cancelled
from agent.models.settings import ModelSettings
from agent.policies import AGENTS
from engine.adventure import meddling
from engine.catalog import find_named, named_games, open_game
from engine.errors import BadInput
from engine.session import Session
from ui.lobby import Lobby
from ui.parts import asset, live, panels, sent
from ui.seat import Seat
from ui.tabs.model_bar import ModelBar
from ui.tabs.seating import Seating
from ui.views.board import board

FIRST_GAME = "house"
MAX_STEPS = 100_000


def _picker(label: str, choices: list[str]) -> gr.Dropdown:
    return gr.Dropdown(
        choices, label=label, filterable=False, min_width=150, elem_id=label.lower(), scale=2
    )


class Explorer:
    def __init__(self, lobby: Lobby, demo: gr.Blocks, model: ModelBar) -> None:
        self._lobby = lobby
        with gr.Row(elem_id="controls", elem_classes="toolbar"):
            self.world = world = _picker("World", [FIRST_GAME])
            agent = _picker("Agent", list(AGENTS))
            speed = gr.Slider(1, 20, 3, step=1, label="Speed", min_width=190, scale=3, buttons=[])
            limit = gr.Number(40, label="Step limit", precision=0, min_width=90, scale=1)
            watch = gr.Checkbox(label="Watch", min_width=90, scale=0, elem_id="watch")
            auto = gr.Button("Auto-play", variant="primary", min_width=120, scale=2)
            step, stop, reset = (gr.Button(x, min_width=70) for x in ("Step", "Stop", "Reset"))
        self._view = view = live(asset("board.html"), "board")

        self.seating = seating = Seating(lobby, FIRST_GAME, self._show)
        seating.outputs = [view]
        seating.open_at(demo.load, self.name_game, [world])
        seating.on(step.click, self._step, [agent, model.chosen])
        seating.on(auto.click, self._auto, [agent, model.chosen, speed, limit])
        seating.on(stop.click, Seat.stop)
        seating.on(reset.click, self._reset)
        seating.on(world.input, self._choose, [world], [world], preprocess=False)
        seating.on(view.submit, self._act, [model.chosen], [world], with_event=True)
        seating.on(speed.change, self._set_speed, [speed])
        seating.on(watch.input, self._watch, [watch])

    def _show(self, seat: Seat) -> dict[Any, Any]:
        with seat.session.lock:
            return {self._view: panels(board(seat))}

    def name_game(self, seat: Seat) -> dict[Any, Any]:
        """The picker lists the named games, and the visitor's own while it is in play."""
        name = seat.session.game.name
        return {
            self.world: gr.update(choices=list(dict.fromkeys([*named_games(), name])), value=name)
        }

    def _choose(self, seat: Seat, name: object) -> dict[Any, Any]:
        if name != seat.session.game.name:
            seat.begin(Session(open_game(find_named(str(name))), seat.session.seed, game_seed=0))
        return self.name_game(seat)

    def _reset(self, seat: Seat) -> None:
        seat.begin(Session(seat.session.game.fresh(), seat.session.seed + 1, game_seed=0))

    def _set_speed(self, seat: Seat, speed: float) -> None:
        seat.speed = speed

    def _act(
        self, seat: Seat, chosen: ModelSettings | None, event: gr.EventData
    ) -> dict[Any, Any] | None:
        action, seat.notice = sent(event, "action"), ""
        if action == "notice":
            seat.notice = sent(event, "text")[:500]
            return self.name_game(seat)
        if action == "move":
            seat.notice = meddling.move_item(seat.session, sent(event, "item"), sent(event, "room"))
        elif action == "block":
            room, way = json.loads(sent(event, "exit") or '["", ""]')
            seat.notice = meddling.toggle_exit(seat.session, str(room), str(way))
        else:
            seat.command(sent(event, "command"), self._lobby.at_hand(chosen))
        return None

    async def _think(
        self, seat: Seat, agent: str, chosen: ModelSettings | None, cancel: threading.Event
    ) -> AsyncIterator[None]:
        """One step of the agent, with a word to the page if it takes a while."""

        def step() -> None:
            with suppress(Cancelled):
                seat.step(agent, self._lobby.at_hand(chosen), cancel)

        work = asyncio.ensure_future(asyncio.to_thread(step))
        while not (await asyncio.wait([work], timeout=0.3))[0]:
            yield
        await work
        yield

    async def _step(
        self, seat: Seat, agent: str, chosen: ModelSettings | None
    ) -> AsyncIterator[None]:
        cancel, seat.notice = threading.Event(), ""
        seat.stepping.add(cancel)
        try:
            async for _ in self._think(seat, agent, chosen, cancel):
                yield
        finally:
            cancel.set()
            seat.stepping.discard(cancel)

    async def _auto(
        self, seat: Seat, agent: str, chosen: ModelSettings | None, speed: float, limit: int | None
    ) -> AsyncIterator[None]:
        if limit is None or not 1 <= limit <= MAX_STEPS:
            raise BadInput(f"The step limit must be from 1 to {MAX_STEPS:,}.")
        run, last = seat.start_run(), seat.session.steps + limit
        seat.speed, seat.notice = speed, ""
        try:
            while not run.is_set():
                started = time.monotonic()
                async for _ in self._think(seat, agent, chosen, run):
                    yield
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
        yield

    async def _watch(self, seat: Seat, on: bool) -> AsyncIterator[None]:
        """Follow moves made from outside the page. The stream is open only while it is on."""
        loop, due = asyncio.get_running_loop(), asyncio.Event()
        seat.watch = mine = object()
        seat.bus.emit("changed")

        def wake(_: object) -> None:
            loop.call_soon_threadsafe(due.set)

        off = seat.bus.on("changed", wake)
        try:
            yield
            while on and seat.watch is mine:
                await due.wait()
                due.clear()
                yield
        finally:
            off()
            if seat.watch is mine:
                seat.watch = None
