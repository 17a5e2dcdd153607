"""Running one job, wherever that is."""

import time
from contextlib import closing
from dataclasses import asdict
from typing import Any

from agent.evaluation.plan import Job, build
from agent.evaluation.submission import play_submission
from agent.models.settings import ModelSettings
from agent.runs import episode
from agent.runs.trace import trace_text
from engine.catalog import game_from
from engine.errors import BadInput

FORMAT = 1
Finished = tuple[dict[str, Any], str]
"""An episode's record and its trace."""


def require(model: ModelSettings) -> None:
    if model.wanted and not (status := model.status()).ready:
        advice = "\n    ".join([status.message, *status.commands])
        raise BadInput(f"Stopped: the model {model.name} can't be reached. {advice}")


def run_job(job: Job) -> Finished:
    model = job.model
    if job.remote:
        model = ModelSettings.of_host(model.name, model.deadline, model.base_url)
    require(model)
    with closing(game_from(job.game.data, job.game.file)) as game:
        started, status, claimed = time.perf_counter(), "ok", None
        player = episode.make_player(game, job.seed, job.text_only)
        result = None
        try:
            if isinstance(job.agent, str):
                result = episode.play(player, job.agent, model, job.steps)
            else:
                status, claimed = play_submission(player, job.agent, job.steps, job.time_limit)
        except Exception as error:  # One agent's fault must not end the sweep; it is counted.
            status = f"crashed: {error!r}"
        result = result or episode.result(player, "", model.name, time.perf_counter() - started)
    if result.decided_by.get("fallback"):
        require(model)  # An episode that lost its server halfway is no measure of the model.
    best, most = result.best_score, result.max_score
    record = asdict(result) | {
        "format": FORMAT,
        "id": job.key,
        "agent": job.agent_name,
        "normalized": max(0, best) / most if best is not None and most else None,
        "invalid": sum(entry.refused for entry in player.log),
        "status": status,
        "claimed_score": claimed,
        "game_seed": 0,
        "help": "none" if job.text_only else player.session.capabilities.reports,
        "version": build(),
    }
    return record, trace_text(player.log)
