import json

import pytest
from helpers import by_hand, cases, new_player
from hypothesis import given
from hypothesis import strategies as st

from agent.models.replies import find_command, read_command

COMMANDS = [
    *("yes", "No.", "i", "N", "xyzzy", "1", "n. e", "i. n", "GET ALL", "get in boat", "the moon"),
    *('say "a or b"', "troll, hello", "Mr. Smith, follow me", "who am i", "turn dial to 3.5"),
    *("ask troll about life or death", "press 1/2", "drop a, b and c then west", "answer 42"),
    *('SAY TO OWL "THE CODE IS 12"', "put the big red ball in the small blue box under the bed"),
    *("tell guard I am late", "öffne die Tür", "take zm$10"),
]
WRAPPERS = [
    lambda x: x,
    lambda x: f"Thought: it is dark.\nAction: {x}",
    lambda x: f"Here is my move:\n\n```\n{x}\n```",
    lambda x: f"**Command:** `{x}`",
    lambda x: f"> {x}\n\nYou win.",
    lambda x: f"<think>Or go west?</think>{x}",
    lambda x: json.dumps({"thought": "Hmm.", "Action": x}),
    lambda x: f"<tool_call>{json.dumps({'name': 'play', 'arguments': {'action': x}})}</tool_call>",
    lambda x: json.dumps({"name": "play_action", "arguments": json.dumps({"action": x})}),
    lambda x: json.dumps({"tool_calls": [{"function": {"arguments": {"command": x}}}]}),
    lambda x: f"<function=play_action><parameter=action>{x}</parameter></function>",
    lambda x: f"play_action(action='{x}')",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_kept_as_typed_whatever_wraps_it(command):
    assert [read_command(wrap(command)) for wrap in WRAPPERS] == [command] * len(WRAPPERS)


@pytest.mark.parametrize(
    ("reply", "command"),
    [
        ("Sure! I think the best move here is to go north, since it is unexplored.", "go north"),
        ("The door is locked. I'll try to jimmy the door with a pin.", "jimmy the door with a pin"),
        ("I think I should examine the rug first.", "examine the rug"),
        ('Let\'s try "open window".', "open window"),
        ("Go north. This leads to the cellar.", "Go north."),
        ("Go north to explore the forest.", "Go north"),
        ("take lamp - it may help", "take lamp"),
        ("Good idea. I'll go west.", "go west"),
        ("Sure thing! Open the door.", "Open the door."),
        ("Given that it's dark, light the lamp.", "light the lamp"),
        ("Sure, here you go: take key", "take key"),
        ("I will go north because I will find treasure", "go north"),
        ("I recommend taking the lamp.", "take the lamp"),
        ("I suggest opening the box.", "open the box"),
        ("I'll ring the bell.", "ring the bell"),
        ("I would need more information.", None),
        ("I cannot go north.", None),
        ("You are in a hall. There is a door.", None),
        ("Hello! What would you like to do?", None),
        ("go north or go south", None),
        ('{"action": "go no', None),
    ],
)
def test_a_command_is_taken_out_of_talk(reply, command):
    assert read_command(reply) == command


@pytest.mark.parametrize("case", cases("action-replies.jsonl"))
def test_a_reply_as_typed_does_what_it_means(case):
    assert find_command(case["reply"]) == case["command"]
    typed = read_command(case["reply"])
    assert (typed is None) == (case["command"] is None)
    if typed:
        assert by_hand(new_player(), "e", typed) == by_hand(new_player(), "e", case["command"])


@given(st.lists(st.sampled_from([*COMMANDS, *"\"'`*{}[]():|\n", "I'll", "Action:", "Sure,"])))
def test_any_reply_gives_one_line_or_nothing(parts):
    command = read_command(" ".join(parts))
    assert command is None or (command.strip() and "\n" not in command)
