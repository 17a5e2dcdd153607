"""A story's map has the rooms that exist, and refuses only the ways that are shut."""

import pytest
from helpers import by_hand

from agent.memory import Memory
from agent.perception.readers import Perception
from engine.game import Observation

both = pytest.mark.parametrize("text_only", [False, True])
HALL = "Hall\nA draughty hall, with a door to the north."


def remember(opening, *turns):
    memory = Memory()
    perception = Perception(memory)
    for turn, (command, text) in enumerate([(None, opening), *turns]):
        memory.learn(perception.read(command, Observation(text=text, turn=turn), opening=not turn))
    return memory


@pytest.fixture
def attic(play_story, text_only):
    player = play_story("attic", text_only=text_only)
    by_hand(player, "space")
    return player


@both
def test_a_refusal_that_describes_the_room_again_adds_none(play_story, text_only):
    player = play_story("attic", "$#PLAIN=1", text_only=text_only)
    by_hand(player, "east", "up", "north", "north", "west", "look", "south", "south")
    assert list(player.memory.places) == ["Low cellar", "Kitchen"]
    assert player.memory.here.barrier("south") and not player.memory.here.barrier("north")


@pytest.mark.parametrize("form", ["{}\nWhat now?", "You walk for a while.\n{}"])
def test_an_untitled_room_is_known_again_among_other_lines(form):
    cellar, roof = (
        "You are in a cellar. A door leads north.",
        "Wind blows over a flat roof, far up.",
    )
    walks = [("north", form.format(roof)), ("south", form.format(cellar))] * 2
    assert list(remember(f"Welcome.\n{cellar}", *walks).places) == ["Cellar", "Flat roof"]


@both
def test_an_epigraph_an_error_and_a_remark_are_no_room_or_thing(attic):
    by_hand(attic, "jump", "west", "inventory")
    assert (list(attic.memory.places), attic.memory.inventory) == (["Landing"], ("lamp",))


@pytest.mark.parametrize(
    "page",
    [
        '"All things must pass, and most of them do."\n\nAda Marsh\n\nYou wake from a long sleep.',
        '"All things must pass, and most of them do."\nAda Marsh',
        '"All things must pass."\n\n-- Ada Marsh, Collected Sayings',
        "Dust on the stair\nAnd nobody there to sweep it away.\n   — Ada Marsh",
        "THE LONG NIGHT\n\n   [Please press SPACE to begin.]",
        "Fatal Error\nThe colour table could not be set up.",
    ],
)
def test_an_opening_page_is_no_room(page):
    assert list(remember(page, ("space", HALL)).places) == ["Hall"]
    assert list(remember(f"{HALL}\n\n{page}".replace("\n\nAda", "\nAda")).places) == ["Hall"]


@pytest.mark.parametrize(
    "text",
    [
        f'"Mind the step, whatever you do!"\n\n{HALL}',
        f"{HALL}\nA notice says:\nKeep out.\n-- The Management",
        f"{HALL}\n\n[Press any key.]",
    ],
)
def test_a_room_beside_a_quotation_or_a_pause_is_still_one(text):
    assert remember(text).here.name == "Hall"


def test_a_room_after_a_call_is_no_author():
    text = '"Fresh eels, four a penny!"\n\nFish Market\n\nStalls line both sides of the square.'
    assert remember(HALL, ("north", text)).here.name == "Fish Market"


@both
def test_a_walk_taken_for_an_answer_refuses_no_way(attic):
    by_hand(attic, "examine door", "north")
    assert "north" in attic.memory.here.unexplored()


@both
def test_a_way_refused_to_a_sitter_opens_on_getting_up(attic):
    landing = attic.memory.here
    by_hand(attic, "east", "sit", "north")
    assert landing.barrier("north")
    by_hand(attic, "stand")
    assert landing.barrier("east") and not landing.barrier("north")


def test_a_refusal_that_says_to_get_up_lasts_until_then():
    turns = [("north", "You'll have to get out of bed first."), ("get up", "You rise.")]
    assert remember(HALL, *turns).here.unexplored() == ["north"]
    turns[0] = ("north", "A troll is sitting in the way.")
    assert remember(HALL, *turns).here.unexplored() == []


@both
def test_a_known_room_in_the_dark_is_that_room(attic):
    memory = attic.memory
    by_hand(attic, "north", "switch lamp", "look", "undo", "undo", "look")
    assert (list(memory.places), memory.here.dark) == (["Landing", "Loft"], True)
    by_hand(attic, "switch lamp", "look")
    assert not memory.here.dark
    by_hand(attic, "switch lamp", "look", "inventory")
    assert (list(memory.places), memory.here.dark) == (["Landing", "Loft"], True)
