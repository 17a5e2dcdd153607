"""A score is the player's own, and arrives in the tables as it was earned."""

import csv
import json
import os
import signal
import time
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import jericho
import pandas as pd
import pytest
import uvicorn
from helpers import DATA, new_player
from model_server import flags_for, lamplight, model_server, settings_for

from agent.models.settings import ModelSettings
from engine.folders import write_whole
from engine.story import game as story_game
from evaluation.grading import play
from evaluation.grading.chat import ChatRequest
from evaluation.grading.environment import Environment
from evaluation.grading.relay import Relay
from evaluation.grading.rules import Rules
from evaluation.report import Report
from evaluation.store import Evaluation, read_folder
from evaluation.tables import as_csv

STUBBORN = """\
from contextlib import suppress
class StudentAgent:
    async def run(self, client, **rest):
        with suppress(Exception):
            %s
        with suppress(Exception):
            await client.call_tool("play_action", {"action": "take key"})
"""
ASKS = (
    "__import__('huggingface_hub').InferenceClient()"
    ".chat_completion([{'role': 'user', 'content': '?'}])"
)


def hand_in(folder, text, name="agent.py"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)
    return folder


def evaluate(folder, *flags):
    status, out, _ = lamplight("eval", *flags, "-o", folder / "out", "--json")
    return status, json.loads(out)


def test_a_student_has_no_grade_while_the_model_or_the_game_fails(
    story, dying, tmp_path, monkeypatch
):
    monkeypatch.setattr(story_game, "PAUSES", [])
    with model_server("error500") as server:
        flags = ["-g", "boathouse", "-s", hand_in(tmp_path / "ann", STUBBORN % ASKS)]
        flags += ["--model", "error500", *flags_for(server, "ollama")]
        dying("take key", deaths := [])
        for cause in ("error500 is failing", "interpreter was killed"):
            status, result = evaluate(tmp_path, *flags)
            (row,) = result["gradebook"]
            assert (status, row["mean_normalized"]) == (2, None) and cause in row["status"]
            server.mended, deaths[:] = True, [signal.SIGKILL]
        deaths.clear()
        status, result = evaluate(tmp_path, *flags)
    assert (status, result["gradebook"][0]["mean_score"], result["partial"]) == (0, 5, False)


def test_an_agent_has_no_score_while_the_interpreter_is_killed(story, dying, tmp_path, monkeypatch):
    monkeypatch.setattr(story_game, "PAUSES", [])
    dying("north", [signal.SIGKILL])
    status, result = evaluate(tmp_path, "-g", "boathouse", "-g", "house")
    assert status == 2 and [episode["normalized"] for episode in result["episodes"]] == [1, None]
    status, result = evaluate(tmp_path, "-g", "boathouse", "-g", "house")
    assert status == 0 and [episode["normalized"] for episode in result["episodes"]] == [1, 1]


def test_a_request_that_a_sound_model_refuses_is_the_students_own_affair():
    with model_server("smallctx") as server:
        relay = Relay(model := settings_for(server, "openai", "smallctx"), 0)
        with pytest.raises(Exception, match="context size"):
            relay.ask(ChatRequest(messages=[{"role": "user", "content": "word " * 5000}]))
        assert play._model_fault(relay, model) == ""


def test_the_relay_keeps_an_idle_connection(monkeypatch):
    monkeypatch.setattr(uvicorn, "Config", partial(uvicorn.Config, timeout_keep_alive=0))
    rules = Rules(new_player(), 1, list)
    with play._serving(rules, Environment(rules, None), Relay(ModelSettings("none"), 0)) as url:
        address = urlsplit(url)
        with closing(HTTPConnection(address.netloc)) as connection:
            for _ in range(2):
                connection.request("POST", f"{address.path}/game/open")
                assert "Hall" in connection.getresponse().read().decode()
                time.sleep(0.1)


PEEKER = """\
import jericho
from games.zork_env import TextAdventureEnv
class StudentAgent:
    async def run(self, client, **rest):
        print("stored", len(jericho.game_info.zork1["walkthrough"]))
        TextAdventureEnv().env.get_walkthrough()
"""


