"""Whole games from text alone, and with memory of earlier runs."""

import json

import pytest
from helpers import DATA, cli
from model_server import lamplight

import agent
from engine import BadInput


@pytest.mark.parametrize("world", ["house", "lighthouse", "wreck", "clocktower"])
def test_the_bundled_worlds_are_won_from_text_alone(world):
    assert agent.run(world, steps=100, text_only=True).won


def test_a_second_run_avoids_the_death_of_the_first(story, tmp_path):
    def deaths(run, *flags):
        trace = tmp_path / "trace.jsonl"
        run("run", "-g", story, "-a", "planner", "--text-only", "--trace", trace, *flags)
        lines = [json.loads(line) for line in trace.read_text().splitlines()]
        assert lines[-1]["observation"]["outcome"] == "won"
        return sum(line["observation"]["outcome"] == "lost" for line in lines)

    unlucky = next(seed for seed in range(10) if deaths(lamplight, "--seed", seed))
    flags = ("--seed", unlucky, "--memory", tmp_path / "memory.jsonl")
    # Each has its own process, so only the file can carry the lesson over.
    assert [deaths(cli, *flags), deaths(cli, *flags)] == [1, 0]


def test_memory_makes_a_lost_game_winnable(tmp_path):
    def attempt(memory):
        return agent.run("lighthouse", steps=22, text_only=True, memory=memory).won

    assert not attempt(None)
    assert any(attempt(tmp_path / "memory.jsonl") for _ in range(3))


def test_a_wrong_memory_is_refused_and_left_whole(tmp_path):
    memory, notes = tmp_path / "memory.jsonl", tmp_path / "notes.txt"
    agent.run("house", steps=5, memory=memory)
    notes.write_text("milk")
    kept = memory.read_bytes()
    with pytest.raises(BadInput, match="opens differently"):
        agent.run("lighthouse", memory=memory)
    with pytest.raises(BadInput, match="Line 1 is not a step"):
        agent.run("house", memory=notes)
    with pytest.raises(BadInput, match="Can't keep a memory"):
        agent.run("house", memory=tmp_path)
    assert lamplight("run", "--memory", memory, "--trace", memory)[0] == 2
    assert (memory.read_bytes(), notes.read_text()) == (kept, "milk")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_memory_of_format_1_is_carried_on(encoding, tmp_path):
    sample = min((DATA / "formats" / "results-1" / "traces").iterdir()).read_text()
    memory = tmp_path / "memory.jsonl"
    memory.write_text(sample.rstrip(), encoding)
    result = agent.run("house", steps=1, memory=memory)
    assert result.rooms > agent.run("house", steps=1).rooms
    assert memory.read_text().splitlines()[:-1] == sample.splitlines()
