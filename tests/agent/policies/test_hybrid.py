"""`hybrid`, with stand-ins whose knowledge each test gives them."""

import re
from collections import Counter
from itertools import groupby

import pytest
from guessers import BAKERY, Guesser, at_random, kind_of, knowing, reply_to
from helpers import DATA, adventure, new_player, play_out
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from agent.models.asker import Asker
from agent.models.base import ModelTimeout
from agent.policies import make_policy
from engine import Observation, open_game
from engine.catalog import WORLDS
from engine.events import EventBus
from evaluation.plan import gather_games
from ui.page.views.thinking import thinking

TROUBLES = {
    "deed": {
        "gargoyle": "answer",
        "safe": "type",
        "grille": "whisper",
        "bottle": "drink",
        "lever": "pull",
        **dict.fromkeys(("goose", "axle", "sack", "embers", "mound"), "use"),
    },
    "partner": {
        "goose": "bread",
        "axle": "gre",
        "sack": "thimble scissors",
        "embers": "water",
        "mound": "spade",
    },
    "riddle": {"I have hands": 'The answer is "a clock".'},
    "word": {"great fire": "Answer: the year 1871", "miller's cat": "Cats purr. Answer: Pepper"},
    "choice": {"bottle": "Not the red bottle. Answer: yellow", "lever": "Answer: the wooden one"},
}


def troubles(**options):
    return new_player(open_game(DATA / "ten_troubles.yaml"), **options)


def play(player, model, steps):
    asker = Asker(model)
    policy = make_policy("hybrid", 0, asker, player.inquiry)
    while player.session.steps < steps and not player.session.over:
        player.step(policy, asker)
    return player.session.turns[-1].observation.outcome


def played(player):
    return [(turn.decision.command, turn.decision.decided_by) for turn in player.session.turns[1:]]


def one_room(items, rules, **more):
    rooms = {"Yard": {"items": list(items)}}
    world = {"start": "Yard", "goal": "Finish", "rooms": rooms, "items": items, "rules": rules}
    return new_player(adventure(world | more))


@pytest.mark.parametrize(("text_only", "logprobs"), [(False, True), (True, True), (False, False)])
def test_tools_words_and_choices_come_from_the_model_with_the_note_that_bears(text_only, logprobs):
    model, player = knowing(TROUBLES, logprobs=logprobs), troubles(text_only=text_only)
    assert play(player, model, 120) == "won"
    assert {"type 1871", "whisper pepper", "answer clock", "pull wooden lever"} <= {
        command for command, by in played(player) if by == "model"
    }
    (bottles,), (riddle,) = model.asked("choice", "bottle"), model.asked("riddle", "I have hands")
    assert "lemon" in bottles and "1871" not in bottles and "Notes" not in riddle
    assert "1871" in model.asked("word", "great fire")[0].splitlines()[2]
    short = [request for request in model.requests if request.alternatives]
    assert len(short) > 10 if logprobs else len(short) == 1


def test_none_is_an_answer_and_no_question_is_asked_twice():
    model, player = knowing({}), troubles()
    play(player, model, 120)
    assert 10 <= len(model.asked()) == len(set(model.asked()))
    assert {by for _, by in played(player)} == {"planner"}
    risked = re.compile("drink .* bottle|pull .* lever")
    assert not [command for command, _ in played(player) if risked.match(command)]


def test_verbs_are_tried_in_the_order_of_their_odds_and_decoration_is_passed_over():
    items = {name: {"fixed": True, "description": "Plain."} for name in ("gong", "lawn")}
    rules = [{"on": "kick gong", "then": {"win": True}}, {"on": "rub lawn", "then": "Hm."}]
    rules.append({"on": "polish lawn", "then": "Hm."})
    model = knowing({"matters": {"Yard": "gong"}, "deed": {"gong": "polish rub kick"}})
    player = one_room(items, rules)
    assert play(player, model, 8) == "won"
    assert played(player)[-3:] == [(f"{verb} gong", "model") for verb in ("polish", "rub", "kick")]
    assert model.asked("deed", "lawn") == []
    page = thinking(player.memory, player.inquiry)
    assert re.search(r'failed" style="--odds: 60%"><span>polish.*worked" style="--odds: 15%', page)


