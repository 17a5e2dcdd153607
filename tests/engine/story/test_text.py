import pytest

from engine.story.scores import read_score, score_in_status
from engine.story.text import first_move, moves


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("Your score is 0 (total of 350 points), in 1 move.", (0, 350)),
        ("You have so far scored -3 out of a possible 15, in 2 turns.", (-3, 15)),
        ("You currently have 1 point out of a maximum of 2.", (1, 2)),
        ("You have earned twenty-five of a possible one hundred points.", (25, 100)),
        ("You've scored no points out of 50.", (0, 50)),
        ("In 12 turns, you have scored 7 points. The maximum score is 1,000.", (7, 1000)),
        ("Score: 4/10", (4, 10)),
        ("You scored 5 points in 9 moves.", (5, None)),
        ("It is 7:15, and 2 of 3 clocks agree.", (None, None)),
        ("There is no score in this story.", (None, None)),
        ("You have 3 apples.", (None, None)),
        ("The visitors scored three goals.", (None, None)),
        ("You scored 5 points, and are lord of the hills and 3 farms.", (5, None)),
        ("You scored 5 out of a whopping 90.", (5, 90)),
    ],
)
def test_a_score_is_read_or_unknown(text, score):
    assert read_score(text) == score


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("n. e. s", "n"),
        ("take lamp then north", "take lamp"),
        ("n, e", "n"),
        ("take lamp and go north", "take lamp"),
        ("take lamp and key, rope", "take lamp and key, rope"),
        ("guard, go north, e", "guard, go north"),
        ('say "stop. now". n', 'say "stop. now"'),
        ("ask Mr. Finch about it\nn", "ask Mr Finch about it"),
    ],
)
def test_first_move(line, move):
    assert first_move(line) == move


def test_an_answer_to_score_may_count_anything():
    assert read_score("Ug have 2 out of 7 so far.", asked=True) == (2, 7)
    assert read_score("Du hast 5 von 60 Punkten.", asked=True) == (5, 60)
    assert read_score("You have 9 of 35 points:\n  1 point for tea", asked=True) == (9, 35)


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        ("You have found two of the seven seals.", (2, 7)),
        ("Seals: 2/7", (2, 7)),
        ("Your rating is 12.", (12, None)),
        ("You have given the inn a hygiene rating of -4.", (-4, None)),
        ("You have 6 points, and a rating of 2.", (6, None)),
        ("You have climbed three floors of the tower and searched two of them.", (None, None)),
        ("Time passes. Two of the three guards leave.", (None, None)),
        ("You have been here since 3/4/1921.", (None, None)),
    ],
)
def test_only_a_tally_or_a_rating_is_taken_from_an_answer(answer, score):
    assert read_score(answer, asked=True) == score


def test_a_rating_in_the_status_line_counts_where_there_is_no_score():
    assert score_in_status("Yard  Rating:7") == (7, None)
    assert score_in_status("Yard  Rating: 7  Score: 3") == (3, None)


@pytest.mark.parametrize(
    ("line", "chain"),
    [
        ("n.e. open box, then look", ["n", "e", "open box", "look"]),
        ("take rope and light and light lamp", ["take rope and light", "light lamp"]),
        ("n. robot, go east. lift lid", ["n", "robot, go east. lift lid"]),
        ("type run(); stop! on keypad", ["type run(); stop! on keypad"]),
        ("ask Mr. Finch about 3.5.", ["ask Mr. Finch about 3.5"]),
    ],
)
def test_moves(line, chain):
    assert list(moves(line)) == chain
