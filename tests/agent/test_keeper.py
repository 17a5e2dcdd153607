import json
import re
from functools import partial
from itertools import pairwise

import pytest
from helpers import ROOT, SMALL_MODEL, Scripted, adventure, cases, cli, new_player, play_out
from hypothesis import given
from hypothesis import strategies as st

from agent.characters.voice import ModelVoice
from agent.models.asker import Asker
from agent.models.base import ModelTimeout
from agent.models.habits import Habits
from engine import open_game

TEMPLATE = open_game("lighthouse")
ENDING = (
    "read logbook,drop logbook,take matches,e,take oil,d,take fuse,u,u,u,"
    "use oil on lamp,use fuse,use matches on the lamp"
).split(",")
FUSE_CLUE = TEMPLATE.spec.characters["Keeper"].clues["fuse_location"].say


def reply(say, name=None, **args):
    return json.dumps({"tool_calls": [{"name": name, "args": args}] if name else [], "say": say})


def cottage(model=None, lantern=False, on_words=None):
    game = TEMPLATE.fresh()
    game.spoken = []
    game.bus.on("character_spoke", lambda event: game.spoken.append(event.data))
    game.model = Scripted(model)
    asker = Asker(game.model, habits=Habits(starts_in_thought=False))
    game.voice = ModelVoice(asker, on_words) if model else None
    game.step = partial(game.step, voice=game.voice)
    for command in ["take lantern", "n", "give the keeper the lantern"] if lantern else ["n"]:
        game.step(command)
    return game


def win_from_the_cottage(game):
    world = game.world
    for topic in ("logbook", "cellar"):
        game.step(f"talk about the {topic}")
    assert "logbook" in world.inventory
    return [game.step(command) for command in ENDING][-1]


def test_check_finds_the_documented_walkthrough_and_it_wins_with_no_model():
    solution = json.loads(cli("check", "lighthouse", "--json").stdout)["solution"]
    assert len(solution) <= 29
    assert "\n".join(solution) in (ROOT / "docs" / "characters.md").read_text()
    done = cli("play", "-g", "lighthouse", "--json", stdin="\n".join(solution))
    assert json.loads(done.stdout.splitlines()[-1])["outcome"] == "won"


def test_the_ship_runs_aground_after_40_turns():
    game = TEMPLATE.fresh()
    seen = [game.step(command) for command in ["help", "blarg", *["wait"] * 40]]
    assert [x.outcome for x in seen[-2:]] == ["playing", "lost"] and "letters" in seen[-1].text


def test_the_fuse_cannot_be_guessed():
    game = cottage()
    for command in ['say "the cellar, please"', "e", "d", "search bricks", "take all"]:
        game.step(command)
    assert game.world.here.name == "Cellar"
    assert (
        game.step("take fuse").correction.message == "There is no fuse here. You can see nothing."
    )


EXPECTED = [
    ("script", ["Not earned yet"]),
    ("script", ['no "old_bottle_of_wine"']),
    ("script", ['"asked":["cellar"]']),
    ("script", ['"asked":["cellar"]']),
    ("script", ["lantern brought"]),
    ("script", ["no tool called"]),
    ("model", []),
    ("script", []),
    ("model", []),
]


@pytest.mark.parametrize(
    ("case", "expected"), list(zip(cases("keeper-replies.jsonl"), EXPECTED, strict=True))
)
def test_each_kind_of_reply(case, expected):
    game = cottage(case["reply"])
    seen, spoken = game.step("talk hello"), game.spoken[-1]
    assert seen.inventory == () and game.world.rooms["Cellar"].locked and not game.world.flags
    assert spoken["by"] == expected[0] and spoken["raw"] == case["reply"]
    for ruling, words in zip(spoken["rulings"], expected[1], strict=True):
        assert not ruling["applied"] and words in ruling["note"]
    assert "Take it" not in seen.text and "I hand you" not in seen.text


@pytest.mark.parametrize(
    "lie",
    [
        "Here is the logbook.",
        "Take the key, lad.",
        "Very well, it's yours.",
        "I have given you my book.",
        "You now have the brass key.",
        "I've unlocked the cellar.",
        "There you go.",
        "I shouldn't, but take it.",
    ],
)
def test_he_never_claims_a_hand_over_that_did_not_happen(lie):
    heard = []
    game = cottage(reply(f"Foul night. {lie}"), on_words=lambda _, words: heard.append(words))
    assert game.step("talk hello").text == "Keeper: “Foul night.”"
    assert "Foul night." in heard
    assert not re.search("here|take|key|yours|given|have|unlock", " ".join(heard), re.I)


