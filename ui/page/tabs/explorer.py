"""The Explorer tab: an agent, or the visitor, plays a game on the dashboard."""

import json
import threading
from typing import Any

import gradio as gr

from agent.models.settings import ModelSettings
from agent.policies import AGENTS
from engine.adventure.play import meddling
from engine.catalog import find_named, named_games, open_game
from engine.errors import BadInput
from engine.session import Session
from ui.page.parts import asset, live_view, remembered_id, sent
from ui.page.tabs.binding import Binding, Updates
from ui.page.tabs.model_bar import ModelBar
from ui.page.views.board import board
from ui.sessions.live_game import FIRST_GAME, LiveGame
from ui.sessions.registry import Registry
from ui.sessions.tasks import Task

FIRST_AGENT = "direct"
"""The model picks each move, so a new visitor sees it think at the first step."""
_SCRIPT = """lamplight.board(frame, {
  gameChanged: () => trigger("game_changed"),
  parWanted: () => trigger("par_wanted"),
  solver: (action) => trigger("solver", { action }),
});"""
"""Gradio gives a component an event for each name that its script triggers."""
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
        with gr.Row(elem_id="controls", elem_classes="toolbar"):
            self.world = world = _picker("World", [FIRST_GAME], FIRST_GAME)
            agent = _picker("Agent", list(AGENTS), FIRST_AGENT)
            speed = gr.Slider(1, 20, 3, step=1, label="Speed", min_width=190, scale=3, buttons=[])
            limit = gr.Number(40, label="Step limit", precision=0, min_width=90, elem_id="limit")
            watch = gr.Checkbox(label="Watch", min_width=90, scale=0, elem_id="watch")
            with gr.Row(elem_id="run", elem_classes="toolbar"):
                auto = gr.Button("Auto-play", variant="primary", min_width=120, scale=2)
                step, stop, reset = (
                    gr.Button(name, min_width=70) for name in ("Step", "Stop", "Reset")
                )
        view = live_view(asset("board.html"), "board", _SCRIPT)
        page = gr.State({})
        """Each page has its own copy, which holds the task that its Watch is following."""

        self.binding = binding = Binding(
            registry, FIRST_GAME, remembered_id(FIRST_GAME), view, board
        )
        # Each handler is called with the visitor's LiveGame first, so its methods can be handlers.
        binding.on(demo.load, self._arrive, [], [world], in_order=False)
        binding.follow(step.click, LiveGame.start_step, [agent, model.chosen])
        binding.follow(auto.click, LiveGame.start_run, [agent, model.chosen, speed, limit])
        binding.on(stop.click, LiveGame.stop, in_order=False)
        binding.on(reset.click, LiveGame.reset, in_order=False)
        binding.on(world.input, self._choose, [world], [world], preprocess=False)
        binding.on(view.game_changed, self.name_game, [], [world])
        binding.follow(view.par_wanted, LiveGame.start_finding_par)
        binding.follow(view.solver, _solve, [speed], with_event=True)
        binding.follow(view.submit, _act, [model.chosen], with_event=True, in_order=True)
        binding.on(agent.change, _set_agent, [agent], in_order=False)
        binding.on(model.chosen.change, _set_model, [model.chosen], in_order=False)
        binding.on(speed.change, _set_speed, [speed], in_order=False)
        binding.follow(watch.input, _watch, [watch, page])

        kept: list[Any] = [agent, speed, limit]
        gr.on([control.change for control in kept], None, kept, js=_KEEP)
        demo.load(None, kept, kept, js=_RECALL)

    def _arrive(self, live: LiveGame) -> Updates:
        with live.session.lock:  # A character may still be answering the page before this one.
            return self.name_game(live)

    def name_game(self, live: LiveGame) -> Updates:
        """Show the game in hand in the picker, which lists the host's games and that one."""
        name = live.session.game.name
        return {
            self.world: gr.update(choices=list(dict.fromkeys([*named_games(), name])), value=name)
        }

    def _choose(self, live: LiveGame, name: object) -> Updates:
        try:
            if name != live.session.game.name:
                game = open_game(find_named(str(name)))
                live.begin(Session(game, live.session.seed, game_seed=0))
        except BadInput as error:
            live.notice = str(error)
        return self.name_game(live)


def _set_agent(live: LiveGame, agent: str) -> None:
    if live.run:
        live.run.set_agent(agent)


def _set_model(live: LiveGame, chosen: ModelSettings | None) -> None:
    if live.run:
        live.run.set_model(chosen)


def _set_speed(live: LiveGame, speed: float | None) -> None:
    if live.run:
        live.run.set_speed(speed)


def _act(live: LiveGame, chosen: ModelSettings | None, event: gr.EventData) -> Task:
    """Do what the board sent: show a notice, meddle with the world, or play a line."""
    action = sent(event, "action")

    def meddle(_: threading.Event) -> None:
        if action == "move":
            live.notice = meddling.move_item(live.session, sent(event, "item"), sent(event, "room"))
        else:
            live.notice = meddling.toggle_exit(live.session, *_exit(sent(event, "exit")))

    if action == "notice":
        return live.start_notice(sent(event, "text"))
    if action in ("move", "block"):
        return Task(live, meddle).start()
    return live.start_command(sent(event, "command"), chosen)


def _solve(live: LiveGame, speed: float | None, event: gr.EventData) -> Task:
    """Do what a button of the solver's asks."""
    action, solving = sent(event, "action"), live.solving
    if action in ("hint", "solve"):
        return live.start_solving(is_hint=action == "hint")
    if action == "play":
        return live.start_playback(speed)
    if solving and action == "reveal":
        solving.revealed += 1
    elif solving:
        solving.stop.set()
        live.solving = None if action == "close" else solving
    return live.start_notice("")


def _watch(live: LiveGame, on: bool, page: dict[str, Task]) -> Task:
    """Follow moves that are made from outside the page. A stream is open only while it is on."""
    if before := page.get("watch"):
        before.cancel.set()
    page["watch"] = task = live.start_watching()
    if not on:
        task.cancel.set()
    return task
