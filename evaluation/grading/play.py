"""One episode of a submission, against our game, our model and our limits."""

import base64
import json
import secrets
import socket
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from agent.mcp.tools import make_server
from agent.models.settings import ModelSettings
from agent.runs import episode
from agent.runs.player import Player, cost_of
from engine.errors import BadInput
from engine.processes import ended_from_outside
from engine.words import clip
from evaluation.grading.environment import Environment
from evaluation.grading.process import ExitReport, Process
from evaluation.grading.relay import NO_MODEL_CHOSEN, Relay
from evaluation.grading.rules import Rules
from evaluation.grading.sandbox import require_sandbox
from evaluation.grading.submission import Submission

LOADING = 30.0
"""Seconds for loading Python, the agent and its server, before the time limit starts to count."""
LINGER = 30.0
"""Seconds of its own that an agent has to return, once nothing more can be played."""
GRACE = 4.0
"""Seconds that it has once it has been refused a move."""
CALLS_A_STEP = 20
"""Model calls allowed for each step. The clock stops during calls, so they need a limit too."""
KEEP_ALIVE = 10**7
"""Seconds to keep an idle connection. Closing one could fail a request that is on its way."""
_EXTRAS = {"jericho": "stories", "spacy": "stories", "dask": "cluster", "dotenv": "grading"}


@dataclass(frozen=True)
class Played:
    """The outcome of one episode of a submission."""

    result: episode.Result
    status: str
    claimed: float | None = None
    """The score that the agent reported, which counts for nothing."""
    help: str = "none"
    output: str = ""
    traceback: str | None = None
    scored: bool = True
    """False if it couldn't be started, or lacked something that the teacher can supply."""
    interruption: str = ""
    """A fault of the model, the game or the machine that cut it short."""


def play_submission(
    player: Player,
    submission: Submission,
    model: ModelSettings,
    steps: int,
    time_limit: float,
    *,
    verbose: bool = False,
) -> Played:
    """Run a submission in its own process for one episode of `player`'s game.

    It may take `steps` moves, and `time_limit` seconds besides waiting for `model`. With `verbose`,
    what it prints is shown.
    """
    session, started = player.session, time.perf_counter()
    if submission.fault:
        unplayed = episode.result(player, submission.name, model.name, 0)
        return Played(unplayed, submission.fault, scored=False)
    if submission.terms.sandbox:
        require_sandbox()
    relay = Relay(model, session.seed)
    rules = Rules(player, steps, relay.collect)
    call = {"game": session.game.name, "max_steps": steps, "seed": session.seed, "verbose": verbose}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        environment = Environment(rules, _story_file(player, Path(scratch)))
        with _serving(rules, environment, relay) as url, closing(relay):
            process = Process(submission, Path(scratch), url, call)
            try:
                stopped = supervise(process, rules, relay, steps, time_limit)
            finally:
                process.end()
        ended = ExitReport(error=stopped or f"exited with status {process.exit_code}")
        verdict, began = process.verdict() or ended, process.playing
    interruption = rules.fault or _model_fault(relay, model)
    if verdict is ended and not stopped and ended_from_outside(process.exit_code):
        interruption = interruption or "its process was killed from outside"
    output = process.output()
    if session.steps:
        player.add_calls(relay.collect())
    elif relay.calls:  # A trace has a line for each step, and so none to hold them.
        output += "\nModel calls:\n" + "".join(
            json.dumps(asdict(exchange)) + "\n" for exchange in relay.calls
        )
    cost = cost_of(relay.calls, round(time.perf_counter() - started, 4))
    result = replace(episode.result(player, submission.name, model.name, 0), **vars(cost))
    result = replace(episode.with_model(result, relay.calls, model), prompts=None)
    status = _status(verdict, relay, submission)
    given = [] if submission.own_server or player.text_only else [session.capabilities.reports]
    used = ", ".join(given + sorted(rules.used)) or "none"
    lacked_model = bool(relay.calls) and not (model.wanted or model.named)
    if lacked_model:
        status = NO_MODEL_CHOSEN
    scored = began and not (verdict.missing or lacked_model or interruption)
    return Played(
        result, status, verdict.claimed, used, output, verdict.traceback, scored, interruption
    )


