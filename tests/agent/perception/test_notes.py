import pytest

from agent.perception.notes import wish_in


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("A voice says: whisper the name of the dog.", "whisper"),
        ("It has a dial. To open it, dial the number of the house.", "dial"),
        ('"I tell you the time," it says. "Answer me."', "answer"),
        ("Scratch your answer on the slate.", "scratch"),
        ("It has a dial.", ""),
    ],
)
def test_a_wish_for_a_word_names_its_verb(text, verb):
    assert (wish_in(text).word, wish_in(text).verb) == (True, verb)


@pytest.mark.parametrize(
    ("text", "signs"),
    [
        ("You may lift just one, and there is no second go.", ("lift", True, False, False)),
        ("Ring all three in the right order.", ("ring", False, True, False)),
        ("A kite takes two things, joined.", ("", False, False, True)),
        ("It is rusted stiff.", ("", False, False, False)),
    ],
)
def test_other_wishes_are_told_apart(text, signs):
    wish = wish_in(text)
    assert not wish.word and (wish.verb, wish.once, wish.order, wish.pair) == signs
