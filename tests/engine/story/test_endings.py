from contextlib import closing

import pytest
from helpers import by_hand, typed

from engine import open_game
from engine.story.endings import is_over, verdict

ASK = "\n\nWould you like to RESTART, RESTORE a saved game or QUIT?"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("*** You have won ***", "won"),
        ("*** You have been eaten ***", "lost"),
        ("*** I have died ***", "lost"),
        ("*** Victory is yours ***", "won"),
        ("*** Death by drowning ***", "lost"),
        ("You won't forget it.\n\n*** The End ***", "ended"),
        ("You have lost the map, but never mind.\n\n*** Home at last ***", "ended"),
        ("The ogre is dead. Congratulations!", "won"),
        ("You win the race, trip, and fall. You are dead.", "lost"),
        ("You have lost your hat. Night falls.", "ended"),
    ],
)
def test_a_verdict_needs_the_storys_word(text, outcome):
    assert verdict(text + ASK, full_score=False) == outcome


@pytest.mark.parametrize(
    ("text", "stuck", "over"),
    [
        ("It is done." + ASK, False, True),
        ("Do you want to QUIT, RESTORE or RESTART? (Type one)", False, True),
        ("[Type RESTART, RESTORE or QUIT.]", True, True),
        ("You are dead. Play again (y/n)?", True, True),
        ("You scored 4 points out of 90. Would you like another game?", True, True),
        ("You scored 4 points out of 90. Think you can do better?", True, True),
        ("You scored 4 points out of 90. Do you really want to go?", True, False),
        ("THE END", True, True),
        ("You win. You scored 3 points.", True, True),
        ("The case has ended.", True, True),
        ("The inquiry has ended. Do you want to begin it again from the start? (Y/N)", True, True),
        ("You win.", False, False),
        ("You win the toss.", True, False),
        ("You win. Choose heads or tails.", True, False),
        ("The song has ended. Do you want to dance?", True, False),
        ("Type RESTART, RESTORE or QUIT at any time.", False, False),
        ("The dealer shuffles. Play again?", True, False),
        ("*** You have died ***\n\nShall I patch you up?", True, False),
        ("*** Chapter Two ***\n\nThe sun rises.", False, False),
    ],
)
def test_a_last_question_is_told_from_other_talk_of_restarting(text, stuck, over):
    assert is_over(text, lambda: stuck) == over


def test_an_ending_that_is_no_verdict_is_ended(play_story):
    player = play_story("the-end")
    assert by_hand(player, "north").outcome == "ended" and player.session.over
    assert "has ended" in by_hand(player, "look").text
    assert by_hand(player, "undo").outcome == "playing"


def test_a_score_and_a_win_in_other_words_and_a_clock_is_no_room(play_story):
    player = play_story("phrasing")
    seen = by_hand(player, "look")
    assert (seen.score, seen.max_score, player.memory.inventory) == (1, 2, ())
    assert by_hand(player, "north", "look", "win").outcome == "won"
    assert list(player.memory.places) == ["Garden", "Shed"]


def test_a_death_that_the_story_survives_ends_only_a_benchmark(play_story):
    player = play_story("manor")
    assert by_hand(player, "south").outcome == "playing"
    assert (player.memory.here.name, player.memory.inventory) == ("Kitchen", ())
    assert player.memory.places["Yard"].exits["south"].to is None
    assert by_hand(player, "west").text.startswith("Hall")
    player.session.capabilities.use_benchmark_rules()
    seen = by_hand(player, "south")
    assert (seen.look_text, seen.inventory_text) == (None, None)
    assert by_hand(player, "south").outcome == "lost"


def test_a_benchmark_gives_no_undo_of_its_own(play_story):
    player = play_story("undo")
    player.session.capabilities.use_benchmark_rules()
    by_hand(player, "take torch", "undo")
    assert "torch" in by_hand(player, "inventory").text
    assert by_hand(player, "west", "undo").outcome == "lost"


def test_an_ending_needs_no_banner(compiled):
    outcomes = {"win": "won", "accuse": "ended", "retire": "ended", "leap": "lost"}
    outcomes |= {"bet": "playing", "rest": "playing"}
    with closing(open_game(compiled("unruly", "-~S"))) as game:
        game.reset()
        assert {line: typed(game, "restart", line).outcome for line in outcomes} == outcomes
