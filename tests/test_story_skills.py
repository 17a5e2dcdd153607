import pytest

from agent.memory import Memory
from agent.policies.planner import Planner, leads_here
from agent.prose.mentions import exits_in, things_in
from agent.prose.outcomes import judge
from engine import Observation

SHED = "Shed\nSawdust covers everything in here, and a doorway leads north."


def after(opening, *turns):
    memory = Memory()
    memory.learn(None, Observation(text=opening), opening=True)
    for command, text in [("inventory", "You are carrying nothing."), *turns]:
        memory.learn(command, Observation(text=text))
    return memory


def next_move(memory):
    return Planner(0).decide(memory.latest, memory).command


def test_exits_and_things_are_read_from_prose():
    text = "An awning shades the door to the north-east. You can see a tin cup and some rope here."
    assert exits_in(text)[0] == ("northeast",)
    assert things_in(text) == (("tin cup", "rope"), ("awning", "door"))


@pytest.mark.parametrize(
    ("command", "text", "kind"),
    [
        ("go north", "You can't go that way.", "no_exit"),
        ("go north", "The gate is closed.", "blocked"),
        ("frob cup", "That's not a verb I recognise.", "unknown"),
        ("take moon", "You can't see any such thing.", "no_item"),
        ("open gate", "It seems to be locked.", "locked"),
        ("take cup", "Taken.", None),
    ],
)
def test_outcomes(command, text, kind):
    assert getattr(judge(command, text), "kind", None) == kind


def test_it_opens_what_is_in_the_way_and_goes_through():
    blocked = ("go north", "You can't, since the iron gate is in the way.")
    assert next_move(after(SHED, blocked)) == "open gate"
    assert next_move(after(SHED, blocked, ("open gate", "You open the gate."))) == "go north"


def test_a_word_that_the_parser_lacks_is_never_used_again():
    room = f"{SHED} A trunk stands by."
    assert "examine trunk" in leads_here(after(room))
    assert "examine trunk" not in leads_here(
        after(room, ("open trunk", 'I don\'t know the word "trunk".'))
    )


def test_it_backs_out_of_the_dark():
    assert next_move(after(SHED, ("go north", "It is pitch black."))) == "go south"


def test_it_follows_a_recipe():
    kitchen = "Kitchen\nA stove stands by the wall. On the table are a knife and a red onion."
    turns = [
        ("read card", "Ingredients:\n  red onion\nDirections:\n  fry the red onion\n  prepare meal")
    ]
    for _ in range(4):
        turns.append((next_move(after(kitchen, *turns)), "You take it in hand, and it is done."))
    assert [command for command, _ in turns[1:]] == [
        "take red onion",
        "cook red onion with stove",
        "prepare meal",
        "eat meal",
    ]
