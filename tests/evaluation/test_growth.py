"""A results folder takes more episodes, and is reported again, alone or with others."""

import json
import shutil

import pytest
from helpers import DATA, house_data
from model_server import flags_for, lamplight, model_server

from evaluation.store import read_episodes


def result(*arguments):
    status, out, err = lamplight(*arguments, "--json")
    assert status == 0, err
    return json.loads(out) | {"notes": err}


def evaluate(folder, *flags):
    return result("eval", "-n", 8, *flags, "-o", folder)


def refusal(*arguments):
    status, _, err = lamplight(*arguments)
    assert status == 2
    return err


def test_a_folder_grows_and_only_what_is_new_is_played(tmp_path):
    folder, both = tmp_path / "grown", ["-g", "house", "-g", "wreck"]
    evaluate(folder, "-g", "house")
    for flags, count in [
        (["-g", "house", "-t", 2], 2),
        (["-g", "wreck", "--seed", 1], 3),
        ([*both, "-t", 2, "-a", "random", "--temperature", 1], 7),
        ([*both, "-t", 2, "-a", "planner", "-a", "random"], 8),
    ]:
        before = {x: x.stat().st_ino for x in folder.glob("episodes/*")}
        grown = evaluate(folder, *flags)
        assert len(grown["episodes"]) == count and not grown["partial"]
        assert before == {x: x.stat().st_ino for x in before}
        assert ("did not all play the same" in grown["notes"]) == (count == 7)
    at_once = evaluate(tmp_path / "whole", *flags)["episodes"]
    assert [x | {"seconds": 0} for x in grown["episodes"]] == [x | {"seconds": 0} for x in at_once]


def test_what_would_make_rows_unlike_is_refused_by_name_and_changes_nothing(tmp_path):
    folder, changed = tmp_path / "out", tmp_path / "house.json"
    changed.write_text(json.dumps(house_data()))
    with model_server("able", "switch") as server:
        chat = ["-g", "house", "-a", "chat", *flags_for(server, "ollama"), "--model"]
        evaluate(folder, "-g", "house")
        evaluate(folder, *chat, "able", "--temperature", 1)
        evaluate(folder, "-g", "house", "-a", "random")
        stored = (folder / "settings.json").read_bytes()
        for flags, name in [
            (["-g", "house", "--text-only"], "text_only"),
            (["-g", "house", "--no-specialists"], "specialists"),
            (["-g", changed], "the file of the game house"),
            ([*chat, "switch"], "temperature"),
            (
                [*chat, "able", "--temperature", 1, "--deadline", 5],
                "the deadline of the model able",
            ),
        ]:
            assert f"other settings ({name})" in refusal("eval", "-n", 8, *flags, "-o", folder)
        assert (folder / "settings.json").read_bytes() == stored
        assert len(evaluate(folder, *chat, "switch", "--temperature", 1)["summary"]) == 4


@pytest.mark.parametrize("sample", sorted(DATA.glob("formats/results-*")), ids=lambda x: x.name)
def test_a_report_is_rebuilt_from_each_format(sample, tmp_path):
    shutil.copytree(sample, folder := tmp_path / "old")
    rebuilt, stored = result("report", folder), read_episodes(sample)
    stored |= (interrupted := read_episodes(sample, "interrupted"))
    assert len(rebuilt["episodes"]) == len(stored) and rebuilt["partial"] == bool(interrupted)
    for episode in rebuilt["episodes"]:
        assert stored[episode["id"]].items() <= episode.items()
        if episode.get("scored", True):
            assert episode["gains"][0] == [0, 0]
            assert episode["gains"][-1][1] == episode["best_score"]
    assert "Score against steps" in (folder / "report.html").read_text()
    settings = folder / "settings.json"
    steps = json.loads(settings.read_text())["steps"]
    settings.write_text(settings.read_text().replace(episode["version"], "0.0.1"))
    assert "version" in refusal("eval", "-g", "house", "-n", steps, "-o", folder)


def test_folders_are_joined_and_a_player_set_up_two_ways_is_two(tmp_path):
    one, two, bare, short, out = (tmp_path / x for x in ("one", "two", "bare", "short", "out"))
    evaluate(one, "-g", "house", "-t", 2)
    evaluate(two, "-g", "house", "-t", 2, "--seed", 1, "-a", "planner", "-a", "random")
    evaluate(bare, "-g", "house", "--no-specialists")
    evaluate(short, "-g", "house", "-n", 3)
    joined = result("report", one, two, "-o", out)
    assert {x["agent"]: x["episodes"] for x in joined["summary"]} == {"planner": 3, "random": 2}
    assert joined["pairs"][0]["episodes"] == 2 and "count once: 1 of them" in joined["notes"]
    joined = result("report", one, bare, "-o", out)
    assert {x["agent"] for x in joined["summary"]} == {"planner (one)", "planner (bare)"}
    assert "one and bare differ in specialists." in (out / "report.html").read_text()
    assert "other settings (steps)" in refusal("report", one, short, "-o", out)
    assert "holds other files" in refusal("report", one, two, "-o", one)
    assert "with -o" in refusal("report", one, two)
    assert "not a results folder" in refusal("report", tmp_path)
    (one / "settings.json").write_text('{"format": 3}')
    assert "settings.json is damaged" in refusal("report", one)
    (one / "settings.json").write_text('{"format": 99}')
    assert "newer release" in refusal("report", one)
