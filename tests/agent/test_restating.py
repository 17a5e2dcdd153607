"""A model restates a person's line. It is kept to their words, and nobody else gets its help."""

from contextlib import closing

import pytest
from helpers import Scripted, adventure

from agent.models.asker import Asker
from agent.restating.restater import Restater, commands_in
from agent.runs.player import Player
from engine import Decision, open_game, saves
from engine.session import Session

WORLD = """
start: Quay
goal: {done: adrift}
carrying: [knife, pear]
rooms:
  Quay: {items: [rope, sphinx, lever, ruby]}
items:
  rope: {fixed: true}
  sphinx: {fixed: true}
  lever: {fixed: true}
  ruby: {hidden: true}
rules:
  - {on: cut rope with knife, then: {say: It parts., score: 1}}
  - {on: pull lever, then: {say: Clunk., score: 1}}
  - {on: answer shadow, then: {say: Right., score: 1}}
  - {on: answer pear, then: {say: Right too., score: 1}}
  - {on: plover, then: {set: adrift, reveal: ruby}}
"""
IN_OWN_WORDS = "have a go at the hawser with my blade"


def play(line, reply, game=None, by="person"):
    """The player after a line, and the model's requests."""
    model, player = Scripted(reply), Player(Session(game or adventure(WORLD)))
    restater = Restater(lambda: Asker(model))
    player.play_typed(Decision(line, decided_by=by), None, restater=restater)
    return player, model.requests


def test_the_first_command_that_the_game_takes_is_played_and_can_be_undone():
    player, _ = play(IN_OWN_WORDS, "wave rope; cut rope with knife; pull lever")
    turn = player.session.turns[-1]
    assert turn.observation.text.startswith("(taking that as: cut rope with knife)\n\nIt parts.")
    assert (turn.observation.score, turn.observation.turn) == (1, 1)
    assert len(player.log[-1].calls) == 1
    assert saves.restore(saves.dump(player.session).encode()).turns[-1].typed == IN_OWN_WORDS
    assert player.session.play(Decision("undo", decided_by="person")).observation.score == 0


def test_the_model_is_shown_no_answer_magic_word_or_hidden_thing():
    _, [request] = play(IN_OWN_WORDS, "none")
    shown = request.messages[-1].content
    assert all(word in shown for word in ("cut", "pull", "rope", "knife", IN_OWN_WORDS))
    assert not any(word in shown for word in ("shadow", "plover", "ruby", "parts"))


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("riddle me this, old stone face", "answer shadow"),
        ("blurt out some fruit or other", "answer pear"),
        ("mumble a magic charm", "plover"),
        ("have a go at the rope with the pear", "cut rope with knife"),
        ("have a go at the rope with something", "cut rope with knife"),
        ("meddle with the sphinx", "pull lever"),
        ("knock the whole lever over on its side", "pull lever"),
        ("I don't want to pull the lever. It looks nasty", "pull lever"),
        ("yank on anything except the lever", "pull lever"),
        ("yank on that there doodad, not the lever", "pull lever"),
        (IN_OWN_WORDS, "look. pull lever"),
        (IN_OWN_WORDS, "look then pull lever"),
        ("begone foul world", "restart"),
    ],
)
def test_a_model_that_solves_it_for_the_player_is_not_followed(line, reply):
    player, requests = play(line, reply)
    turn = player.session.turns[-1]
    assert requests and (turn.restated, turn.observation.score) == (None, 0)


@pytest.mark.parametrize(
    ("line", "by"),
    [
        *((line, "person") for line in ("pull lever", "push lever", "undo", "x rope", "")),
        *((line, "person") for line in ("never touch the lever", "do whatever frees the boat")),
        *(
            (line, "person")
            for line in ("should I yank it?", "win this for me", "pull lever. just kidding")
        ),
        *((IN_OWN_WORDS, by) for by in ("client", "model", "planner")),
    ],
)
def test_these_lines_never_wait_for_the_model(line, by):
    assert play(line, "pull lever", by=by)[1] == []


def test_a_failing_model_leaves_the_games_own_answer():
    player, _ = play(IN_OWN_WORDS, "")
    assert player.session.turns[-1].observation.text == adventure(WORLD).step(IN_OWN_WORDS).text


@pytest.mark.parametrize(
    ("reply", "commands"),
    [
        ('1. "Cut rope".\n2) `pull lever`', ["cut rope", "pull lever"]),
        ("None; pull lever", []),
        ("a; b; a; c; d", ["a", "b", "c"]),
    ],
)
def test_commands_are_read_out_of_a_reply(reply, commands):
    assert commands_in(reply) == commands


def test_a_story_tries_commands_aside_and_plays_only_one(story):
    with closing(open_game(story)) as game:
        player, [request] = play("pocket that shiny doodad", "eat lawn; take key", game)
        assert "brass key" in request.text
        assert (game.commands, game.observe().score) == (["take key"], 5)
        assert player.session.turns[-1].observation.text.startswith("(taking that as: take key)")
        assert "brass key" in player.memory.inventory
        for line in ("eat key", "north"):
            assert play(line, "take key", game)[1] == []


@pytest.mark.parametrize("line", ["north", "n", "go north", "up", "go up", "open the door"])
def test_a_walk_that_is_refused_never_waits_for_the_model(line):
    player = Player(Session(open_game("house")))
    player.session.play(Decision("east"))
    model = Scripted("go west")
    restater = Restater(lambda: Asker(model))
    turn = player.play_typed(Decision(line, decided_by="person"), None, restater=restater)
    assert turn.observation.correction and model.requests == []
