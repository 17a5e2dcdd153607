import json
import signal
import subprocess
from contextlib import closing

import pytest
from helpers import DATA, LAMPLIGHT, by_hand, cli, new_player

from engine import open_game
from engine.errors import BadInput
from engine.solving import walkthrough_file
from engine.solving.hints import NOTHING, hint_steps
from engine.solving.solver import Effort, Solver


def test_the_commands_reach_their_score_when_they_are_piped_to_play(story, tmp_path):
    file = tmp_path / "walkthrough.txt"
    found = json.loads(cli("solve", "-g", story, "--jobs", 2, "--json", "-o", file).stdout)
    assert (found["score"], found["max_score"], found["won"]) == (15, 15, True)
    assert (
        len(found["commands"]) == 6
        and walkthrough_file.read(file, "boathouse") == found["commands"]
    )
    last = json.loads(
        cli("play", "-g", story, "--json", stdin=file.read_text()).stdout.splitlines()[-1]
    )
    assert (last["score"], last["outcome"]) == (15, "won")


def test_ctrl_c_keeps_the_best_which_is_never_less_than_the_earlier_result(compiled, tmp_path):
    file = tmp_path / "windmill.json"
    earlier = ["look under mat", "take key", "unlock door with key"]
    file.write_text(json.dumps({"format": 1, "game": "windmill", "commands": earlier}))
    command = [*LAMPLIGHT, "solve", "-g", compiled("windmill"), "--seconds", "600", "-o", file]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        assert "score" in run.stderr.readline()
        run.send_signal(signal.SIGINT)
        printed, said = run.communicate(timeout=60)
    kept = json.loads(file.read_text())
    assert run.returncode == 0 and "Traceback" not in said
    assert kept["score"] >= 10 and kept["commands"] == printed.splitlines()


@pytest.mark.parametrize("name", ["walkthrough-1.txt", "walkthrough-1.json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_stored_format_opens(name, encoding, tmp_path):
    text = (DATA / "formats" / name).read_text().replace("\n", "\r\n")
    (tmp_path / name).write_bytes(text.encode(encoding))
    player = new_player("house")
    assert by_hand(player, *walkthrough_file.read(tmp_path / name, "House")).outcome == "won"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("north\nsouth\n", "isn't a result of solve"),
        ("[1, 2]", "isn't a result of solve"),
        ("# Lamplight walkthrough, format 1, for mill\nnorth", "for mill, and not house"),
        ("# Lamplight walkthrough, format 9, for house\nnorth", "is format 9"),
    ],
)
def test_a_file_that_is_no_result_for_this_game_is_refused(text, message, tmp_path):
    (tmp_path / "mine.txt").write_text(text)
    with pytest.raises(BadInput, match=message):
        walkthrough_file.read(tmp_path / "mine.txt", "house")


def hint_for(game):
    return hint_steps(Solver(game, Effort(seconds=60, next_only=True)).run())


def test_a_hint_in_a_story_is_the_place_the_thing_and_the_command(compiled):
    with closing(open_game(compiled("windmill"))) as game:
        game.reset()
        game.step("west")
        assert hint_for(game) == [
            "The way on is in Yard.",
            "It has to do with: doormat.",
            "To get there: east. Then type: look under doormat",
        ]
        assert game.commands == ["west"]


def test_a_world_that_is_past_winning_gets_no_hint_and_one_that_is_not_does():
    game = open_game("lighthouse")
    assert hint_for(game)[1:] == ["It has to do with: lantern.", "Type: take lantern"]
    for _ in range(35):
        game.step("wait")
    assert hint_for(game) == [NOTHING]


def test_a_story_with_no_score_is_solved_for_its_ending(compiled):
    with closing(open_game(compiled("untitled"))) as game:
        game.reset()
        solution = Solver(game, Effort(seconds=3)).run()
    assert (solution.score, solution.outcome) == (None, "ended")
