"""`lamplight play` and `lamplight run`."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from agent.characters.voice import ModelVoice
from agent.evaluation.submission import NOTE, TIME_LIMIT, play_submission, read_submission
from agent.models.asker import Asker
from agent.models.settings import DEADLINE, DEFAULT_MODEL, NO_MODEL, ModelSettings
from agent.policies import AGENTS, NEED_A_MODEL, check_agent
from agent.runs import episode
from agent.runs.player import Entry, Player
from agent.runs.trace import trace_lines
from engine.catalog import open_game
from engine.errors import BadInput
from engine.game import Decision
from engine.session import Session
from ui.cli.common import (
    BaseUrlOption,
    DeadlineOption,
    GameOption,
    JsonOption,
    ModelOption,
    SeedOption,
    TextOnlyOption,
    TimeLimitOption,
    create,
    model_advice,
    say,
    say_json,
)
from ui.sessions import state


def play(
    game: GameOption = "house",
    seed: SeedOption = 0,
    as_json: JsonOption = False,
    model: ModelOption = DEFAULT_MODEL,
    base_url: BaseUrlOption = None,
    deadline: DeadlineOption = DEADLINE,
) -> None:
    """Play by hand, with commands from the terminal or standard input."""
    with closing(open_game(game)) as opened:
        player = Player(session := Session(opened, seed))
        settings = ModelSettings.of_host(model, deadline, base_url)
        if session.capabilities.characters and settings.wanted:
            if advice := model_advice(settings):
                say(f"{advice}\nThe characters will follow their script.\n", aside=True)
            else:
                asker = Asker(settings.connect(), deadline, seed)
                asker.warm_up()
                session.capabilities.voice = ModelVoice(asker)
        say(session.turns[0].observation.text, aside=as_json)
        for line in _lines(prompt=sys.stdin.isatty() and not as_json):
            try:
                session.play(Decision(line, decided_by="person"))
                report = state.brief(player)
            except BadInput as error:
                report = state.brief(player) | {"text": str(error)}
            if as_json:
                say_json(report)
            else:
                say(f"\n{report['text']}")
            if session.over and sys.stdin.isatty():
                break


def _lines(prompt: bool) -> Iterator[str]:
    while True:
        try:
            line = input("\n> " if prompt else "").lstrip("\ufeff").strip()
        except EOFError:
            return
        if line.casefold() in ("quit", "q"):
            return
        if line:
            yield line


def run(
    game: GameOption = "house",
    agent: Annotated[
        str | None,
        typer.Option("--agent", "-a", help=f"{', '.join(AGENTS)}, or a folder. [default: hybrid]"),
    ] = None,
    steps: Annotated[int, typer.Option("--steps", "-n", min=1, help="The step limit.")] = 40,
    seed: SeedOption = 0,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Show each step.")] = False,
    as_json: JsonOption = False,
    trace: Annotated[Path | None, typer.Option(help="Write each step to this file.")] = None,
    memory: Annotated[
        Path | None, typer.Option(help="Start from what this file remembers, and add to it.")
    ] = None,
    text_only: TextOnlyOption = False,
    model: ModelOption = DEFAULT_MODEL,
    base_url: BaseUrlOption = None,
    deadline: DeadlineOption = DEADLINE,
    time_limit: TimeLimitOption = TIME_LIMIT,
) -> None:
    """Let an agent play one game."""
    folder = Path(agent) if agent and agent not in AGENTS and Path(agent).is_dir() else None
    submission = read_submission(folder) if folder else None
    name, more = submission.name if submission else check_agent(agent or "hybrid"), {}
    if trace and memory and trace.resolve() == memory.resolve():
        raise BadInput("--trace would overwrite the memory. Give it another file.")
    with ExitStack() as stack:
        player = stack.enter_context(episode.open_player(game, seed, text_only, memory))
        file = stack.enter_context(create(trace)) if trace else None
        settings = ModelSettings.of_host(model, deadline, base_url)
        if name in NEED_A_MODEL and not settings.wanted:
            say("No model: playing with planner.", aside=True)
        elif name in NEED_A_MODEL and (advice := model_advice(settings)):
            # An agent asked for by name still plays, and each step that it loses is labelled.
            then = "Steps that need it will fall back." if agent else "Playing with planner."
            say(f"{advice}\n{then}", aside=True)
            settings = settings if agent else ModelSettings(NO_MODEL)

        written = 0

        def report(_: object) -> None:
            nonlocal written
            if player.log[-1].turn.decision is None:
                return
            if file:
                print(*trace_lines(player.log[written:]), sep="", end="", file=file, flush=True)
            written = len(player.log)
            if verbose:
                say(_told(player.log[-1]), aside=as_json)

        player.session.bus.on("turn_played", report)
        if submission:
            say(NOTE, aside=True)
            started = time.perf_counter()
            status, claimed = play_submission(
                player, submission, steps, time_limit, verbose=verbose
            )
            result = episode.result(player, name, NO_MODEL, time.perf_counter() - started)
            more = {"status": status, "claimed_score": claimed}
            say(f"Status: {status}", aside=True)
        else:
            result = episode.play(player, name, settings, steps)
    if as_json:
        say_json(asdict(result) | more)
        return
    score = (
        "unknown" if result.best_score is None else f"{result.best_score}/{result.max_score or '?'}"
    )
    deciders = ", ".join(f"{by} {count}" for by, count in result.decided_by.items())
    say(
        f"{result.agent} {'won' if result.won else 'did not win'} {result.game} in {result.steps} "
        f"steps and {result.seconds:.1f} s. Best score {score}, {result.rooms} rooms. "
        f"Decided by: {deciders or 'nobody'}."
    )


def _told(entry: Entry) -> str:
    decision, cost = entry.turn.decision, entry.turn.cost
    assert decision is not None
    tokens = cost.prompt_tokens + cost.output_tokens
    lines = [
        f"{entry.step}. {decision.command}  "
        f"[{decision.decided_by}, {tokens} tokens, {cost.seconds:.2f} s] {decision.reason}",
        *(f"     {line}" for line in entry.turn.observation.text.splitlines() if line.strip()),
    ]
    if entry.correction and entry.correction not in entry.turn.observation.text:
        lines.append(f"     Correction: {entry.correction}")
    return "\n".join(lines)