def test_the_walkthrough_is_refused_unless_it_is_allowed(tmp_path):
    command = ["run", "-a", hand_in(tmp_path, PEEKER), "--json", "-v"]
    _, out, err = lamplight(*command)
    assert "refused without --allow-walkthrough" in json.loads(out)["status"]
    assert "stored 0" in " ".join(err.split())
    _, out, err = lamplight(*command, "--allow-walkthrough")
    assert json.loads(out)["status"] == "ok" and "walkthrough" in json.loads(out)["help"]
    assert f"stored {len(jericho.game_info.zork1['walkthrough'])}" in " ".join(err.split())


def test_work_that_could_not_start_is_blank_until_it_is_mended(tmp_path):
    flags = ["-g", "house", "-s", tmp_path / "class"]
    hand_in(tmp_path / "class" / "ann", "import not_installed")
    status, result = evaluate(tmp_path, *flags)
    assert (status, result["gradebook"][0]["mean_normalized"]) == (0, None)
    hand_in(tmp_path / "class" / "ann", STUBBORN % "pass")
    with model_server("good") as server:
        flags += ["--model", "good", *flags_for(server, "ollama")]
        (row,) = evaluate(tmp_path, *flags)[1]["gradebook"]
    assert (row["model"], row["mean_normalized"]) == ("good", 0)


def test_a_student_with_episodes_still_to_play_has_no_overall_score():
    ended = read_folder(DATA / "formats/results-4").records
    for missing, blank in (([], False), ([("Zoë", "none", "wreck", 0)], True)):
        book = Report(Evaluation(ended, 2, missing)).gradebook.set_index("student")
        assert pd.isna(book.loc["Zoë", "mean_normalized"]) == blank


def test_every_name_has_its_own_row_in_files_that_excel_and_colleagues_can_open(
    tmp_path, monkeypatch
):
    names = ["Zoë", "bo\r=1+1", "王秀强", "陈勇秀"]
    for name in names:
        hand_in(tmp_path / "class" / name, "#" * 9)
    hand_in(tmp_path / "class" / "ann", "")
    monkeypatch.setattr("evaluation.grading.submission.MAX_BYTES", 1)  # So that only one is run.
    before = os.umask(0o027)
    try:
        evaluate(tmp_path, "-g", "house", "-s", tmp_path / "class")
        write_whole(tmp_path / "secret", b"")
    finally:
        os.umask(before)
    book = tmp_path / "out" / "gradebook.csv"
    assert book.read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    with book.open(encoding="utf-8-sig", newline="") as file:
        assert sorted(row["student"] for row in csv.DictReader(file)) == sorted([*names, "ann"])
    assert {file.stat().st_mode & 0o777 for file in book.parent.rglob("*.*")} == {0o640}
    assert (tmp_path / "secret").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("start", ["\n", " \r", "\u00a0", "\t"])
def test_a_formula_behind_any_space_is_defused(start):
    text = as_csv(pd.DataFrame({"name": [f"{start}=1+1"]}))
    assert list(csv.reader(text.splitlines(keepends=True))) == [["name"], [f"'{start}=1+1"]]


BRIEF = {
    "start": "Hall",
    "goal": "Leave",
    "rooms": {"Hall": {}},
    "rules": [{"on": "leap", "then": {"win": True}}, {"on": "sing", "then": {"score": 1}}],
}
LEAPER = """\
from engine import Decision
class Leaper:
    def __init__(self):
        self.moves = ["leap", "sing", "leap"]
    def decide(self, observation, memory):
        return Decision(self.moves.pop(0))
"""


def test_a_win_short_of_the_full_score_restarts_the_game(tmp_path):
    game = hand_in(tmp_path, json.dumps(BRIEF), "brief.json") / "brief.json"
    policy = f"{hand_in(tmp_path, LEAPER, 'leaper.py') / 'leaper.py'}:Leaper"
    (episode,) = evaluate(tmp_path, "-g", game, "-a", policy)[1]["episodes"]
    assert (episode["steps"], episode["normalized"], episode["status"]) == (3, 1, "ok")
    rules = Rules(new_player(str(game)), 9, list)
    endings = [rules.play(move) and rules.ending for move in ("leap", "sing", "leap")]
    assert endings == ["", "", "you have won"]


def test_format_4_opens_with_its_blank_and_its_interrupted_episode():
    results = read_folder(DATA / "formats/results-4")
    scores = {record["agent"]: record["normalized"] for record in results.records}
    assert scores == {"planner": 0, "Zoë": 0, "essay": None}
    (interrupted,) = results.interrupted
    assert interrupted["status"].startswith("no score: The model absent can't be reached")
    assert results.missing == [("chat", "absent", "house", 0)]
