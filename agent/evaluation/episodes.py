"""Running one job, wherever that is."""

import time
import traceback
from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict
from typing import Any, NamedTuple

from agent.evaluation.plan import Job, build, name_of
from agent.evaluation.submission import Submission
from agent.models.asker import EMPTY
from agent.models.settings import ModelSettings
from agent.policies import USE_NO_MEMORY
from agent.policies.policy_file import PolicyFault
from agent.runs import episode
from agent.runs.player import Player
from agent.runs.trace import trace_text
from engine.catalog import game_from
from engine.errors import BadInput
from engine.session import Turn

FORMAT = 4
CALLS_TO_GIVE_UP = 3
Record = dict[str, Any]


class Finished(NamedTuple):
    record: Record
    trace: str
    output: str = ""
    """What the agent printed."""


def require(model: ModelSettings) -> ModelSettings:
    """The model as its server lists it."""
    if not model.wanted:
        return model
    if not (status := model.status()).ready:
        raise BadInput(f"Stopped: the model {model.name} can't be reached. {status.advice}")
    return model.as_listed(status)


def _only_failed(player: Player) -> bool:
    return all(call.fault for call in player.calls()) and (
        len(list(player.calls())) >= CALLS_TO_GIVE_UP
    )


def _require_an_answer(player: Player, model: ModelSettings) -> None:
    """A score that the model had no part in must not stand under its name."""
    calls = list(player.calls())
    if any(call.reply for call in calls):
        return
    said = next((call.fault for call in calls if call.fault), EMPTY)
    # An agent that seldom asks may just have been unlucky, or not have asked at all.
    if fault := said if len(calls) >= CALLS_TO_GIVE_UP else model.check():
        raise BadInput(f"Stopped: {model.failing(fault)}")


def gains(turns: Iterable[Turn]) -> list[list[int]]:
    """Each step at which the best score rose, with that score. The opening is step 0."""
    found, step = list[list[int]](), 0
    for turn in turns:
        step, score = step + (turn.decision is not None), turn.observation.score
        if score is not None and (not found or score > found[-1][1]):
            found.append([step, score])
    return found


def run_job(job: Job) -> Finished:
    model = require(job.model.with_host_key() if job.remote else job.model)
    with closing(game_from(job.game.data, job.game.file)) as game:
        started, status = time.perf_counter(), "ok"
        player = episode.make_player(game, job.seed, job.text_only, specialists=job.specialists)
        result = trouble = played = None
        try:
            if not isinstance(job.agent, Submission):
                result = episode.play(
                    player,
                    job.agent,
                    model,
                    job.steps,
                    lambda: model.wanted and _only_failed(player),
                    read_late=job.agent in USE_NO_MEMORY,
                )
            else:
                from agent.evaluation.course.play import play_submission  # FastMCP loads slowly.

                played = play_submission(player, job.agent, model, job.steps, job.time_limit)
                result, status, trouble = played.result, played.status, played.traceback
        except Exception as error:  # One agent's fault must not end the sweep; it is counted.
            status = f"crashed: {error if isinstance(error, PolicyFault) else repr(error)}"
            trouble = traceback.format_exc()
        result = result or episode.result(player, "", model.name, time.perf_counter() - started)
    if result.failed_calls:
        require(model)  # An episode that lost its server halfway is no measure of the model.
    if isinstance(job.agent, Submission):
        # One student's prompts may fail where the model is sound, and must stop nobody else.
        asked_in_vain = model.wanted and result.failed_calls
        if asked_in_vain and (fault := model.check()):
            raise BadInput(f"Stopped: {model.failing(fault)}")
    elif model.wanted and status == "ok":
        _require_an_answer(player, model)
    given = "none" if job.text_only else player.session.capabilities.reports
    best, most = result.best_score, result.max_score
    record = asdict(result) | {
        "format": FORMAT,
        "id": job.key,
        "agent": name_of(job.agent),
        "normalized": max(0, best) / most if best is not None and most else None,
        "invalid": sum(entry.refused for entry in player.log),
        "status": status,
        "claimed_score": played.claimed if played else None,
        "game_seed": 0,
        "help": played.help if played else given,
        "server": job.agent.server if isinstance(job.agent, Submission) else None,
        "version": build(),
        "gains": gains(player.session.turns),
        "traceback": trouble,
    }
    return Finished(record, trace_text(player.log), played.output if played else "")
