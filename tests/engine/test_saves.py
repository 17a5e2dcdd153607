import json
from functools import cache

import pytest
from helpers import DATA, adventure, by_hand, new_player, play_out
from hypothesis import given
from hypothesis import strategies as st

from agent.policies.state_prompt import state_values
from agent.runs.player import Player
from engine import BadInput, Decision, open_game, saves
from engine.adventure.solver.search import solve
from engine.catalog import bundled_worlds
from engine.packing import Packer, Unpacker
from engine.session import Session

SPECS = {name: open_game(name).spec for name in bundled_worlds()}


@cache
def solution(name):
    return solve(SPECS[name]).solution


@st.composite
def games_in_play(draw):
    name = draw(st.sampled_from(sorted(SPECS)))
    verbs = st.sampled_from("take drop open use read give examine go".split())
    nouns = st.sampled_from([*SPECS[name].item_names(), "all", "n", "s", "e", "w", "u", "d"])
    commands = st.builds("{} {}".format, verbs, nouns) | st.text(max_size=12)
    start = solution(name)[: draw(st.integers(0, 30))]
    player = new_player(name)
    by_hand(player, "look", *start, *draw(st.lists(commands, max_size=40)))
    return player


@given(games_in_play())
def test_no_commands_lose_or_double_an_item_or_break_a_chain(player):
    world = player.session.game.world
    lists = [
        world.inventory,
        *(room.objects for room in world.rooms),
        *(world.contents(("thing", name)) for name in world.spec.things),
    ]
    present = [item for items in lists for item in items]
    consumable = {item for effect in world.spec.effects() for item in effect.consume}
    assert len(present) == len(set(present))
    given = {item for effect in world.spec.effects() for item in effect.give}
    assert set(world.spec.item_names()) - set(present) <= consumable | given
    assert [room.name for room in world.rooms] == list(world.spec.rooms)
    assert set(world.inventory) == set(filter(world.holds_directly, world.spec.things))
    assert len(world.inventory) <= (world.spec.carry_limit or 99)


@given(games_in_play())
def test_save_and_load_give_the_same_game_and_memory(player):
    twin = Player(saves.restore(saves.dump(player.session).encode()))
    assert state_values(twin.memory) == state_values(player.memory)
    for each in (player, twin):
        play_out(each, steps=each.session.steps + 10)
    assert twin.session.game.capture() == player.session.game.capture()


@given(st.binary(max_size=100), st.integers(0, 3000))
def test_a_damaged_save_is_refused(junk, position):
    good = saves.dump(new_player().session).encode()
    for data in (junk, good[:position], good.replace(b"Kitchen", b"Kitchem", 1)):
        with pytest.raises(BadInput, match=r"damaged|not a Lamplight save"):
            saves.restore(data)


@pytest.mark.parametrize("sample", ["save-2.json", "save-3.json"])
def test_a_save_of_format_2_or_3_opens_whole(sample):
    game = saves.restore((DATA / "formats" / sample).read_bytes()).game
    seen = game.observe()
    assert (seen.room, seen.score, seen.turn, seen.worn) == ("Vault", 2, 12, ("gloves", "coat"))
    assert seen.inventory == ("satchel", "torch", "gloves", "coat", "pass", "tin")
    assert seen.description.endswith("stands at 3.") and game.world.get("lit", "torch")
    assert game.step("open it, then go west").room == "Cellar"
    assert game.step("u. s. put seed in planter").outcome == "won"


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"room": {"": "Moon"}}, "no such room"),
        ({"place": {"moon": ["player", ""]}}, "doesn't have"),
        ({"place": {"tin": ["thing", "tin"]}}, "inside itself"),
        ({"place": {"Ada": ["player", ""]}}, "no such place"),
        ({"counter": {"chill": "cold"}}, "integer"),
    ],
)
def test_a_state_that_its_world_could_never_be_in_is_refused(facts, words):
    game = open_game(DATA / "formats" / "world-2.yaml")
    with pytest.raises(ValueError, match=words):
        type(game).restore(game.capture() | {"facts": facts}, "vault")


