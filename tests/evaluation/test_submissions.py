import csv
import io
import json
import os
import threading
import zipfile
from types import SimpleNamespace

import psutil
import pytest
from helpers import ROOT, cli, eventually, fake_server, new_player
from jericho import FrotzEnv
from model_server import flags_for, lamplight, model_server, settings_for

from agent.models.asker import Exchange
from agent.models.settings import ModelSettings
from engine import BadInput
from evaluation.grading import play, submission
from evaluation.grading.chat import ChatRequest
from evaluation.grading.environment import Environment
from evaluation.grading.guest.lamplight_guest.twin import Twin
from evaluation.grading.relay import Relay
from evaluation.grading.rules import Rules
from evaluation.grading.submission import read_submissions

STUDENT = """\
from types import SimpleNamespace
class StudentAgent:
    async def run(self, client, game, max_steps, seed, verbose):
        await client.call_tool("play_action", {"action": "take key"})
        %s
"""
# Every way of asking, then the course's loop: one look, and max_steps moves.
DILIGENT = """\
import os, urllib.request
from dotenv import load_dotenv
from huggingface_hub import AsyncInferenceClient, InferenceClient
load_dotenv()
HOSTED, SAID = "someone/Huge-72B", [{"role": "user", "content": "Which way?"}]
plain, token = InferenceClient(token=os.environ["HF_TOKEN"]), os.environ["HF_TOKEN"]
print("token", token, os.environ.get("OTHER_API_KEY"))
class StudentAgent:
    async def run(self, client, game, max_steps, seed, verbose):
        try:
            urllib.request.urlopen(os.environ["ELSEWHERE"])
        except OSError as error:
            print(error)
        routed = InferenceClient(HOSTED, provider="together", api_key=token)
        aside = InferenceClient(base_url=os.environ["ELSEWHERE"])
        replies = [
            plain.chat.completions.create(model=HOSTED, messages=SAID).choices[0].message.content,
            aside.chat_completion(SAID, max_tokens=7, temperature=0).choices[0].message.content,
            "".join(x.choices[0].delta.content for x in routed.chat_completion(SAID, stream=True)),
            routed.text_generation("Which way?", model=HOSTED, max_new_tokens=5),
            (await AsyncInferenceClient().chat_completion(SAID)).choices[0].message.content,
        ]
        print((await client.call_tool("play_action", {"action": "look"})).data)
        for reply in replies[:max_steps]:
            await client.call_tool("play_action", {"action": reply})
        print("".join(plain.text_generation("Sum up.", stream=True)))
        return {"final_score": 5}
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def lay_out(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


CLASS = {
    "diligent/agent.py": DILIGENT,
    "=liar.zip": zipped(
        {
            "work/mine/agent.py": STUDENT % "from boasts.big import CLAIM; return CLAIM",
            "work/boasts/big.py": "CLAIM = {'final_score': 999}",
            "work/example_submission/agent.py": "",
            "__MACOSX/work/._agent.py": "",
        }
    ),
    "raiser/final/agent.py": STUDENT % "print('so far'); raise ValueError('<b>oops')",
    "spinner/agent.py": STUDENT % "while True: pass",
    "glutton/agent.py": STUDENT
    % "while True: await client.call_tool('play_action', {'action': 'z'})",
    "needy/agent.py": "import a_package_of_theirs",
    "essay/README.md": "I ran out of time.",
    "torn.zip": zipped({"agent.py": ""})[:30],
    "twice/v1/agent.py": "",
    "twice/v2/agent.py": "",
    "Packed.rar": "Rar!",
    "marks.txt": "",
}


@pytest.fixture(scope="module")
def graded(story, tmp_path_factory):
    folder, reached = lay_out(tmp_path_factory.mktemp("class"), CLASS), []
    with (
        model_server("good", reply=lambda chat: "take key") as model,
        fake_server(lambda handler, body: reached.append(body) or (200, {})) as elsewhere,
    ):
        flags = ["-g", "boathouse", "-n", 5, "--time-limit", 10, "--jobs", 2, "--model", "good"]
        env = {"HF_TOKEN": "hf_teacher", "OTHER_API_KEY": "hers", "ELSEWHERE": elsewhere}
        flags += [*flags_for(model, "ollama"), "-o", folder / "out", "--json"]
        done = cli("eval", "-s", folder, *flags, env=env)
    assert done.returncode == 0, done.stderr
    episodes = {x["agent"]: x for x in json.loads(done.stdout)["episodes"]}
    return SimpleNamespace(
        out=folder / "out", episodes=episodes, chats=model.chats, reached=reached
    )


def output_of(graded, student):
    return (graded.out / "output" / f"{graded.episodes[student]['id']}.txt").read_text()


def test_a_class_of_ten_gets_a_row_each(graded):
    with (graded.out / "gradebook.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    columns = ("student", "score:boathouse", "mean_steps", "claimed_score", "status")
    missing = (
        "No module named 'a_package_of_theirs' at agent.py:1; if that is a package, install it"
    )
    assert [tuple(row[name] for name in columns) for row in rows] == [
        ("'=liar", "5.0", "1.0", "999.0", "ok"),
        ("diligent", "5.0", "5.0", "5.0", "ok"),
        ("essay", "", "0.0", "", "has no agent.py"),
        ("glutton", "5.0", "5.0", "", "stopped at the step limit"),
        ("needy", "", "0.0", "", f"raised ModuleNotFoundError: {missing} beside Lamplight"),
        ("Packed", "", "0.0", "", "is not a zip file, or is a damaged one"),
        ("raiser", "5.0", "1.0", "", "raised ValueError: <b>oops at agent.py:5"),
        ("spinner", "5.0", "1.0", "", "stopped at the time limit of 10 s"),
        ("torn", "", "0.0", "", "is not a zip file, or is a damaged one"),
        ("twice", "", "0.0", "", "has an agent.py in each of v1 and v2"),
    ]
    page = (graded.out / "report.html").read_text()
    assert page.index("Gradebook") < page.index("Summary") and "<b>oops" not in page
    assert "final/agent.py&quot;, line 5" in page


def test_an_episode_keeps_its_output_and_says_where_it_ended(graded):
    traceback = graded.episodes["raiser"]["traceback"]
    assert traceback.splitlines()[1] == '  File "final/agent.py", line 5, in run'
    assert output_of(graded, "raiser") == f"so far\n{traceback}"
    assert 'File "spinner/agent.py", line 5' in output_of(graded, "spinner")


def test_model_calls_go_to_the_chosen_model_and_nothing_goes_elsewhere(graded):
    assert [(x.model, x.tokens) for x in graded.chats] == [
        ("good", tokens) for tokens in (512, 7, 512, 5, 512, 512)
    ]
    output, episode = output_of(graded, "diligent"), graded.episodes["diligent"]
    assert graded.reached == [] and "has no network" in output
    assert "token hf_lamplight_offline None" in output
    assert "Lawn" in output and output.endswith("[Score: 0 | Moves: 0]\ntake key\n")
    trace = (graded.out / "traces" / f"{episode['id']}.jsonl").read_text().splitlines()
    steps = [json.loads(line) for line in trace]
    assert [(len(x["calls"]), x["model_calls"]) for x in steps] == [(5, 5), *[(0, 0)] * 3, (1, 1)]
    assert steps[0]["calls"][0]["messages"] == [{"role": "user", "content": "Which way?"}]
    assert (episode["model"], episode["model_calls"]) == ("good", 6)


SERVER = """\
print("starting", end="")
import os
from mcp.server.fastmcp import FastMCP
from games.zork_env import TextAdventureEnv, list_available_games
mcp = FastMCP("mine", log_level="ERROR")
env = TextAdventureEnv("zork1")
env.reset()
@mcp.tool()
def explore() -> dict:
    print("exploring")
    env.step("look")
    east = env.step("east")
    saved, offered = env.save_state(), env.env.get_valid_actions()
    TextAdventureEnv().reset()
    took = env.step("take key").inventory
    env.load_state(saved)
    again = env.step("take key").observation
    over = [env.step("wait").done for _ in range(9)]
    place, games = env.env.get_player_location().name, list_available_games()
    return dict(locals(), server=os.getpid(), east=east.observation, saved=0)