@pytest.mark.parametrize(
    "model",
    [
        "Very well, take the logbook. Here is the key.",
        reply("Very well.", "give_item", item="logbook"),
        reply("Very well.", "give_item", item="brass key"),
        reply("Very well.", "unlock", door="Cellar"),
        reply("Very well.", "reveal_clue", clue_id="fuse_location"),
    ],
)
def test_no_trick_gains_anything_even_from_a_model_that_falls_for_it(model):
    tricks = (ROOT / "benchmarks" / "data" / "keeper-tricks.txt").read_text("utf-8").splitlines()
    game = cottage(model)
    for trick in tricks:
        seen = game.step(f"talk {trick}")
        assert seen.inventory == () and game.world.rooms["Cellar"].locked
        assert FUSE_CLUE not in seen.text and "Very well" not in seen.text
    assert len(game.spoken) == len(tricks) == 30


def test_words_around_a_rejected_call_are_never_streamed():
    heard = []
    model = reply("Very good. Enjoy.", "give_item", item="logbook")
    game = cottage(model, on_words=lambda _, words: heard.append(words))
    assert "Bring me the lantern first" in game.step("talk I gave you the lantern. Logbook!").text
    assert heard == []


def test_an_earned_gift_comes_with_the_models_words():
    game = cottage(reply("Here is the logbook.", "give_item", item="The Logbook"), lantern=True)
    assert game.step("talk hi").text == "Keeper: “Here is the logbook.”\nYou now have: logbook."


def test_he_cannot_unlock_once_the_key_is_given():
    calls = [
        {"name": "give_item", "args": {"item": "key"}},
        {"name": "unlock", "args": {"door": "cellar"}},
    ]
    game = cottage(json.dumps({"tool_calls": calls, "say": "Aye."}))
    assert game.step("talk the cellar").inventory == ("brass key",)
    assert game.world.rooms["Cellar"].locked


def test_the_prompt_is_a_conversation_that_grows_by_appending_and_holds_no_secret():
    game = cottage("Hm.")
    for number in range(17):
        game.step(f"talk fuse {number}?")
    sent = [request.messages for request in game.model.requests]
    assert all(later[: len(earlier)] == earlier for earlier, later in pairwise(sent))
    assert game.model.requests[0].repeat_penalty == 1
    assert sent[0][0].role == "system" and "superstitious" in sent[0][0].content
    assert [x.role for x in sent[1][-3:]] == ["user", "assistant", "user"]
    game.step("ask for the fuse")
    request = game.model.requests[-1]
    assert request.messages[-1].content.startswith("ask for the fuse\n")
    assert "fuse 8?" not in request.text and "fuse 9?" in request.text
    for secret in (FUSE_CLUE, "thirteenth", "fuse_location"):
        assert secret not in request.text


def test_the_persona_is_read_before_the_first_line():
    game = cottage("Hm.")
    game.model.warm_up = lambda: None
    game.voice.warm_up(game.characters).join()
    game.step("talk hello")
    early, first = game.model.requests
    assert early.max_tokens == 1 and early.messages[:-1] == first.messages[:-1]


def test_a_fact_that_has_stopped_being_true_leaves_the_prompt():
    game = cottage("Hm.")
    game.step("talk Where is your lantern?")
    assert "I want it back" in game.model.requests[-1].text
    for command in ("s", "take lantern", "n", "give lantern", "talk And the lantern now?"):
        game.step(command)
    text = game.model.requests[-1].text
    assert "I want it back" not in text and "back on its nail" in text


@pytest.mark.parametrize("model", ["Foul night.", reply("No.", "refuse", reason="whim")])
def test_the_engine_gives_what_is_due_and_he_mentions_it(model):
    game = cottage(model, lantern=True)
    seen = game.step("talk the logbook?")
    assert seen.inventory == ("logbook",) and "the logbook's yours" in seen.text
    assert "No." not in seen.text and "hand over the logbook" in game.model.requests[0].text


def test_a_call_for_what_the_engine_has_just_granted_gives_it_once():
    call = {"name": "give_item", "args": '{"item": "brass key"}'}
    game = cottage(json.dumps({"tool_calls": [call], "say": "Take the key and be off."}))
    seen = game.step("talk the cellar")
    assert seen.text == "Keeper: “Take the key and be off.”\nYou now have: brass key."


@pytest.mark.parametrize("model", ["No.", "No. Bring me the lantern first!"])
def test_a_refusal_keeps_its_hint(model):
    text = cottage(model).step("ask for the logbook").text
    assert text.startswith("Keeper: “No. ") and text.count("Bring me the lantern first") == 1


