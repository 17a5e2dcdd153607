"""A results folder. Each episode is written whole as it ends, so a run can resume or grow."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from agent.models.settings import NO_MODEL
from agent.runs.trace import read_trace
from engine.errors import BadInput
from engine.folders import write_whole
from engine.words import listing
from evaluation import settings
from evaluation.episodes import FORMAT, Finished, Record, gains, unplayed
from evaluation.plan import EpisodeJob, EvaluationPlan, early_episode_id, episode_id, name_of
from evaluation.pools import Results
from evaluation.settings import Cell, Settings

Pool = Callable[[Sequence[EpisodeJob]], Results]
INTERRUPTED = "interrupted"
"""The folder that says why some episodes have no score, until they are played again."""
_ALWAYS_RECORDED = {"id", "agent", "model", "game", "seed", "normalized", "decided_by", "status"}


class Stopped(BadInput):
    """Some episodes could not be played to their end. The same plan resumes."""


class Unlike(BadInput):
    """The plan's settings differ from those of the episodes already in the folder."""

    def __init__(self, folder: Path, different: Sequence[str]) -> None:
        self.cause = f"other settings ({listing(different)})"
        super().__init__(
            f"{folder} holds results with {self.cause}. Choose another folder with -o."
        )


@dataclass(frozen=True)
class Evaluation:
    """The episodes of a results folder, or of several that were joined."""

    records: list[Record]
    steps: int
    missing: Sequence[Cell] = ()
    """Episodes that were asked for and have not ended."""
    notes: Sequence[str] = ()
    interrupted: Sequence[Record] = ()
    """Those of the missing that were tried. They have no score, and their status says why."""


def cell(record: Record) -> Cell:
    return record["agent"], record["model"], record["game"], record["seed"]


def read_episodes(folder: Path, part: str = "episodes") -> dict[str, Record]:
    records = {}
    for path in sorted(folder.glob(f"{part}/*.json")):
        # One that was damaged from outside counts as not run, and is run again.
        with suppress(ValueError, TypeError):
            record = dict(json.loads(path.read_bytes()))
            if record.keys() >= _ALWAYS_RECORDED and record["id"] == path.stem:
                records[path.stem] = record
    return records


def trace_file(folder: Path, id: str) -> Path:
    return folder / "traces" / f"{id}.jsonl"


def read_folder(folder: Path) -> Evaluation:
    """Read a results folder of any format, with its episodes in the order first asked for."""
    stored = settings.read_settings(folder)
    rank = {(key, name): n for key in ("agents", "games") for n, name in enumerate(stored[key])}

    def order(record: Record) -> tuple[str, int, int, int]:
        agent, model, game, seed = cell(record)
        return model, rank.get(("agents", agent), 0), rank.get(("games", game), 0), seed

    # A worker records its server's spelling of a model's name, so ids and cells can differ.
    ended = read_episodes(folder)
    missing = [
        place
        for place in settings.planned(stored)
        if episode_id(*place) not in ended and early_episode_id(*place) not in ended
    ]
    tried = read_episodes(folder, INTERRUPTED)
    interrupted = [tried[id] for place in missing if (id := episode_id(*place)) in tried]
    by_cell = {cell(record): _with_gains(folder, record) for record in ended.values()}
    records = sorted(by_cell.values(), key=order)
    return Evaluation(records, stored["steps"], missing, interrupted=interrupted)


def _with_gains(folder: Path, record: Record) -> Record:
    """Add `gains` to a record from before format 3, by reading its trace."""
    if "gains" in record:
        return record
    try:
        found = gains(read_trace(trace_file(folder, record["id"]).read_bytes(), most=None))
    except (OSError, BadInput):
        found = [[record["steps"], record["best_score"] or 0]]
    return record | {"gains": found}


