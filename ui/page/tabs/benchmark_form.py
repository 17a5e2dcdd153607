"""The Benchmark tab's form: what it offers, what it says will be run, and what was chosen."""

import json
from dataclasses import dataclass
from html import escape
from typing import Any

import gradio as gr
from pydantic import BaseModel, ValidationError

from agent.models.settings import ModelSettings
from agent.policies import AGENTS, DESCRIPTIONS, NEED_A_MODEL
from engine.errors import BadInput
from engine.words import clip, listing
from evaluation.plan import GameFile
from ui.page.parts import live_view, panels
from ui.page.tabs.replay import RAW
from ui.server.access import at_host
from ui.sessions import gallery
from ui.sessions.benchmark import Choices, allowed_steps, allowed_trials
from ui.sessions.own_games import OwnGames, is_own
from ui.sessions.registry import Registry
from ui.sessions.workers import Job

FIRST_GAMES = ["house", "cloak", "wreck", "heron"]
"""Enough for a verdict over games, and few enough to play in seconds."""
FIRST_AGENTS = ["planner", "random"]
REFRESH_SECONDS = 3
_INTRO = """<header class="bench-intro"><h2>Who plays best?</h2>
<p>Give agents and models the same games, and see if a lead is more than luck.</p>
</header>"""
_PLAN = """<div class="bench-plan"><p data-panel="plan"></p>
<dl data-panel="agents" aria-label="The chosen agents"></dl></div>"""
_WITH_THE_FORM = """(_, chosen, offered, ...form) =>
  [lamplight.benchmark.entered(form), chosen, offered, ...form.slice(0, 6)]"""
Options = list[tuple[str, str]]
"""A box's labels, each with its value."""


class _Entered(BaseModel):
    """The form as `lamplight.benchmark.entered` sends it."""

    games: list[str]
    agents: list[str]
    models: list[str]
    trials: float | None
    steps: float | None
    text_only: bool
    session: str
    draft: str

    @classmethod
    def read(cls, sent: object) -> "_Entered":
        try:
            return cls.model_validate_json(str(sent))
        except ValidationError:
            raise BadInput("The form could not be read. Reload the page.") from None

    @property
    def asking(self) -> list[str]:
        """The chosen agents that ask a model."""
        return [agent for agent in self.agents if agent in NEED_A_MODEL]

    @property
    def players(self) -> int:
        """An agent that asks a model is one player for each of the chosen models."""
        return len(self.agents) + len(self.asking) * max(0, len(self.models) - 1)

    def choices(self, usual: ModelSettings) -> Choices:
        """Return what is to be run, or raise BadInput. `usual` plays unless models were chosen."""
        if not (self.games and self.agents):
            raise BadInput("Pick at least one game and one agent, then press Run.")
        if self.models and not self.asking:
            raise BadInput(
                f"No chosen agent uses a model. Add {listing(NEED_A_MODEL, 'or')} to Agents, "
                "or empty Models to compare."
            )
        if self.asking and not (self.models or usual.wanted):
            raise BadInput(
                f"A model is needed for {listing(self.asking)}. Pick one under Models to compare."
            )
        values = self.model_dump() | {
            "games": [game for game in self.games if not is_own(game)],
            "trials": allowed_trials(self.trials, self.players, len(self.games)),
            "steps": allowed_steps(self.steps),
        }
        if self.asking:
            values |= {"server": usual.base_url, "provider": usual.provider}
            values["models"] = self.models or [usual.name]
        return Choices.model_validate(values)


@dataclass(frozen=True)
class _Offer:
    """What a page's form was last sent."""

    games: Options
    models: Options
    shows_models: bool
    panels: dict[str, str]


def _many(
    label: str, choices: list[str] | Options, value: list[str], **options: Any
) -> gr.Dropdown:
    return gr.Dropdown(choices, value=value, label=label, multiselect=True, **options)


