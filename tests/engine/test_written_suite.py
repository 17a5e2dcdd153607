"""Each game of the suite written for people is won in full by its walkthrough."""

import pytest
from helpers import DATA

from engine import open_game
from engine.catalog import WORLDS, games_in

GAMES = games_in(WORLDS / "written") | {
    name: WORLDS / f"{name}.yaml" for name in ("spring", "heron")
}


@pytest.mark.parametrize("name", GAMES)
def test_the_walkthrough_wins_every_point(name):
    game = open_game(GAMES[name])
    for command in (DATA / "written" / f"{name}.steps").read_text("utf-8").splitlines():
        seen = game.step(command)
    assert (seen.outcome, seen.score) == ("won", seen.max_score)
