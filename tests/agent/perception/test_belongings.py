import pytest

from agent.memory import Memory
from agent.perception.prose.listings import listed
from agent.perception.readers import Perception
from engine.game import Observation

ROOM = "Attic\nA low room under the eaves.\n\nYou can see an oil lantern and a tin whistle here."
CARRYING = "You are carrying:\n  a canvas bag (open)\n    a red key\n  a blue key\n  six coins"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("You are empty-handed.", []),
        ("You're not carrying anything.\n\nA bell rings.", []),
        ("Ug have:\n  club (heavy)\n  two rock", ["club", "rock"]),
        ("You have:\nA jug\nThe jug contains:\n  A quantity of milk", ["jug", "milk"]),
        ("Inventory:\n- a rope\n- a pile of sand", ["rope", "pile of sand"]),
        ("You aren't holding anything, but you're wearing a hat.", ["hat"]),
        ("You have a black and white flag and a pen. You are tired.", ["black white flag", "pen"]),
        ("I'm carrying a box, inside which is a pin, and a cap (worn).", ["box", "pin", "cap"]),
        ("Nothing has changed in the garden.", None),
        ("You have to answer the question first.", None),
    ],
)
def test_an_inventory_in_any_layout(text, names):
    found = listed(text)
    assert (found if found is None else [x.split()[-1] for x in found]) == (
        names and [x.split()[-1] for x in names]
    )


@pytest.mark.parametrize(
    ("turns", "gained", "lost"),
    [
        ([("take lamp", "Taken.")], {"oil lantern"}, set()),
        ([("x whistle", "It is dented."), ("get it", "You pluck it up.")], {"tin whistle"}, set()),
        ([("take whistle", "It seems to belong to the owl.")], set(), set()),
        ([("blow whistle", "(first taking the tin whistle)\nPeep.")], {"tin whistle"}, set()),
        ([("wait", "The owl hands you a feather and flies off.")], {"feather"}, set()),
        ([("score", "This gives you the rank of Novice.")], set(), set()),
        ([("put blue key in bag", "Done.")], set(), set()),
        ([("drop blue key", "Dropped.")], set(), {"blue key"}),
        ([("drop bag", "Dropped.")], set(), {"canvas bag", "red key"}),
        ([("drop bag", "You'd rather not.")], set(), set()),
        ([("put coin in slot", "Clink.")], set(), set()),
        ([("wait", "A rat snatches your blue key and runs.")], set(), {"blue key"}),
        ([("inventory", "The owl's stare holds you still.")], set(), set()),
    ],
)
def test_what_is_carried_follows_the_text(turns, gained, lost):
    memory = Memory()
    perception = Perception(memory)
    for command, text in [(None, ROOM), ("inventory", CARRYING), *turns]:
        memory.learn(perception.read(command, Observation(text=text), opening=command is None))
    before = {"canvas bag", "red key", "blue key", "coins"}
    assert set(memory.inventory) == before - lost | gained
    assert not gained & set(memory.here.things)


@pytest.mark.parametrize(
    ("answer", "names"),
    [
        ("You are carrying a saw. You are wearing a cap.\n   Pip hums a tune.", ["saw", "cap"]),
        ("You are carrying a saw. Pip is carrying a bone.", ["saw"]),
        ("Pip is carrying a bone.\n\nYou are carrying:\n  a saw", ["saw"]),
        ("Pip yawns. You are empty-handed.", []),
        ("You are carrying:\n  a saw\n  Pip hums a tune.\nPip is holding a bone.", ["saw"]),
        ("You are holding:\nA saw.\nA box of nails.\nPip wags his tail.", ["saw", "box"]),
        ("You are carrying:\n  A tin and leather case\n  no biscuits", ["tin and leather case"]),
        ("You are carrying a black and white cap and a saw.", ["black and white cap", "saw"]),
        ("You are holding:\n  your cap.\n  Old Tom's oar.", ["cap", "old tom's oar"]),
        ("You are carrying a cup and hot water.", ["cup", "hot water"]),
    ],
)
def test_an_inventory_has_whole_names_and_no_remarks(answer, names):
    assert list(listed(answer)) == names
