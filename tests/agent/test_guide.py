import json
import math
import re
import threading

import pytest
from helpers import DATA, SMALL_MODEL, Scripted, cli

from agent.models.asker import Asker
from agent.models.base import ModelError
from agent.models.providers.ollama import OllamaModel
from agent.worm import guide as guides
from agent.worm.guide_file import built_in_guide, load_guide
from agent.worm.headless import Flight
from agent.worm.helm import Helm
from agent.worm.interpreter import ignored_lines
from agent.worm.tools import ARGUMENT_RULES, NAMES
from engine import BadInput
from engine.tools import Call


class Game(Flight):
    def __init__(self, mode="eat", file=None):
        super().__init__(Helm(1, rivals=0), mode, file and load_guide(file))

    def tell(self, message, model=None, **how):
        self.guide.hear(message, model and Asker(model), **how)
        return self.said

    @property
    def said(self):
        return self.lines[-1][1].text

    @property
    def made(self):
        return [(round(at, 1), str(call)) for at, call in self.calls]


EAT, HUNT, LEFT = "ExecuteIntent(eat)", "ExecuteIntent(hunt)", "Turn(left)"
TIMELINES = {
    "hunt for 2 seconds, then eat": [(0, HUNT), (2, EAT)],
    "hunt for 1 s then left": [(0, HUNT), (1, EAT), (1, LEFT)],
    "wait 2 seconds then turn left": [(2, LEFT)],
    "turn left 2 times": [(0, LEFT), (0.4, LEFT)],
    "hold left for 1 s and hunt": [(0, "HoldTurn(left, 1.0)"), (1, HUNT)],
    "pause for 2 seconds, then resume": [(0, "Pause()"), (2, "Resume()")],
    "wait 2 seconds": [(0, "Pause()"), (2, "Resume()")],
    "pause, left, hunt": [(0, "Pause()"), (0, LEFT), (0, HUNT)],
    "music for 1 s": [(0, "EnableMusic(True)"), (1, "EnableMusic(False)")],
    "music off for 2 seconds": [(0, "EnableMusic(False)")],
    "autopilot on for 1 s": [(0, "SetAutopilot(True)")],
    "hunt for 1 s, then avoid for 1 s": [(0, HUNT), (1, "ExecuteIntent(avoid)"), (2, EAT)],
    "pause, then play for 1 s": [(0, "Pause()"), (0, "Resume()"), (1, "Pause()")],
    "hunt, wait 1 s, stop hunting": [(0, HUNT), (1, EAT)],
    "stop running away": [],
    "let me know the score": [(0, "Status()")],
    "restart": [(0, "Start()")],
    "A new game, please!": [(0, "Start()")],
    "start playing again": [(0, "Resume()")],
    "pause for 3 seconds, then start again": [(0, "Pause()"), (3, "Resume()")],
    "stop the music and then start it again": [(0, "EnableMusic(False)"), (0, "EnableMusic(True)")],
}


@pytest.mark.parametrize("order", TIMELINES)
def test_plain_orders_are_carried_out_in_time_and_never_ask_the_model(order):
    game, model = Game(), Scripted("Pause")
    assert game.tell(order, model).endswith(".")
    game.run(0, finish=True)
    assert game.made == TIMELINES[order] and model.requests == []


def test_a_paused_game_stays_so_unless_the_order_takes_time():
    game = Game()
    game.tell("pause, then avoid")
    assert not game.helm.running
    game = Game()
    game.run(0.1)
    game.tell("pause")
    assert "paused" in game.tell("hunt") and not game.helm.running
    game.tell("wait 1 second then left")
    game.run(0, finish=True)
    assert game.made[2:] == [(0.1, "Resume()"), (1.1, LEFT)]


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda game: game.helm.press(1), "You took over"),
        (lambda game: game.tell("survive"), "You gave a new order"),
        (lambda game: game.tell("never mind"), "You said no"),
        (lambda game: setattr(game.helm.arena, "alive", False), "The worm is dead"),
    ],
)
def test_what_is_pending_gives_way_and_is_named(act, cause):
    game = Game()
    game.tell("hunt for 1 second, then avoid")
    game.tell("score")
    assert game.guide.busy
    act(game)
    game.run(0, finish=True)
    assert f"{cause}, so I dropped the rest: avoid." in [x.text for _, x in game.lines]
    assert game.helm.intent.mode != "avoid"


