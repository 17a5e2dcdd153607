"""The puzzle loop, with a stand-in whose knowledge each test gives it."""

import re

import pytest
from helpers import DATA, Scripted, adventure, by_hand, new_player, play_out

from agent.models.asker import Asker
from agent.models.base import ModelTimeout
from agent.policies.hybrid import Hybrid
from engine import open_game
from evaluation.plan import gather_games

TROUBLES = {
    "goose": "It is hungry. Answer: feed it the bread",
    "axle": "Answer: Grease.",
    "sack": "Scissors cut a knot.",
    "embers": "**Answer:** pour the water on them",
    "mound": "One digs. Answer: the spade (it digs)",
    "I have hands": 'The answer is "a clock".',
    "great fire": "Answer: the year 1871",
    "miller's cat": "Cats purr. Answer: Pepper",
    "bottle": "Not the red bottle. Answer: yellow",
    "lever": "Answer: the wooden one",
}


def question(request):
    return request.messages[-1].content


def knowing(answers):
    def reply(request):
        problem = question(request).partition("\n")[0]
        answer = next((answers[cue] for cue in answers if cue in problem), "No idea.")
        return answer.pop(0) if isinstance(answer, list) and answer else answer or "No idea."

    return Scripted(reply)


def played(player):
    return [(x.decision.command, x.decision.decided_by) for x in player.session.turns[1:]]


def asked_about(model, subject):
    return [x for x in map(question, model.requests) if subject in x.partition("\n")[0]]


@pytest.mark.parametrize("text_only", [False, True])
def test_each_problem_is_asked_once_with_the_note_that_bears_on_it(text_only):
    model = knowing(TROUBLES)
    player = new_player(open_game(DATA / "ten_troubles.yaml"), text_only=text_only)
    assert play_out(player, "hybrid", model, steps=90) == "won"
    assert len(model.requests) == sum(by == "model" for _, by in played(player)) == 10
    (bottles,), (riddle,) = asked_about(model, "bottle"), asked_about(model, "I have hands")
    assert "lemon" in bottles and "1871" not in bottles and "Notes" not in riddle
    assert "1871" in asked_about(model, "great fire")[0].splitlines()[2]


def test_the_knowledge_is_the_models_and_a_problem_is_not_asked_about_for_ever():
    model, player = knowing({}), new_player(open_game(DATA / "ten_troubles.yaml"))
    play_out(player, "hybrid", model, steps=120)
    questions = [question(request) for request in model.requests]
    assert 10 <= len(questions) == len(set(questions)) <= 15
    assert all(by == "planner" for _, by in played(player))
    assert not [
        command
        for command, _ in played(player)
        if re.match("drink .* bottle|pull .* lever", command)
    ]


def test_a_wrong_answer_is_shown_to_the_model_and_to_the_visitor():
    answers = TROUBLES | {"sack": ["It sews. Answer: thimble", "They cut. Answer: scissors"]}
    asker = Asker(model := knowing(answers))
    player = new_player(open_game(DATA / "ten_troubles.yaml"))
    hybrid = Hybrid(0, player.inquiry)
    for _ in range(90):
        if not player.session.over:
            player.step(hybrid, asker)
    assert "Tried, and wrong: thimble" in asked_about(model, "sack")[1]
    proposals = player.inquiry.proposals
    assert proposals[-1].verdict == "right"
    fates = [(x.reason, x.answer, x.verdict) for x in proposals if x.problem.title == "sack"]
    assert fates == [("It sews.", "thimble", "wrong"), ("They cut.", "scissors", "right")]


def test_a_problem_comes_up_again_when_something_new_is_carried():
    world = """
start: Yard
goal: {done: pumped}
rooms:
  Yard: {items: [pump, hat], exits: {n: Shed}}
  Shed: {items: [spanner], exits: {s: Yard}, locked: true}
items: {pump: {fixed: true, description: Its nut has seized.}}
rules:
  - {on: whistle, then: {unlock: Shed, go: Shed}}
  - {on: loosen pump with spanner, then: {set: pumped}}
"""
    asker = Asker(model := knowing({"pump": "Answer: loosen it with the spanner"}))
    player = new_player(adventure(world))
    hybrid = Hybrid(0, player.inquiry)
    for _ in range(25):
        player.step(hybrid, asker)
    calls = len(model.requests)
    by_hand(player, "whistle")
    while not player.session.over and player.session.steps < 34:
        player.step(hybrid, asker)
    assert len(model.requests) == calls + 1 <= 4
    assert played(player)[-1] == ("use spanner on pump", "model") and player.session.over


