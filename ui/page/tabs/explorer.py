"""The Explorer tab: an agent, or the visitor, plays a game on the dashboard."""

import asyncio
import json
import threading
import time
import weakref
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

import gradio as gr

from agent.models.base import Cancelled
from agent.models.settings import ModelSettings
from agent.policies import AGENTS
from engine.adventure.play import meddling
from engine.catalog import find_named, named_games, open_game
from engine.errors import BadInput
from engine.session import Session
from ui.page.jobs import ends_soon, started
from ui.page.parts import asset, live_view, sent
from ui.page.tabs.binding import Binding, Updates, typed, working
from ui.page.tabs.model_bar import ModelBar
from ui.page.views.board import board
from ui.sessions.live_game import FIRST_GAME, MOST_TURNS, LiveGame
from ui.sessions.pacing import head_start
from ui.sessions.registry import Registry
from ui.sessions.workers import Job

FIRST_AGENT = "direct"
"""The model picks each move, so a new visitor sees it think at the first step."""
_KEEP = "(...values) => { lamplight.stored.set('controls', values); }"
_RECALL = f"""(...usual) => {{
  const kept = lamplight.stored.get('controls', usual);
  return {json.dumps(list(AGENTS))}.includes(kept[0]) ? kept : usual;
}}"""


def _picker(label: str, choices: list[str], first: str) -> gr.Dropdown:
    return gr.Dropdown(
        choices,
        value=first,
        label=label,
        filterable=False,
        min_width=150,
        elem_id=label.lower(),
        scale=2,
    )


def _exit(choice: str) -> tuple[str, str]:
    try:
        room, way = json.loads(choice)
    except (ValueError, TypeError):
        raise BadInput("Choose an exit to block or clear.") from None
    return str(room), str(way)


