"""What people type."""

import pytest
import yaml
from helpers import DATA, adventure, case, typed
from hypothesis import given
from hypothesis import strategies as st

from engine import Decision, open_game
from engine.adventure.language.lexicon import KNOWN, PARTICLES, PREPOSITIONS
from engine.catalog import WORLDS
from engine.session import Session

WALKTHROUGHS = yaml.safe_load((DATA / "lighthouse-walkthroughs.yaml").read_text())
FUSES = ("good fuse", "burnt fuse")


@pytest.mark.parametrize("style", WALKTHROUGHS)
def test_the_lighthouse_is_won_in_any_style(style):
    game = open_game("lighthouse")
    replies = [game.step(line) for line in WALKTHROUGHS[style]]
    assert replies[-1].outcome == "won"
    assert [x.text for x in replies if "You see no" in x.text or "Nothing happens" in x.text] == []


@pytest.mark.parametrize(
    ("lines", "held", "turns"),
    [
        (["take hat and rope"], ("hat", "rope"), 2),
        (["take the hat, the rope, and otto"], ("hat", "rope", "Otto the tin soldier"), 3),
        (["take salt and pepper"], ("salt and pepper",), 1),
        (["take rope and salt and pepper"], ("rope", "salt and pepper"), 2),
        (["take all but hat, otto and the fuses"], ("salt and pepper", "rope"), 2),
        (["take everything except salt and pepper, fuses, otto"], ("hat", "rope"), 2),
        (["take all but the hatt and the moon"], (), 0),
        (["take both fuses"], FUSES, 2),
        (["take rope and hat", "drop them"], (), 4),
        (["examine rope", "take it"], ("rope",), 2),
        (["take fuse", "good"], FUSES[:1], 1),
        (["take fuse", "the burnt one"], FUSES[1:], 1),
        (["take fuse", "the second one"], FUSES[1:], 1),
        (["take fuse", "both"], FUSES, 2),
        (["take fuse", "take hat"], ("hat",), 1),
        (["take fuse", "look", "good"], (), 1),
        (["take fuse and rope, then n. get spade", "good"], ("good fuse", "rope", "spade"), 4),
        (["take good fuse", "take fuse"], FUSES, 2),
        (["take", "the hat"], ("hat",), 1),
        (["take rope and go north and take spade"], ("rope", "spade"), 3),
        (["n.s.n; take spade"], ("spade",), 4),
        (["go to the yard then take spade, go back, take hat"], ("spade", "hat"), 4),
        (["take moon. take hat"], (), 0),
        (["take hat", "drop it", "undo"], ("hat",), 1),
        (["take hat and rope", "undo", "undo"], (), 0),
        (["wait", "again", "g"], (), 3),
        (["frobnicate", "take spade", "push hat", "go to the moon", "score", "again"], (), 0),
    ],
    ids=str,
)
def test_lists_pronouns_questions_and_chains(lines, held, turns):
    seen = typed(case("shop"), *lines)
    assert (seen.inventory, seen.turn) == (held, turns)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("look at bed", "A plain bed."),
        ("look behind bed", "You find nothing behind the bed."),
        ("look beneath the bed", "A key is under the bed."),
        ("search bed", "A key is under the bed."),
        ("turn off switch", "The light goes OFF."),
        ("turn switch off", "The light goes OFF."),
        ("switch the switch on", "The light comes ON."),
        ("turn switch", 'Do you mean "turn on switch" or "turn off switch"?'),
    ],
)
def test_particles_change_the_meaning_and_go_on_either_side(line, reply):
    assert case("under").step(line).text.startswith(reply)


def test_a_rules_things_must_be_at_hand():
    game = case("give")
    for line in ("take fish", "give fish to cat", "give cat the fish", "give fish", "feed cat"):
        assert game.step(line).inventory == ("fish",)
    assert game.step("give fish to cat").correction.kind == "no_item"
    game.updater.enter("Loft")
    assert game.step("give the cat a fish").outcome == "won"


