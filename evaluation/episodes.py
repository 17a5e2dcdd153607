"""Playing one episode of an evaluation, in whichever process it was sent to."""

import time
import traceback
from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict
from typing import Any, NamedTuple

from agent.models import asker
from agent.models.settings import ModelSettings
from agent.policies.policy_file import PolicyFault, PolicyFile
from agent.runs import episode
from agent.runs.player import Player
from agent.runs.trace import trace_text
from engine.catalog import game_from
from engine.errors import BadInput
from engine.session import Turn
from evaluation.grading.submission import Submission
from evaluation.plan import EpisodeJob, build, name_of

FORMAT = 4
CALLS_TO_GIVE_UP = 3
NO_SCORE = "no score: "
"""How the status of an interrupted episode begins."""
Record = dict[str, Any]


class Finished(NamedTuple):
    """What a job sends back: the episode's record, its trace, and any fault."""

    record: Record
    trace: str
    output: str = ""
    """What the agent printed."""
    interruption: str = ""
    """The fault of the model, the game or the machine that left it without a score."""
    model_is_down: bool = False
    """Whether the model also fails our own check, so that its other episodes needn't be tried."""


def require(model: ModelSettings, pauses: Iterable[float] = ()) -> ModelSettings:
    """Return the model as its server lists it, or raise ModelDown.

    If the model isn't there, it looks again after each of `pauses`, in seconds.
    """
    if not model.wanted:
        return model
    status = model.status()
    for pause in pauses:
        if not status.ready:
            time.sleep(pause)
            status = model.status()
    if not status.ready:
        raise episode.ModelDown(f"The model {model.name} can't be reached. {status.advice}")
    return model.as_listed(status)


def _only_failed(player: Player) -> bool:
    """Say whether the model has been asked enough times to give up, and has always failed."""
    if not all(call.fault for call in player.calls()):
        return False
    return len(list(player.calls())) >= CALLS_TO_GIVE_UP


def _require_an_answer(player: Player, model: ModelSettings) -> None:
    """Raise ModelDown if a failing model never replied, so that it isn't credited with a score."""
    calls = list(player.calls())
    if any(call.reply for call in calls):
        return
    said = next((call.fault for call in calls if call.fault), asker.EMPTY)
    # An agent that seldom asks may just have been unlucky, or not have asked at all.
    fault = said if len(calls) >= CALLS_TO_GIVE_UP else model.check()
    if fault:
        raise episode.ModelDown(model.failing(fault))


def gains(turns: Iterable[Turn]) -> list[list[int]]:
    """Return [step, score] for each step at which the best score rose. The opening is step 0."""
    found, step = list[list[int]](), 0
    for turn in turns:
        if turn.decision is not None:
            step += 1
        score = turn.observation.score
        if score is not None and (not found or score > found[-1][1]):
            found.append([step, score])
    return found


def run_job(job: EpisodeJob) -> Finished:
    """Play one episode. A fault that isn't the player's own leaves it without a score."""
    model = job.model.with_host_key() if job.remote else job.model
    try:
        model = require(model, asker.PAUSES)
    except episode.ModelDown as error:
        return unplayed(job, str(error))._replace(model_is_down=True)
    player = None
    try:
        with closing(game_from(job.game.data, job.game.file)) as game:
            player = episode.make_player(game, job.seed, job.text_only, specialists=job.specialists)
            if isinstance(job.agent, Submission):
                finished = _play_submission(job, job.agent, player, model)
            else:
                finished = _play_policy(job, job.agent, player, model)
    except Exception as error:  # One episode's fault must not end the sweep.
        expected = isinstance(error, BadInput)
        finished = unplayed(job, str(error) if expected else f"Lamplight raised {error!r}")
        finished.record["traceback"] = None if expected else traceback.format_exc()
        finished = finished._replace(trace=trace_text(player.log) if player else "")
    if finished.interruption and model.wanted and model.check():
        return finished._replace(model_is_down=True)
    return finished


def unplayed(job: EpisodeJob, cause: str) -> Finished:
    """Make the scoreless episode of a job that was interrupted or never begun."""
    nothing = episode.Result(
        game=job.game.name,
        agent=name_of(job.agent),
        model=job.model.name,
        seed=job.seed,
        won=False,
        score=None,
        best_score=None,
        max_score=None,
        steps=0,
        rooms=0,
        corrections=0,
        model_calls=0,
        prompt_tokens=0,
        output_tokens=0,
        seconds=0,
        decided_by={},
    )
    status = NO_SCORE + " ".join(cause.split())
    return Finished(_record(job, nothing, status) | {"scored": False}, "", interruption=cause)


def _play_policy(
    job: EpisodeJob, agent: str | PolicyFile, player: Player, model: ModelSettings
) -> Finished:
    """Play the episode with a built-in agent or a policy file. A crash keeps its score so far."""
    started, status, trouble = time.perf_counter(), "ok", None
    try:
        result = episode.play(
            player,
            agent,
            model,
            job.steps,
            lambda: model.wanted and _only_failed(player),
            for_score=True,
        )
    except PolicyFault as fault:
        status, trouble = f"crashed: {fault}", traceback.format_exc()
        result = episode.result(player, "", model.name, time.perf_counter() - started)
    if model.wanted and status == "ok":
        _require_an_answer(player, model)
    given = "none" if job.text_only else player.session.capabilities.reports
    record = _record(job, result, status) | _from_the_log(player)
    return Finished(record | {"help": given, "traceback": trouble}, trace_text(player.log))


def _play_submission(
    job: EpisodeJob, submission: Submission, player: Player, model: ModelSettings
) -> Finished:
    from evaluation.grading.play import play_submission  # FastMCP loads slowly.

    played = play_submission(player, submission, model, job.steps, job.time_limit)
    trace = trace_text(player.log)
    if played.interruption:
        return unplayed(job, played.interruption)._replace(trace=trace, output=played.output)
    result = played.result if played.scored else episode.without_score(played.result)
    record = _record(job, result, played.status) | _from_the_log(player)
    record |= {"claimed_score": played.claimed, "help": played.help, "traceback": played.traceback}
    if not played.scored:
        record |= {"scored": False, "gains": []}
    return Finished(record, trace, played.output)


def _from_the_log(player: Player) -> Record:
    invalid = sum(entry.refused for entry in player.log)
    return {"invalid": invalid, "gains": gains(player.session.turns)}


def _record(job: EpisodeJob, result: episode.Result, status: str) -> Record:
    """Build an episode's record. Fields that `result` lacks get the values of an unplayed one."""
    best, most = result.best_score, result.max_score
    return asdict(result) | {
        "format": FORMAT,
        "id": job.key,
        "agent": name_of(job.agent),
        "normalized": max(0, best) / most if best is not None and most else None,
        "invalid": 0,
        "status": status,
        "scored": True,
        "claimed_score": None,
        "game_seed": 0,
        "help": "none",
        "server": job.agent.server if isinstance(job.agent, Submission) else None,
        "version": build(),
        "gains": [],
        "traceback": None,
    }