def test_a_refused_call_ends_the_order_and_says_so():
    assert Game().tell("hunt rival 999 then eat") == (
        "I can't hunt rival 999. There is no rival 999 in sight. So I dropped the rest: eat."
    )


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("left 999", "degrees"),
        ("right 0", "degrees"),
        ("hold left for 6 seconds", "seconds"),
        ("hunt on bearing 181", "bearing"),
        ("survive with 151 px clearance", "min_clearance"),
    ],
)
def test_a_number_out_of_range_is_refused_in_plain_words(order, rule):
    assert Game().tell(order).endswith(f". {ARGUMENT_RULES[rule]}")


def test_every_argument_of_every_tool_has_its_own_refusal():
    tools = Game().guide.tools
    for name in NAMES:
        for argument in tools.box.arguments(name).model_fields:
            assert ARGUMENT_RULES[argument] in tools.call(Call(name, {argument: [[]]})).note
    assert tools.call(Call("Pause", {"x": 1})).note == "Pause takes no arguments."


def refusing(_):
    raise ModelError("1 validation error for Request: Input should be a valid list")


@pytest.mark.parametrize("reply", [refusing, '[{"name": "Turn", "args": {"degrees": 9'])
@pytest.mark.parametrize("message", ["wiggle", "what is near?"])
def test_neither_a_servers_refusal_nor_a_broken_call_is_repeated(reply, message):
    said = Game().tell(message, Scripted(reply))
    assert said.startswith("The model didn't help") and not re.search(r"valid|[{}]", said)


def test_a_setting_is_put_back_whole_and_needs_no_tool_for_it():
    game = Game(file=b"instructions: x\ntools: [Pause, ExecuteIntent]")
    game.tell("survive on bearing 40 with 30 px clearance")
    before = game.helm.intent
    game.tell("hunt for 1 second, then pause for 1 second")
    game.run(0, finish=True)
    assert game.helm.intent == before and game.helm.running


def test_a_held_turn_ends_on_time_though_the_game_stood_still_meanwhile():
    game = Game()
    game.tell("hold left for 1 second")
    game.run(0.5)
    game.tell("pause for 1 second")
    game.run(0, finish=True)
    assert game.helm.running and not game.helm.turning


def test_a_later_order_does_not_resume_a_game_whose_time_is_up():
    game = Game()
    game.helm.running = False
    game.tell("play for 1 second")
    game.tell("hunt for 2 seconds, then avoid")
    game.run(0, finish=True)
    assert game.made[2:] == [(1, "Pause()"), (2, EAT)] and game.helm.arena.ticks == 30


def test_the_model_gets_the_whole_order_last_and_may_make_several_calls():
    game, model = Game(), Scripted("keep turning left, then hunt rival 41")
    assert "I'll turn left, then hunt" in game.tell("turn left and hunt the big one", model)
    game.run(0, finish=True)
    assert game.made == [(0, LEFT), (0.4, "ExecuteIntent(hunt, rival)")]
    assert {line.by for _, line in game.lines} == {"model"}
    assert "may not be all" in game.tell("zig for 3 seconds", model)
    assert "may not be all" in game.tell("turn left and hunt the big one", Scripted("turn left"))
    first, second = (request.messages for request in model.requests)
    assert first[:-1] == second[:-1] and first[-1].content.endswith("hunt the big one")