def test_no_noun_of_a_description_is_not_here():
    game = open_game("lighthouse")
    nouns = {
        "Shore": "shingle waves tower window fire footprint tideline",
        "Lighthouse Base": "walls stairs hatch lock",
        "Cellar": "sea floor bricks salt",
        "Spiral Stairs": "steps slit keeper light",
    }
    for room, words in nouns.items():
        for line in (f"{verb} the {x}" for x in words.split() for verb in ("x", "take", "open")):
            game.reset()
            game.updater.enter(room)
            assert "You see no" not in game.step(line).text, line
    game.reset()
    assert game.step("examine footprints").text.startswith("Footprints lead there")
    assert game.step("examine unicorn").correction.kind == "no_item"


@pytest.mark.parametrize(
    ("line", "room"),
    [
        ("go upstairs", "Spiral Stairs"),
        ("climb stairs", "Spiral Stairs"),
        ("take the stairs", "Spiral Stairs"),
        ("go to the keeper's cottage", "Keeper's Cottage"),
        ("enter cottage", "Keeper's Cottage"),
        ("keeper's cottage", "Keeper's Cottage"),
        ("go back", "Keeper's Cottage"),
        ("head back west", "Keeper's Cottage"),
        ("go to the lamp room", "Lighthouse Base"),
        ("go down the stairs", "Lighthouse Base"),
    ],
)
def test_going_by_name(line, room):
    assert typed(open_game("lighthouse"), "n", "e", line).room == room


@pytest.mark.parametrize(
    "line",
    [
        "hello",
        "where is the fuse?",
        "Keeper, where is the key?",
        "give me the key",
        "Good evening. I need the key, and quickly.",
        "ask the old man for the logbook",
    ],
)
def test_speech_is_heard_whole(line):
    game = open_game("lighthouse")
    seen = typed(game, "n", line)
    assert seen.text.startswith("Keeper: ") and seen.turn == 2
    assert game.world.get("talks", "Keeper")[0][0] == line


def test_a_room_with_a_direction_in_its_name_and_leaving_by_one_of_two_ways():
    rooms = {"A": {"passages": {"east": "North Tower", "north": "B"}}, "North Tower": {}}
    game = adventure({"start": "A", "goal": {"at": "B"}, "rooms": rooms | {"B": {}}})
    assert game.step("go to the north tower").room == "North Tower"
    assert typed(game, "leave", "leave").text == "Which do you mean: east or north?"
    assert game.step("north").outcome == "won"


def test_nonsense_is_no_speech():
    seen = typed(open_game("lighthouse"), "n", "frobnicate")
    assert (seen.correction.kind, seen.command, seen.turn) == ("unknown", None, 1)


def test_with_two_people_the_right_one_answers():
    game = case("two_people")
    assert game.observe().people == ("Ann", "Bob")
    assert game.step("hello").text == "Which do you mean: Ann or Bob?"
    for line, name in [("bob", "Bob"), ("how are you?", "Bob"), ("Ann, hello", "Ann")]:
        assert game.step(line).text.startswith(name)
    for line, name in [("say hello to Bob", "Bob"), ("ask ann about bob", "Ann")]:
        assert game.step(line).text.startswith(name)


def workshop(rule, **when):
    things = ["oil", "lamp", "rope", "knife", "broom", "button", "bed"]
    rooms = {"A": {"description": "The floor is dusty.", "items": things}}
    rules = [{"on": rule, "when": when, "then": {"set": "done"}}]
    game = adventure({"start": "A", "goal": {"done": "done"}, "rooms": rooms, "rules": rules})
    game.step("take broom")
    return game


