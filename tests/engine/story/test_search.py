"""The search of a story, in this process, where a budget of commands makes it repeat."""

import os
import signal
from contextlib import closing

import pytest

from engine.story.search.forms import forms_of
from engine.story.search.positions import KEY, Move
from engine.story.search.runner import Runner
from engine.story.search.search import Search
from engine.story.search.snapshots import Snapshot
from engine.story.search.tables.objects import ObjectTable
from engine.story.search.tables.vocabulary import Vocabulary
from engine.story.search.tries import Tries
from engine.story.worker import signed_score


@pytest.fixture(scope="module")
def windmill(compiled):
    code = compiled("windmill", "-D").read_bytes()  # With the verbs that cheat.
    with closing(Runner(code, 0, [])) as runner:
        yield code, runner


@pytest.fixture(scope="module")
def park(compiled):
    code = compiled("park").read_bytes()
    with closing(Runner(code, 0, [])) as runner:
        yield code, runner


def commands(position):
    return [move.command for move in position.walkthrough()]


def test_the_tables_give_each_thing_its_words_and_each_action_one_form(windmill):
    code, _ = windmill
    vocabulary = Vocabulary(code)
    things = {thing.name: thing.words for thing in ObjectTable(code, vocabulary).objects.values()}
    assert things["iron key"] == ("iron", "key") and things["doormat"] == ("mat", "doormat")
    patterns = {form.pattern for form in forms_of(code, vocabulary)}
    assert {"look under X", "give X to Y", "ask X about T", "north"} <= patterns
    assert vocabulary.find("purloin")
    verbs = {pattern.split()[0] for pattern in patterns}
    assert not verbs & {"purloin", "gonear", "save", "restart", "quit", "undo", "offer"}


def test_it_solves_each_kind_of_puzzle_and_leaves_no_needless_deed(windmill):
    code, runner = windmill
    search, limit = Search(code, runner, seed=0), runner.tried + 30_000
    while not search.is_complete and runner.tried < limit:
        search.step(lambda: True)
    search.finish(lambda: True)
    found = commands(search.best)
    assert (search.best.score, search.best.outcome) == (50, "won")
    assert found[found.index("pull lever") :][:3] == ["pull lever", "yes", KEY]
    assert "eat cheese" not in found and len(found) <= 35


def test_it_readies_things_and_takes_the_points_of_a_flaw_only_once(compiled):
    code = compiled("fairground").read_bytes()
    with closing(Runner(code, 0, [])) as runner:
        search = Search(code, runner, seed=0)
        while runner.tried < 2500:
            search.step(lambda: True)
    found = commands(search.best)
    assert search.best.score == 30 and found.count("drop hoop") == 1
    assert {"tie scarf to post", "put medal in chest"} <= set(found)


@pytest.mark.parametrize(
    ("read", "most", "score"), [(255, 10, -1), (200, 100, -56), (12, 10, 12), (255, 350, 255)]
)
def test_a_score_below_zero_is_not_taken_for_a_high_one(read, most, score):
    assert signed_score(read, most) == score


def test_shortening_takes_out_loops_and_deeds_that_nothing_needs(windmill):
    search = Search(*windmill, seed=0)
    long = (
        "west, take brick, east, look under mat, jump, west, east, take key, unlock door with key"
    )
    search.follow([Move(command) for command in long.split(", ")])
    search.shorten(lambda: True)
    assert commands(search.best) == ["look under mat", "unlock door with key"]


@pytest.mark.parametrize(
    ("long", "short"),
    [
        pytest.param(
            "north, north, southeast, push bell",
            "down, push bell",
            id="a way that the search never tried",
        ),
        pytest.param(
            "take ticket, north, take feather, north, southeast, push bell",
            "down, push bell",
            id="past needless deeds",
        ),
        pytest.param(
            "north, sing, north, southeast, touch keeper",
            "down, sing, touch keeper",
            id="with a deed that does as well elsewhere",
        ),
        pytest.param(
            "take ticket, north, north, southeast, push bell, south, west, north, north, east",
            "down, push bell, north",
            id="to a walk that scores",
        ),
        pytest.param(
            "take ticket, north, north, east, south, put ticket in slot",
            "take ticket, north, north, east, south, put ticket in slot",
            id="not past points, nor by a way that costs later ones",
        ),
    ],
)
def test_the_last_shortening_takes_shortcuts_and_keeps_the_score(park, long, short):
    search = Search(*park, seed=0)
    score = search.follow([Move(command) for command in long.split(", ")]).score
    search.finish(lambda: True)
    assert (commands(search.best), search.best.score) == (short.split(", "), score)


def test_shortening_between_climbs_takes_no_shortcut_and_nor_does_a_finish_with_no_time(park):
    search, long = Search(*park, seed=0), ["north", "north", "southeast", "push bell"]
    search.follow([Move(command) for command in long])
    search.shorten(lambda: True)
    search.finish(lambda: False)
    assert commands(search.best) == long


def test_a_hang_a_halt_and_a_kill_each_cost_at_most_one_command(compiled):
    with closing(Runner(compiled("unruly").read_bytes(), 0, [])) as runner:
        first = runner.opening.reply
        start = Snapshot(first.patch, first.registers)
        replies = runner.try_each(start, ["look", "babble", "bet", "recurse", "look"])
        assert [reply and reply.text[:5] for reply in replies] == [
            "Vault",
            None,
            "The d",
            None,
            "Vault",
        ]
        assert runner.harmful == {"babble"}
        os.kill(runner._child.pid, signal.SIGKILL)
        assert len(runner.play(start, ["look", "bet", "babble", "look"])) == 2
        assert runner.harmful == {"babble"}


def test_jobs_share_out_the_guesses_and_none_is_tried_twice_in_one_situation():
    due = []
    for job in range(3):
        tries = Tries(job, 3)
        tries.begin(situation=1, effort=2, is_hindered=False)
        due.append({key for key in range(300) if tries.is_due(0, (key, 7))})
        assert not any(tries.is_due(10, (key, 7)) for key in due[-1])
    assert sorted(key for keys in due for key in keys) == list(range(300))
