"""The scripted character, and lines that hold only in some states."""

import re

import pytest
from helpers import adventure

from engine import open_game
from engine.adventure.dialogue.script import Script
from engine.adventure.play import snapshot
from engine.errors import BadInput

KEEPER = ("thing", "Keeper")
DEEDS = [
    ("Shore", "take lantern"),
    ("Shore", "drop lantern"),
    ("Keeper's Cottage", "take matches"),
    ("Keeper's Cottage", "give lantern"),
    ("Keeper's Cottage", "talk about the cellar"),
    ("Keeper's Cottage", "talk about the logbook"),
    ("Keeper's Cottage", "read logbook"),
    ("Lighthouse Base", "take oil can"),
    ("Cellar", "take fuse"),
    ("Lamp Room", "use oil can on lamp"),
    ("Lamp Room", "use fuse on lamp"),
]


def gone(world, item):
    return not world.get("place", item)


# What a line claims, and when that is so. These read where the items are, not the lines' flags.
CLAIMS = {
    "nail is empty|nail's empty|[Bb]ring me the lantern": lambda w: not gone(w, "lantern"),
    "want it back|fetch my lantern": lambda w: (
        not gone(w, "lantern") and "lantern" not in w.inventory
    ),
    "back on its nail|brought my lantern": lambda w: gone(w, "lantern"),
    "lantern in your hand|that lantern first": lambda w: "lantern" in w.inventory,
    "gave you the brass key|Take the brass key": lambda w: "brass key" not in w.contents(KEEPER),
    "logbook's yours|gave you the logbook": lambda w: "logbook" not in w.contents(KEEPER),
    "Nobody touches my log|stays with me|Ask me for": lambda w: "logbook" in w.contents(KEEPER),
    "fitted the fuse|has (its oil and )?its fuse": lambda w: gone(w, "fuse"),
    "new fuse|Ask about the fuse": lambda w: not gone(w, "fuse"),
    "spare fuse you have|Take that fuse": lambda w: "fuse" in w.inventory,
    "no fuse in the lamp": lambda w: not gone(w, "fuse") and "fuse" not in w.inventory,
    "oil's in the lamp|has its oil": lambda w: gone(w, "oil can"),
    "wants oil|dry yet": lambda w: not gone(w, "oil can"),
    "You have the oil": lambda w: "oil can" in w.inventory,
    "left the oil can": lambda w: not gone(w, "oil can") and "oil can" not in w.inventory,
    "You have my matches": lambda w: "matches" in w.inventory,
    "left a tin of matches": lambda w: "matches" not in w.inventory,
}


def reachable(game):
    """Each state that the deeds lead to, in any order. The walks between are skipped."""
    waiting, seen = [snapshot.capture(game.world)], set()
    while waiting:
        state = waiting.pop()
        held = frozenset(play(game, state, "Shore").world.inventory)
        key = held, tuple(state.get("flag", ())), tuple(state.get("hidden", ()))
        if key not in seen:
            seen.add(key)
            yield state
            for room, command in DEEDS:
                if room != "Cellar" or "brass key" in held:
                    play(game, state, room).step(command)
                    waiting.append(snapshot.capture(game.world))


def play(game, state, room):
    game.reset()
    fresh = {"room": {"": room}, "turn": {}, "talks": {}}
    snapshot.restore(game.world, state | fresh)
    return game


def test_no_line_of_the_keepers_contradicts_the_game_in_any_state():
    game, made = open_game("lighthouse"), set()
    for state in reachable(game):
        for topic in ("nothing", *game.spec.characters["Keeper"].topics):
            said = play(game, state, "Keeper's Cottage").step(f"talk about the {topic}").text
            if topic != "nothing":
                lines = Script(game.world, "Keeper").about(topic)
                assert lines, (topic, state)
                said = " ".join([said, *lines])
            for claim, is_so in CLAIMS.items():
                if re.search(claim, said):
                    made.add(claim)
                    assert is_so(game.world), (said, state)
    assert made == CLAIMS.keys()


def smith(lines):
    character = {"room": "A", "topics": {"egg": {"lines": lines}}}
    world = {"start": "A", "goal": {"at": "B"}, "rooms": {"A": {"items": "Egg"}, "B": {}}}
    return adventure(world | {"characters": {"Smith": character}})


def test_a_line_is_said_only_while_it_holds_and_one_not_yet_said_comes_first():
    game = smith([{"say": "Thief!", "when": {"has": "egg"}}, "Mine.", "Fresh today."])
    commands = ["talk egg", "talk egg", "take egg", "talk egg"]
    said = [game.step(command).text for command in commands]
    assert [said[0], said[1], said[3]] == [
        "Smith: “Mine.”",
        "Smith: “Fresh today.”",
        "Smith: “Thief!”",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"say": "Hm.", "when": {"has": "eg"}}, 'no item called "eg"'),
        ({"when": {"has": "egg"}}, '"say" is missing'),
        ({"Listen": "it is mine."}, "quotes around text with a colon"),
    ],
)
def test_a_faulty_line_is_named(line, message):
    with pytest.raises(BadInput, match=message):
        smith([line])


@pytest.mark.parametrize(
    ("typed", "heard"),
    [
        ("ask for the Egg", "ask for the Egg"),
        ("tell me about yourself", "tell me about yourself"),
        ("talk about the egg", "talk about the egg"),
        ('say "Good evening!"', "Good evening!"),
        ("talk Is it fresh?", "Is it fresh?"),
    ],
)
def test_the_character_hears_the_whole_sentence(typed, heard):
    game = smith(["Mine."])
    game.step(typed)
    assert game.world.get("talks", "Smith")[0][0] == heard
