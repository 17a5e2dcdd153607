import pytest
from helpers import adventure, by_hand, house_data, new_player, play_out
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.perception.command import Command
from agent.policies.planner import Planner
from agent.skills import SKILLS
from agent.skills.base import URGENT, Offer
from engine.adventure.play import meddling

HOUSE = house_data()["rooms"]
ITEMS = [item for room in HOUSE.values() for item in room.get("items", ())]
WAYS = [(name, way) for name, room in HOUSE.items() for way in room["exits"]]
NAMES = st.sampled_from([*ITEMS, *map(str.lower, ITEMS), "all"])
EVENTS = st.one_of(
    st.sampled_from("north south east west n e look i".split()),
    st.builds("{} {}".format, st.sampled_from("take get drop x use open".split()), NAMES),
    st.tuples(st.just(meddling.move_item), st.sampled_from(ITEMS), st.sampled_from(list(HOUSE))),
    st.sampled_from(WAYS).map(lambda way: (meddling.toggle_exit, *way)),
    st.integers(1, 8),
)


def is_winnable(world):
    """Wherever one walks: a way blocked behind the player is a trap that nobody could foresee."""
    start = (world.here.name, frozenset(world.inventory))
    return all(
        any(held >= {"Scroll", "Treasure"} for _, held in reachable(world, state))
        for state in reachable(world, start)
    )


def reachable(world, start):
    seen, waiting = {start}, [start]
    while waiting:
        name, held = waiting.pop()
        room = world.rooms[name]
        held |= set(room.objects)
        yield name, held
        for way, to in room.exits.items():
            shut = way in room.blocked or (to.locked and not held.issuperset(to.needs))
            if not shut and (to.name, held) not in seen:
                seen.add((to.name, held))
                waiting.append((to.name, held))


@settings(max_examples=150)
@given(st.lists(EVENTS, min_size=3, max_size=14))
def test_planner_wins_after_any_commands_and_meddles_that_leave_a_win(events):
    player = new_player()
    session = player.session
    for event in events:
        if session.over:
            return
        if isinstance(event, int):
            play_out(player, steps=session.steps + event)
        elif isinstance(event, str):
            by_hand(player, event)
        else:
            event[0](session, *event[1:])
    world = session.game.world
    if is_winnable(world):
        assert play_out(player, steps=session.steps + 150) == "won"


def test_a_thing_that_was_taken_twice_and_then_moved_is_found_again():
    player = new_player()
    by_hand(player, "east", "take key", "take key")
    meddling.move_item(player.session, "Key", "Garden")
    assert play_out(player, steps=40) == "won"


def test_the_loop_guard_binds_whatever_a_skill_offers():
    def stubborn(memory):
        return lambda place: [Offer(Command("take", "MOON"), URGENT, "I insist", again=True)]

    player, planner = new_player(), Planner(0, SKILLS | {stubborn: URGENT})
    commands = [player.step(planner).decision.command for _ in range(3)]
    assert commands[:2] == ["take MOON"] * 2 and commands[2].startswith("go ")


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("steps", [6, 14])
def test_the_agent_wins_after_meddling(seed, steps):
    player = new_player()
    play_out(player, steps=steps, seed=seed)
    meddling.move_item(player.session, "Lantern", "Garden")
    meddling.move_item(player.session, "Treasure", "Hall")
    meddling.move_item(player.session, "Scroll", "Cellar")
    meddling.toggle_exit(player.session, "Hall", "south")
    assert play_out(player, steps=120, seed=seed) == "won"


def test_a_wrong_belief_is_logged_only_when_the_agent_sees_for_itself():
    player = new_player()
    by_hand(player, "e", "w")
    meddling.move_item(player.session, "Key", "Attic")
    assert player.memory.where["Key"] == "Kitchen" and player.log[-1].correction is None
    by_hand(player, "e")
    assert player.log[-1].correction == "I thought Key lay in Kitchen, but not any more."


def test_the_agent_goes_on_once_a_blocked_exit_is_cleared():
    player = new_player()
    meddling.toggle_exit(player.session, "Hall", "east")
    assert play_out(player, steps=80) == "playing"
    assert "The way east is blocked." in [entry.correction for entry in player.log]
    meddling.toggle_exit(player.session, "Hall", "east")
    assert play_out(player, steps=160) == "won"


def test_the_agent_corrects_an_exit_that_it_only_assumed():
    rooms = {
        "A": {"exits": {"n": "B"}},
        "B": {"exits": {"s": "C"}},
        "C": {"exits": {"w": "A"}, "items": "Gem"},
    }
    player = new_player(adventure({"start": "A", "goal": {"has": "Gem"}, "rooms": rooms}))
    assert play_out(player) == "won"
    assert "I thought south from B led to A, but it leads to C." in [
        x.correction for x in player.log
    ]
