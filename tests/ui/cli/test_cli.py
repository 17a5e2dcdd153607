import json
import subprocess
import sys
import tomllib

import httpx
import pytest
from helpers import ROOT, cli, served


def test_run_without_a_model_says_so_and_wins(tmp_path):
    done = cli("run", "--json", "-v", "--trace", tmp_path / "trace.jsonl")
    result = json.loads(done.stdout)
    assert (result["agent"], result["model"], result["won"]) == ("planner", "none", True)
    assert "ollama pull llama3.2:3b" in done.stderr
    lines = [json.loads(line) for line in (tmp_path / "trace.jsonl").read_text().splitlines()]
    assert [line["step"] for line in lines] == list(range(1, result["steps"] + 1))
    assert lines[-1]["score"] == 2 and all(line["reason"] for line in lines)


def test_a_named_agent_without_its_model_falls_back_in_plain_sight():
    result = json.loads(cli("run", "-g", "bakery", "-a", "hybrid", "--json").stdout)
    assert set(result["decided_by"]) == {"planner", "fallback"}


def test_play_gives_a_line_for_each_command():
    done = cli("play", "-g", "house", "--json", stdin=f"e\ntake key\n{'x' * 999}\n")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line["inventory"] for line in lines] == [[], ["Key"], ["Key"]]
    assert "at most 500" in lines[2]["text"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["run", "-g", "hose"], 'Did you mean "house"'),
        (["run", "-g", "gone.json"], "Can't read gone.json"),
        (["run", "-a", "clever"], "Choose hybrid"),
        (["run", "-n", "0"], "--steps"),
        (["run", "--trace", "no/such/folder/x"], "Can't write"),
    ],
)
def test_bad_input_exits_2_with_its_cause(arguments, words):
    done = cli(*arguments)
    assert done.returncode == 2 and words in done.stderr and "Traceback" not in done.stderr


def test_a_headless_command_loads_nothing_heavy():
    code = "import sys, ui.cli; print({'gradio', 'pandas', 'fastmcp', 'httpx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_requirements_match_the_project():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    listed = (ROOT / "requirements.txt").read_text().splitlines()[1:]
    assert listed == [*project["dependencies"], "pytest"]


@pytest.mark.parametrize("proxy", ["socks5://127.0.0.1:1", "socks://127.0.0.1:1/"])
def test_a_proxy_variable_does_not_stop_the_app(proxy):
    with served("--model", "none", env={"ALL_PROXY": proxy, "https_proxy": proxy}) as url:
        started = httpx.post(f"{url}/api/reset", json={}, trust_env=False)
    assert started.json()["state"]["room"] == "Hall"


@pytest.mark.parametrize(
    ("game", "first", "room"),
    [
        ("house", "east\nSave.", "Kitchen"),
        ("boathouse", "take key\nnorth\nsave", "Path"),
        ("boathouse", "take key. north. save. south", "Path"),
    ],
)
def test_a_save_in_the_terminal_outlasts_quitting(story, tmp_path, game, first, room):
    def play(typed):
        flags = ["-g", game, "--model", "none", "--json"]
        done = cli("play", *flags, stdin=typed, env={"LAMPLIGHT_HOME": str(tmp_path)})
        return [json.loads(line) for line in done.stdout.splitlines()]

    said = play(f"restore\n{first}\nwest\n")
    assert "nothing to restore" in said[0]["text"] and "even after quitting" in said[-2]["text"]
    restored, looked = play("restore\nlook\n")
    assert restored["room"] == looked["room"] == room and restored["score"] == said[-2]["score"]
