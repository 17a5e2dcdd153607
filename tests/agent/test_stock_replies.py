"""An author's refusal is a clue, so none of the engine's own may pass for one."""

import pytest
from helpers import adventure

from agent.perception.english import reply_to
from agent.priors import PHRASES
from engine.adventure.play.messages import say

NOTHING_LEARNT = """nothing_special person_looks nothing_more nothing_found nothing_there
nothing_written scenery already_there no_closer already_held fixed take_first nothing_to
put_elsewhere put_in_itself put_already put_nowhere already_open already_closed cannot_open
cannot_close already_locked not_locked cannot_lock close_first wrong_key cannot_wear already_worn
not_worn take_off_first already_lit already_out nothing_happens self listen smell taste touch jump
sit stand sleep eat drink climb sing think gesture no_reply person_refuses not_wanted no_taker"""


@pytest.mark.parametrize("thing", ["lamp", "boots"])
def test_the_agent_knows_each_stock_reply_for_one(thing):
    world = adventure("{start: A, goal: {has: lamp}, rooms: {A: {items: [lamp, boots]}}}").world
    values = {"other": "the box", "preposition": "in", "verb": "take"}
    replies = [say(world, key, thing, **values) for key in NOTHING_LEARNT.split()]
    is_stock = PHRASES["replies"]["stock"].search
    assert [reply for reply in replies if not is_stock(reply_to(reply.lower()))] == []
