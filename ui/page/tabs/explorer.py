"""The Explorer tab: an agent, or the visitor, plays a game on the dashboard."""

import json
import math
import threading
from contextlib import suppress

import gradio as gr

from agent.models.settings import ModelSettings
from engine.adventure.play import meddling
from engine.catalog import find_named
from engine.errors import BadInput
from engine.session import Session
from ui.page.parts import asset, live_view, remembered_id, sent
from ui.page.tabs.binding import Binding
from ui.page.tabs.model_bar import ModelBar
from ui.page.views import cards
from ui.page.views.board import board
from ui.sessions.live_game import FIRST_GAME, LiveGame
from ui.sessions.opening import open_hosted
from ui.sessions.registry import Registry
from ui.sessions.tasks import Task

_SCRIPT = """lamplight.board(frame, watch, {
  agent: (data) => trigger("agent_asked", data),
  adjust: (data) => trigger("adjusted", data),
  solver: (data) => trigger("solver", data),
  follow: (data) => trigger("follow", data),
  parWanted: () => trigger("par_wanted"),
});"""
"""Gradio gives a component an event for each name that its script triggers."""


class Explorer:
    def __init__(self, registry: Registry, demo: gr.Blocks, model: ModelBar) -> None:
        controls = asset("controls.html").replace("<!-- agents -->", cards.agent_options())
        template = asset("board.html").replace("<!-- controls -->", controls)
        view = live_view(template.replace("<!-- tools -->", asset("tools.html")), "board", _SCRIPT)
        page = gr.State({})
        """Each page has its own copy, which holds the task that it is following."""

        self.binding = binding = Binding(
            registry, FIRST_GAME, remembered_id(FIRST_GAME), view, board
        )
        # Each handler is called with the visitor's LiveGame first.
        binding.on(demo.load, _arrive, in_order=False)
        binding.on(model.chosen.change, _set_model, [model.chosen], in_order=False)
        binding.follow(view.agent_asked, _play, [model.chosen], with_event=True)
        binding.follow(view.adjusted, _adjust, with_event=True)
        binding.follow(view.submit, _act, [model.chosen], with_event=True, in_order=True)
        binding.follow(view.solver, _solve, with_event=True)
        binding.follow(view.follow, _follow, [page], with_event=True)
        binding.follow(view.par_wanted, lambda live: live.tasks.start_finding_par())


def _arrive(live: LiveGame) -> None:
    """Wait for a character who is still answering the page before this one."""
    with live.session.lock:
        pass


def _number(event: gr.EventData, key: str) -> float | None:
    """What a number box holds, or None if it is empty, as it is while someone types in it."""
    with suppress(ValueError):
        if math.isfinite(number := float(sent(event, key))):
            return number
    return None


def _play(live: LiveGame, chosen: ModelSettings | None, event: gr.EventData) -> Task:
    """Do what Step or Auto-play asks."""
    agent, limit = sent(event, "agent"), _number(event, "limit")
    if sent(event, "action") == "step":
        return live.tasks.start_step(agent, chosen)
    speed = _number(event, "speed")
    return live.tasks.start_run(agent, chosen, speed, int(limit) if limit else None)


def _adjust(live: LiveGame, event: gr.EventData) -> Task:
    """Stop, reset, or give the run a new agent or speed, without waiting for a typed line."""

    def adjust(_: threading.Event) -> None:
        match sent(event, "action"):
            case "stop":
                live.stop()
            case "reset":
                live.reset()
            case _ if live.tasks.run:
                live.tasks.run.set_agent(sent(event, "agent"))
                live.tasks.run.set_speed(_number(event, "speed"))

    return Task(live, adjust).start()


def _set_model(live: LiveGame, chosen: ModelSettings | None) -> None:
    if live.tasks.run:
        live.tasks.run.set_model(chosen)


def _act(live: LiveGame, chosen: ModelSettings | None, event: gr.EventData) -> Task:
    """Do what the board sent: show a notice, take up a game, meddle with it, or play a line."""
    action = sent(event, "action")

    def choose(_: threading.Event) -> None:
        game = open_hosted(find_named(sent(event, "game")))
        live.begin(Session(game, live.session.seed, game_seed=0))

    def meddle(_: threading.Event) -> None:
        if action == "move":
            live.notice = meddling.move_item(live.session, sent(event, "item"), sent(event, "room"))
        else:
            live.notice = meddling.toggle_exit(live.session, *_exit(sent(event, "exit")))

    if action == "notice":
        return live.tasks.start_notice(sent(event, "text"))
    if action == "choose":
        return Task(live, choose).start()
    game, expected = live.session.game.name, (sent(event, "shown"), sent(event, "awaited"))
    if expected[0] and game not in expected:
        return live.tasks.start_notice(f"The game was changed to {game}, so that wasn't played.")
    if action in ("move", "block"):
        return Task(live, meddle).start()
    return live.tasks.start_command(sent(event, "command"), chosen)


def _exit(choice: str) -> tuple[str, str]:
    try:
        room, way = json.loads(choice)
    except (ValueError, TypeError):
        raise BadInput("Choose an exit to block or clear.") from None
    return str(room), str(way)


def _solve(live: LiveGame, event: gr.EventData) -> Task:
    """Do what a button of the solver's asks."""
    action, solving = sent(event, "action"), live.tasks.solving
    if action in ("hint", "solve"):
        return live.tasks.start_solving(is_hint=action == "hint")
    if action == "play":
        return live.tasks.start_playback(_number(event, "speed"))
    if solving and action == "reveal":
        solving.revealed += 1
    elif action == "close":
        live.tasks.close_solving()
    elif solving:
        solving.stop.set()
    return live.tasks.start_notice("")


def _follow(live: LiveGame, page: dict[str, Task], event: gr.EventData) -> Task:
    """Follow what this page didn't start: for good with Watch, and else while the game is busy."""
    if before := page.get("following"):
        before.cancel.set()
    page["following"] = task = live.tasks.start_watching(for_good=bool(sent(event, "watch")))
    return task