@pytest.mark.parametrize(
    ("world", "answers"),
    [
        (DATA / "smith.yaml", {}),
        (
            DATA / "mill.yaml",
            {
                "safe": "Answer: 1871",
                "sluice": "Answer: crank",
                "cat.": "Answer: feed it the herring",
                "boat": "Answer: oars",
            },
        ),
        (
            "bakery",
            {
                "grandmother": "Answer: Mabel",
                "heap of flour": "Answer: sweep it with the broom",
                "woolly": "Answer: sheep",
                "Dragon": "Answer: honey",
                "chain": "Answer: white chain",
            },
        ),
    ],
)
def test_chains_of_puzzles_are_won(world, answers):
    assert play_out(new_player(open_game(world)), "hybrid", knowing(answers), steps=200) == "won"


def test_an_order_of_steps_and_a_pair_of_things_are_worded():
    answers = {
        "valve": "Answer: morning, then noon, then night",
        "bracket": "Answer: the cloth and the cane",
        "Porter": "Answer: spectacles",
    }
    player = new_player(open_game(DATA.parents[1] / "worlds" / "puzzles" / "dev-1.yaml"))
    play_out(player, "hybrid", knowing(answers), steps=100)
    by_model = [command for command, by in played(player) if by == "model"]
    valves = [f"turn {time} valve" for time in ("morning", "noon", "night")]
    others = ["use square of cloth on bamboo cane", "give spectacles to Porter"]
    assert sorted(by_model, key=[*valves, *others].index) == [*valves, *others]
    assert player.memory.latest.score >= 3


def test_the_same_loop_runs_on_prose():
    class Vault:
        name, bus, open = "vault", open_game("house").bus, False
        ROOM = "Vault\nCold stone lies all around you here. A steel keypad is set in the wall."

        def reset(self, seed=0):
            return self.show(f"{self.ROOM}\nYou can see a ticket here.")

        def show(self, text):
            self.seen = type(open_game("house").observe())(text=text, score=int(self.open))
            return self.seen

        def observe(self):
            return self.seen

        def step(self, command):
            self.open |= command == "type 4417"
            texts = {
                "take all": "ticket: Taken.",
                "read ticket": "Admit one. Serial number 4417.",
                "examine keypad": "It asks you to type the serial number.",
            }
            return self.show(texts.get(command, "You can't do that."))

    player, model = new_player(Vault()), knowing({"serial number": "Answer: 4417"})
    play_out(player, "hybrid", model, steps=25)
    assert ("type 4417", "model") in played(player)
    assert "4417" in asked_about(model, "serial number")[-1]


def test_a_prompt_is_bounded_however_much_there_is_to_read():
    names = [f"page {number}" for number in range(40)]
    items = {x: {"text": f"The number of the safe is {x[5:]}. " + "Long. " * 200} for x in names}
    items["safe"] = {"fixed": True, "description": "Type the number. " + "Big. " * 300}
    items["hinge"] = {"fixed": True, "description": "It squeaks."}
    rooms = {"Hall": {"items": list(items)}, "Far": {}}
    model = knowing({})
    player = new_player(
        adventure({"start": "Hall", "goal": {"at": "Far"}, "rooms": rooms, "items": items})
    )
    play_out(player, "hybrid", model, steps=130)
    assert len(model.requests) > 1 and max(len(question(x)) for x in model.requests) < 1600


def test_a_model_that_fails_costs_no_problem_its_question():
    def late(request):
        if len(model.requests) == 1:
            raise ModelTimeout("no reply within 1 s")
        return knowing(TROUBLES).reply(request)

    model, player = Scripted(late), new_player(open_game(DATA / "ten_troubles.yaml"))
    assert play_out(player, "hybrid", model, steps=100) == "won"
    assert [by for _, by in played(player)].count("fallback") == 1


def test_the_suite_goes_by_name():
    names = [game.name for game in gather_games(["Puzzles-held-out"])]
    assert names == [f"held-out-{number}" for number in range(1, 6)]
    assert len(gather_games(["puzzles", "puzzles-dev"])) == 10


def test_a_room_can_ask_a_riddle():
    riddle = 'A voice booms: "I am cold and sweet, and I melt in a cone. Answer me."'
    rule = {"on": "answer ice cream", "then": {"set": "told"}}
    world = {"start": "Gate", "goal": {"done": "told"}, "rules": [rule]}
    player = new_player(adventure(world | {"rooms": {"Gate": {"description": riddle}}}))
    assert play_out(player, "hybrid", knowing({"I melt": "Answer: Ice cream!"}), steps=1) == "won"
