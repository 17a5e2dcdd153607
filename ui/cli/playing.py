"""`lamplight run`."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from agent.models.asker import EMPTY
from agent.models.settings import NO_MODEL, ModelSettings
from agent.policies import AGENTS, NEED_A_MODEL, find_agent, takes_model
from agent.runs import episode
from agent.runs.player import Entry, Player
from agent.runs.trace_file import tracing
from engine.errors import BadInput
from evaluation.episodes import require
from evaluation.grading.submission import TIME_LIMIT, Submission, Terms, read_submissions
from ui.cli.common import (
    GameOption,
    JsonOption,
    NoSandboxOption,
    NoSpecialistsOption,
    OwnServerOption,
    SeedOption,
    TextOnlyOption,
    TimeLimitOption,
    WalkthroughOption,
    require_terms,
    say,
    say_json,
)
from ui.cli.downloads import fetched
from ui.cli.model_options import as_found, uses_model


@uses_model()
def run(
    settings: ModelSettings,
    game: GameOption = "house",
    agent: Annotated[
        str | None,
        typer.Option(
            "--agent",
            "-a",
            help=f"{', '.join(AGENTS)}, FILE.py:Class, or a folder. [default: hybrid]",
        ),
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
    no_specialists: NoSpecialistsOption = False,
    time_limit: TimeLimitOption = TIME_LIMIT,
    own_server: OwnServerOption = True,
    allow_walkthrough: WalkthroughOption = False,
    no_sandbox: NoSandboxOption = False,
) -> None:
    """Let an agent play one game."""
    submission = _submission(agent, Terms(own_server, allow_walkthrough, sandbox=not no_sandbox))
    name = submission.name if submission else find_agent(agent or "hybrid")
    more = {}
    if trace and memory and trace.resolve() == memory.resolve():
        raise BadInput("--trace would overwrite the memory. Give it another file.")
    with ExitStack() as stack:
        opened = episode.open_player(game, seed, text_only, memory, specialists=not no_specialists)
        player = stack.enter_context(opened)
        if trace:
            stack.enter_context(tracing(player, trace))
        if submission:
            chosen = settings.named or settings.base_url
            settings = (
                require(fetched(settings)) if chosen else ModelSettings(NO_MODEL, named=False)
            )
        elif name in NEED_A_MODEL and not settings.wanted:
            say("No model: playing with planner.", aside=True)
        elif takes_model(name) and settings.wanted:
            settings = _model_for_run(settings, insist=bool(agent))

        def report(_: object) -> None:
            if verbose and player.log[-1].turn.decision:
                say(_told(player.log[-1]), aside=as_json)

        player.session.bus.on("turn_played", report)
        if submission:
            from evaluation.grading.play import play_submission

            played = play_submission(
                player, submission, settings, steps, time_limit, verbose=verbose
            )
            if played.interruption:
                raise BadInput(f"No score: {played.interruption}")
            result = played.result if played.scored else episode.without_score(played.result)
            more = {"status": played.status, "claimed_score": played.claimed, "help": played.help}
            if played.traceback and not verbose:
                say(played.traceback.rstrip(), aside=True)
            say(f"Status: {played.status}", aside=True)
        else:
            result = episode.play(player, name, settings, steps)
            _warn_of_faults(player, settings)
    if result.shortened_calls:
        share = f"{result.shortened_calls} of {result.model_calls} calls"
        say(f"Old turns were dropped from {share}, to fit the model's context.", aside=True)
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


def _submission(agent: str | None, terms: Terms) -> Submission | None:
    path = Path(agent) if agent and agent not in AGENTS else None
    if path is None or not (path.is_dir() or path.suffix.lower() == ".zip"):
        require_terms(terms, for_submissions=False)
        return None
    require_terms(terms, for_submissions=True)
    first, *others = read_submissions([path], terms)
    if others:
        raise BadInput(f"{path} holds several submissions. Grade them with: lamplight eval -s")
    return first


def _model_for_run(settings: ModelSettings, *, insist: bool) -> ModelSettings:
    if (status := fetched(settings).status()).ready:
        return as_found(settings, status)
    # An agent asked for by name still plays, and each step that it loses is labelled.
    then = "Steps that need it will fall back." if insist else "Playing with planner."
    say(f"{status.advice}\n{then}", aside=True)
    return settings if insist else ModelSettings(NO_MODEL)


def _warn_of_faults(player: Player, settings: ModelSettings) -> None:
    calls = list(player.calls())
    if faults := [call.fault for call in calls if call.fault]:
        share = f"{len(faults)} of {len(calls)} calls"
        say(f"{settings.name} failed on {share}: {faults[0]}", aside=True)
    elif calls and not any(call.reply for call in calls):
        say(settings.failing(EMPTY), aside=True)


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
