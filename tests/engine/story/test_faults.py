"""Whatever stops a story from being replayed, and whichever move needed that, nothing is lost."""

import errno
import signal
import threading
from contextlib import closing

import pytest
from helpers import by_hand, new_player

from engine import BadInput, open_game, saves
from engine.errors import Busy
from engine.story import game as story_game
from engine.story import process


def full_disk(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


def crash(*_):
    raise process.Crashed("crashed")


FAULTS = [
    ("engine.story.process._slots", threading.Semaphore(0), "already in play"),
    ("tempfile.mkdtemp", full_disk, "No space left"),
    ("subprocess.Popen", full_disk, "No space left"),
    ("engine.story.process.Interpreter._receive", crash, "could not start"),
    ("pathlib.Path.write_bytes", full_disk, "No space left"),
    ("engine.story.process.Interpreter.step", crash, "interpreter crashed"),
]


def test_a_failed_move_leaves_a_story_as_it_was(story, monkeypatch):
    monkeypatch.setattr(process, "PATIENCE", 0)
    with closing(open_game("boathouse")) as game:
        session = (player := new_player(game)).session
        by_hand(player, "take key", "save", "north")
        before = saves.dump(session), game.observe()
        game.close()
        process.dismiss_spare()
        free = process._slots._value
        moves = [lambda: by_hand(player, "south"), lambda: by_hand(player, "restore")]
        for target, fault, words in FAULTS:
            # A restart types no command, so it can't meet the last of these.
            for move in moves + [session.restart] * (not target.endswith("step")):
                with monkeypatch.context() as patch, pytest.raises(BadInput, match=words):
                    patch.setattr(target, fault)
                    move()
                assert (saves.dump(session), game.observe()) == before, target
        assert process._slots._value >= free
        seen = by_hand(player, "south")
        assert (seen.text.split("\n")[0], seen.score) == ("Lawn", 5)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSEGV])
def test_a_move_is_played_though_its_interpreter_dies_under_it(story, dying, how):
    with closing(open_game("boathouse")) as game:
        player = new_player(game)
        deaths = dying("take key", [how])
        seen = by_hand(player, "take key")
        assert (deaths, seen.score, seen.correction, player.session.steps) == ([], 5, None, 1)


def test_an_interpreter_that_is_always_killed_costs_no_step(story, dying, monkeypatch):
    monkeypatch.setattr(story_game, "PAUSES", [0])
    with closing(open_game("boathouse")) as game:
        player = new_player(game)
        dying("take key", [signal.SIGKILL] * 2)
        with pytest.raises(Busy, match="was killed"):
            by_hand(player, "take key")
        assert player.session.steps == 0 and by_hand(player, "take key").score == 5
