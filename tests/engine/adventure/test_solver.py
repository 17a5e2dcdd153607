import json

import pytest
from helpers import DATA, adventure, case, cli, house_data, new_player, play_out
from hypothesis import given
from hypothesis import strategies as st
from model_server import lamplight

from engine import open_game
from engine.adventure.solver.generator import generate, usual_locks
from engine.adventure.solver.search import solve
from engine.catalog import WORLDS


def verdict(**world):
    return solve(adventure({"start": "A", "goal": {"has": "Gem"}} | world).spec)


@pytest.mark.parametrize(("name", "par"), [("house", 16), ("clocktower", 23), ("wreck", 21)])
def test_bundled_worlds_have_a_proven_par_and_the_planner_wins_them(name, par):
    report = json.loads(lamplight("check", name, "--json")[1])
    assert (report["ok"], report["shortest"], len(report["solution"])) == (True, True, par)
    game = open_game(name)
    assert [game.step(command) for command in report["solution"]][-1].outcome == "won"
    assert {play_out(new_player(name), steps=80, seed=seed) for seed in range(20)} == {"won"}


A_TO_B = {"exits": {"n": "B", "s": "C"}}


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        (
            {"rooms": {"A": A_TO_B, "B": {"items": ["Key", "Gem"], "needs": "Key"}, "C": {}}},
            "Key lies behind the door it opens.",
        ),
        (
            {
                "rooms": {
                    "A": A_TO_B,
                    "B": {"items": ["X", "Gem"], "needs": "Y"},
                    "C": {"items": "Y", "needs": "X"},
                }
            },
            "Y and X each lie behind a door that another of them opens.",
        ),
        ({"rooms": {"A": {}, "B": {"items": "Gem"}}}, "No exits lead from A to B, where Gem lies."),
        (
            {"rooms": {"A": A_TO_B, "B": {"items": "Gem", "needs": "Key"}, "C": {"items": "Key"}}},
            "a one-way passage",
        ),
        (
            {"rooms": {"A": A_TO_B, "B": {"items": "Gem"}, "C": {}}, "turn_limit": 1},
            "takes 2 turns",
        ),
        (
            {
                "goal": {"done": "free"},
                "rooms": {"A": {"items": "Crate"}},
                "items": {"Crate": {"contains": "Key", "needs": "Key"}},
                "rules": {"on": "pray", "when": {"has": "Key"}, "then": {"set": "free"}},
            },
            'The deed "free" can\'t be done. It needs Key. Key is shut in Crate, which it opens.',
        ),
        (
            {
                "rooms": {
                    "A": A_TO_B | {"items": "Bun"},
                    "B": {"items": "Gem", "needs": "Bun"},
                    "C": {},
                },
                "rules": [
                    {"on": "go north", "when": {"at": "A", "done": "fed"}, "else": "Too weak."},
                    {"on": "eat bun", "then": {"consume": "Bun", "set": "fed"}},
                ],
            },
            'Bun is used up by the rule on "eat bun".',
        ),
        (
            {
                "carry_limit": 1,
                "goal": {"has": "Gem", "at": "B"},
                "rooms": {
                    "A": {
                        "items": ["Gem", "Key"],
                        "exits": {"n": {"to": "B", "when": {"has": "Key"}}},
                    },
                    "B": {},
                },
            },
            "but for the carry limit of 1",
        ),
    ],
)
def test_it_says_why_a_world_cannot_be_won(world, reason):
    found = verdict(**world)
    assert found.solution is None and not found.gave_up and reason in found.problems[0]


def test_it_says_when_it_gave_up_or_has_no_proof():
    assert solve(open_game("wreck").spec, budget=20).gave_up
    large = solve(adventure(generate(1000, 20, 0)).spec, budget=20_000)
    assert large.solution and "not proven shortest" in large.summary()


def test_check_exits_1_on_faults(tmp_path):
    (tmp_path / "w.json").write_text(json.dumps(house_data() | {"start": "Hal"}))
    done = cli("check", tmp_path / "w.json")
    assert done.returncode == 1 and 'Did you mean "Hall"?' in done.stdout


