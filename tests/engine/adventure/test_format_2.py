"""What format 2 added, in play and in the loader."""

import json
import re

import pytest
from helpers import DATA, ROOT, adventure, case, new_player, typed

from engine import BadInput, open_game, saves
from engine.adventure.loading.conditions import Condition
from engine.adventure.loading.places import ExitSpec, ItemSpec, RoomSpec
from engine.adventure.loading.rules import Effect, Rule
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.meddling import movable, move_item
from engine.adventure.solver.search import solve
from engine.session import Session
from ui.sessions import state

TO_HALL = "lift mat. take key. n. drop key"
TO_VAULT = f"{TO_HALL}. wear coat. light torch. ask about the vault", "d. e"
GUIDE = (ROOT / "docs" / "worlds.md").read_text()


@pytest.fixture
def vault():
    return open_game(DATA / "formats" / "world-2.yaml")


def small(**more):
    rooms = {"A": {"passages": {"north": "B"}, "items": ["key"]}, "B": {"items": ["gem"]}}
    return {"start": "A", "goal": {"has": "gem"}, "rooms": rooms} | more


def test_cloak_of_darkness_has_both_endings():
    won = typed(open_game("cloak"), "s. n. w", "hang cloak on hook", "e. s", "read message")
    assert (won.outcome, won.score, won.max_score) == ("won", 2, 2)
    game = open_game("cloak")
    dark = typed(game, "drop cloak", "s")
    assert (dark.dark, dark.objects, dark.worn) == (True, (), ("velvet cloak",))
    assert game.step("read message").correction.kind == "no_item"
    lost = typed(game, "e", "wait", "n. w. put it on the peg", "put cloak on peg. e. s. x sawdust")
    assert (lost.outcome, lost.score) == ("lost", 1) and "YOU HAVE LOST" in lost.text
    assert game.step("undo").outcome == "playing"


def test_an_authors_first_try_loads_and_is_told_what_it_lacks():
    game = case("cloak_first_try")
    assert "Bar is dark, and nothing gives light" in solve(game.spec).problems[0]
    assert typed(game, "s", "wait", "n", "w", "put cloak on hook").score == 1
    assert game.world.counters() == {"scuffs": 2} and game.observe().inventory == ()


def test_an_exit_that_needs_a_key_says_so_and_stays_open():
    assert case("door").step("n").correction.needs == ("key",)
    game = case("door")
    assert typed(game, "take key", "unlock door with key").text.endswith(
        "Go north to pass through."
    )
    assert game.step("n. drop key").room == "Vault"
    game.updater.enter("Hall")
    assert game.step("n").room == "Vault"


def test_a_door_has_two_sides(vault):
    assert vault.step("n").correction.needs == ("steel key",)
    assert typed(vault, "lift mat. take key. n. close door. lock it. drop key").room == "Hall"
    assert vault.step("s").correction.kind == "locked"
    assert vault.step("take key. s").room == "Porch" and vault.observe().closed == ()


def test_walking_never_opens_a_door_past_its_rule():
    world = small(rules=[{"on": "open gate", "when": {"has": "key"}, "else": "It sticks."}])
    world["rooms"]["A"]["passages"] = {"north": {"to": "B", "door": "gate"}}
    game = adventure(world)
    assert (game.step("n").text, game.step("open gate").text) == (
        "The gate is closed.",
        "It sticks.",
    )
    assert game.step("take key. n").room == "B"


def test_conditions_on_exits(vault):
    assert typed(vault, TO_HALL).exits == ("down", "south")
    assert vault.step("turn on switch").exits == ("hatch", "down", "south")
    assert vault.step("d. e").correction.message == "Not without the coat."


def test_what_is_worn_or_packed_leaves_the_hands_free(vault):
    seen = typed(vault, "lift mat. take key. n. take coat")
    assert seen.inventory == ("satchel", "torch", "gloves", "steel key", "coat")
    assert vault.step("take torch").correction.kind == "hands_full"
    assert vault.step("wear coat. take torch").worn == ("gloves", "coat")
    assert vault.step("take off coat").correction.kind == "hands_full"
    assert vault.step("put key in satchel. close satchel").inventory == (
        ("satchel", "gloves", "coat", "torch")
    )
    assert vault.step("put torch on satchel").text == "Things go in the satchel."
    assert vault.step("open satchel. put satchel in satchel").correction.kind == "refused"


def test_light_shines_from_the_hand_or_the_floor_but_not_from_a_shut_bag(vault):
    assert typed(vault, TO_HALL, "d").dark
    lit = vault.step("turn torch on")
    assert not lit.dark and "Racks of empty trays" in lit.text
    assert vault.step("close satchel").dark
    assert not vault.step("open satchel. drop torch. u. d").dark


def test_scenery_is_examined_and_not_listed(vault):
    assert "Also here: planter, steel door (closed)." in vault.observe().text
    assert vault.step("x frost. x mat").text == "It grows as you watch.\n\nOne corner is lumpy."
    assert vault.step("take all").correction and vault.step("take mat").correction


