import os
import signal
from contextlib import closing

import pytest
from helpers import DATA, by_hand, new_player

from agent.runs.player import Player
from engine import BadInput, Decision, open_game, saves
from engine.story import process


@pytest.fixture
def player(story):
    with closing(open_game("boathouse")) as game:
        yield new_player(game)


def test_an_unknown_story_gives_its_own_score_and_its_endings(player):
    seen = by_hand(player, "take key")
    assert (seen.score, seen.max_score, seen.text.split("\n")[0]) == (5, 15, "Taken.")
    assert by_hand(player, "east").outcome == "lost"
    player.session.restart()
    seen = by_hand(player, "n. n. n", "open chest then take pearl")
    assert (seen.score, seen.outcome) == (10, "won")


@pytest.mark.parametrize(
    "line", ["take\0 key", "\\help", "look\nlook", "é" * 150, "x" * 300, "", "鍵"]
)
def test_odd_commands_leave_the_game_in_step(player, line):
    assert "interpreter" not in by_hand(player, line).text
    assert by_hand(player, "north").text.startswith("Path")


def test_it_carries_on_after_a_hang_a_freeze_and_a_kill(player, monkeypatch):
    game = player.session.game
    by_hand(player, "take key", "north")
    monkeypatch.setattr(process, "DEADLINE", 1.0)
    assert "hung" in by_hand(player, "spin").text
    os.kill(game.interpreter.child.pid, signal.SIGSTOP)
    monkeypatch.setattr(process, "SLOWEST", 2)
    assert by_hand(player, "look").text.startswith("Path")
    game.interpreter.child.kill()
    game.interpreter.child.wait()
    seen = by_hand(player, "south")
    assert (seen.text.split("\n")[0], seen.score, seen.outcome) == ("Lawn", 5, "playing")


def test_a_story_writes_no_file_and_sees_no_other_save(story, tmp_path, monkeypatch):
    monkeypatch.setattr(process, "_spare", [])
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    first = new_player("boathouse")
    by_hand(first, "take key", "save", "script", "look. save")
    assert by_hand(first, "leak").text != "Wrote 1."
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} == {"story.z5"}
    assert "brass key" in by_hand(first, "drop key", "restore", "inventory").text
    first.session.game.close()
    assert by_hand(new_player("boathouse"), "restore").score == 0


def test_an_agent_gets_one_move_a_step(player):
    assert "Boathouse" not in player.session.play(Decision("n. n. n")).observation.text


def test_saves_work_for_stories(player):
    by_hand(player, "take key", "n")
    twin = Player(saves.restore(saves.dump(player.session).encode()))
    assert twin.memory.here.name == "Path" and by_hand(twin, "s").score == 5


def test_a_format_1_story_save_opens_whole_and_no_score_is_not_0():
    seen = by_hand(Player(saves.restore((DATA / "formats/save-1-story.json").read_bytes())), "x")
    assert "typed 3 lines" in seen.text and seen.score is None


def test_without_the_extra_it_says_how_to_add_it(story, monkeypatch):
    monkeypatch.setattr(process, "_spare", [])
    monkeypatch.setattr(process, "available", lambda: False)
    with pytest.raises(BadInput, match=r"pip install \"\.\[stories\]\""):
        new_player("boathouse")