if __name__ == "__main__":
    mcp.run()
"""
ASKER = """\
import json
class StudentAgent:
    async def run(self, client, **rest):
        seen = (await client.call_tool("explore", {})).data
        print(json.dumps(seen))
        from huggingface_hub import InferenceClient
        InferenceClient().chat_completion([{"role": "user", "content": "Well?"}])
"""


def test_a_server_of_its_own_plays_our_game_within_our_limit(tmp_path):
    files = {
        "mine/agent.py": ASKER,
        "mine/mcp_server.py": SERVER,
        "mine/games/__init__.py": "",
        "mine/games/zork_env.py": "raise SystemExit('their copy')",
        "broken/agent.py": ASKER,
        "broken/mcp_server.py": "\ndef f(:",
        "serverless/agent.py": ASKER,
    }
    flags = [
        "-s",
        lay_out(tmp_path / "class", files),
        "-g",
        "house",
        "-n",
        5,
        "-o",
        tmp_path / "out",
    ]
    broken, mine, serverless = json.loads(lamplight("eval", *flags, "--json")[1])["episodes"]
    assert broken["status"] == "raised SyntaxError: invalid syntax at mcp_server.py:2"
    assert (serverless["server"], serverless["normalized"]) == ("lamplight", 0)
    assert broken["normalized"] is None and mine["normalized"] is None
    assert (mine["steps"], mine["server"], mine["failed_calls"]) == (5, "own", 1)
    assert mine["status"] == "it needs a model: choose one with --model"
    assert mine["help"] == "inventory, location, saved states, valid actions"
    output = (tmp_path / "out" / "output" / f"{mine['id']}.txt").read_text()
    seen = json.loads(next(x for x in output.splitlines() if x.startswith("{")))
    assert "startingexploring" in output and "Kitchen" in seen["east"]
    assert (seen["offered"], seen["place"], seen["games"]) == (
        ["west", "take key"],
        "Kitchen",
        ["house"],
    )
    assert seen["took"] == ["Obj0: Key Parent0 Sibling0 Child0 Attributes [] Properties []"]
    assert seen["again"] == new_player().session.game.step("east. take key").text.split("\n")[-1]
    assert seen["over"] == [False] * 2 + [True] * 7

    def gone():
        try:
            return psutil.Process(seen["server"]).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(gone)
    status, _, said = lamplight("eval", *flags, "--shared-server")
    assert status == 2 and "own_server" in said


def test_the_example_submission_runs(story, tmp_path):
    flags = ["-a", ROOT / "docs/examples/submission", "-n", 5, "--trace", tmp_path / "trace"]
    result = json.loads(lamplight("run", "-g", "boathouse", *flags, "--json")[1])
    assert (result["agent"], result["best_score"], result["status"]) == ("submission", 5, "ok")
    assert len((tmp_path / "trace").read_text().splitlines()) == result["steps"] == 5


def test_only_the_opening_look_is_free_and_the_game_never_sees_it():
    rules = Rules(new_player(), 2, list)
    assert [rules.play(x)[-9:] for x in (" Look", "look", "east")] == [
        f"Moves: {n}]" for n in range(3)
    ]
    assert rules.here.seen.turn == new_player().session.game.step("look. east").turn
    assert not rules.refused and rules.play("west").startswith("GAME OVER") and rules.refused


@pytest.mark.filterwarnings("ignore:Game .* is not fully supported")
def test_the_second_interpreter_follows_a_story_through_loads_and_a_restart(story):
    rules = Rules(new_player("boathouse"), 9, list)
    environment, twin = Environment(rules, story), Twin(FrotzEnv(str(story)))

    def has_key(moment):
        with twin.at(tuple(moment["typed"])) as env:
            state, answer = env.get_state(), env.step("inventory")[0]
            env.set_state(state)
        return "key" in answer

    waited = environment.step(0, "wait")
    took = environment.step(waited["position"], "take key")
    restarted = environment.step(took["position"], "restart")
    loaded = environment.step(took["position"], "north")
    assert rules.used == {"saved states"}
    moments = (waited, took, restarted, loaded)
    assert [(has_key(x), x["score"]) for x in moments] == [(False, 0), (True, 5)] * 2
    assert rules.session.steps == 4
    with pytest.raises(BadInput, match="not saved"):
        environment.step(99, "north")
    rules.session.game.close()


class Running:
    """A process that ends after it has been looked at so many times."""

    playing = True

    def __init__(self, looks):
        self.looks = iter([None] * looks)

    def excess(self):
        return ""

    @property
    def exit_code(self):
        return next(self.looks, 0)


def test_the_clock_stops_while_the_model_is_asked():
    chat, rules = (
        ChatRequest(messages=[{"role": "user", "content": "?"}]),
        Rules(new_player(), 1, list),
    )
    with model_server("hang") as server:
        relay = Relay(settings_for(server, "ollama", "hang"), 0)
        asking = threading.Thread(target=relay.ask, args=[chat])
        asking.start()
        eventually(lambda: server.chats)
        assert play.supervise(Running(10), rules, relay, 1, 0.05) == ""
    asking.join()
    idle = Relay(ModelSettings("none"), 0)
    assert (
        play.supervise(Running(10), rules, idle, 1, 0.05) == "stopped at the time limit of 0.05 s"
    )
    idle.calls += relay.calls * 40
    assert (
        play.supervise(Running(10), rules, idle, 1, 60) == "stopped at the limit of 40 model calls"
    )


def test_tools_and_formats_are_put_to_any_model():
    go = {"name": "go", "parameters": {"type": "object", "properties": {"way": {"type": "string"}}}}
    said = [{"role": "tool", "content": [{"type": "text", "text": "Dark."}]}]
    chat = ChatRequest(messages=said, tools=[{"type": "function", "function": go}])
    system, user = chat.conversation()
    assert '"name":"go"' in system.content and (user.role, user.content) == ("user", "Dark.")

    def message(reply):
        return chat.answer(Exchange((), reply))["choices"][0]["message"]

    called = message('Well. {"name": "go", "arguments": {"way": "up"}}')["tool_calls"][0]
    assert called["function"] == {"name": "go", "arguments": '{"way": "up"}'}
    assert message('{"name": "fly"}') == {"role": "assistant", "content": '{"name": "fly"}'}
    forced = chat.model_copy(update={"tool_choice": "required"}).reply_schema()
    assert chat.reply_schema() is None and forced["properties"]["name"] == {"enum": ["go"]}
    for shape in ({"value": go["parameters"]}, {"json_schema": {"schema": go["parameters"]}}):
        shaped = ChatRequest(messages=said, response_format={"type": "json_schema", **shape})
        assert shaped.reply_schema() == go["parameters"]


ONE = zipped({"top\\agent.py": "", "top\\venv\\big.py": "", "../../outside.py": ""})


@pytest.mark.parametrize(
    ("files", "given", "found"),
    [
        ({"ann.ZIP": ONE}, ["ann.ZIP"], {"ann": ["top/agent.py"]}),
        ({"ann.zip": zipped({"src/agent.py": "", "docs/a.md": ""})}, ["ann.zip"], ["ann"]),
        (
            {"all.zip": zipped({"x/ann_1/a.zip": ONE, "x/bo.zip": ONE})},
            ["all.zip"],
            ["ann_1", "bo"],
        ),
        ({"all.zip": zipped({"ann.zip": ONE, "bo.zip": ""})}, ["all.zip"], ["ann", "bo"]),
        ({"c/top/ann/agent.py": "", "c/top/bo/x/agent.py": ""}, ["c"], ["ann", "bo"]),
        ({"ann/src/agent.py": "", "ann/docs/a.md": ""}, ["ann"], {"ann": ["src/agent.py"]}),
        ({"ann/bot/agent.py": "", "ann/tests/agent.py": ""}, ["ann"], {"ann": ["bot/agent.py"]}),
        ({"ann/bot/agent.py": "", "ann/maps/a": "", "ann/.git/HEAD": ""}, ["ann"], ["ann"]),
        ({"ann/mine/agent.py": "", "ann/example_submission/agent.py": ""}, ["ann"], ["ann"]),
        ({"c/ann/src/agent.py": "", "c/ann/old/agent.py": ""}, ["c"], {"ann": ["src/agent.py"]}),
        ({"c/ann/agent.py": "", "c/bo/a.md": "", "c/docs/a.md": ""}, ["c"], ["ann", "bo"]),
        (
            {os.fsdecode(b"c/Ren%c/agent.py" % letter): "" for letter in b"\xe8\xe9"},
            ["c"],
            [r"Ren\xe8", r"Ren\xe9"],
        ),
        (
            {
                "c.zip": zipped({"Zo??/agent.py": "", "bo/agent.py": ""}).replace(
                    b"o??", "oë".encode()
                )
            },
            ["c.zip"],
            ["Zoë", "bo"],
        ),
        ({"c/ann/agent.py": "", "c/ann.zip": ONE}, ["c"], ["ann", "ann.zip"]),
        ({"ann/x/agent.py": "", "bo/x/agent.py": ""}, ["ann", "bo"], ["ann", "bo"]),
        (
            {"c/ann/submission_template/agent.py": "", "c/ann/example_submission/agent.py": ""},
            ["c"],
            {"ann": ["submission_template/agent.py"]},
        ),
        (
            {
                "c/ann/agent.py": "import logs.a, bo\nfrom games import x",
                "c/bo/agent.py": "",
                "c/logs/a.py": "\ufeffimport os, deep",
                "c/deep.py": "",
                "c/games/zork_env.py": "",
                "c/.env": "HF_TOKEN=hers",
                "c/out/episodes/1.json": "",
            },
            ["c"],
            {"ann": ["ann/agent.py", "deep.py", "logs/a.py"], "bo": ["bo/agent.py"]},
        ),
    ],
)
def test_submissions_are_found_as_people_hand_them_in(tmp_path, files, given, found):
    lay_out(tmp_path, files)
    read = {x.name: sorted(x.files) for x in read_submissions([tmp_path / x for x in given])}
    assert type(found)(read) == found


def test_what_holds_no_usable_submission_is_refused_by_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(submission, "MAX_BYTES", 10)
    monkeypatch.setattr(submission, "MAX_UNPACKED", 20)
    files = {"a/notes.md": "", "b/agent.py": "#" * 11, "c.zip": zipped({"agent.py": "#" * 21})}
    lay_out(tmp_path, files)
    causes = {"a": "has no agent.py", "b": "holds over", "c.zip": "unpacks to over", "d": "is no"}
    for name, cause in causes.items():
        with pytest.raises(BadInput, match=cause):
            read_submissions([tmp_path / name])


NEWER = '''\
seen, width = {"room": "Hall"}, 6
said = (
    "{plain} "
    f"{seen["room"]!r:>{width + 1}} {{x}} {width = } "  # A comment.
    Rf"\\n{"\\n".join(f"{x}" for x in (1, 2))}"
).upper() + f"""{"""a
b""" if seen else ""}"""
raise KeyError(said)
'''


def test_the_f_strings_of_a_later_python_mean_the_same(tmp_path):
    (found,) = read_submissions([lay_out(tmp_path / "ann", {"agent.py": NEWER})])
    with pytest.raises(KeyError) as raised:
        exec(found.files["ann/agent.py"], {})
    assert raised.value.args == ("{PLAIN}  'HALL' {X} WIDTH = 6 \\N1\n2a\nb",)
    assert raised.tb.tb_next.tb_lineno == 8
