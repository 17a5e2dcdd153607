import json
import random

from helpers import cli
from speech import spoken

from agent.worm.aims import Intent
from agent.worm.autopilot import choose
from agent.worm.headless import fly
from agent.worm.voice import recognise
from engine.worm.senses import FEEL, SECTORS, Senses, Sighting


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


def test_voice_hears_an_order_and_ignores_the_rest():
    for order in ("turn around", "stop"):
        assert recognise(spoken(order)) == order
    assert recognise(spoken("yes"), asked=True) == "yes" != recognise(spoken("yes"))
    for audio in (
        bytes(32_000),
        random.Random(0).randbytes(32_001),
        spoken("my sister lives in Portugal"),
    ):
        assert recognise(audio) is None
