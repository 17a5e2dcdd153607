"""Reading a model's replies, and wording them as commands."""

import pytest
from helpers import cli
from transcripts import after

from agent.models.base import Token
from agent.planning.inquiry import Inquiry
from agent.planning.odds import read_odds
from agent.planning.questions import Answer, Question
from agent.planning.reading import read_reasoned

MILL = "Mill\nFlour dust hangs in the air around a hopper and a gate.\nA baker is here."
HELD = ("inventory", "You are carrying:\n  a brass key\n  an oat sack")
DEED = Question("deed", "Shop", "jumble", "It would repay a rummage.")
PARTNER = Question("partner", "Shop", "nail", "Loose.", ("claw hammer", "mitten", "mallet"))


def odds(question, reply="", *tokens):
    return {guess.words: guess.odds for guess in read_odds(question, reply, tokens)}


def test_the_odds_are_those_of_the_token_after_the_lead():
    verbs = ((" search", 0.4), (" Search", 0.1), (" rumm", 0.2), (" the", 0.1), (" admire", 0.05))
    tokens = Token("I", (("I", 0.9), ("Push", 0.1))), Token(" search", (*verbs, (" quit", 0.1)))
    assert odds(DEED, "I search", *tokens) == {"search": 0.5, "rummage": 0.2, "nothing": 0.05}
    unled = Token("Lift", (("Lift", 0.7),)), Token(" it", ((" it", 1.0),))
    assert odds(DEED, "Lift it", *unled) == {"lift": 0.7}


def test_a_token_shares_its_odds_among_the_things_that_it_may_begin():
    token = Token(" hammer", ((" hammer", 0.5), (" m", 0.2), (" anvil", 0.2), (" none", 0.1)))
    assert odds(PARTNER, "", token) == {
        "claw hammer": 0.5,
        "mitten": 0.1,
        "mallet": 0.1,
        "nothing": 0.1,
    }


def test_with_no_odds_a_list_is_ranked():
    assert odds(DEED, "I search, lift or kick it") == {"search": 0.5, "lift": 0.25, "kick": 0.12}
    assert odds(PARTNER, "The claw hammer or a mallet") == {"claw hammer": 0.5, "mallet": 0.25}
    assert odds(PARTNER, "None of the above.") == {"nothing": 0.5}


@pytest.mark.parametrize(
    ("kind", "reply", "guesses"),
    [
        ("need", "A recipe is no use. Answer: none of the above", []),
        ("need", "**Answer:** the hammer (it hits)", ["claw hammer"]),
        ("need", "A mallet hits things.", ["mallet"]),
        ("word", "It leaves at 23:47. Answer: 23:47", ["2347"]),
        ("word", "Answer: seven", ["7"]),
        ("word", "I really couldn't tell you.", []),
        ("riddle", 'The answer is "a clock".', ["clock"]),
        ("choice", "Answer: mallet, mitten", ["mallet, then mitten, then claw hammer"]),
        ("pair", "Answer: mitten and mallet", ["mitten, then mallet"]),
    ],
)
def test_a_reasoned_reply_is_read(kind, reply, guesses):
    question = Question(kind, "Shop", "nail", "Loose.", PARTNER.options)
    assert [guess.words for guess in read_reasoned(question, reply)[0]] == guesses


@pytest.mark.parametrize(
    ("reply", "commands"),
    [
        ("Answer: Pour the oat sack into the hopper; go north", ["pour sack into hopper"]),
        ("Answer: use the key to open the gate", ["open gate with key"]),
        (
            "Answer: use key on gate, use sack on baker",
            ["unlock gate with key", "give sack to baker"],
        ),
        ("1. ask baker for flour\n2. examine gate\n3. restart", ["ask baker about flour"]),
        ("Answer: ride the unicorn; put coal in hopper; kick gate", ["kick gate"]),
        ("Answer: shake hopper to open gate; put key in oven", ["shake hopper"]),
        ("1) type 4417\n2) turn the hopper to 3", ["type 4417", "turn hopper to 3"]),
        ("I have no idea.", []),
    ],
)
def test_next_steps_are_worded_on_what_is_there_and_the_idle_ones_dropped(reply, commands):
    memory, inquiry = after(MILL, HELD), Inquiry()
    things = ("hopper", "gate", "baker")
    question = Question("scene", memory.here.key, "Mill", "", things, held=("key", "sack"))
    inquiry.add(Answer(question, memory.steps, *read_reasoned(question, reply)), memory)
    assert [str(idea.next_try(memory)[0]) for idea in inquiry.ideas] == commands


def test_without_specialists_our_own_worlds_are_read_as_any_prose():
    def first_moves(*flags):
        run = cli("run", "-g", "house", "-a", "planner", "--text-only", "-n", 3, "-v", *flags)
        return run.stdout

    assert "inventory" not in first_moves()
    assert "inventory" in first_moves("--no-specialists")
