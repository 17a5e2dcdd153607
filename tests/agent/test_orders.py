"""The plain grammar, and the reading of a model's proposals."""

import random

import pytest

from agent.worm.orders import Unclear, read_order
from agent.worm.proposals import read_proposal
from agent.worm.steps import in_words

PLAIN = {
    "Left!": "turn left",
    "right 90": "turn right 90 degrees",
    "turn forty-five degrees to the left": "turn left 45 degrees",
    "hold right for 2 s": "keep turning right for 2 seconds",
    "go left for half a second": "keep turning left for 0.5 seconds",
    "circle left for a few seconds": "keep turning left for 3 seconds",
    "eat and grow": "eat",
    "hunt rival 7": "hunt rival 7",
    "eat the nearest one": "eat the nearest pellet",
    "survive with 40 px clearance": "survive with 40 px clearance",
    "survive on bearing -30": "survive on bearing -30",
    "let me know the score": "report",
    "stop running away": "not avoid",
    "reset the autopilot": "start the autopilot",
    "pause the music": "stop the music",
    "could you turn the autopilot back on?": "start the autopilot",
    "hunt for 10 seconds, then eat": "hunt for 10 seconds, then eat",
    "wait 2 seconds then turn left": "wait 2 seconds, then turn left",
    "Hunt for a minute. Pause after 1.5s": "hunt for 60 seconds, then wait 1.5 seconds, then pause",
    "after two secs, flee": "wait 2 seconds, then avoid",
    "turn left 2 times": "turn left 2 times",
    "left x3\nthen eat": "turn left 3 times, then eat",
    "left and right, twice": "turn left, then turn right, then turn left, then turn right",
    "left every 2 s twice": "turn left, then wait 2 seconds, then turn left",
    "wait a minute": "pause",
    "start a new game": "restart",
    "start playing again": "resume",
    "pause for 3 seconds, then start again": "pause for 3 seconds, then resume",
    "pause, wait 1 s, then start": "pause, then wait 1 second, then resume",
    "stop the music and then start it again": "stop the music, then play the music",
    "autopilot off, then restart it": "stop the autopilot, then start the autopilot",
    "pause, then start over": "pause, then restart",
}


@pytest.mark.parametrize("order", PLAIN)
def test_a_plain_order_is_read_whole(order):
    assert in_words(read_order(order, {})) == PLAIN[order]


@pytest.mark.parametrize(
    "order",
    [
        "find another one",
        "reset the score",
        "don't restart",
        "restart when I die",
        "turn left and hunt the big one",
        "stop hunting and running away",
        "don't hunt rival 7",
        "wait, go left",
        "turn left, in 3 seconds",
        "left 90 for 2 seconds",
        "eat the rivals",
        "3 times",
        "?!",
    ],
)
def test_any_other_is_not_read_at_all(order):
    assert read_order(order, {}) is None


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("turn, then eat", "Left or right"),
        ("left 999999999 times", "more than 20 steps"),
        ("hunt for 11 minutes", "at most 600"),
        ("wait -1 s then eat", "more than 0"),
        ("left every 2 seconds", "How many times"),
    ],
)
def test_an_order_that_cannot_be_done_says_why(order, words):
    with pytest.raises(Unclear, match=words):
        read_order(order, {})


def test_the_words_for_any_steps_are_read_back_as_those_steps():
    chance = random.Random(0)
    for _ in range(100):
        orders = chance.sample(list(PLAIN), 3)
        steps = [step for order in orders for step in read_order(order, {})]
        assert read_order(in_words(steps), {}) == steps


@pytest.mark.parametrize(
    "reply",
    [
        "turn left, then hunt",
        "Sure! Here are the commands:\n1. **Turn left**\n2. `hunt`\nGood luck out there.",
        "Turn left; ExecuteIntent hunt",
        "Turn(direction='left'), ExecuteIntent(hunt)",
        '["Turn left", "ExecuteIntent hunt"]',
        '```json\n{"command": "turn left, then hunt"}\n```',
        '{"calls": [{"name": "Turn", "args": {"direction": "Left"}}, {"name": "hunt"}]}',
        '<tool_call>{"name": "turn", "arguments": "{\\"direction\\": \\"left\\"}"}</tool_call>\n'
        '<tool_call>{"function": {"name": "ExecuteIntent", "parameters": {"intent": "hunt"}}}',
    ],
)
def test_a_proposal_is_read_in_any_shape(reply):
    assert in_words(read_proposal(reply)) == "turn left, then hunt"


def test_a_proposal_in_json_may_hold_times():
    hunt = '{"name": "ExecuteIntent", "args": {"intent": "hunt", "seconds": 3}}'
    reply = f'[{{"name": "Wait", "args": {{"seconds": 2}}}}, {hunt}]'
    assert in_words(read_proposal(reply)) == "wait 2 seconds, then hunt for 3 seconds"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I would not restart here.",
        "turn left, then dance",
        "1. turn left\n2. dance",
        "turn left\nhunt unless it is big",
        '[{"name": "Pause"}, {"name": "Tu',
        '{"name": "Turn", "args": {"direction": "up"}}',
        '{"name": "play_action", "arguments": {"action": "go north"}}',
        '{"calls": ' * 2000,
    ],
)
def test_a_proposal_is_never_read_in_part(reply):
    assert read_proposal(reply) is None
