import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.perception.command import Command, parse, spell


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("N", ("go", "north", "", "")),
        ("go north-east", ("go", "northeast", "", "")),
        ("pick up  KEY", ("take", "Key", "", "")),
        ("get up", ("get up", "", "", "")),
        ("turn on lamp", ("turn on", "lamp", "", "")),
        ("put key in box", ("put", "Key", "in", "box")),
        ("hit ship in a bottle with key", ("hit", "Ship in a Bottle", "with", "Key")),
        ("", ("", "", "", "")),
    ],
)
def test_text_is_divided_into_its_parts(text, parts):
    command = parse(text, ["Key", "Ship in a Bottle"])
    assert (command.verb, command.thing, command.preposition, command.second) == parts


names = st.lists(st.sampled_from("Key in on THE Straße İ to up n all".split()), min_size=1).map(
    " ".join
)


@given(st.sampled_from(["take", "turn on", "use"]), names, st.none() | names)
def test_a_command_comes_back_from_the_game_as_the_same_value(verb, thing, second):
    command = Command(verb, thing, *(("with", second) if second else ()))
    assert parse(spell(command)) == command
    assert parse(spell(command)) in {command}