def test_a_format_1_save_opens_whole():
    player = Player(saves.restore((DATA / "formats" / "save-1.json").read_bytes()))
    assert (player.session.steps, player.memory.inventory) == (3, ("Key",))
    assert player.memory.here.barrier("north").refusal.needs == ("Lantern",)
    assert play_out(player) == "won"


def pacing(description, moves):
    """A game that is played up and down between a room with this description and another."""
    hall = {"description": description, "exits": {"north": "Yard"}}
    hall["items"] = [f"pebble {n}" for n in range(200)]
    yard = {"exits": {"south": "Hall"}, "items": ["cup"]}
    world = {"format": 2, "start": "Hall", "goal": {"has": ["cup"]}, "counters": {"laps": 0}}
    world["rules"] = [{"on": "wait", "then": {"add": {"laps": 1}}}]
    session = Session(adventure(world | {"rooms": {"Hall": hall, "Yard": yard}}))
    for command in ["north", "wait", "south"] * (moves // 3):
        session.play(Decision(command))
    return session


CLAUSES = "".join(f"Пыль лежит на полке {n}. " for n in range(3000))


@pytest.mark.parametrize(
    "description",
    ["dust " * 20_000, CLAUSES, f"{CLAUSES} Lap {{laps}}. {CLAUSES} Still lap {{laps}}."],
    ids=["one clause", "many clauses", "with a counter"],
)
def test_a_save_grows_with_the_moves_and_not_with_the_text(description):
    short, long = pacing(description, 3), pacing(description, 33)
    saved = saves.dump(long).encode()
    assert (len(saved) - len(saves.dump(short).encode())) / 30 < 1500
    assert len({turn.observation.description for turn in long.turns}) > 10 * ("{" in description)
    texts = [turn.observation.text for turn in long.turns if len(turn.observation.text) > 1000]
    assert len(set(map(id, texts[1:]))) == len(set(texts[1:]))
    assert [x.observation for x in saves.restore(saved).turns] == [
        x.observation for x in long.turns
    ]


@given(st.lists(st.text("ab.,\n\ud800", min_size=100, max_size=300) | st.lists(st.integers())))
def test_what_is_packed_unpacks_within_the_size_that_was_counted(value):
    packer = Packer()
    packed = packer.pack({"value": value})
    assert Unpacker(packer.pieces, packer.size).unpack(packed) == {"value": value}


def test_a_small_save_cannot_unpack_without_end():
    save = json.loads(saves.dump(new_player().session))["save"]
    save["pieces"] = ["x" * 1000, (0,) * 1000, (1,) * 1000]
    file = {"lamplight_save": 3, "checksum": saves._checksum(save), "save": save}
    with pytest.raises(BadInput, match="more text than a save may hold"):
        saves.restore(json.dumps(file).encode())


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_UNPACKED"])
def test_no_save_is_written_that_could_not_be_read(limit, monkeypatch):
    session = pacing(CLAUSES[:5000], 3)
    monkeypatch.setattr(saves, limit, 1000)
    monkeypatch.setattr("engine.adventure.loading.reader.MAX_BYTES", 1000)
    with pytest.raises(BadInput, match="too long to save"):
        saves.dump(session)
    saved = saves.dump(session, limited=False).encode()
    assert saves.resume(saves.read(saved, limited=False)).steps == 3


def test_a_move_that_fails_at_any_of_its_events_leaves_a_world_as_it_was():
    def fail(_):
        raise OSError

    session, steady = new_player("lighthouse").session, new_player("lighthouse").session
    for command in solution("lighthouse"):
        before, turn = session.game.capture()["facts"], steady.play(Decision(command))
        for event in turn.events:
            off = session.bus.on(event.name, fail)
            with pytest.raises(OSError):
                session.play(Decision(command))
            off()
            assert session.game.capture()["facts"] == before
        assert session.play(Decision(command)) == turn
    assert session.over and list(session.game.world.inventory) == list(steady.game.world.inventory)