@pytest.mark.parametrize("reply", ["Plenty.", '{"answer": "Plenty."}'])
def test_a_question_is_answered_from_the_senses_behind_the_same_fixed_part(reply):
    model = Scripted(lambda x: reply if "px clear" in x.messages[-1].content else "answer")
    game = Game()
    assert game.tell("is there room ahead?", model) == "Plenty." and game.made == []
    assert model.requests[0].messages[:-1] == model.requests[1].messages[:-1]


def test_a_question_gives_no_order_unless_it_is_a_suggestion():
    game = Game()
    game.tell("how does the worm get longer", Scripted("eat"))
    game.tell("how about a fight?", Scripted("hunt"))
    assert game.made == [(0, HUNT)]


def failing(_):
    raise ModelError("it is down")


@pytest.mark.parametrize("model", [None, Scripted(failing), Scripted("Lovely weather.")])
def test_without_a_models_help_a_cue_is_only_asked_about(model):
    game = Game()
    assert game.tell("time for a snack", model).endswith("Do you mean “eat”?")
    assert game.tell("veer left or right", model).endswith("“turn left” or “turn right”?")
    assert "plain order" in game.tell("please do not go attacking anybody", model)
    assert "no question open" in game.tell("yes") and game.made == []
    game.tell("go and crush somebody", model)
    game.tell("Yes, please!")
    assert game.made == [(0, HUNT)]


@pytest.mark.parametrize(
    ("message", "reply", "spoken"),
    [
        ("find another one", "restart", False),
        ("reset your aim", '[{"name": "Pause"}, {"name": "start"}]', False),
        ("find another one", None, False),
        ("start", None, False),
        ("restart?", None, False),
        ("start again", None, True),
        ("restart", None, True),
        ("start again", None, False),
        ("reset", None, False),
        ("restart it", None, False),
        ("restart, then hunt", None, False),
        ("hunt and play again", None, False),
    ],
)
def test_a_live_game_restarts_on_nothing_but_a_bare_restart_or_a_yes(message, reply, spoken):
    game = Game()
    for answer, seed in (("no", 1), ("yes", 2)):
        assert "restart" in game.tell(message, reply and Scripted(reply), spoken=spoken)
        assert game.made == []
        game.tell(answer)
        assert game.helm.seed == seed


def test_a_yes_is_too_late_after_anything_else(monkeypatch):
    game = Game()
    for between in (
        lambda: game.tell("score"),
        game.helm.override,
        lambda: monkeypatch.setattr(guides, "OFFER_SECONDS", 0),
    ):
        game.tell("start")
        between()
        assert "no question open" in game.tell("yes")


def test_a_dead_worm_stays_on_show_until_a_bare_restart_even_a_spoken_one():
    game = Game()
    game.helm.arena.alive = False
    for message, model in (("find another one", Scripted("restart")), ("start", None)):
        assert game.tell(message, model) == "Shall I restart? Say yes or no."
    assert game.helm.seed == 1
    game.tell("restart", spoken=True)
    assert game.helm.seed == 2


def test_the_person_outranks_the_guide_and_the_guide_the_autopilot():
    game = Game()
    helm = game.helm
    game.tell("left 90")
    game.run(0.5)
    assert helm.steerer == "guide" and helm.arena.player.heading == pytest.approx(-math.pi)
    helm.press(1)
    assert not game.guide.tools.call(Call("Turn", {"direction": "left"})).applied
    helm.tick()
    assert helm.steerer == "person"
    helm.press(0)
    game.run(1)
    assert helm.steerer == "autopilot"


@pytest.mark.parametrize("act", [lambda x: x.helm.press(1), lambda x: x.tell("hunt")])
def test_a_late_call_never_undoes_what_the_person_did_and_the_game_never_waits(act):
    game = Game()

    def think(_):
        person = threading.Thread(target=lambda: (act(game), game.guide.tick()))
        person.start()
        person.join()
        return "Pause"

    assert "dropped “have a rest”" in game.tell("have a rest", Scripted(think))
    assert game.helm.running and game.helm.arena.ticks == 1


