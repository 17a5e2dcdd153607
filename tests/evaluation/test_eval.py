import csv
import json
import re
import shlex
import signal
import subprocess
import sys
from contextlib import ExitStack
from functools import partial

import psutil
import pytest
from helpers import (
    DATA,
    LAMPLIGHT,
    ROOT,
    cli,
    eventually,
    fake_ollama,
    free_port,
    house_data,
    process,
)

from agent.runs.trace import read_trace
from engine import BadInput
from evaluation.store import read_episodes
from evaluation.tables import as_records, episode_table, summary_table

SWEEP = ["-g", "house", "-g", "boathouse", "-a", "planner", "-a", "random", "-t", "3", "--json"]
SWEEP += ["-a", f"{DATA / 'walker.py'}:Walker"]


def evaluate(folder, *flags, env=None):
    done = cli("eval", *flags, "-o", folder, env=env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def timeless(result):
    return [episode | {"seconds": 0} for episode in result["episodes"]]


@pytest.fixture(scope="module")
def local(story, tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    return folder, evaluate(folder, *SWEEP)


def test_it_writes_tables_traces_and_a_self_contained_report(local):
    folder, result = local
    assert [row["episodes"] for row in result["summary"]] == [6] * 3 and len(result["pairs"]) == 3
    assert result["summary"][0]["agent"] == "planner"
    assert result["summary"][0]["mean_normalized"] == 1 and len(result["episodes"]) == 18
    assert len(list(csv.DictReader((folder / "episodes.csv").open()))) == 18
    for episode in result["episodes"]:
        turns = read_trace((folder / "traces" / f"{episode['id']}.jsonl").read_bytes())
        assert sum(turn.decision is not None for turn in turns) == episode["steps"]
        assert max(turn.observation.score for turn in turns) == episode["best_score"]
        assert episode["won"] or episode["steps"] == 100
    report = (folder / "report.html").read_text()
    assert "<svg" in report and "http" not in report and "src=" not in report


def test_it_repeats_exactly_on_several_cores(local, tmp_path):
    assert timeless(evaluate(tmp_path, *SWEEP, "--jobs", 2)) == timeless(local[1])


def test_other_settings_are_never_mixed_in(local):
    done = cli("eval", *SWEEP, "-n", 7, "-o", local[0])
    assert done.returncode == 2 and "other settings (steps)" in done.stderr


def test_the_summary_of_format_1_results():
    summary = summary_table(episode_table(list(read_episodes(DATA / "formats/results-1").values())))
    (row,) = as_records(summary)
    # Trials of 0, 0.5 and 0 have a mean and a standard error of 1/6, and t is 4.302653.
    assert row["mean_normalized"] == pytest.approx(1 / 6)
    assert (row["ci_low"], row["ci_high"], row["episodes"]) == pytest.approx((0, 5.302653 / 6, 3))


def test_the_interval_is_students_over_trials(local):
    records = [
        local[1]["episodes"][0] | {"seed": n, "normalized": x}
        for n, x in enumerate([0.4, 0.5, 0.6])
    ]
    (row,) = as_records(summary_table(episode_table(records)))
    assert (row["ci_low"], row["ci_high"]) == pytest.approx((0.2517, 0.7483), abs=1e-3)


def test_a_format_1_trace_opens_whole_and_a_damaged_one_is_refused():
    data = next((DATA / "formats/results-1/traces").iterdir()).read_bytes()
    turns = read_trace(data)
    assert turns[0].observation.room == "Hall" and len(turns) == 13
    with pytest.raises(BadInput, match="Line 12"):
        read_trace(data[:-9] + b"\n")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_it_resumes_and_loses_no_finished_episode(tmp_path, how):
    flags = ["-g", "wreck", "-a", "random", "-n", "250", "-t", "24", "--jobs", "2", "--json"]
    # A shell starts a background job with Ctrl-C ignored, and its children inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [*LAMPLIGHT, "eval", *flags, "-o", tmp_path]
    with process(command, stderr=subprocess.DEVNULL, preexec_fn=heed) as child:
        eventually(lambda: read_episodes(tmp_path))
        child.send_signal(how)
        child.wait(60)
    kept = read_episodes(tmp_path)
    episodes = {episode["id"]: episode for episode in evaluate(tmp_path, *flags)["episodes"]}
    assert len(kept) < len(episodes) == 24 and kept.items() <= episodes.items()


def test_a_missing_model_stops_it_and_fallbacks_are_counted(tmp_path):
    flags = ["-g", "house", "-a", "direct", "--model", "fake", "--json"]
    done = cli("eval", *flags, "-o", tmp_path)
    assert done.returncode == 2 and "can't be reached" in done.stderr
    with fake_ollama(lambda _: "north or south?") as url:
        (row,) = evaluate(tmp_path, *flags, env={"OLLAMA_HOST": url})["summary"]
    assert (row["fell_back"], row["model_share"], row["ci_low"]) == (1, 0, None)


def test_names_stay_text_in_csv_and_html(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "=1+1<i>.json").write_text(json.dumps(house_data()))
    evaluate(tmp_path / "out", "-g", tmp_path / "games", "--json")
    assert next(csv.DictReader((tmp_path / "out/episodes.csv").open()))["game"] == "'=1+1<i>"
    assert "<i>" not in (tmp_path / "out/report.html").read_text()


def test_a_dask_cluster_gives_the_same_episodes_even_when_a_worker_is_killed(local, tmp_path):
    port, dask = free_port(), [sys.executable, "-m", "dask"]
    address, out = f"tcp://127.0.0.1:{port}", tmp_path / "out"
    manual = (ROOT / "docs/evaluation.md").read_text().replace("8786", str(port))
    scheduler_words, worker_words = map(shlex.split, re.findall(r"^dask (.*) &$", manual, re.M))
    with ExitStack() as stack:

        def start(*command, **options):
            return stack.enter_context(process(command, stderr=subprocess.DEVNULL, **options))

        def worker():
            env = {"LAMPLIGHT_GAMES": str(tmp_path / "none")}
            return start(*dask, *worker_words, "--no-nanny", env=env)

        scheduler = start(*dask, *scheduler_words, "--port", str(port))
        workers = [worker(), worker()]
        run = start(
            *LAMPLIGHT, "eval", *SWEEP, "--scheduler", address, "-o", out, stdout=subprocess.PIPE
        )
        eventually(lambda: read_episodes(out))
        for child in (scheduler, *workers):
            sockets = eventually(psutil.Process(child.pid).net_connections)
            assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        workers[0].kill()
        assert timeless(json.loads(run.communicate(timeout=120)[0])) == timeless(local[1])