def test_points_come_once_and_rules_move_and_hide_people(vault):
    seen = typed(vault, TO_HALL, "turn on switch", "again")
    assert (seen.score, seen.max_score, seen.people) == (2, 6, ("Ada",))
    assert vault.step("s").people == ("Fox",)
    assert vault.step("n. shout boo").text.endswith("It echoes.")
    assert vault.step("s").people == ()
    seen = vault.step("n. hatch. take all")
    assert (seen.score, seen.people, seen.inventory[-1]) == (5, ("Bo",), "medal")


def test_rules_on_entering_each_turn_and_any_command(vault):
    assert "The cold bites." in typed(vault, *TO_VAULT).text
    assert vault.step("look").description.endswith("stands at 3.")
    assert typed(vault, "wait", "open tin").correction.message == "Your fingers won't do it."
    assert "tin" in vault.step("take tin").inventory
    frozen = typed(vault, "wait", "wait")
    assert frozen.outcome == "lost" and "You sit down" in frozen.text


def test_rules_on_entering_cannot_loop_for_ever():
    rules = [{"on": f"entering {a}", "then": {"go": b}} for a, b in ("AB", "BA")]
    assert adventure(small(rules=rules)).step("n").turn == 1


def test_format_1_keeps_its_commands_enter_and_turn():
    rules = [{"on": on, "then": {"say": "Typed."}} for on in ("enter B", "turn")]
    old, new = adventure(small(format=1, rules=rules)), adventure(small(rules=rules))
    assert old.step("enter b").text == "Typed." and "Typed." not in old.step("n").text
    assert new.step("n").text.count("Typed.") == 2


@pytest.mark.parametrize("command", ["score", "repeat", "undo", "polish gems", "enter B"])
def test_an_older_worlds_rule_answers_as_it_did(command):
    game = adventure(small(rules={"on": [command, "hop"], "then": "Typed."}))
    assert game.step(command).text == "Typed."


def test_saves_meddling_and_the_state_route_hold_it_all(vault):
    session = Session(vault)
    typed(vault, *TO_VAULT)
    assert {"gloves", "torch", "seed"} <= set(movable(vault.world))
    move_item(session, "gloves", "Porch")
    assert vault.step("undo").correction and vault.observe().worn == ("coat",)
    twin = saves.restore(saves.dump(session).encode()).game
    assert twin.observe() == vault.observe() and twin.capture() == vault.capture()
    full = state.full(new_player(vault))
    assert (full["counters"], full["worn"]) == ({"chill": 0}, ["gloves"])
    assert full["rooms"][0]["doors"] == {
        "north": {"name": "steel door", "open": False, "locked": True}
    }
    assert json.loads(json.dumps(full))["rooms"][1]["people"] == ["Ada", "Bo"]


def test_guessed_keys_with_one_meaning_load_the_same():
    rule = {"on": "pray", "when": {"has": "key"}, "then": {"say": "Amen.", "score": 1}}
    guess = {"on": "pray", "if": {"carrying": "key"}, "do": {"text": "Amen.", "points": 1}}
    assert adventure(small(rules=[guess])).spec == adventure(small(rules=[rule])).spec


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"items": {"key": {"door": True}}}, "Name it in an exit"),
        ({"rules": {"on": "pray", "say": "x"}}, "Put it under `then`."),
        ({"rules": {"on": "pray", "then": {"add": {"n": 1}}}}, "Add it under counters"),
        ({"counters": {"n": 0}, "goal": {"n": 2}}, "`at_least: {n: 2}`"),
        ({"rules": {"on": "pray", "then": {"move": {"gem": "key"}}}}, "can't hold"),
        ({"rules": {"on": "pray", "then": {"move": {"gem": "player"}}}}, "use `give`"),
        ({"rules": {"on": "pray", "then": {"light": "gem"}}}, "is no light"),
        ({"rules": {"on": "entering Moon", "then": "x"}}, "names no room"),
        ({"rules": {"on": "each turn", "else": "x"}}, "can have `else`"),
        ({"rules": {"on": "pray", "then": {"end": "bliss"}}}, 'no ending called "bliss"'),
        ({"endings": {"bliss": "Ah."}}, "doesn't say whether it is a win"),
        ({"carrying": "key"}, "already in `carrying`"),
        ({"goal": "Escape"}, "asks for nothing"),
        ({"rooms": {"A": {"passages": {"chute": "A"}, "items": "gem"}}}, "has no opposite"),
        ({"rooms": {"A": {"north": "A", "items": "gem"}}}, "Put it under `exits`."),
        ({"rooms": {"A": {"dark": {"dark": True}, "items": "gem"}}}, "depend on itself"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_guess_is_told_the_right_key(more, words):
    with pytest.raises(BadInput, match=re.escape(words)):
        adventure(small(**more))


def test_the_guide_names_every_key_and_its_first_world_is_won():
    parts = (WorldSpec, RoomSpec, ExitSpec, ItemSpec, Rule, Condition, Effect)
    keys = {x.alias or name for part in parts for name, x in part.model_fields.items()}
    assert [key for key in keys if f"`{key}`" not in GUIDE] == []
    first, more = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[:2]
    harder = first.replace("items: [rusty key]", "items: [lilies, rusty key]") + more
    assert [len(solve(adventure(x).spec).solution) for x in (first, harder)] == [5, 6]