class Explorer:
    def __init__(self, registry: Registry, demo: gr.Blocks, model: ModelBar) -> None:
        self._workers = registry.workers
        self._playing = weakref.WeakSet[LiveGame]()
        with gr.Row(elem_id="controls", elem_classes="toolbar"):
            self.world = world = _picker("World", [FIRST_GAME], FIRST_GAME)
            agent = _picker("Agent", list(AGENTS), FIRST_AGENT)
            speed = gr.Slider(1, 20, 3, step=1, label="Speed", min_width=190, scale=3, buttons=[])
            limit = gr.Number(40, label="Step limit", precision=0, min_width=90, elem_id="limit")
            watch = gr.Checkbox(label="Watch", min_width=90, scale=0, elem_id="watch")
            with gr.Row(elem_id="run", elem_classes="toolbar"):
                auto = gr.Button("Auto-play", variant="primary", min_width=120, scale=2)
                step, stop, reset = (gr.Button(x, min_width=70) for x in ("Step", "Stop", "Reset"))
        view = live_view(asset("board.html"), "board", "lamplight.board(frame, trigger);")
        page = gr.State({})
        """Each page has its own copy, in which its Watch leaves a mark."""

        self.binding = binding = Binding(registry, FIRST_GAME, view, board)
        binding.on(demo.load, self._arrive, [], [world], in_order=False)
        binding.on(step.click, self._step, [agent, model.chosen])
        binding.on(auto.click, self._auto, [agent, model.chosen, speed, limit])
        binding.on(stop.click, LiveGame.stop, in_order=False)
        binding.on(reset.click, self._reset, in_order=False)
        binding.on(world.input, self._choose, [world], [world], preprocess=False)
        binding.on(view.select, self.name_game, [], [world])
        binding.on(view.retry, self._find_par)
        binding.on(view.submit, self._act, [model.chosen], with_event=True)
        binding.on(agent.change, self._set_agent, [agent], in_order=False)
        binding.on(model.chosen.change, self._set_model, [model.chosen], in_order=False)
        binding.on(speed.change, self._set_speed, [speed], in_order=False)
        binding.on(watch.input, self._watch, [watch, page])

        kept: list[Any] = [agent, speed, limit]
        gr.on([x.change for x in kept], None, kept, js=_KEEP)
        demo.load(None, kept, kept, js=_RECALL)

    def _arrive(self, live: LiveGame) -> dict[Any, Any]:
        with live.session.lock:  # A character may still be answering the page before this one.
            return self.name_game(live)

    def name_game(self, live: LiveGame) -> dict[Any, Any]:
        """The picker lists the named games, and the visitor's own while it is in play."""
        name = live.session.game.name
        return {
            self.world: gr.update(choices=list(dict.fromkeys([*named_games(), name])), value=name)
        }

    async def _find_par(self, live: LiveGame) -> AsyncIterator[None]:
        if par := live.par:
            job = Job(f"par of {live.id}")
            with started(job, partial(par.find, self._workers, job)) as task:
                while not await ends_soon(task):
                    if not live.par or live.par.world != par.world:
                        return
                    yield
            await task
        yield

    def _choose(self, live: LiveGame, name: object) -> dict[Any, Any]:
        try:
            if name != live.session.game.name:
                game = open_game(find_named(str(name)))
                live.begin(Session(game, live.session.seed, game_seed=0))
        except BadInput as error:
            live.notice = str(error)
        return self.name_game(live)

    def _reset(self, live: LiveGame) -> None:
        live.reset()

    def _set_agent(self, live: LiveGame, agent: str) -> None:
        live.play_with(agent, live.model)

    def _set_model(self, live: LiveGame, chosen: ModelSettings | None) -> None:
        live.play_with(live.agent, chosen)

    def _set_speed(self, live: LiveGame, speed: float) -> None:
        live.speed = speed

    async def _act(
        self, live: LiveGame, chosen: ModelSettings | None, event: gr.EventData
    ) -> Updates:
        action = sent(event, "action")

        def act() -> None:
            live.notice = ""
            if action == "notice":
                live.notice = sent(event, "text")[:500]
            elif action == "move":
                item, room = sent(event, "item"), sent(event, "room")
                live.notice = meddling.move_item(live.session, item, room)
            elif action == "block":
                live.notice = meddling.toggle_exit(live.session, *_exit(sent(event, "exit")))
            else:
                live.command(sent(event, "command"), chosen)

        async with aclosing(typed(live, act)) as updates:
            async for _ in updates:
                yield None

    async def _think(
        self,
        live: LiveGame,
        agent: str,
        chosen: ModelSettings | None,
        run: threading.Event | None = None,
    ) -> AsyncGenerator[None, None]:
        """One step, which can be dropped without ending the `run` that it belongs to."""
        cancel = threading.Event()

        def step() -> None:
            with suppress(Cancelled):
                if not (run and run.is_set()):  # Stop may have come before `cancel` was listed.
                    live.step(agent, chosen, cancel)

        live.stepping.add(cancel)
        try:
            async for _ in working(live, step):
                yield
        finally:
            cancel.set()
            live.stepping.discard(cancel)

    async def _step(
        self, live: LiveGame, agent: str, chosen: ModelSettings | None
    ) -> AsyncIterator[None]:
        live.notice = ""
        async with aclosing(self._think(live, agent, chosen)) as news:
            async for _ in news:
                yield
        yield

    async def _auto(
        self,
        live: LiveGame,
        agent: str,
        chosen: ModelSettings | None,
        speed: float,
        limit: int | None,
    ) -> AsyncIterator[None]:
        if limit is None or not 1 <= limit <= MOST_TURNS:
            raise BadInput(f"The step limit must be from 1 to {MOST_TURNS:,}.")
        run, last = live.start_run(), live.session.steps + limit
        live.agent, live.model, live.speed, live.notice = agent, chosen, speed, ""
        self._playing.discard(live)
        try:
            while not run.is_set():
                async with aclosing(self._think(live, live.agent, live.model, run)) as news:
                    async for _ in news:
                        yield
                if run.is_set() or live.session.over:
                    break
                if live.session.steps >= last:
                    live.notice = (
                        f"Stopped at the limit of {limit} steps. Auto-play goes on from here."
                    )
                    break
                yield
                if live not in self._playing:
                    self._take_a_beat(live)
                now = time.time()
                pause = min(max(live.due + 1 / live.speed - now, 0), 1 / live.speed)
                live.due = now + pause
                await asyncio.sleep(pause)
        except (GeneratorExit, asyncio.CancelledError):
            live.notice = "The run stopped when its page was closed. Auto-play goes on from here."
            raise
        finally:
            if live.running is run:
                live.stop()
        yield

    def _take_a_beat(self, live: LiveGame) -> None:
        beat, others = 1 / live.speed, [(x.due, 1 / x.speed) for x in self._playing if x.running]
        live.due -= head_start(live.due + beat, beat / 2, others)
        self._playing.add(live)

    async def _watch(
        self, live: LiveGame, on: bool, page: dict[str, object]
    ) -> AsyncIterator[None]:
        """Follow moves made from outside the page. The stream is open only while it is on."""
        loop, due = asyncio.get_running_loop(), asyncio.Event()
        page["watch"] = mine = object()
        live.bus.emit("changed")

        def wake(_: object) -> None:
            loop.call_soon_threadsafe(due.set)

        off = live.bus.on("changed", wake)
        live.watchers += 1
        try:
            yield
            while on and page["watch"] is mine:
                with suppress(TimeoutError):  # Only at a yield is a closed page noticed.
                    await asyncio.wait_for(due.wait(), 10)
                due.clear()
                yield
        finally:
            off()
            live.watchers -= 1
