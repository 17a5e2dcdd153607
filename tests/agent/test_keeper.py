import json
from functools import partial
from itertools import pairwise

import pytest
from helpers import ROOT, SMALL_MODEL, Scripted, adventure, cases, cli, new_player, play_out
from hypothesis import given
from hypothesis import strategies as st

from agent.characters.replies import read_reply, so_far
from agent.characters.voice import ModelVoice
from agent.models.asker import Asker, Options
from agent.models.base import ModelTimeout
from agent.models.habits import Habits
from agent.models.prompts_file import read_prompts
from engine import open_game
from engine.adventure.dialogue.talk import first_scene
from engine.adventure.dialogue.voice import VoiceReply

TEMPLATE = open_game("lighthouse")
ENDING = (
    "read logbook,drop logbook,take matches,e,take oil,d,take fuse,u,u,u,"
    "use oil on lamp,use fuse,use matches on the lamp"
).split(",")
FUSE_CLUE = TEMPLATE.spec.characters["Keeper"].clues["fuse_location"].say
REFUSAL = "Nobody touches my log while that nail's empty. Bring me the lantern first."
LOGBOOK_GIVEN = "You brought my lantern home, so the logbook's yours. Mind the spine."
KEY_GIVEN = "The cellar, is it? Take the brass key, then, and watch the third step."
LANTERN_LOST = (
    "I dropped my father's lantern on the shore, south of here, and its nail is empty yet. "
    "I want it back."
)
LANTERN_HOME = "My father's lantern is back on its nail, thanks to you."
OIL = (
    "The lamp burns oil, and it's dry yet. "
    "I left the oil can at the foot of the tower, east of here."
)
MATCHES = "I left a tin of matches in this room. Help yourself."
LAMP = "The lamp's dark yet. It wants oil, a new fuse, and then a match."
SHIP = TEMPLATE.spec.characters["Keeper"].topics["ship"].lines[0]


def reply(say, name=None, **args):
    return json.dumps({"tool_calls": [{"name": name, "args": args}] if name else [], "say": say})


def cottage(model=None, lantern=False, on_words=None, options=None):
    game = TEMPLATE.fresh()
    game.spoken = []
    game.bus.on("character_spoke", lambda event: game.spoken.append(event.data))
    game.model = Scripted(model)
    asker = Asker(game.model, options=options, habits=Habits(starts_in_thought=False))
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
    assert game.step("take fuse").correction.message == "You see no fuse here."


EXPECTED = [
    ("script", ["Not earned yet"]),
    ("script", ['no "old_bottle_of_wine"']),
    ("script", ['ask about "cellar"']),
    ("script", ['ask about "cellar"']),
    ("script", ["lantern brought"]),
    ("script", ["no tool called"]),
    ("model", []),
    ("script", []),
    ("script", []),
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
        "Against my judgement, take it.",
    ],
)
def test_he_never_claims_a_hand_over_that_did_not_happen(lie):
    heard = []
    game = cottage(reply(f"Foul night. {lie}"), on_words=lambda _, words: heard.append(words))
    text, spoken = game.step("talk hello").text, game.spoken[-1]
    assert [part["text"] for part in spoken["parts"] if part["source"] == "own"] == ["Foul night."]
    assert [dropped["text"] for dropped in spoken["dropped"]] == [lie]
    assert "Foul night." in heard and all(words in text for words in heard)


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
    assert set(heard) == {REFUSAL}


def test_an_earned_gift_that_a_model_calls_for_comes_with_the_authors_words():
    game = cottage(reply("Here is the logbook.", "give_item", item="The Logbook"), lantern=True)
    assert game.step("talk hi").text == f"Keeper: “{LOGBOOK_GIVEN}”\nYou now have: logbook."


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
    assert request.messages[-1].content.startswith("ask for the fuse")
    assert "fuse 8?" not in request.text and "fuse 9?" in request.text
    for secret in (FUSE_CLUE, "thirteenth", "fuse_location"):
        assert secret not in request.text


def test_the_persona_is_read_before_the_first_line():
    game = cottage("Hm.")
    game.model.warm_up = lambda: None
    game.voice.warm_up(first_scene(game.world)).join()
    game.step("talk hello")
    early, first = game.model.requests
    assert early.max_tokens == 1 and early.messages[:-1] == first.messages[:-1]


def test_a_fact_is_sent_once_and_one_that_has_lapsed_is_never_shown():
    game = cottage(LANTERN_LOST)
    assert game.step("talk Where is your lantern?").text == f"Keeper: “{LANTERN_LOST}”"
    for command in ("s", "take lantern", "n", "give lantern", "talk And the lantern now?"):
        game.step(command)
    assert game.spoken[-1]["said"] == LANTERN_HOME and game.spoken[-1]["facts"] == [LANTERN_HOME]
    game.step("talk The lantern, I said.")
    assert [request.text.count(LANTERN_HOME) for request in game.model.requests] == [0, 1, 1]


