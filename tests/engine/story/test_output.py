"""A story's text arrives whole and in its own letters, whatever Frotz would make of it."""

from contextlib import closing

from helpers import by_hand, typed

from engine import open_game, saves


def test_a_storys_own_letters_are_shown_and_understood(play_story):
    player = play_story("cyrillic")
    assert player.session.game.observe().text == "Сад\nA garden behind a café."
    assert player.memory.here.name == "Сад"
    answers = {"да": "Да!", "ДА": "Да!", "ой": "Ouch.", "ои": "Oh.", "café": "Shut."}
    answers |= {"дом 你": "No.", "star": "1 a★äb", "verify": "Intact.", "key": "", "Д": "Д"}
    assert {line: by_hand(player, line).text for line in answers} == answers
    by_hand(player, "да")
    with closing(saves.restore(saves.dump(player.session).encode()).game) as twin:
        assert twin.commands == player.session.game.commands and twin.commands[-1] == "да"


def test_a_long_text_is_whole_and_only_a_grave_error_halts_a_story(compiled):
    with closing(open_game(compiled("unruly", "-~S"))) as game:
        opening = game.reset().text.split("\n")
        assert (opening[0], opening[-1]) == ("x" * 600, "This is line 400 of the scroll.")
        assert typed(game, "cipher").text == "x" * 600
        assert len(typed(game, "scroll").text.split("\n")) == 1000
        assert typed(game, "tome").text.endswith("too long to show.]")
        assert "crashed on that" in typed(game, "restart", "recurse").text
        assert typed(game, "look").text.startswith("Vault")


def test_a_story_that_never_reads_a_line_is_shown_and_ended(compiled):
    with closing(open_game(compiled("unruly", "-~S", "$#BRIEF=1"))) as game:
        seen = game.reset()
        assert seen.outcome == "ended" and seen.text.endswith("400 of the scroll.")