@pytest.mark.parametrize(
    ("rule", "works", "fails"),
    [
        ("push button", ["press the button"], ["pull button", "push bed"]),
        ("push button up", ["push up button", "press button up"], ["push button down"]),
        ("knock on bed", ["knock bed", "tap on the bed"], ["knock under bed"]),
        ("look under bed", ["search bed", "lift bed"], ["look in bed", "use bed"]),
        ("use oil on lamp", ["fill lamp with oil", "use lamp with oil"], ["put oil under lamp"]),
        ("put oil in lamp", ["insert oil into lamp"], ["put lamp in oil", "take oil from lamp"]),
        ("cut rope with knife", ["slice rope with knife", "use knife on rope"], ["cut rope"]),
        ("cut rope with knife", ["use the knife to cut the rope"], ["cut rope with broom"]),
        ("tie rope and broom", ["tie broom and rope", "attach rope to broom"], ["tie rope"]),
        ("sweep floor", ["sweep floor with broom", "use broom on floor"], ["use oil on floor"]),
        (
            "answer clock",
            ["say clock", 'whisper "a clock"', "Clock!", "is it a clock?"],
            ["say sun"],
        ),
        ("turn dial to 1871", ["type 1871", "set dial to 1871", "1871"], ["turn dial to 1817"]),
        ("say open sesame", ["say open sesame", 'shout "Open Sesame!"'], ["say open"]),
    ],
)
def test_a_right_idea_works_in_other_words_and_a_wrong_one_does_not(rule, works, fails):
    outcomes = {x: workshop(rule, has="broom").step(x).outcome for x in (rule, *works, *fails)}
    assert outcomes == dict.fromkeys([rule, *works], "won") | dict.fromkeys(fails, "playing")


def test_a_reply_points_to_a_right_idea_and_gives_nothing_away():
    game = workshop("cut rope with knife")
    close = workshop("pull rope").step("use rope")
    assert (close.text, close.turn) == ('Not quite like that. Try "pull rope".', 1)
    assert game.step("scrub rope with knife").text == "Nothing happens."
    assert workshop("use rope").step("tie rope to knife").text == "Nothing happens."
    for line in ("use knife", "use rope", "cut rope with oil", "use oil on rope", "cut knife"):
        assert game.step(line).text == "Nothing happens."
    for tool in ("knife", "oil"):
        assert game.step(f"zap rope with {tool}").text.endswith(f'Try "use {tool} on rope".')
    assert game.step("cut rope").text == "What do you want to cut the rope with?"
    assert game.step("with the knife").outcome == "won"


@pytest.mark.parametrize(
    "path", sorted((WORLDS / "puzzles").glob("dev-*.yaml")), ids=lambda x: x.stem
)
def test_every_wording_of_a_rule_reaches_it(path):
    game = open_game(path)
    for rule in game.spec.rules:
        for line in rule.on if rule.when.at and not rule.when.done else ():
            game.reset()
            game.updater.enter(rule.when.at)
            for name, item in game.spec.things.items():
                if item.portable:
                    game.updater.give(name)
            first = next(x for x in game.spec.rules if line in x.on and game.world.holds(x.when))
            assert game.step(line).text.startswith(first.then.say), line


@pytest.mark.parametrize("who", ["planner", "model", "client"])
def test_an_agent_gets_one_command_a_step_and_no_undo(who):
    session = Session(case("shop"))
    seen = session.play(Decision("take hat, then go north", decided_by=who)).observation
    assert (seen.room, seen.command) == ("Shop", "take hat") and "not played" in seen.text
    seen = session.play(Decision("undo", decided_by=who)).observation
    assert seen.correction.kind == "refused" and seen.inventory == ("hat",)
    assert session.play(Decision("undo", decided_by="person")).observation.inventory == ()


WORDS = st.sampled_from(
    sorted({*KNOWN, *PARTICLES, *PREPOSITIONS})
    + 'the all but it them , . and then ? " me torch satchel door key Ada coat mat frost'.split()
    * 8
)


@given(st.lists(st.lists(WORDS, max_size=7).map(" ".join), max_size=40))
def test_any_words_get_a_reply_and_undo_takes_them_all_back(lines):
    game = open_game(DATA / "formats" / "world-2.yaml")
    start = typed(game, "lift mat", "take key", "n", "undo", "undo", "undo")
    facts = game.capture()["facts"]
    game.step("lift mat. take key. n")
    for line in lines:
        assert game.step(line).text
    while not game.step("undo").correction:
        pass
    assert game.capture()["facts"] == facts == {}
    assert (game.observe().inventory, game.observe().objects) == (start.inventory, start.objects)