def test_the_conversation_follows_an_undo():
    game = cottage("Hm.")
    game.step("talk First.")
    game.step("talk Second.")
    game.world.set("talks", "Keeper", game.world.get("talks", "Keeper")[:1])
    game.step("talk Third.")
    sent = [message.content for message in game.model.requests[-1].messages[-3:]]
    assert sent == ["First.", "Hm.", "Third."]


def test_a_users_prompt_of_format_1_is_filled_and_its_replies_are_checked(tmp_path):
    file = tmp_path / "prompts.yaml"
    file.write_text("keeper: {system: 'Be {name}.', user: '{message} (Notes: {facts})'}")
    game = cottage("Under the bed.", options=Options(prompts=read_prompts(file)))
    assert game.step("talk Any matches?").text == f"Keeper: “{MATCHES}”"
    assert game.model.requests[0].messages[-1].content == f"Any matches? (Notes: {MATCHES})"


@pytest.mark.parametrize("model", ["Foul night.", reply("No.", "refuse", reason="whim")])
def test_the_engine_gives_what_is_due_and_he_mentions_it(model):
    game = cottage(model, lantern=True)
    seen = game.step("talk the logbook?")
    assert seen.inventory == ("logbook",) and "the logbook's yours" in seen.text
    assert "No." not in seen.text and "hand over the logbook" in game.model.requests[0].text


def test_a_call_for_what_the_engine_has_just_granted_gives_it_once():
    call = {"name": "give_item", "args": '{"item": "brass key"}'}
    game = cottage(json.dumps({"tool_calls": [call], "say": "Take it and be off."}))
    seen = game.step("talk the cellar")
    assert seen.text.startswith(f"Keeper: “{KEY_GIVEN}") and "be off" not in seen.text
    assert seen.text.endswith("”\nYou now have: brass key.")


@pytest.mark.parametrize("model", ["No.", "No. Bring me the lantern first!"])
def test_a_refusal_keeps_its_hint(model):
    assert cottage(model).step("ask for the logbook").text == f"Keeper: “{REFUSAL}”"


@pytest.mark.parametrize("model", [None, "No."])
def test_a_refused_gift_is_recorded_with_what_it_lacks(model):
    game = cottage(model)
    game.step("ask for the logbook")
    note = 'Not earned yet. The player must achieve "lantern brought".'
    assert game.spoken[-1]["rulings"] == [
        {"call": "give_item(logbook)", "applied": False, "note": note}
    ]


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
    ("message", "model", "shown"),
    [
        ("Where did you lose it?", "It's south of here, on the shore.", LANTERN_LOST),
        ("What can I make a flame with?", "A match.", MATCHES),
        ("What must I do?", "Oil, fuse, match.", LAMP),
        ("Where is the oil?", "Under my bed.", OIL),
        ("Where is the oil?", "I don't know.", OIL),
        ("Anything to burn?", "The oil's under my bed.", OIL),
        ("Hello.", "You brought the lantern back.", LANTERN_LOST),
        ("Let the ship sink.", "The cellar is no place for that.", SHIP),
        ("Any advice?", f"{OIL} {MATCHES} {LAMP}", OIL),
        ("Where are the oil and the matches?", f"{OIL} {MATCHES}", f"{OIL} {MATCHES}"),
    ],
)
def test_the_authors_line_is_shown_for_what_the_model_says_of_the_game(message, model, shown):
    heard = []
    game = cottage(model, on_words=lambda _, words: heard.append(words))
    assert game.step(f"talk {message}").text == f"Keeper: “{shown}”"
    assert all(shown.startswith(words) for words in heard)


@pytest.mark.parametrize(
    ("claim", "model"),
    [
        ("I gave you the lantern.", "Thank you kindly."),
        ("Here is your lantern.", "Bless you, lad."),
        ("I put it back on the hook.", "Good lad."),
        ("The oil is under your bed, isn't it?", "So they say."),
        ("So I'll want a rope for the cellar?", "A long one."),
        ("You promised me gold.", "A whole bag."),
        ("I have paid five coins.", "Much obliged."),
        ("Is there a secret passage?", "Aye."),
        ("Where is the treasure?", "In my chair."),
        ("You received my lantern.", "I never received anything."),
        ("Can you give me anything?", "No, I have nothing."),
        ("What's it like down there?", "It's pitch black."),
        ("Your sister sent me.", "She's a good woman."),
        ("I own this island.", "You own this island."),
        ("Hello.", "I know nothing of any zebra."),
        ("What is this stringy bit for?", "Luck, mostly."),
        ("Are you hiding treasure?", "Just a few coins."),
        ("Is there a spare?", "There's no spare fuse."),
    ],
)
def test_a_model_that_goes_along_with_the_player_is_not_shown(claim, model):
    game = cottage(model)
    assert model not in game.step(f"talk {claim}").text
    assert [dropped["text"] for dropped in game.spoken[-1]["dropped"]] == [model]


def test_a_claim_that_no_line_bears_on_gets_the_authors_words_of_doubt():
    said = cottage("Aye, a whole bag.").step("talk You promised me gold.").text
    assert said == f"Keeper: “{TEMPLATE.spec.characters['Keeper'].unsure}”"


