import json
import math
import random
import threading

import pytest
from helpers import DATA, SMALL_MODEL, Scripted, cli
from speech import spoken

from agent.models.asker import Asker
from agent.models.providers.ollama import OllamaModel
from agent.worm.aims import Intent
from agent.worm.autopilot import choose
from agent.worm.guide import Guide
from agent.worm.guide_file import DEFAULT, load_guide
from agent.worm.headless import fly
from agent.worm.helm import Helm
from agent.worm.voice import recognise
from engine import BadInput
from engine.tools import Call
from engine.worm.senses import FEEL, SECTORS, Senses, Sighting


def guided(file=None):
    helm = Helm(1, rivals=0)
    return helm, Guide(helm, load_guide(file or DEFAULT.read_bytes()))


def calls(guide, message, model=None):
    lines = guide.hear(message, model and Asker(model))
    return [x.ruling.call if x.ruling and x.ruling.applied else x.text for x in lines]


def test_a_seed_repeats_and_the_autopilot_eats():
    result, again = (
        json.loads(cli("worm", "--seconds", 20, "--seed", 3, "--json").stdout),
        fly("eat", 20, 3),
    )
    assert result["alive"] and result["score"] == again.score > 4
    assert result["mean_distance"] == again.mean_distance != fly("eat", 20, 4).mean_distance


def test_it_turns_to_food_unless_a_wall_is_there_and_then_decides_sooner():
    def senses(dangers):
        return Senses(0, 0, 0, 0, (Sighting(1, 0.8, 150),), (), dangers, (FEEL,) * SECTORS)

    free = choose(senses(()), Intent())
    walled = choose(senses(tuple((75, y, 3) for y in range(-30, 300, 9))), Intent())
    assert abs(free.turn - 0.8) < 0.1 < 0.5 < abs(walled.turn - 0.8) and walled.ticks < free.ticks


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Left!", [Call("Turn", {"direction": "left"})]),
        ("hold right for 2 s", [Call("HoldTurn", {"direction": "right", "seconds": 2})]),
        ("eat and grow", [Call("ExecuteIntent", {"intent": "eat"})]),
        ("time for a snack right now", [Call("ExecuteIntent", {"intent": "eat"})]),
        ("kill the music", [Call("EnableMusic", {"enabled": False})]),
        ("don't hunt", ["Agreed: I won't hunt."]),
        ("turn, then eat", ["Left or right?"]),
        ("hunt rival 999", ["There is no rival 999 in sight."]),
        ("left 999", ["degrees: Input should be less than or equal to 360"]),
        (
            "turn left, then hunt the nearest one",
            [
                Call("Turn", {"direction": "left"}),
                Call("ExecuteIntent", {"intent": "hunt", "target": "rival"}),
            ],
        ),
    ],
)
def test_plain_orders_never_ask_the_model(message, expected):
    model = Scripted("Pause")
    assert calls(guided()[1], message, model) == expected and model.requests == []


def test_the_model_reads_fresh_senses_before_each_call():
    model = Scripted(lambda r: '"SetAutopilot off"' if 'mine" mean' in r.text else "Pause")
    assert len(calls(guided()[1], "it is mine then have a rest", model)) == 2
    assert (
        "autopilot on eat" in model.requests[0].text and "autopilot off," in model.requests[1].text
    )


def test_the_person_outranks_the_guide_and_the_guide_the_autopilot():
    helm, guide = guided()
    calls(guide, "left 90")
    for _ in range(15):
        helm.tick()
    assert helm.steerer == "guide" and helm.arena.player.heading == pytest.approx(-math.pi)
    helm.press(1)
    assert not guide.tools.call(Call("Turn", {"direction": "left"})).applied
    helm.tick()
    assert helm.steerer == "person"
    helm.press(0)
    for _ in range(25):
        helm.tick()
    assert helm.steerer == "autopilot"


def test_a_late_call_never_undoes_what_the_person_did_and_the_game_never_waits():
    helm, guide = guided()

    def think(_):
        person = threading.Thread(target=lambda: (helm.press(1), helm.tick()))
        person.start()
        person.join()
        return "Pause"

    assert "taken over" in calls(guide, "have a rest", Scripted(think))[0]
    assert helm.running and helm.arena.ticks == 1


def test_a_real_model_picks_from_the_menu(ollama):
    asker = Asker(OllamaModel(SMALL_MODEL, ollama["OLLAMA_HOST"]), 120)
    assert [line.by for line in guided()[1].hear("do your thing", asker)] == ["model"]


def test_a_guide_file_limits_the_tools_and_holds_no_secret():
    _, guide = guided(b"Instructions: Be brief.\ntools: pause")
    assert list(guide.menu()) == ["Pause", "Answer", "Ask"]
    assert calls(guide, "hunt") == ["This guide may not use ExecuteIntent."]
    for text, words in [
        (b"model: {api_key: x}", "no endpoint or API key"),
        (b"tools: [Trun]", "Turn"),
    ]:
        with pytest.raises(BadInput, match=words):
            load_guide(b"instructions: x\n" + text)


def test_a_format_1_guide_opens_whole():
    guide = load_guide((DATA / "formats" / "guide-1.yaml").read_bytes())
    assert (guide.name, len(guide.tools), len(guide.examples)) == ("Wren", 9, 15)


def test_voice_hears_an_order_and_ignores_the_rest():
    assert recognise(spoken("turn around")) == "turn around"
    for audio in (
        bytes(32_000),
        random.Random(0).randbytes(32_001),
        spoken("my sister lives in Portugal"),
    ):
        assert recognise(audio) is None


def test_a_denied_cue_never_acts_and_a_tie_is_asked_about():
    assert "plain order" in calls(guided()[1], "please do not go attacking anybody")[0]
    assert calls(guided()[1], "veer left or right") == ["Do you mean Turn left or Turn right?"]