class BenchmarkForm:
    """Its values are kept in the browser, and its lists follow what the server has."""

    def __init__(self, registry: Registry, tab: gr.Tab, chosen: gr.State) -> None:
        self._registry = registry
        gr.HTML(_INTRO, apply_default_css=False, elem_id="bench-intro")
        with gr.Row(elem_id="bench-who", elem_classes=["toolbar", "tall"]):
            first = [(gallery.listing_of(name).label, name) for name in FIRST_GAMES]
            games = _many("Games", first, FIRST_GAMES, scale=6, min_width=280)
            agents = _many("Agents", list(AGENTS), FIRST_AGENTS, scale=3, min_width=280)
            models = _many("Models to compare", [], [], scale=3, min_width=280, visible=False)
        with gr.Row(elem_id="bench-how", elem_classes="toolbar"):
            trials = gr.Number(2, label="Trials", precision=0, min_width=70)
            steps = gr.Number(100, label="Step limit", precision=0, min_width=80)
            text_only = gr.Checkbox(label="Text only", min_width=110, elem_id="text-only")
            self.run = gr.Button("Run", variant="primary", min_width=120, scale=0)
            plan = live_view(_PLAN, "bench-plan")
        self.controls: list[Any] = [games, agents, models, trials, steps, text_only]
        """In the order that assets/benchmark.js takes their values."""
        sent, offered = gr.Textbox(visible=False), gr.State(None)
        timer = gr.Timer(REFRESH_SECONDS)

        changes = [control.change for control in self.controls]
        gr.on(changes, None, self.controls, js="(...form) => lamplight.benchmark.keep(form)")
        recall = f"(...form) => lamplight.benchmark.recall(form, {json.dumps(list(AGENTS))})"
        refresh = RAW | {
            "fn": self._refresh,
            "inputs": [sent, chosen, offered, *self.controls],
            "outputs": [offered, games, models, plan],
            "js": _WITH_THE_FORM,
            "trigger_mode": "always_last",
        }
        tab.select(None, self.controls, self.controls, js=recall).then(**refresh)
        gr.on([timer.tick, *changes], **refresh)

    def read(
        self, sent: object, chosen: ModelSettings | None, owner: str
    ) -> tuple[Choices, list[GameFile]]:
        """Return what the form asks for, and the visitor's own games in it. Raises BadInput."""
        entered = _Entered.read(sent)
        choices, own = entered.choices(self._registry.models.status(chosen)[0]), self._own(entered)
        names = dict.fromkeys(filter(is_own, entered.games))
        return choices, [own.file(name, Job(owner)) for name in names]

    def _own(self, entered: _Entered) -> OwnGames:
        store, workers = self._registry.services.games, self._registry.workers
        return OwnGames(store, workers, entered.session, entered.draft)

    def _refresh(
        self,
        request: gr.Request,
        sent: object,
        chosen: ModelSettings | None,
        before: _Offer | None,
        *_: object,
    ) -> Any:
        """Send whatever has changed. A list that is sent again would lose the visitor's place."""
        entered, models = _Entered.read(sent), self._registry.models
        listed = models.listing(models.choosing(chosen, at_host=at_host(request))).listed
        games = [(name, name) for name in self._own(entered).names()]
        games += [(game.label, game.name) for game in (*gallery.worlds(), *gallery.stories())]
        now = _Offer(
            _with_missing(games, entered.games),
            _with_missing([(model.label, model.name) for model in listed], entered.models),
            shows_models=bool(listed or entered.models or entered.asking),
            panels={
                "plan": _plan(entered, models.status(chosen)[0]),
                "agents": "".join(_about(agent) for agent in AGENTS if agent in entered.agents),
            },
        )
        if now == before:
            return gr.skip()
        same_games = before and before.games == now.games
        same_models = before and (before.models, before.shows_models) == (
            now.models,
            now.shows_models,
        )
        return (
            now,
            gr.skip() if same_games else gr.update(choices=now.games),
            gr.skip() if same_models else gr.update(choices=now.models, visible=now.shows_models),
            panels(now.panels),
        )


def _with_missing(options: Options, picked: list[str]) -> Options:
    """Add what was picked and has since gone, so that it stays in the box and says so."""
    there = {value for _, value in options}
    return options + [(f"{name} (not available)", name) for name in picked if name not in there]


def _about(agent: str) -> str:
    return f"<div><dt>{agent}</dt> <dd>{escape(DESCRIPTIONS[agent])}</dd></div>"


def _plan(entered: _Entered, usual: ModelSettings) -> str:
    """Say what Run would play, or else why it would refuse."""
    try:
        choices = entered.choices(usual)
    except BadInput as error:
        return f'<span class="amiss">{escape(str(error))}</span>'
    factors = {"player": entered.players, "game": len(entered.games), "trial": choices.trials}
    product = " × ".join(f"{n:,} {word}{'' if n == 1 else 's'}" for word, n in factors.items())
    if not entered.asking:
        return f"<b>{product}</b>"
    who = f"{listing(entered.asking)} will play with {clip(listing(choices.models), 120)}"
    return f"<b>{product}</b> · {escape(who)}, which can take seconds a step."