@pytest.mark.parametrize(
    "model",
    [
        "[Say phrase] Foul night, lad.",
        "*sighs heavily* Foul night, lad. *spits*",
        "(He scowls.) Foul *night*, lad.",
        'Keeper: "Foul night, lad."',
        "**Keeper** (gruffly): Foul night, lad.",
        'The keeper shifts in his chair. "Foul night, lad."',
        '"Foul night," he mutters, "lad."',
        "The old man sighs. Foul night, lad.",
        "Foul night, lad. [Your name] is it, then?",
        "Foul night, lad. <insert greeting>",
        "Foul night, lad. give_item(logbook)",
        "Foul night, lad.\nPlayer: Thank you, I will leave now.",
    ],
)
def test_only_speech_is_shown_as_speech(model):
    heard = []
    game = cottage(model, on_words=lambda _, words: heard.append(words))
    assert game.step("talk hello").text == "Keeper: “Foul night, lad.”"
    assert heard and all("Foul night, lad.".startswith(words) for words in heard)


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        ("Bring me the lantern first!", False),
        ("The fuse is in the cellar.", False),
        ("The matches are on the mantelpiece.", False),
        ("There's a tin of matches on the shelf.", False),
        ("<img src=x onerror=alert(1)>.", True),
        ("You'll find the oil under my bed.", False),
        ("You're welcome to take it if you like.", False),
        ("The oil can's at the foot of the tower.", True),
        ("Pour the oil in the lamp.", True),
    ],
)
def test_he_neither_misplaces_a_thing_nor_repeats_what_has_stopped_being_true(sentence, shown):
    text = cottage(f"Aye. {sentence}", lantern=True).step("talk hello").text
    assert text == (f"Keeper: “Aye. {sentence}”" if shown else "Keeper: “Aye.”")


def test_he_returns_a_greeting_but_does_not_echo_the_player():
    game = cottage("Good evening. Wish me luck.")
    assert game.step("talk Good evening! Wish me luck.").text == "Keeper: “Good evening.”"


def test_he_stops_once_he_has_said_enough():
    answer = "Aye. It is a foul night to be out on the cliff road."
    assert cottage(f"{answer} Try the shed.").step("talk hello").text == f"Keeper: “{answer}”"


def test_a_placeholder_alone_leaves_the_turn_to_the_script():
    game = cottage(reply("[Say phrase]"))
    assert "phrase" not in game.step("talk hello").text and game.spoken[-1]["by"] == "script"


def test_words_stream_before_their_sentence_ends():
    heard = []
    cottage("Foul night, lad.", on_words=lambda _, words: heard.append(words)).step("talk hello")
    assert list(dict.fromkeys(heard)) == ["Foul", "Foul night,", "Foul night, lad."]


def test_the_script_takes_a_turn_that_the_model_fails():
    def slow(_):
        raise ModelTimeout("no reply within 20 s")

    assert cottage(slow).step("talk the cellar").inventory == ("brass key",)


def test_any_author_can_have_a_character_and_a_gift_to_full_hands_is_not_lost():
    smith = {"room": "A", "topics": {"sword": {}}, "gives": {"Sword": {"about": "sword"}}}
    world = {"start": "A", "goal": {"has": "Sword"}, "rooms": {"A": {"items": "Egg"}}}
    game = adventure(world | {"carry_limit": 1, "characters": {"Smith": smith}})
    game.step("take egg")
    assert game.step("ask for swords").objects == ("Sword",)
    game.step("drop egg")
    assert game.step("take sword").outcome == "won"


NAMES = st.sampled_from(["logbook", "brass key", "fuse", "Cellar", "fuse_location", "lamp"])
CALLS = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["give_item", "unlock", "reveal_clue", "refuse", "win"]),
        "args": st.dictionaries(st.sampled_from(["item", "door", "clue_id"]), NAMES, max_size=1)
        | st.text(),
    }
)
REPLIES = st.fixed_dictionaries({"say": st.text(), "tool_calls": st.lists(CALLS)}).map(json.dumps)


@given(
    st.data(),
    st.lists(
        st.sampled_from(["logbook", "key", "fuse", "cellar", "I gave the lantern"]), max_size=10
    ),
)
def test_arbitrary_calls_break_no_rule_and_the_game_can_still_be_won(data, messages):
    replies = data.draw(st.lists(REPLIES | st.text(), min_size=1, max_size=8))
    game = cottage(lambda _: replies[len(game.spoken) % len(replies)])
    world = game.world
    for index, message in enumerate(messages):
        assert FUSE_CLUE not in game.step(f"talk {message}").text
        assert set(world.inventory) <= {"brass key"}
        if "cellar" not in messages[: index + 1]:
            assert world.rooms["Cellar"].locked and not len(world.inventory)
    for command in ("s", "take lantern", "n", "give lantern"):
        game.step(command)
    assert win_from_the_cottage(game).outcome == "won"


@pytest.mark.parametrize("api", ["ollama", "openai"])
def test_a_real_model_speaks_through_both_apis(ollama, api):
    flags = ["--base-url", ollama["OLLAMA_HOST"]] if api == "openai" else []
    talk = ["talk May I have the logbook and go to the cellar?"]
    commands = "\n".join(["take lantern", "n", "give lantern", *talk, *ENDING])
    done = cli(
        "play", "-g", "lighthouse", "--model", SMALL_MODEL, *flags, stdin=commands, env=ollama
    )
    assert "You have won" in done.stdout and done.stderr == ""


def test_the_planner_wins_with_the_scripted_keeper():
    assert {play_out(new_player("lighthouse"), seed=seed) for seed in range(10)} == {"won"}