@given(st.integers(5, 80), st.data())
def test_generated_worlds_are_seeded_and_winnable(rooms, data):
    locks, seed = data.draw(st.integers(0, min(rooms - 1, 12))), data.draw(st.integers(0, 999))
    world = generate(rooms, locks, seed)
    assert world == generate(rooms, locks, seed) and len(world["rooms"]) == rooms
    assert sum("needs" in room for room in world["rooms"].values()) == locks
    game = adventure(world)
    assert [game.step(command) for command in solve(game.spec).solution][-1].outcome == "won"


def test_the_planner_wins_generated_worlds_of_10_to_200_rooms_within_8_steps_a_room():
    for seed, rooms in enumerate(range(10, 201, 5)):
        game = adventure(generate(rooms, usual_locks(rooms), seed))
        assert play_out(new_player(game), steps=8 * rooms, seed=seed) == "won", seed


@pytest.mark.parametrize("name", ["w.json", "w.yaml"])
def test_generate_then_run(tmp_path, name):
    lamplight("generate", "--rooms", 12, "--locks", 3, "--seed", 4, "-o", tmp_path / name)
    assert json.loads(lamplight("run", "-g", tmp_path / name, "-n", 96, "--json")[1])["won"]
    assert lamplight("generate", "--rooms", 4)[0] == 2


@pytest.mark.parametrize(
    ("name", "solution"),
    [
        ("must_drop", "take cloak, go south, drop cloak, go south, take note"),
        ("take_all", "take all, go out"),
        ("coins20", "take all"),
        ("under", "look under bed, take key"),
    ],
)
def test_it_finds_the_wins_that_need_the_real_rules(name, solution):
    found = solve(case(name).spec)
    assert (", ".join(found.solution), found.shortest, found.warnings) == (solution, True, ())


def test_it_does_not_feed_a_cat_in_another_room():
    found = solve(case("give").spec)
    assert not found.solution and not found.gave_up and "Loft is locked" in found.problems[0]


def test_warnings_leave_the_verdict_alone(tmp_path):
    lamp = "  - {on: rub hat, then: {set: lit}}\n  - {on: pray, when: {done: lit}, then: Amen.}\n"
    (tmp_path / "trap.yaml").write_text((DATA / "worlds" / "trap.yaml").read_text() + lamp)
    done = cli("check", tmp_path / "trap.yaml", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["problems"]) == (0, True, [])
    assert report["warnings"] == [
        '"rub hat" (rule 2) can never fire. "hat" is never at hand.',
        "Attic can't be reached. No exits lead from Lane to Attic.",
        "hat can't be reached. No exits lead from Lane to Attic, where hat lies.",
        'The flag "lit" is never set. No exits lead from Lane to Attic, where hat lies.',
        "Pit has no way out.",
        '"go down" in Lane can make the world unwinnable.',
        '"eat bun" in Lane can make the world unwinnable.',
    ]


def test_ten_independent_puzzles_take_a_small_part_of_the_budget_and_show_their_trap():
    found = solve(open_game(WORLDS / "puzzles" / "dev-1.yaml").spec, budget=20_000)
    assert found.solution and not found.shortest
    assert found.warnings == ('"light blue lantern" in Platform can make the world unwinnable.',)


def test_a_counter_without_end_is_no_proof():
    rules = [{"on": verb, "then": {"add": {"n": by}}} for verb, by in (("push", 2), ("pull", -2))]
    world = {"start": "A", "goal": {"exactly": {"n": 1}}, "rooms": {"A": {}}, "rules": rules}
    world["counters"] = {"n": 0}
    assert solve(adventure(world).spec, budget=500).gave_up
    hurried = adventure(world | {"turn_limit": 5})
    assert "at least 6 turns" in solve(hurried.spec, budget=500).problems[0]


def test_it_wins_where_every_step_burns_fuel_and_tools_must_be_carried():
    game = case("manor")
    found = solve(game.spec, budget=20_000)
    assert len(found.solution) < 70 and not found.shortest
    assert [game.step(command) for command in found.solution][-1].outcome == "won"