def test_a_real_model_is_asked_and_restarts_nothing(ollama):
    game, asker = Game(), Asker(OllamaModel(SMALL_MODEL, ollama["OLLAMA_HOST"]), 120)
    game.guide.hear("find another one", asker)
    assert asker.collect()[0].reply and game.said and game.helm.seed == 1


def test_every_part_of_a_guide_file_takes_effect():
    game = Game(
        file=b"""
Instructions: Talk like a pirate.
model: {temperature: 0.7, max_tokens: 99}
tools: [pause, ExecuteIntent]
cues: {ExecuteIntent hunt: [Broadside]}
examples: {belay that: Pause, hard a-port: Turn left, who be ye: Answer}
"""
    )
    game.tell("broadside for 1 second, then pause")
    game.run(0, finish=True)
    assert game.made == [(0, HUNT), (1, EAT), (1, "Pause()")]
    assert game.tell("hunt, then left") == "This guide may not use Turn." and len(game.made) == 3
    model = Scripted("answer")
    game.tell("was that a broadside", model)
    order, question = model.requests
    for words in ("like a pirate", '"broadside" means hunt', "belay that", "who be ye"):
        assert words in order.text
    assert "a-port" not in order.text and "play the music" not in order.text
    assert (order.temperature, question.max_tokens) == (0.7, 99)


def test_a_guide_file_holds_no_secret_and_no_unknown_tool():
    for text, words in [
        (b"model: {api_key: x}", "no endpoint or API key"),
        (b"tools: [Trun]", "Turn"),
    ]:
        with pytest.raises(BadInput, match=words):
            load_guide(b"instructions: x\n" + text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("- a", "the top: a guide is a set of keys"),
        ("name: Bo", "instructions: every guide needs some text"),
        ("instructions: x\nformat: 9", "format: this release reads format 1."),
        ("instructions: x\nname: [a]", "name: give a name"),
        ("instructions: x\nmodel: big", "model: put name"),
        ("instructions: x\nmodel: {name: [a]}", "model > name: give the name"),
        ("instructions: x\nmodel: {temperature: hot}", "temperature: give a number from 0 to 2."),
        ("instructions: x\nmodel: {max_tokens: 1}", "max_tokens: give a whole number"),
        ("instructions: x\ntools: [[a]]", "tools: give a list"),
        ("instructions: x\ncues: {Pause: halt}", "cues > pause: give each call a list"),
        ("instructions: x\nexamples: {a: [b]}", "examples > a: give each order one meaning"),
    ],
)
def test_a_guide_files_fault_says_what_belongs_there(text, advice):
    with pytest.raises(BadInput, match=advice):
        load_guide(text.encode())


def test_a_label_that_is_no_call_is_reported():
    text = b"""instructions: x
cues: {Turn left: [port], Sing: [shanty], wait 2 seconds: [avast]}
examples: {a: pause, b: Answer, c: Jig, d: Jig}"""
    labels = [line.split('"')[1] for line in ignored_lines(load_guide(text))]
    assert labels == ["sing", "wait 2 seconds", "Jig"]
    assert ignored_lines(built_in_guide()) == []


def test_a_format_1_guide_opens_whole():
    game, model = Game(file=(DATA / "formats" / "guide-1.yaml").read_bytes()), Scripted("ask")
    file = game.guide.file
    assert (file.name, len(file.tools), len(file.examples)) == ("Wren", 9, 15)
    game.tell("hm", model)
    assert all(example in model.requests[0].text for example in file.examples)


def test_the_command_line_lists_timed_calls_and_names_those_it_had_no_time_for():
    def report(*flags):
        order = ("--order", "hunt for 1 second, then turn left 90")
        return json.loads(cli("worm", *order, "--intent", "hunt", "--json", *flags).stdout)

    assert report("--seconds", 2)["calls"] == [
        {"name": "ExecuteIntent", "args": {"intent": "hunt"}},
        {"name": "Turn", "args": {"direction": "left", "degrees": 90}},
    ]
    assert "time ran out" in report("--seconds", 0.5)["replies"][-1]["text"]
