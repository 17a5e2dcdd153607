import json
from collections import deque

import pytest
from helpers import adventure, cli, house_data, new_player, play_out
from hypothesis import given
from hypothesis import strategies as st

from engine import open_game
from engine.adventure.play import snapshot
from engine.adventure.solver.generator import generate, usual_locks
from engine.adventure.solver.search import solve


def verdict(**world):
    return solve(adventure({"start": "A", "goal": {"has": "Gem"}} | world).spec)


@pytest.mark.parametrize(("name", "par"), [("house", 16), ("clocktower", 23), ("wreck", 22)])
def test_bundled_worlds_have_a_proven_par_and_the_planner_wins_them(name, par):
    report = json.loads(cli("check", name, "--json").stdout)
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
    ],
)
def test_it_says_why_a_world_cannot_be_won(world, reason):
    found = verdict(**world)
    assert found.solution is None and not found.gave_up and reason in found.problems[0]


def test_it_says_when_it_gave_up_or_has_no_proof():
    assert solve(open_game("wreck").spec, budget=-139).gave_up
    large = solve(adventure(generate(1000, 20, 0)).spec)
    assert large.solution and "not proven shortest" in large.summary()


def test_check_exits_1_on_faults(tmp_path):
    (tmp_path / "w.json").write_text(json.dumps(house_data() | {"start": "Hal"}))
    done = cli("check", tmp_path / "w.json")
    assert done.returncode == 1 and 'Did you mean "Hall"?' in done.stdout


@st.composite
def small_worlds(draw):
    names, items = ["A", "B", "C"], ["Key", "Rod", "Gem"]
    room, some = st.sampled_from(names), st.lists(st.sampled_from(items), max_size=1)
    rooms = {
        name: {"exits": {"n": draw(room), "s": draw(room)}, "items": [], "needs": draw(some)}
        for name in names
    }
    box = {"contains": [], "needs": draw(some)}
    rooms[draw(room)]["items"].append("Box")
    for item in items:
        draw(st.sampled_from([*(x["items"] for x in rooms.values()), box["contains"]])).append(item)
    rule = {
        "on": draw(st.sampled_from(["pray", "use Rod", "go north", "take Gem"])),
        "when": {"has": draw(some), "at": draw(st.none() | room)},
        "then": {"set": "deed", "consume": draw(some), "give": draw(some), "unlock": draw(room)},
        "else": draw(st.sampled_from(["", "No."])),
    }
    goal = {"has": "Gem", "at": draw(st.none() | room), "done": draw(st.sampled_from([[], "deed"]))}
    world = {"start": "A", "goal": goal, "rooms": rooms, "items": {"Box": box}, "rules": [rule]}
    return world | {"carry_limit": draw(st.sampled_from([None, 1, 2]))}


def brute_force(game):
    """The length of the shortest win, from the real game alone."""
    commands = ["n", "s", "pray", "use rod", "open box"]
    commands += [f"{verb} {item}" for verb in ("take", "drop") for item in ("key", "rod", "gem")]
    queue, seen = deque([(snapshot.capture(game.world, ""), 0)]), set()
    while queue:
        state, steps = queue.popleft()
        for command in commands:
            copy = game.fresh()
            snapshot.restore(copy.world, state.model_copy(deep=True))
            if copy.step(command).outcome == "won":
                return steps + 1
            then = snapshot.capture(copy.world, "")
            lying = sorted((x, room) for room, items in then.objects.items() for x in items)
            key = str(
                [then.room, sorted(then.inventory), lying, then.locked, then.opened, then.flags]
            )
            if key not in seen:
                seen.add(key)
                queue.append((then, steps + 1))
    return None


@given(small_worlds())
def test_the_solver_agrees_with_brute_force_on_the_real_game(world):
    game = adventure(world)
    found = solve(game.spec)
    assert not found.gave_up
    assert (found.solution and len(found.solution)) == brute_force(game)
    if found.solution:
        assert [game.step(command) for command in found.solution][-1].outcome == "won"


@given(st.integers(5, 80), st.data())
def test_generated_worlds_are_seeded_and_winnable(rooms, data):
    locks, seed = data.draw(st.integers(0, min(rooms - 1, 12))), data.draw(st.integers(0, 999))
    world = generate(rooms, locks, seed)
    assert world == generate(rooms, locks, seed) and len(world["rooms"]) == rooms
    assert sum("needs" in room for room in world["rooms"].values()) == locks
    game = adventure(world)
    assert [game.step(command) for command in solve(game.spec).solution][-1].outcome == "won"


def test_the_planner_wins_200_generated_worlds_within_8_steps_a_room():
    for seed in range(200):
        rooms = 10 + seed * 190 // 199
        game = adventure(generate(rooms, usual_locks(rooms), seed))
        assert play_out(new_player(game), steps=8 * rooms, seed=seed) == "won", seed


@pytest.mark.parametrize("name", ["w.json", "w.yaml"])
def test_generate_then_run(tmp_path, name):
    cli("generate", "--rooms", 12, "--locks", 3, "--seed", 4, "-o", tmp_path / name)
    assert json.loads(cli("run", "-g", tmp_path / name, "-n", 96, "--json").stdout)["won"]
    assert cli("generate", "--rooms", 4).returncode == 2
