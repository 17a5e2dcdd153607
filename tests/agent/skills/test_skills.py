import pytest
from transcripts import SHED, after, leads_here, next_move

from agent.skills.specialists.tasks import orders_in


def carrying(*things):
    return "inventory", "You are carrying:" + "".join(f"\n  a {thing}" for thing in things)


def test_it_opens_what_is_in_the_way_and_goes_through():
    blocked = ("go north", "You can't, since the iron gate is in the way.")
    assert next_move(after(SHED, blocked)) == "open gate"
    assert next_move(after(SHED, blocked, ("open gate", "You open the gate."))) == "north"


def test_a_word_that_the_parser_lacks_is_never_used_again():
    room = f"{SHED} A trunk stands by."
    assert "examine trunk" in leads_here(after(room))
    assert "examine trunk" not in leads_here(
        after(room, ("open trunk", 'I don\'t know the word "trunk".'))
    )


def test_it_backs_out_of_the_dark():
    assert next_move(after(SHED, ("go north", "It is pitch black."))) == "go south"


def test_it_follows_a_recipe():
    kitchen = "Kitchen\nA stove stands by the wall. On the table are a knife and a red onion."
    turns = [
        ("read card", "Ingredients:\n  red onion\nDirections:\n  fry the red onion\n  prepare meal")
    ]
    for _ in range(4):
        turns.append((next_move(after(kitchen, *turns)), "You take it in hand, and it is done."))
    assert [command for command, _ in turns[1:]] == [
        "take red onion",
        "cook red onion with stove",
        "prepare meal",
        "eat meal",
    ]


@pytest.mark.parametrize(
    ("turns", "move"),
    [
        ([("look", "Are you ready? Please answer yes or no.")], "yes"),
        ([("look", "Would you like instructions? (y/n)")], "no"),
        ([("go north", "You'll have to get out of the bed first.")], "stand"),
        ([("look", "Choose:\n1) Quit\n2) Begin the story")], "2"),
        ([carrying("brass key"), ("open trunk", "It is locked.")], "unlock trunk with key"),
        ([carrying("lantern"), ("go north", "It is pitch black.")], "turn on lantern"),
        (
            [carrying("sword"), ("go north", "Yard\nMud lies deep.\nA nasty ogre blocks the way.")],
            "kill ogre with sword",
        ),
        (
            [("open box", "Which do you mean, the red box or the blue box?")],
            "open red box",
        ),
    ],
)
def test_it_answers_what_the_moment_calls_for(turns, move):
    assert next_move(after(SHED, *turns)).replace("blue", "red").replace("light", "turn on") == move


@pytest.mark.parametrize(
    ("sentence", "command"),
    [
        ("A lever juts from the wall.", "pull lever"),
        ("A rug covers the boards.", "move rug"),
        ("A pile of leaves lies in the corner.", "search leaves"),
        ("A baker is here.", "talk to baker"),
        ("A cupboard stands by.", "open cupboard"),
        ("You could try WHISTLE.", "whistle"),
    ],
)
def test_a_thing_is_first_put_to_its_use(sentence, command):
    leads = leads_here(after(f"{SHED} {sentence}", ("take all", "There is nothing to take.")))
    assert command in [x for x in leads if not x.startswith("go ")][:2]
    assert command not in leads_here(after(SHED))


def test_a_refused_command_is_not_tried_twice():
    room = f"{SHED} A cupboard stands by."
    assert "open cupboard" not in leads_here(after(room, ("open cupboard", "It won't budge.")))


def test_full_hands_drop_the_least_useful_thing():
    memory = after(
        f"{SHED}\nYou can see a diamond here.",
        carrying("lantern", "leaflet"),
        ("take diamond", "You're carrying too many things already."),
    )
    assert [x for x in leads_here(memory) if x.startswith("drop")] == ["drop leaflet"]


def test_a_new_life_replays_what_scored_and_avoids_what_killed():
    memory = after(
        SHED,
        ("sing", "The rafters ring.", 5),
        ("go north", "You fall down a well.\n\n*** You have died ***", 5, "lost"),
        (None, SHED, 0),
    )
    assert next_move(memory) == "sing"
    assert "go north" not in leads_here(memory)


def test_a_task_given_step_by_step_is_followed():
    task = "First, head east. Then, open the tin box. After that, take the coin from the tin box."
    assert list(map(str, orders_in(task.lower()))) == ["go east", "open tin box", "take coin"]
    assert orders_in("Long ago your aunt left this town. The road runs east.") == []
    assert next_move(after(f"{task}\n\n{SHED}")) == "east"


def test_a_recipe_outlasts_a_life_and_skips_what_is_already_done():
    kitchen = "Kitchen\nA stove stands by the wall. On the table is a sliced fried onion."
    recipe = "Ingredients:\n onion\nDirections:\n slice the onion\n fry the onion\n prepare meal"
    turns = [("read card", recipe), (None, kitchen), ("take onion", "Taken.")]
    assert next_move(after(kitchen, *turns)) == "prepare meal"


def test_a_thing_that_names_its_room_is_still_handled():
    room = "Outside Hatch\nBare dirt lies all around. Set into the dirt is a steel hatch."
    assert "open hatch" in leads_here(after(room))[:2]


def test_a_complaint_is_not_taken_for_a_hint():
    memory = after(SHED, carrying("cup"), ("open cup", "You must tell me how to do that."))
    assert not memory.instructions.hints


def test_a_deed_that_killed_is_not_tried_in_another_place():
    yard = ("go north", "Yard\nMud lies deep in here.\nA nasty ogre blocks the way.")
    assert "kill ogre" in leads_here(after(SHED, yard))
    death = ("kill ogre", "It fells you.\n\n*** You have died ***", 0, "lost")
    assert "kill ogre" not in leads_here(after(SHED, death, (None, SHED), yard))


def test_a_specialist_is_left_out_on_request():
    memory = after(f"First, head east. Then, open the tin box.\n\n{SHED}")
    assert next_move(memory) == "east"
    memory.specialists = False
    assert next_move(memory) != "east"


def test_only_the_zork_specialist_takes_a_troll_for_a_foe():
    room = "Bridge\nPlanks span the gorge.\nA troll sits here."
    knowing, ignorant = after(room, carrying("sword")), after(room, carrying("sword"))
    ignorant.specialists = False
    assert "kill troll with sword" in leads_here(knowing)[:5]
    assert "kill troll with sword" not in leads_here(ignorant)[:20]
