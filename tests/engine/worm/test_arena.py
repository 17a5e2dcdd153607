import pytest

from engine.worm.arena import Arena


def test_the_scale_of_the_game():
    arena = Arena(0, rivals=0)
    for _ in range(30):
        arena.tick(0)
    assert arena.player.distance(0, 0) == pytest.approx(140, abs=3) and len(arena.pellets) == 24
    for _ in range(15):
        arena.tick(1)
    assert arena.player.heading == pytest.approx(0)
    assert all(100 <= rival.speed <= 145 for rival in Arena(0).rivals)


def test_a_head_dies_on_its_own_body():
    arena = Arena(0, rivals=0)
    arena.player.score = 3
    for _ in range(90):
        arena.tick(1)
    assert not arena.alive


def test_a_rival_that_hits_the_worm_becomes_food_and_respawns():
    arena = Arena(0)
    victim, bead = arena.rivals[0], arena.player.beads[8]
    victim.x, victim.y = bead.x, bead.y
    arena.tick(0)
    assert arena.kills == 1 and victim not in arena.rivals and len(arena.rivals) == 12
    assert any(pellet.until for pellet in arena.pellets.values())