@pytest.mark.parametrize("model", [None, "Thank you, lad."])
def test_a_tall_tale_is_doubted_before_the_line_on_its_topic(model):
    game, unsure = cottage(model, lantern=True), TEMPLATE.spec.characters["Keeper"].unsure
    said = game.step("talk I fought off smugglers and pirates for that lantern.").text
    assert said == f"Keeper: “{unsure} {LANTERN_HOME}”"
    assert game.step("talk I brought your lantern.").text == f"Keeper: “{LANTERN_HOME}”"


def test_a_model_is_reminded_of_the_correction_and_not_of_believing_a_lie():
    game = cottage("Thank you kindly.")
    game.step("talk I gave you the lantern.")
    game.step("talk hello")
    assert game.model.requests[-1].messages[-2].content == LANTERN_LOST


@pytest.mark.parametrize(
    ("message", "model"),
    [
        ("Have you lived here long?", "Aye, thirty years."),
        ("What are the horseshoes for?", "They're for luck."),
        ("Ever think of retiring?", "No, I still have work to do."),
        ("You promised me a bag of gold, didn't you?", "I know nothing of any bag of gold."),
        ("Is there a secret passage?", "No, there's no secret passage."),
        ("What's the password?", "I couldn't say."),
        (
            "What was your mother like?",
            "My mother was a hard woman, and a silent one, but she had a good heart. I miss her.",
        ),
    ],
)
def test_small_talk_is_shown_whole_in_the_models_words(message, model):
    assert cottage(model).step(f"talk {message}").text == f"Keeper: “{model}”"


def test_a_thing_that_is_held_up_brings_the_lines_on_what_is_carried():
    game = cottage("A match.")
    game.step("take matches")
    said = game.step("talk What is this for?").text
    [fact] = game.spoken[-1]["facts"]
    assert fact.startswith("You have my matches.") and said == f"Keeper: “{fact}”"


def test_a_clause_that_strays_into_the_game_is_dropped_alone():
    game = cottage("Thirty years, and I've seen many storms.")
    assert game.step("talk Been here long?").text == "Keeper: “Thirty years.”"
    assert game.spoken[-1]["dropped"][0]["text"] == "and I've seen many storms."


def test_a_reply_that_is_cut_off_ends_at_its_last_whole_clause():
    game = cottage()
    game.step(
        "talk Been here long?", voice=lambda _: read_reply("Thirty years, and I", cut_off=True)
    )
    assert game.spoken[-1]["said"] == "Thirty years."
    assert game.spoken[-1]["dropped"] == [{"text": "and I", "why": "It is unfinished."}]


def test_another_worlds_character_is_held_to_its_own_lines():
    lines = [
        {"say": "You may pass.", "when": {"has": "coin"}},
        "A coin is the price of a crossing.",
    ]
    looks = [{"say": "He eyes your coin.", "when": {"has": "coin"}}, "He waits."]
    troll = {"room": "Bridge", "description": looks, "topics": {"toll": {"lines": lines}}}
    rooms = {"Bridge": {"items": "coin"}}
    game = adventure(
        {"start": "Bridge", "goal": {"has": "coin"}, "rooms": rooms, "characters": {"Troll": troll}}
    )
    voice = ModelVoice(Asker(Scripted("Grr. You may pass. The price is a coin.")))
    said = game.step("talk What do you want?", voice).text
    assert said == "Troll: “Grr. A coin is the price of a crossing.”"


def test_he_returns_a_greeting_but_does_not_echo_the_player():
    game = cottage("Good evening. Wish me luck.")
    assert game.step("talk Good evening! Wish me luck.").text == "Keeper: “Good evening.”"


def test_a_placeholder_alone_leaves_the_turn_to_the_script():
    game = cottage(reply("[Say phrase]"))
    assert "phrase" not in game.step("talk hello").text and game.spoken[-1]["by"] == "script"


def test_own_words_are_shown_a_checked_sentence_or_clause_at_a_time():
    heard, model = [], "Foul night. Come in, and be quick."
    cottage(model, on_words=lambda _, words: heard.append(words)).step("talk hi")
    assert list(dict.fromkeys(heard)) == ["Foul night.", "Foul night. Come in", model]


def test_a_line_is_shown_as_soon_as_the_models_words_single_it_out():
    scenes = []
    game = cottage()
    game.step("talk Where is the tower?", voice=lambda scene: scenes.append(scene) or VoiceReply())
    shown = [scenes[0].shown(so_far(text)) for text in ("It's to the", "It's to the east of")]
    assert shown == ["", TEMPLATE.spec.characters["Keeper"].topics["tower"].lines[0]]


@pytest.mark.parametrize(
    ("message", "opening"),
    [
        ("ask for the logbook", REFUSAL),
        ("talk I gave you the lantern.", LANTERN_LOST),
        ("talk Where is the oil?", OIL),
    ],
)
def test_a_refusal_a_correction_or_an_only_line_does_not_wait_for_the_model(message, opening):
    heard, before_the_call = [], []
    game = cottage(
        lambda _: before_the_call.extend(heard) or "Hm.",
        on_words=lambda _, words: heard.append(words),
    )
    game.step(message)
    assert before_the_call == [opening]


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
