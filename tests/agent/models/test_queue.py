import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import eventually

from agent.models import queue as turns
from agent.models.base import Cancelled, ModelError


def test_turns_at_the_model_go_in_order_and_can_be_given_up(monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAITING", 3)
    line, served, give_up = turns.Queue(), [], threading.Event()

    def ask(who):
        with line.take(who, give_up if who == "b" else None):
            served.append(who)

    with ThreadPoolExecutor(3) as pool:
        with line.take("first"):
            calls = {}
            for place, who in enumerate("abc", 1):
                calls[who] = pool.submit(ask, who)
                eventually(lambda who=who, place=place: line.ahead_of(who) == place)
            with pytest.raises(ModelError, match="3 others are waiting"):
                ask("d")
            give_up.set()
            assert isinstance(calls["b"].exception(30), Cancelled) and line.ahead_of("c") == 2
        ask("first")
    assert served == ["a", "c", "first"]