@pytest.mark.parametrize(
    ("lid", "asked"),
    [("Spell my name.", True), ("Enter my name.", True), ("Plain oak.", False)],
)
def test_a_word_is_asked_for_where_the_text_has_the_verb_though_the_odds_lack_it(lid, asked):
    items = {"chest": {"fixed": True, "description": lid}}
    rules = [{"on": ["spell oscar", "enter oscar"], "then": {"win": True}}]
    model = knowing({"deed": {"chest": "open push"}, "word": {"my name": "Answer: Oscar"}})
    outcome = play(one_room(items, rules), model, 12)
    assert (outcome == "won", bool(model.asked("word"))) == (asked, asked)


def test_a_wrong_word_is_shown_to_the_model_and_to_the_visitor():
    words = {"miller's cat": ["It <b>is</b> lame. Answer: Bruno", "It purrs. Answer: Pepper"]}
    model, player = knowing({"deed": {"grille": "whisper"}, "word": words}), troubles()
    while not player.memory.latest.score:
        play(player, model, player.session.steps + 1)
    assert "Tried, and wrong: bruno" in model.asked("word")[1]
    page = thinking(player.memory, player.inquiry)
    assert "→ pepper ✓" in page and "It &lt;b&gt;is&lt;/b&gt; lame. <b>→ bruno ✗" in page


def test_a_refused_deed_comes_back_once_something_has_changed():
    items = {"lever": {"fixed": True}, "pile": {"fixed": True}}
    rules = [
        {
            "on": "yank lever",
            "when": {"wearing": "mitt"},
            "then": {"win": True},
            "else": "Too hot.",
        },
        {"on": "sift pile", "once": True, "then": {"give": "mitt"}},
    ]
    world = {"start": "Yard", "goal": "Finish", "rooms": {"Yard": {"items": list(items)}}}
    player = new_player(
        adventure(world | {"items": items | {"mitt": {"wearable": True}}, "rules": rules})
    )
    verbs = {"lever": "yank", "pile": "admire sift", "mitt": "wear"}
    assert play(player, knowing({"deed": verbs}), 9) == "won"
    commands = [command for command, _ in played(player)]
    assert commands.index("yank lever") < commands.index("wear mitt") == len(commands) - 2


def test_a_character_is_asked_about_a_topic_that_a_note_names():
    items = {"letter": {"text": "Only Ferris knows about the regatta."}}
    ferris = {"Ferris": {"room": "Yard", "persona": "A boatman.", "lines": ["Evening."]}}
    rules = [{"on": "ask Ferris about regatta", "then": {"win": True}}]
    model = knowing({"topic": {"Ferris": "The letter says so. Answer: the regatta"}})
    player = one_room(items, rules, characters=ferris)
    assert play(player, model, 15) == "won"
    assert played(player)[-1] == ("ask Ferris about regatta", "model")
    assert "Goal: Finish" in model.asked("topic")[0]


def test_a_chain_of_puzzles_is_won():
    assert play(new_player("bakery"), knowing(BAKERY), 60) == "won"


def test_a_game_of_keys_and_locks_needs_no_call():
    model = knowing({})
    assert (play(new_player("house"), model, 40), model.requests) == ("won", [])


def test_an_order_of_steps_and_a_pair_of_things_are_worded():
    knowledge = {
        "deed": {"valve": "turn", "bracket": "make"},
        "choice": {"valve": "Answer: morning, then noon, then night"},
        "pair": {"bracket": "Answer: the cloth and the cane"},
    }
    player = new_player(open_game(WORLDS / "puzzles" / "dev-1.yaml"))
    play(player, knowing(knowledge), 120)
    by_model = [command for command, by in played(player) if by == "model"]
    valves = [f"turn {time} valve" for time in ("morning", "noon", "night")]
    assert [command for command in by_model if "valve" in command] == valves
    assert "use square of cloth on bamboo cane" in by_model


def test_a_room_can_ask_a_riddle():
    riddle = 'A voice booms: "I am cold and sweet, and I melt in a cone. Answer me."'
    rule = {"on": "answer ice cream", "then": {"set": "told"}}
    world = {"start": "Gate", "goal": {"done": "told"}, "rules": [rule]}
    player = new_player(adventure(world | {"rooms": {"Gate": {"description": riddle}}}))
    model = knowing({"deed": {"Gate": "answer"}, "riddle": {"I melt": "Answer: Ice cream!"}})
    assert play(player, model, 1) == "won"


