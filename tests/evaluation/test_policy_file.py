import json
import pickle
import random
import shutil

import pytest
from helpers import DATA
from model_server import flags_for, lamplight, model_server

from agent.policies import find_agent, policy_file
from evaluation.episodes import run_job
from evaluation.plan import EvaluationPlan, gather_games

WALKER = f"{DATA / 'walker.py'}:Walker"


def policy(folder, body, top=""):
    lines = "\n".join(f"    {line}" for line in body.splitlines())
    (folder / "mine.py").write_text(f"from engine import Decision\n{top}\nclass Mine:\n{lines}\n")
    return f"{folder / 'mine.py'}:Mine"


def test_each_episode_is_a_fresh_seeded_instance_that_gets_the_credit(tmp_path):
    status, out, err = lamplight(
        "eval", "-g", "house", "-a", WALKER, "-n", 9, "-t", 3, "-o", tmp_path, "--json"
    )
    assert status == 0 and "Walking." in err
    result, walks = json.loads(out), set()
    for episode in result["episodes"]:
        assert (episode["agent"], episode["decided_by"]) == ("walker.py:Walker", {"policy": 9})
        trace = (tmp_path / "traces" / f"{episode['id']}.jsonl").read_text().splitlines()
        assert json.loads(trace[0])["reason"] == "Step 1."
        walks.add(tuple(json.loads(line)["command"] for line in trace))
    assert len(walks) == 3 and result["summary"][0]["policy_share"] == 1
    lamplight("run", "-a", WALKER, "-n", 9, "--seed", 1, "--trace", tmp_path / "again")
    again = (tmp_path / "again").read_text().splitlines()
    assert tuple(json.loads(line)["command"] for line in again) in walks


ASKING = """def __init__(self, model, seed):
    self.model, self.seed = model, seed
def decide(self, observation, memory):
    if observation.turn:
        return Decision("look", f"Seed {self.seed}.", "model")
    messages = [{"role": "system", "content": "Play."}, {"role": "user", "content": "Well?"}]
    return Decision(self.model.ask(messages, temperature=0), self.model.name, "model")"""


def test_it_asks_the_chosen_model_which_is_credited_only_when_it_answered(tmp_path):
    flags = ["eval", "-g", "house", "-a", policy(tmp_path, ASKING), "-n", 2, "--seed", 7, "--json"]
    with model_server("able") as server:
        out = lamplight(*flags, "-o", tmp_path / "out", *flags_for(server, "ollama"))[1]
    (episode,), (chat,) = json.loads(out)["episodes"], server.chats
    assert (episode["model"], episode["model_calls"], chat.temperature) == ("able", 1, 0)
    assert episode["decided_by"] == {"model": 1, "policy": 1}
    trace = (tmp_path / "out/traces" / f"{episode['id']}.jsonl").read_text().splitlines()
    first, second = map(json.loads, trace)
    assert (first["command"], first["calls"][0]["messages"]) == ("go east", chat.messages)
    assert (first["reason"], second["reason"]) == ("able", "Seed 7.")
    status, _, err = lamplight(*flags, "-o", tmp_path / "other", "--model", "none")
    assert status == 2 and "mine.py:Mine takes a model" in err


DECIDE = "def decide(self, observation, memory): "


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (DECIDE + "return {}['room']", "raised KeyError: 'room' (mine.py, line 4)"),
        (DECIDE + "raise SystemExit(0)", "raised SystemExit: 0 (mine.py, line 4)"),
        (DECIDE + "return 'north'", "returned 'north'. decide returns a Decision"),
        (DECIDE + "return (", "SyntaxError: '(' was never closed (mine.py, line 4)"),
        ("import no_such_module", "No module named 'no_such_module' (mine.py, line 4)"),
        ("def __init__(self, depth): pass\n" + DECIDE + "pass", "Give depth a default"),
        ("pass", 'there is no class "Mine" with decide'),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, body, words):
    status, _, err = lamplight("run", "-a", policy(tmp_path, body))
    assert status == 2 and words in err


def test_a_policy_that_takes_no_seed_still_repeats(tmp_path):
    mine = policy(tmp_path, DECIDE + "return Decision('look', random.random())", "import random")
    out = lamplight("run", "-a", mine, "-n", 1, "--seed", 5, "-v")[1]
    assert str(random.Random(5).random()) in out


def test_a_wrong_name_is_told_the_right_one(tmp_path):
    assert "Choose walker.py:Walker." in lamplight("run", "-a", DATA / "walker.py")[2]
    assert "No such file" in lamplight("run", "-a", f"{tmp_path / 'gone.py'}:Mine")[2]


def test_a_crash_keeps_its_row_and_traceback_and_an_edited_policy_is_refused(tmp_path):
    mine = policy(tmp_path, DECIDE + "return Decision(['east'][observation.turn])")
    flags = ["eval", "-g", "house", "-a", mine, "-a", "random", "-o", tmp_path / "out", "--json"]
    crashed, other = json.loads(lamplight(*flags)[1])["episodes"]
    assert (crashed["steps"], other["status"]) == (1, "ok")
    assert "IndexError" in crashed["status"] and 'mine.py", line 4' in crashed["traceback"]
    policy(tmp_path, DECIDE + "return Decision('look')")
    assert "other settings (the code of mine.py:Mine)" in lamplight(*flags)[2]


def test_a_job_carries_the_modules_that_its_policy_imports(tmp_path):
    jobs = []
    for way in ("east", "west"):
        (folder := tmp_path / way).mkdir()
        (folder / "compass.py").write_text(f"WAY = '{way}'")
        (folder / "agent.py").write_text("raise SystemExit")
        mine = policy(folder, DECIDE + "return Decision(compass.WAY)", "import agent, compass")
        jobs += EvaluationPlan(gather_games(["house"]), [find_agent(mine)], steps=1).jobs()
        assert set(jobs[-1].agent.files) == {"mine.py", "compass.py"}
        shutil.rmtree(folder)
    policy_file._load.cache_clear()  # As on a worker, which has never seen the files.
    traces = [json.loads(run_job(pickle.loads(pickle.dumps(job))).trace) for job in jobs]
    assert [line["command"] for line in traces] == ["go east", "go west"]
