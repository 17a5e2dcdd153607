import json

import pytest
from helpers import DATA, Scripted, live_game, new_player
from model_server import both_apis, flags_for, lamplight, model_server, settings_for

from agent.models.asker import Asker, Options
from agent.models.prompts import built_in
from agent.models.prompts_file import read_prompts
from agent.policies.state_prompt import state_values
from agent.runs.player import Player
from agent.runs.trace import read_trace, trace_text
from engine import BadInput
from engine.recording import Recording
from engine.session import Session
from evaluation.store import read_episodes
from evaluation.tables import episode_table, summary_table
from ui.page.views.board import play_panels

SAMPLE = DATA / "formats" / "prompts-1.yaml"


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.yaml").write_text(text, encoding)
    return read_prompts(tmp_path / "mine.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_what_is_printed_reads_back_as_every_prompt(tmp_path, encoding):
    printed = lamplight("prompts")[1]
    assert read(tmp_path, printed, encoding) == built_in()
    assert all(f"\n{name}:" in printed for name, _ in built_in().entries)


def test_a_file_replaces_only_what_it_names(tmp_path):
    prompts = read(tmp_path, 'Direct: \'{"in": "{{ room }}"}\'\nchat:\n  system:\n')
    assert prompts["direct"].text({"room": "Hall"}) == '{"in": "Hall"}'
    assert [x.role for x in prompts["chat"].messages({"text": "Hi"})] == ["user"]
    assert prompts["react"] == built_in()["react"] and prompts.digest != built_in().digest


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("drect: {user: Go}", 'no prompt "drect". Did you mean "direct"?'),
        ("direct: {usr: Go}", 'in direct: there is no part "usr"'),
        ("direct: In the {rom}", "in direct: there is no placeholder {rom}. Did you mean {room}?"),
        ("chat: {system: '{text.__class__}'}", "no placeholder {text.__class__}"),
        ("chat: {examples: [{user: '{x}', assistant: n}]}", "no placeholder {x}"),
        ("chat: {examples: [{user: Hi}]}", "examples > 0 > assistant"),
        ("chat: {temperature: hot}", "in chat, at temperature"),
        ("chat: [a, b]", "in chat: write its parts"),
        ("chat: a\nchat: b", "written twice"),
        ("format: 3", "is format 3"),
        ("Play well.", "names no prompt"),
        pytest.param("#" * 200_001, "at most 200 kB", id="large"),
    ],
)
def test_a_fault_in_the_file_is_named(tmp_path, text, words):
    with pytest.raises(BadInput) as error:
        read(tmp_path, text)
    assert words in str(error.value)


def test_a_question_for_direct_in_format_1_gets_none_of_our_examples(tmp_path):
    values = state_values(new_player().memory)
    old = read(tmp_path, "format: 1\ndirect: '{room}|{objects}|{visited}|{exits}'")["direct"]
    (message,) = old.messages(values)
    assert message.content.endswith("|none|Hall|north*, east*, west*, south*")
    new = read_prompts(SAMPLE.with_name("prompts-2.yaml"))["direct"]
    assert new.examples == built_in()["direct"].examples
    assert new.messages(values)[-1].content == "frontier: north, east, west, south"


def test_values_are_text_and_turns_come_in_order():
    model = Scripted("up")
    asker = Asker(model, options=Options(prompts=read_prompts(SAMPLE)))
    asker.ask("chat", {"goal": None, "text": "{goal} \\1"}, history=[("{text}", "down")])
    assert [(x.role, x.content) for x in model.requests[0].messages] == [
        ("system", "Play boldly."),
        ("user", "A cave. A ladder leads up."),
        ("assistant", "climb ladder"),
        ("user", "{text}"),
        ("assistant", "down"),
        ("user", "Game: {goal} \\1"),
    ]


@both_apis
def test_the_options_reach_the_server_the_trace_and_the_results(provider, tmp_path):
    with model_server("switch") as server:
        flags = ["--prompts", SAMPLE, "--temperature", 0, "--think", *flags_for(server, provider)]
        sweep = ["eval", "-g", "house", "-a", "chat", "-n", 2, "-o", tmp_path, "--json"]
        (episode,) = json.loads(lamplight(*sweep, *flags)[1])["episodes"]
        status, _, err = lamplight(*sweep, *flags, "--temperature", 1)
    assert status == 2 and "other settings (temperature)" in err
    assert (episode["temperature"], episode["think"], episode["history"]) == (0, True, 20)
    assert episode["prompts"] == read_prompts(SAMPLE).digest
    assert episode["model_digest"] == ("d-switch" if provider == "ollama" else None)
    kept = json.loads((tmp_path / "settings.json").read_text())["prompts"]
    assert kept["chat"]["system"].startswith("Play boldly.")
    line = (tmp_path / "traces" / f"{episode['id']}.jsonl").read_text().splitlines()[-1]
    (call,), chat = json.loads(line)["calls"], server.chats[-1]
    assert (call["messages"], call["reply"], chat.temperature) == (chat.messages, "go east", 0)
    assert call["thinking"] and len(call["messages"]) == 6


def test_a_trace_keeps_the_keepers_calls_with_the_turn_that_they_answer():
    with model_server("able") as server:
        live, _ = live_game("lighthouse", settings_for(server, "ollama", "able"))
        for command in ("take lantern", "say anyone home", "north", "say what a storm", "look"):
            live.command(command, None)
    lines = [json.loads(line) for line in trace_text(live.player.log).splitlines()]
    assert [bool(line["calls"]) for line in (lines[0], *lines[3:])] == [False, True, False]
    assert [x["messages"] for line in lines for x in line["calls"]] == [
        chat.messages for chat in server.chats if "hello" not in str(chat.messages[-1]).lower()
    ]  # Greetings only warm the model up, and are sent whenever it is idle.


def test_format_2_results_open_with_their_calls():
    folder = DATA / "formats" / "results-2"
    records = [
        *read_episodes(folder).values(),
        *read_episodes(folder.with_name("results-1")).values(),
    ]
    assert sorted(summary_table(episode_table(records))["agent"]) == ["chat", "planner"]
    turns = read_trace(next((folder / "traces").iterdir()).read_bytes())
    replay = Player(Session(Recording(turns[-1].observation), turns=turns))
    assert [call.name for call in replay.calls()] == ["chat", "chat"]
    assert "<b>assistant</b>\ngo east" in play_panels(replay)["inspector"]
    assert play_panels(new_player())["inspector"] == ""
