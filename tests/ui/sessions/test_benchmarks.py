import csv
import io
import shutil
import zipfile
from contextlib import closing

import pytest
from helpers import DATA, eventually

from agent.models.settings import ModelSettings
from engine import BadInput
from engine.catalog import bundled_worlds, game_from
from engine.session import Session
from evaluation.store import read_episodes
from ui.sessions import benchmarks
from ui.sessions.benchmark import Choices, allowed_trials
from ui.sessions.benchmarks import Benchmarks
from ui.sessions.own_games import DRAFT, OwnGames
from ui.sessions.registry import Registry
from ui.sessions.workers import Job

LONG = Choices(
    games=["house", "wreck"],
    agents=["planner", "random"],
    models=[],
    trials=150,
    steps=300,
    text_only=False,
)


@pytest.fixture
def server(tmp_path):
    started = []

    def start():
        started.append(Benchmarks(tmp_path, ModelSettings("none")))
        started[-1].recover()
        return started[-1]

    yield start
    for one in started:
        one.close()


def test_a_benchmark_starts_once_resumes_with_the_server_and_stays_cancelled(server, tmp_path):
    first = server()
    run = first.start("ann", LONG, None)
    assert first.start("ann", LONG, None).id == run.id
    with pytest.raises(BadInput, match="You have a benchmark running"):
        first.start("ann", LONG.model_copy(update={"steps": 5}), None)
    assert first.cancel("bob") is None and first.of("bob") == []
    assert not server().is_running(run.id), "A second server must leave it to the first."
    eventually(lambda: run.done >= 3)
    first.close()

    kept, second = read_episodes(run.results), server()
    eventually(lambda: run.done > len(kept))
    assert second.cancel("ann") == run.id and not second.is_running(run.id)
    assert kept.items() < read_episodes(run.results).items()
    (listed,) = (third := server()).of("ann")
    assert listed.cancelled and not third.is_running(run.id)

    archive = zipfile.ZipFile(io.BytesIO(listed.archive()))
    rows = list(csv.DictReader(io.StringIO(archive.read("summary.csv").decode())))
    assert [(x["episodes"], x["partial"]) for x in rows] == [(str(run.done // 2), "True")] * 2
    assert b"Partial: " in archive.read("report.html") and "partial" in listed.archive_name
    assert not [name for name in archive.namelist() if "benchmark.json" in name]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"trials": 151}, "Trials can be at most 150 "),
        ({"trials": -1}, "Trials must be a whole number from 1 to 150"),
        ({"steps": 1001}, "Step limit must be a whole number from 1 to 1,000"),
        ({"agents": [f"{DATA / 'walker.py'}:Walker"]}, "There is no agent"),
    ],
)
def test_what_a_page_may_not_run_is_refused(server, tmp_path, change, words):
    with pytest.raises(BadInput, match=words):
        server().start("ann", LONG.model_copy(update=change), None)
    assert not list(tmp_path.iterdir())


def test_trials_are_not_blamed_when_one_is_already_too_many():
    assert allowed_trials(1, players=6, games=100) == 1
    with pytest.raises(BadInput, match="Take some out of Games, Agents or Models"):
        allowed_trials(1, players=6, games=101)


def test_a_format_1_benchmark_opens_and_stays_until_its_owner_deletes_it(
    server, tmp_path, monkeypatch
):
    shutil.copytree(DATA / "formats/benchmark-1", tmp_path / ("a" * 16))
    kept = server()
    old = kept.find("a" * 16)
    assert (old.done, old.partial, kept.is_running(old.id)) == (1, False, False)
    assert old.trace(next(iter(read_episodes(old.results)))).count(b"\n") == 2
    with pytest.raises(BadInput, match="no such episode"):
        old.trace("../episodes")
    kept.resume(old)
    eventually(lambda: not kept.is_running(old.id))
    assert "the server now has other settings (version" in kept.find(old.id).fault and old.done == 1
    monkeypatch.setattr(benchmarks, "MOST_BYTES", 1)
    with pytest.raises(BadInput, match="space for benchmarks is used up"):
        kept.start("bob", LONG, None)
    with pytest.raises(BadInput, match="no such benchmark"):
        kept.delete("bob", old.id)
    assert old.done == 1
    kept.delete(old.owner, old.id)
    new = kept.start(old.owner, LONG, None)
    with pytest.raises(BadInput, match="is running"):
        kept.delete(old.owner, new.id)
    assert [folder.name for folder in tmp_path.iterdir()] == [new.id]


def test_a_format_2_benchmark_opens_with_its_own_world(server, tmp_path):
    shutil.copytree(DATA / "formats/benchmark-2", tmp_path / ("a" * 16))
    kept = server().find("a" * 16)
    plan = kept.choices.plan(ModelSettings("none"), None, kept.own_games())
    assert kept.choices.game_names == [game.name for game in plan.games] == ["Shed (your draft)"]
    assert (kept.done, kept.partial) == (1, False) and plan.games[0].data.startswith(b"title: Shed")


def test_own_games_come_back_whole_and_to_their_own_session_alone(story):
    with closing(Registry(ModelSettings("none"))) as registry:
        store, workers, job = registry.services.games, registry.workers, Job("ann")
        live = registry.resume(None, "house")
        originals = {}
        for path in [*bundled_worlds().values(), story]:
            game = game_from(path.read_bytes(), f"{path.stem} (yours){path.suffix}")
            originals[game.name] = game
            live.begin(Session(game), own=True)
        own = OwnGames(store, workers, live.id, "title: Unfinished")
        assert set(own.names()) == {DRAFT, *originals}
        for name, original in originals.items():
            file = own.file(name, job)
            with closing(game_from(file.data, file.file)) as copy:
                content = "code" if name == "boathouse (yours)" else "spec"
                assert copy.name == name and getattr(copy, content) == getattr(original, content)
        with pytest.raises(BadInput, match="Your draft in Worlds"):
            own.file(DRAFT, job)

        stranger = OwnGames(store, workers, registry.resume(None, "house").id, "")
        assert stranger.names() == []
        for name in ("house (yours)", DRAFT, f"{DATA}/x (yours)"):
            with pytest.raises(BadInput, match="no longer among your games"):
                stranger.file(name, job)
