"""What format 3 added, in play, in the loader and in the checker."""

import re

import pytest
from helpers import DATA, ROOT, adventure, typed

from engine import BadInput, open_game, saves
from engine.adventure.dialogue.voice import VoiceReply
from engine.adventure.language.stock import MESSAGES
from engine.adventure.solver.findings import examine
from engine.session import Session


@pytest.fixture
def toll():
    return open_game(DATA / "formats" / "world-3.yaml")


def small(**more):
    rooms = {"A": {"passages": {"north": "B"}, "items": ["key"]}, "B": {"items": ["gem"]}}
    return {"start": "A", "goal": {"has": "gem"}, "rooms": rooms} | more


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("take waders", "You pocket the waders."),
        ("take sheep", "The sheep stay put."),
        ("take excalibur", "Excalibur stays put."),
        ("take track", "The rails are only part of the scenery."),
        ("take river", "Old Father Wend is only part of the scenery."),
        ("x sign", "Ask the ferryman."),
        ("kick ferryman", "The Ferryman won't have that. Try talk, or give."),
        ("kick sheep", "Shame on you."),
        ("cat, hello", "The cat ignores you."),
        ("ask ferryman for a token", "He turns away."),
        ("ask about the weather", "He looks at the sky.\n\n[Your score has gone up by 1 point.]"),
    ],
)
def test_names_messages_and_narration(toll, line, reply):
    assert toll.step(line).text == reply


def test_no_model_speaks_for_a_narrated_character(toll):
    assert (
        toll.step("cat, hello", lambda _: VoiceReply(say="Hello.")).text == "The cat ignores you."
    )


def test_topics_and_gifts_score_once_and_a_save_keeps_that(toll):
    session = Session(toll)
    seen = typed(toll, "ask about weather", "again", "ask for token")
    assert (seen.score, seen.max_score) == (4, 6) and seen.text.endswith("by 3 points.]")
    twin = saves.restore(saves.dump(session).encode()).game
    assert twin.spec == toll.spec
    assert typed(twin, "ask about weather", "ask for token").score == 4
    assert typed(toll, "undo").score == 1


def test_any_one_choice_will_do_but_it_must_hold_whole(toll):
    assert typed(toll, "wear waders", "north").text == "Too deep."
    assert typed(toll, "ask about the ford", "north").outcome == "won"


def test_the_checker_has_every_point(toll):
    found = examine(toll.spec)
    assert (found.problems, found.survey.best_score, found.survey.full_score) == ((), 6, True)


def test_the_checker_says_why_no_choice_or_gift_can_be_had():
    rooms = {"A": {"items": ["key"]}, "B": {"items": ["gem"]}}
    shut = small(rooms=rooms, goal={"or": [{"has": "gem"}, {"at": "B"}]})
    assert "no way to either hold gem, or reach B" in examine(adventure(shut).spec).problems[0]
    ann = {"room": "B", "topics": {"rain": {"score": 2}}}
    alone = small(rooms=rooms, goal={"has": "key"}, characters={"Ann": ann})
    assert examine(adventure(alone).spec).problems[0].startswith('The 2 points for "rain" (Ann')


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"messages": {"takn": "Got it."}}, 'Did you mean "taken"?'),
        ({"messages": {"taken": "Got {item}."}}, "It can show {name}, {thing} or a counter."),
        ({"goal": {"any_of": {"has": "gem", "at": "B"}}}, "braces of its own"),
        ({"goal": {"any_of": [{"has": "gem"}, {"any_of": []}]}}, "the outer `any_of`"),
        ({"goal": {"any_of": [{"has": "gem"}, {"lit": "key"}]}}, "is no light"),
        ({"rooms": {"A": {"dark": {"or": [{"dark": True}]}, "items": "gem"}}}, "depend on itself"),
        ({"characters": {"Ann": {"room": "A", "topics": {"x": {"score": -1}}}}}, "equal to 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named(more, words):
    with pytest.raises(BadInput, match=re.escape(words)):
        adventure(small(**more))


def test_what_a_player_types_is_never_filled_in():
    game = adventure(small(counters={"n": 7}, messages={"not_here": "No {words}, of {n}."}))
    assert game.step("take {n} {a|b}").text.startswith("No {n} {a|b}, of 7.")


def test_the_guide_has_every_stock_message_and_each_is_used():
    guide = (ROOT / "docs" / "worlds.md").read_text().replace("\\|", "|")
    assert [key for key, text in MESSAGES.items() if f"| `{key}` | `{text}` |" not in guide] == []
    sources = (path for path in ROOT.glob("engine/adventure/**/*.py") if path.name != "stock.py")
    code = "".join(path.read_text() for path in sources)
    assert [key for key in MESSAGES if f'"{key}"' not in code] == []