def evaluate(
    plan: EvaluationPlan,
    folder: Path,
    pool: Pool,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    down: Mapping[str, str] | None = None,
) -> None:
    """Run those episodes of the plan that the folder has no score for.

    `down` has the models that are known to fail, with the cause. If any episode is interrupted,
    Stopped is raised once all the others have been played.
    """
    jobs, causes = plan.jobs(), list[str]()
    try:
        ended = read_episodes(folder)
        kept = {id: record for id, record in ended.items() if record.get("scored", True)}
        _admit(folder, plan, list(map(cell, kept.values())), list(map(cell, ended.values())))
        for job in jobs:  # A blank for want of a model gives way to the episode with one.
            modelless = episode_id(name_of(job.agent), NO_MODEL, job.game.name, job.seed)
            if job.model.wanted and modelless in ended and modelless not in kept:
                (folder / "episodes" / f"{modelless}.json").unlink(missing_ok=True)
        waiting = [job for job in jobs if job.key not in kept]
        done = len(jobs) - len(waiting)
        on_progress(done, len(jobs))
        try:
            with closing(_play(waiting, pool, down or {})) as results:
                for finished in results:
                    _keep(folder, finished)
                    if finished.interruption:
                        causes.append(finished.interruption)
                    done += 1
                    on_progress(done, len(jobs))
        except BadInput as error:
            raise Stopped(str(error)) from error
    except OSError as error:
        raise BadInput(f"Can't keep results in {folder}: {error.strerror or error}.") from error
    if causes:
        count = f"No score for {len(causes):,} of {len(jobs):,} episodes:"
        raise Stopped("\n".join([count, *dict.fromkeys(causes)]))


def _play(jobs: Sequence[EpisodeJob], pool: Pool, down: Mapping[str, str]) -> Results:
    """Yield each job's episode. Once a model is down, its remaining jobs are left unplayed."""
    waiting = {job.key: job for job in jobs}
    while True:
        for job in [job for job in waiting.values() if job.model.name in down]:
            yield unplayed(waiting.pop(job.key), down[job.model.name])
        with closing(pool(list(waiting.values()))) as results:
            for finished in results:
                job = waiting.pop(finished.record["id"])
                yield finished
                if finished.model_is_down:
                    down = {job.model.name: finished.interruption}
                    break
            else:
                return


def _keep(folder: Path, finished: Finished) -> None:
    """Write an episode's files. The record goes last, since it marks the episode as done."""
    id = finished.record["id"]
    output, record = folder / "output" / f"{id}.txt", json.dumps(finished.record).encode()
    ended, interrupted = (folder / part / f"{id}.json" for part in ("episodes", INTERRUPTED))
    for of_an_earlier_try in (ended, interrupted, output):
        of_an_earlier_try.unlink(missing_ok=True)
    write_whole(trace_file(folder, id), finished.trace.encode(), private=False)
    if finished.output:
        write_whole(output, finished.output.encode(errors="replace"), private=False)
    write_whole(interrupted if finished.interruption else ended, record, private=False)


def _admit(folder: Path, plan: EvaluationPlan, kept: Sequence[Cell], ended: Sequence[Cell]) -> None:
    """Add the plan to the folder's settings, or raise Unlike if they conflict.

    Only the episodes in `kept`, which have scores, can conflict. `ended` also has those with no
    score, which mended work may replace.
    """
    wanted, old, binding = {"format": FORMAT} | plan.settings(), Settings(), Settings()
    if (folder / settings.FILE).exists():
        stored = settings.read_settings(folder)
        old, binding = settings.in_force(stored, ended), settings.in_force(stored, kept)
    elif folder.exists() and any(path.suffix != ".part" for path in folder.iterdir()):
        raise BadInput(f"{folder} holds other files. Choose an empty folder with -o.")
    new = settings.in_force(wanted, settings.planned(wanted))
    if different := settings.differences(binding, new):
        raise Unlike(folder, different)
    both = settings.merged(old, new) | {"planned": wanted["planned"]}
    write_whole(folder / settings.FILE, json.dumps(both, indent=1).encode(), private=False)
