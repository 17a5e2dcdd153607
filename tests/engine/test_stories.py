import gc
import hashlib
import json
import os
import signal
import weakref
from contextlib import closing

import pytest
from helpers import DATA, by_hand, cli, fake_server, new_player, play_out

from agent.runs.player import Player
from engine import BadInput, Decision, open_game, saves
from engine.story import library, process
from engine.story.text import first_move, read_score
from ui.sessions.live_game import LiveGame
from ui.sessions.registry import Registry


@pytest.fixture
def player(story):
    with closing(open_game("boathouse")) as game:
        yield new_player(game)


def blorb(kind, data):
    chunks = b"IFRSRIdx\0\0\0\1x\0" + kind + len(data).to_bytes(4) + data
    return b"FORM" + len(chunks).to_bytes(4) + chunks


def test_an_unknown_story_gives_its_own_score_and_its_endings(player):
    seen = by_hand(player, "take key")
    assert (seen.score, seen.max_score, seen.text.split("\n")[0]) == (5, 15, "Taken.")
    assert by_hand(player, "east").outcome == "lost"
    player.session.restart()
    seen = by_hand(player, "n. n. n", "open chest then take pearl")
    assert (seen.score, seen.outcome) == (10, "won")


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("Your score is 0 (total of 350 points), in 1 move.", (0, 350)),
        ("You have so far scored -3 out of a possible 15, in 2 turns.", (-3, 15)),
        ("There is no score in this story.", (None, None)),
        ("You have 3 apples.", (None, None)),
    ],
)
def test_a_score_is_read_or_unknown(text, score):
    assert read_score(text) == score


def test_a_blorb_plays(story, tmp_path):
    (tmp_path / "b.zblorb").write_bytes(blorb(b"ZCOD", story.read_bytes()))
    with closing(open_game(tmp_path / "b.zblorb")) as game:
        assert "Wet grass" in game.reset().text


def test_bad_files_get_a_clear_error(story, tmp_path):
    code = story.read_bytes()
    for data, words in [
        (b"", "is empty"),
        (b"Dear reader, " * 20, "not a Z-machine story"),
        (code[:5000], "cut short"),
        (blorb(b"GLUL", b"Glul" + bytes(99)), "Glulx"),
        (code[:64] + bytes(len(code) - 64), "damaged"),
    ]:
        (tmp_path / "bad.z5").write_bytes(data)
        done = cli("play", "-g", tmp_path / "bad.z5")
        assert done.returncode == 2 and words in done.stderr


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
    assert "hung" in by_hand(player, "look").text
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


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("n. e. s", "n"),
        ("take lamp then north", "take lamp"),
        ("n, e", "n"),
        ("take lamp and go north", "take lamp"),
        ("take lamp and key, rope", "take lamp and key, rope"),
        ("guard, go north, e", "guard, go north"),
        ('say "stop. now". n', 'say "stop. now"'),
        ("ask Mr. Finch about it\nn", "ask Mr Finch about it"),
    ],
)
def test_first_move(line, move):
    assert first_move(line) == move


def test_an_agent_gets_one_move_a_step(player):
    assert "Boathouse" not in player.session.play(Decision("n. n. n")).observation.text


@pytest.mark.parametrize("text_only", [False, True])
def test_namesakes_are_told_apart(story, text_only):
    player = new_player("boathouse", text_only=text_only)
    by_hand(player, "take key", "n", "n", "n", "s", "s", "x reeds", "w")
    memory = player.memory
    assert [place.name for place in memory.places.values()] == ["Lawn", "Path", "Path", "Boathouse"]
    assert (memory.here.key, memory.here.visits, memory.inventory) == ("Path", 2, ("key",))
    assert memory.here.barrier("west")


def test_the_planner_wins_from_text_alone_and_does_not_die_twice(story, tmp_path):
    flags = ["-a", "planner", "-n", 100, "--text-only", "--json", "--trace", tmp_path / "t"]
    assert json.loads(cli("run", "-g", "boathouse", *flags).stdout)["won"]
    assert (tmp_path / "t").read_text().count("rotten pier") <= 1


def test_the_planner_wins_a_file_world_from_text_alone():
    assert play_out(new_player(text_only=True), steps=200) == "won"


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


def test_games_get_checks_what_it_downloads(story, tmp_path, monkeypatch):
    with fake_server(lambda *_: (200, story.read_bytes())) as url:
        env = {"LAMPLIGHT_COLLECTION": url, "LAMPLIGHT_GAMES": str(tmp_path)}
        done = cli("games", "get", "lostpig", env=env)
        assert done.returncode == 2 and "wrong checksum" in done.stderr
        assert "belong to their authors" in done.stdout and not list(tmp_path.iterdir())
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        digest, progress = hashlib.sha256(story.read_bytes()).hexdigest(), []
        monkeypatch.setattr(library, "checksums", lambda: {"lostpig.z8": digest})
        library.download("lostpig.z8", lambda done, _: progress.append(done))
    assert progress[-1] == story.stat().st_size and "lostpig.z8" in cli("games").stdout


def test_an_idle_game_frees_its_interpreter_and_comes_back(story):
    now = [0.0]
    registry = Registry(clock=lambda: now[0])
    live = registry.resume(None, "boathouse")
    by_hand(live.player, "take key")
    now[0] += 200
    registry.tend()
    assert live.session.game.interpreter is None and by_hand(live.player, "n").score == 5
    id, gone = live.id, weakref.ref(live)
    del live
    now[0] += 2000
    registry.tend()
    gc.collect()
    assert gone() is None and registry.find(LiveGame, id).player.memory.here.name == "Path"
