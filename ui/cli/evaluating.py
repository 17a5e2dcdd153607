"""`lamplight eval` and `lamplight report`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from agent.models.settings import ModelSettings
from agent.policies import NEED_A_MODEL, find_agent
from agent.runs.episode import ModelDown
from engine.errors import BadInput
from evaluation import pools, store
from evaluation.episodes import require
from evaluation.grading.submission import TIME_LIMIT, Terms, read_submissions
from evaluation.joining import join
from evaluation.plan import EpisodeJob, EvaluationPlan, gather_games
from ui.cli.common import (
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
from ui.cli.model_options import MODEL_HELP, uses_model

MOST_PAIRS_SHOWN = 15


@uses_model(without=("model",))
def evaluate(
    settings: ModelSettings,
    games: Annotated[
        list[str],
        typer.Option("--game", "-g", help="A name, a file, a folder, puzzles or written."),
    ],
    agents: Annotated[
        list[str] | None,
        typer.Option(
            "--agent", "-a", help="A name or FILE.py:Class. [default: planner; hybrid with --model]"
        ),
    ] = None,
    submissions: Annotated[
        list[Path] | None,
        typer.Option(
            "--submission", "-s", help="A folder or zip file with an agent.py, or a folder of them."
        ),
    ] = None,
    models: Annotated[list[str] | None, typer.Option("--model", help=MODEL_HELP)] = None,
    trials: Annotated[int, typer.Option("--trials", "-t", min=1, max=10_000)] = 1,
    steps: Annotated[int, typer.Option("--steps", "-n", min=1)] = 100,
    seed: SeedOption = 0,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="[default: a folder in ./results]")
    ] = None,
    as_json: JsonOption = False,
    text_only: TextOnlyOption = False,
    no_specialists: NoSpecialistsOption = False,
    jobs: Annotated[int, typer.Option(min=1, max=60, help="Episodes to run at once.")] = 1,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
    time_limit: TimeLimitOption = TIME_LIMIT,
    own_server: OwnServerOption = True,
    allow_walkthrough: WalkthroughOption = False,
    no_sandbox: NoSandboxOption = False,
) -> None:
    """Run games x agents x models x trials. Repeat -g, -a, -s and --model for each value."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    if agents or submissions:
        names = list(dict.fromkeys(agents or []))
    else:
        names = ["hybrid" if models else "planner"]
    terms = Terms(own_server, allow_walkthrough, sandbox=not no_sandbox)
    if not (scheduler and submissions):  # On a cluster, it is the workers that need a sandbox.
        require_terms(terms, for_submissions=bool(submissions))
    plan = EvaluationPlan(
        gather_games(games),
        [*map(find_agent, names), *read_submissions(submissions or (), terms)],
        list(dict.fromkeys(map(settings.named_by_host, models))) if models else [settings],
        trials,
        steps,
        seed,
        text_only,
        time_limit,
        not no_specialists,
    )
    if submissions and not (models or settings.base_url):
        say("No --model is chosen, so a submission that asks for one gets no score.", aside=True)
    if set(names) & set(NEED_A_MODEL) and not all(model.wanted for model in plan.models):
        say("With the model none, the planner plays for any agent that needs one.", aside=True)
    down: dict[str, str] = {}
    if not scheduler:
        plan, down = _with_listed_models(plan)
    if jobs > 1 and not scheduler and any(model.is_file for _, model in plan.players()):
        say("A model file takes every core, so the episodes run one at a time.", aside=True)
        jobs = 1

    def pool(waiting: Sequence[EpisodeJob]) -> pools.Results:
        if scheduler:
            return pools.on_cluster(waiting, scheduler)
        return pools.on_cores(waiting, jobs) if jobs > 1 else pools.here(waiting)

    folder = output or Path("results", plan.fingerprint())
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=Console(stderr=True), refresh_per_second=2) as progress:
            task = progress.add_task("Episodes")
            store.evaluate(
                plan,
                folder,
                pool,
                lambda n, total: progress.update(task, completed=n, total=total),
                down,
            )
    except KeyboardInterrupt:
        say(f"Stopped. Finished episodes are in {folder}; the same command resumes.", aside=True)
        raise typer.Exit(130) from None
    except store.Stopped as error:
        if (finished := store.read_folder(folder)).records or finished.interrupted:
            _report(folder, finished, as_json)
        raise BadInput(
            f"{error}\nFinished episodes are in {folder}; the same command resumes."
        ) from None
    _report(folder, store.read_folder(folder), as_json)


def _with_listed_models(plan: EvaluationPlan) -> tuple[EvaluationPlan, dict[str, str]]:
    """Look up the plan's models on their servers.

    Returns the updated plan, and the cause for each model that is down.

    Raises BadInput if that leaves nobody to play.
    """
    if not any(model.wanted for _, model in plan.players()):
        return plan, {}
    models, down = [], {}
    for model in plan.models:
        try:
            models.append(require(fetched(model)))
        except ModelDown as error:
            models.append(model)
            down[model.name] = str(error)
    if all(model.name in down for _, model in plan.players()):
        raise BadInput("\n".join(down.values()))
    for cause in down.values():
        say(f"{cause}\nThe other players go on.", aside=True)
    return replace(plan, models=list(dict.fromkeys(models))), down


def report(
    folders: Annotated[list[Path], typer.Argument(help="Results of eval, of any release.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="[default: the folder, if there is one]")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Rebuild the tables and report of a results folder, or join several. Nothing is played."""
    from evaluation.report import require_report_folder

    folders = list({folder.resolve(): folder for folder in folders}.values())
    if not output and len(folders) > 1:
        raise BadInput("Give the joined report a folder of its own with -o.")
    results, output = join(folders), output or folders[0]
    if [output.resolve()] != [folder.resolve() for folder in folders]:
        require_report_folder(output)
    _report(output, results, as_json)


def _report(folder: Path, results: store.Evaluation, as_json: bool) -> None:
    """Write the report into `folder`, and print its verdict, its main tables and its notes."""
    from evaluation.comparison import pairs_for_people
    from evaluation.grading.gradebook import grades_text
    from evaluation.report import Report
    from evaluation.tables import as_records, for_people

    made = Report(results)
    made.write(folder)
    if as_json:
        tables = {"summary": as_records(made.summary), "pairs": as_records(made.pairs)}
        tables["gradebook"] = as_records(made.gradebook)
        outcome = {"partial": made.partial, "verdict": str(made.verdict)}
        say_json({"episodes": made.records} | tables | outcome)
    elif len(made.gradebook) and made.episodes["server"].notna().all():
        say(grades_text(made.gradebook))
    elif len(made.summary):
        say(f"{'So far: ' if made.partial else ''}{made.verdict}\n")
        say(for_people(made.summary).to_string(index=False))
        if 0 < len(made.pairs) <= MOST_PAIRS_SHOWN:
            say("\n" + pairs_for_people(made.pairs).to_string(index=False))
    for note in made.notes:
        say(note, aside=True)
    if shortened := sum(record.get("shortened_calls", 0) for record in results.records):
        say(f"Old turns were dropped from {shortened} calls, to fit the context.", aside=True)
    for record in results.records:
        if record["status"] != "ok":
            say(
                f"{record['agent']} on {record['game']}, seed {record['seed']}: {record['status']}",
                aside=True,
            )
    say(f"The tables and report.html are in {folder}", aside=as_json)
