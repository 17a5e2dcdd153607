"""The Explorer tab: an agent, or the visitor, plays a game on the dashboard."""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Any

import gradio as gr

from agent.models.base import Cancelled
from agent.models.settings import ModelSettings
from agent.policies import AGENTS
from engine.adventure.play import meddling
from engine.catalog import find_named, named_games, open_game
from engine.errors import BadInput
from engine.session import Session
from ui.page.parts import asset, live, sent
from ui.page.tabs.model_bar import ModelBar
from ui.page.tabs.seating import Seating, Updates, typed, working
from ui.page.views.board import board
from ui.sessions.live_game import MOST_TURNS, Seat
from ui.sessions.registry import Lobby

FIRST_GAME = "house"


def _picker(label: str, choices: list[str]) -> gr.Dropdown:
    return gr.Dropdown(
        choices, label=label, filterable=False, min_width=150, elem_id=label.lower(), scale=2
    )


def _exit(choice: str) -> tuple[str, str]:
    try:
        room, way = json.loads(choice)
    except (ValueError, TypeError):
        raise BadInput("Choose an exit to block or clear.") from None
    return str(room), str(way)


class Explorer:
    def __init__(self, lobby: Lobby, demo: gr.Blocks, model: ModelBar) -> None:
        with gr.Row(elem_id="controls", elem_classes="toolbar"):
            self.world = world = _picker("World", [FIRST_GAME])
            agent = _picker("Agent", list(AGENTS))
            speed = gr.Slider(1, 20, 3, step=1, label="Speed", min_width=190, scale=3, buttons=[])
            limit = gr.Number(40, label="Step limit", precision=0, min_width=90, scale=1)
            watch = gr.Checkbox(label="Watch", min_width=90, scale=0, elem_id="watch")
            auto = gr.Button("Auto-play", variant="primary", min_width=120, scale=2)
            step, stop, reset = (gr.Button(x, min_width=70) for x in ("Step", "Stop", "Reset"))
        view = live(asset("board.html"), "board")

        self.seating = seating = Seating(lobby, FIRST_GAME, view, board)
        seating.on(demo.load, self._arrive, [], [world], in_order=False)
        seating.on(step.click, self._step, [agent, model.chosen])
        seating.on(auto.click, self._auto, [agent, model.chosen, speed, limit])
        seating.on(stop.click, Seat.stop, in_order=False)
        seating.on(reset.click, self._reset, in_order=False)
        seating.on(world.input, self._choose, [world], [world], preprocess=False)
        seating.on(view.submit, self._act, [model.chosen], [world], with_event=True)
        seating.on(speed.change, self._set_speed, [speed], in_order=False)
        seating.on(watch.input, self._watch, [watch])

    def _arrive(self, seat: Seat) -> dict[Any, Any]:
        with seat.session.lock:  # A character may still be answering the page before this one.
            return self.name_game(seat)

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

    async def _act(self, seat: Seat, chosen: ModelSettings | None, event: gr.EventData) -> Updates:
        action = sent(event, "action")

        def act() -> None:
            seat.notice = ""
            if action == "notice":
                seat.notice = sent(event, "text")[:500]
            elif action == "move":
                item, room = sent(event, "item"), sent(event, "room")
                seat.notice = meddling.move_item(seat.session, item, room)
            elif action == "block":
                seat.notice = meddling.toggle_exit(seat.session, *_exit(sent(event, "exit")))
            else:
                seat.command(sent(event, "command"), chosen)

        async with aclosing(typed(seat, act)) as updates:
            async for _ in updates:
                # A notice follows a load or an upload, which may have changed the game.
                yield await asyncio.to_thread(self.name_game, seat) if action == "notice" else None

    def _think(
        self, seat: Seat, agent: str, chosen: ModelSettings | None, cancel: threading.Event
    ) -> AsyncIterator[None]:
        def step() -> None:
            with suppress(Cancelled):
                seat.step(agent, chosen, cancel)

        return working(seat, step)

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
        yield

    async def _auto(
        self, seat: Seat, agent: str, chosen: ModelSettings | None, speed: float, limit: int | None
    ) -> AsyncIterator[None]:
        if limit is None or not 1 <= limit <= MOST_TURNS:
            raise BadInput(f"The step limit must be from 1 to {MOST_TURNS:,}.")
        run, last = seat.start_run(), seat.session.steps + limit
        seat.speed, seat.notice = speed, ""
        try:
            while not run.is_set():
                async for _ in self._think(seat, agent, chosen, run):
                    yield
                if run.is_set() or seat.session.over:
                    break
                if seat.session.steps >= last:
                    seat.notice = (
                        f"Stopped at the limit of {limit} steps. Auto-play goes on from here."
                    )
                    break
                yield
                now = time.time()
                pause = min(max(seat.due + 1 / seat.speed - now, 0), 1 / seat.speed)
                seat.due = now + pause
                await asyncio.sleep(pause)
        except (GeneratorExit, asyncio.CancelledError):
            seat.notice = "The run stopped when its page was closed. Auto-play goes on from here."
            raise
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
                with suppress(TimeoutError):  # Only at a yield is a closed page noticed.
                    await asyncio.wait_for(due.wait(), 10)
                due.clear()
                yield
        finally:
            off()
            if seat.watch is mine:
                seat.watch = None
