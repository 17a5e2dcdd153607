"""A results folder. Each episode is written whole as it ends, so a run can always resume."""

import json
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from agent.evaluation.episodes import FORMAT
from agent.evaluation.plan import Job, Plan
from agent.evaluation.pools import Results
from engine.errors import BadInput
from engine.folders import write_whole
from engine.words import listing

Record = dict[str, Any]


class Stopped(BadInput):
    """An episode could not be run, and so nor can the rest."""

    def __init__(self, cause: str, finished: list[Record]) -> None:
        super().__init__(cause)
        self.finished = finished


def read_episodes(folder: Path) -> dict[str, Record]:
    records = {}
    for path in sorted(folder.glob("episodes/*.json")):
        try:
            records[path.stem] = dict(json.loads(path.read_bytes()))
        except (ValueError, TypeError):
            continue  # Damaged from outside: it counts as not run, and is run again.
    return records


def evaluate(
    plan: Plan,
    folder: Path,
    pool: Callable[[Sequence[Job]], Results],
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Record]:
    """Run what the folder lacks, and return every finished episode in the plan's order."""
    jobs = plan.jobs()
    done: dict[str, Record] | None = None
    try:
        _claim(folder, plan)
        done = read_episodes(folder)
        on_progress(len(done), len(jobs))
        with closing(pool([job for job in jobs if job.key not in done])) as results:
            for record, trace in results:
                write_whole(folder / "traces" / f"{record['id']}.jsonl", trace.encode())
                write_whole(
                    folder / "episodes" / f"{record['id']}.json", json.dumps(record).encode()
                )
                done[record["id"]] = record
                on_progress(len(done), len(jobs))
    except BadInput as error:
        if done is None:
            raise
        raise Stopped(str(error), [done[job.key] for job in jobs if job.key in done]) from error
    except OSError as error:
        raise BadInput(f"Can't keep results in {folder}: {error.strerror or error}.") from error
    return [done[job.key] for job in jobs if job.key in done]


def _claim(folder: Path, plan: Plan) -> None:
    file, settings = folder / "settings.json", {"format": FORMAT} | plan.settings()
    if not file.exists():
        if folder.exists() and any(x.suffix != ".part" for x in folder.iterdir()):
            raise BadInput(f"{folder} holds other files. Choose an empty folder with -o.")
        write_whole(file, json.dumps(settings, indent=1).encode())
        return
    try:
        old = dict(json.loads(file.read_bytes()))
    except (ValueError, TypeError):
        old = {}
    if different := [key for key, value in settings.items() if old.get(key) != value]:
        raise BadInput(
            f"{folder} holds results with other settings ({listing(different)}). "
            "Choose another folder with -o."
        )