class Story:
    """A game of prose, with one command that scores."""

    name, score = "story", 0

    def __init__(self, opening, replies, winning):
        self.bus, self.opening, self.replies, self.winning = EventBus(), opening, replies, winning

    def reset(self, seed=0):
        return self.show(self.opening)

    def show(self, text):
        self.seen = Observation(text=text, score=self.score)
        return self.seen

    def observe(self):
        return self.seen

    def step(self, command):
        if command == self.winning:
            self.score = 5
            return self.show("Something begins to turn.")
        return self.show(self.replies.get(command, "You can't do that."))


VAULT = "Vault\nCold stone lies all around you here. A steel keypad is set in the wall.\n"
MILL = "Mill\nFlour dust hangs in the air around a hopper and a gate.\nA baker is here."
REPLIES = {
    "take all": "ticket: Taken.",
    "read ticket": "Admit one. Serial number 4417.",
    "examine keypad": "It asks for a serial number.",
    "examine hopper": "It needs grain before it will run.",
    "inventory": "You are carrying:\n  a brass key\n  an oat sack",
}


@pytest.mark.parametrize(
    ("opening", "winning", "knowledge"),
    [
        (MILL, "crank hopper", {"deed": {"hopper": "crank"}}),
        (MILL, "empty sack into hopper", {"scene": {"Mill": "Answer: empty the sack into hopper"}}),
        (
            f"{VAULT}You can see a ticket here.",
            "type 4417",
            {"deed": {"keypad": "type"}, "word": {"serial": "Answer: 4417"}},
        ),
    ],
)
def test_the_same_design_runs_on_prose(opening, winning, knowledge):
    alone, helped = (new_player(Story(opening, REPLIES, winning)) for _ in range(2))
    play_out(alone, steps=50)
    knowledge = {
        "deed": {"hopper": "push"},
        "matters": {"Mill": "hopper", "Vault": "keypad"},
    } | knowledge
    play(helped, knowing(knowledge), 50)
    assert (alone.memory.latest.score, helped.memory.latest.score) == (0, 5)
    assert (winning, "model") in played(helped)


def test_a_prompt_is_bounded_however_much_there_is_to_read():
    items = {f"page {n}": {"text": f"The safe is {n}. " + "Long. " * 200} for n in range(20)}
    items |= {f"prop{n}": {"fixed": True, "description": "Big. " * 300} for n in range(20)}
    model = Guesser(lambda question: "type" if kind_of(question) == "deed" else "prop1")
    play(one_room(items, [{"on": "sing", "then": {"win": True}}]), model, 100)
    assert {"matters", "word", "partner"} <= set(map(kind_of, model.asked()))
    assert max(map(len, model.asked())) < 1300


def test_a_call_that_fails_costs_no_question():
    def late(question):
        if len(model.requests) == 1:
            raise ModelTimeout("no reply within 1 s")
        return reply_to(question, TROUBLES)

    model, player = Guesser(late), troubles()
    assert play(player, model, 120) == "won"
    assert [by for _, by in played(player)].count("fallback") == 1


def test_the_suites_go_by_name():
    names = [game.name for game in gather_games(["Puzzles-held-out"])]
    assert names == [f"held-out-{number}" for number in range(1, 6)]
    assert len(gather_games(["puzzles", "puzzles-dev"])) == 10
    assert (len(gather_games(["written"])), len(gather_games(["written-held-out"]))) == (18, 8)


CONSTANT = ["push", "eat", "type", "nothing", "Answer: 7", "Answer: take shelf; examine basin", ""]


@settings(max_examples=8, phases=[Phase.generate])
@given(
    st.sampled_from(sorted((WORLDS / "written").glob("dev-*.yaml"))),
    st.one_of(st.integers(0, 1000), st.sampled_from(CONSTANT)),
)
def test_a_model_that_knows_nothing_makes_no_loop_and_costs_little(path, habit):
    model = at_random(habit) if isinstance(habit, int) else Guesser(lambda _: habit)
    alone, helped = new_player(open_game(path)), new_player(open_game(path))
    play_out(alone, steps=150)
    play(helped, model, 150)
    deeds = [command for command, _ in played(helped) if not command.startswith("go ")]
    assert max(Counter(deeds).values()) <= 8
    assert max(len(list(run)) for _, run in groupby(deeds)) <= 3
    assert helped.memory.lives.best_score >= alone.memory.lives.best_score - 2