def _model_fault(relay: Relay, model: ModelSettings) -> str:
    """Return how the model failed the submission, or "" if it didn't.

    A call that was refused or got an empty reply may be the student's doing. It counts as the
    student's if the model passes our own check.
    """
    in_vain = model.wanted and not all(call.reply for call in relay.calls)
    fault = relay.outage or (model.check() if in_vain else "")
    return fault and model.failing(fault)


def _story_file(player: Player, scratch: Path) -> Path | None:
    """Write the story to `scratch` for the guest's own interpreter. None if it may have none."""
    captured = player.session.capabilities.capture()
    if player.text_only or "story" not in captured:
        return None
    code = base64.b64decode(captured["story"])
    file = scratch / f"{player.session.game.name}.z{code[0]}"
    file.write_bytes(code)
    return file


def supervise(process: Process, rules: Rules, relay: Relay, steps: int, limit: float) -> str:
    """Watch the process until it ends or passes a limit. Returns why it must stop, or ""."""
    started = time.monotonic() + LOADING
    most_calls = CALLS_A_STEP * (steps + 1)
    ended_at = refused_at = float("inf")
    while process.exit_code is None:
        if fault := rules.fault or relay.outage:
            return fault
        if excess := process.excess():
            return f"stopped at the {excess}"
        now = time.monotonic()
        if process.playing:  # It has loaded, so its time starts to count.
            started = min(started, now - relay.waited)
        own = now - started - relay.waited
        if rules.ending:
            ended_at = min(ended_at, own)
        if rules.refused:
            refused_at = min(refused_at, now)
        ignored_a_refusal = now > refused_at + GRACE
        lingered = own > ended_at + LINGER or (own > limit and rules.ending)
        if ignored_a_refusal or lingered:
            if rules.session.steps >= steps:
                return "stopped at the step limit"
            return "stopped after it won"
        if own > limit:
            return f"stopped at the time limit of {limit:g} s"
        if len(relay.calls) >= most_calls:
            return f"stopped at the limit of {most_calls:,} model calls"
        time.sleep(0.02)
    return ""


def _status(verdict: ExitReport, relay: Relay, submission: Submission) -> str:
    """Word the episode's status, with advice where the teacher can mend the fault."""
    if not verdict.error:
        return "ok"
    if relay.calls and (fault := relay.calls[-1].fault) and fault in verdict.error:
        return fault if fault == NO_MODEL_CHOSEN else clip(f"the model failed: {fault}", 200)
    status = clip(" ".join(verdict.error.split()), 200)
    if verdict.where:
        status += f" at {verdict.where}"
    if extra := _EXTRAS.get(verdict.missing or ""):
        return f'{status}; it comes with the {extra} extra: pip install ".[{extra}]"'
    if verdict.missing:
        return f"{status}; if that is a package, install it beside Lamplight"
    if "Unknown tool" in status and not submission.terms.own_server:
        return f"{status}; --shared-server keeps it from its own tools"
    return status


@contextmanager
def _serving(rules: Rules, environment: Environment, relay: Relay) -> Iterator[str]:
    """Serve the episode's tools, game and model on loopback, and yield their secret address."""

    def refuse(_: Request, error: Exception) -> JSONResponse:
        if isinstance(error, HTTPException):
            return JSONResponse({"error": error.detail}, error.status_code)
        return JSONResponse({"error": str(error)}, 400)

    secret = f"/{secrets.token_hex(8)}"
    # With no session, there is none to expire while a slow model thinks.
    tools = make_server(lambda _: rules, structured=True).http_app("/mcp", stateless_http=True)
    app = FastAPI(lifespan=tools.lifespan, openapi_url=None)
    app.add_exception_handler(BadInput, refuse)
    app.add_exception_handler(HTTPException, refuse)
    app.include_router(environment.routes(), prefix=f"{secret}/game")
    app.include_router(relay.routes(), prefix=secret)
    app.mount(secret, tools)
    config = uvicorn.Config(
        app, log_level="critical", timeout_keep_alive=KEEP_ALIVE, timeout_graceful_shutdown=1
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}{secret}"
        finally:
            server.should_exit = True
            thread.join()
