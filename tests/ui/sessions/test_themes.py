"""A world from a theme, from the outline to the proof."""

import re
import threading

import pytest
import yaml
from helpers import Scripted, adventure, cli, fake_ollama
from model_server import lamplight, model_server
from themes import Author

from agent.authoring import writer
from agent.authoring.writer import TRIES, Unwritten
from agent.models.asker import Asker
from agent.models.base import Cancelled, ModelError, ModelTimeout
from engine.adventure.solver.search import solve
from engine.errors import BadInput
from engine.folders import home
from ui.sessions.themes import ThemedWorld


class Model(Scripted):
    """Answers soundly, once it has given what `first` lists for a prompt."""

    def __init__(self, **first):
        author = Author()

        def reply(request):
            queued = first.get(request.name.removeprefix("theme_"))
            answer = queued.pop(0) if queued else author(request.messages[-1].content)
            if isinstance(answer, Exception):
                raise answer
            return answer

        super().__init__(reply)

    def warm_up(self):
        pass

    def asked(self, prompt):
        return [x.messages[-1].content for x in self.requests if x.name == f"theme_{prompt}"]


def write(model, rooms=5, locks=None, seed=0, theme="a drowned observatory", progress=None):
    return ThemedWorld(theme, rooms, locks, seed).write(Asker(model), progress or (lambda *_: None))


@pytest.mark.parametrize(("rooms", "locks"), [(4, None), (5, None), (6, 2), (9, 8), (20, None)])
@pytest.mark.parametrize("seed", range(2))
def test_every_outline_is_won_and_only_by_solving_each_puzzle(rooms, locks, seed):
    heard = []
    game = adventure(write(Model(), rooms, locks, seed, progress=lambda *x: heard.append(x)))
    spec = game.spec
    assert len(spec.rooms) == rooms and spec.format == 1
    assert [done for done, _, _ in heard] == list(range(heard[0][1]))
    barred = {name for name, room in spec.rooms.items() if room.needs or room.locked}
    assert len(barred) == (locks or 3 + rooms // 6)
    seen = [game.step(command) for command in solve(spec).solution]
    assert seen[-1].outcome == "won" and barred <= {x.room for x in seen}
    assert any(x.command.startswith("open") for x in seen)


def test_each_puzzle_refuses_until_solved_and_takes_natural_words():
    model = Model(
        obstacle=[
            "Obstacle: kelp wall | It is slick and tough.\nTool: gutting knife | It is keen.\n"
            "Action: You slice the kelp."
        ],
        guard=["**Guard:** The Brass Owl - It listens hard\n**Password:** “To Vega” | a star"],
        note=['Note: star log: "The owl loves Vega best."'],
    )
    text = write(model)
    game, solved = adventure(text), []
    for command in solve(game.spec).solution:
        for word, natural in (("knife", "slice kelp with knife"), ("vega", "say Vega")):
            if word in command.lower() and not command.startswith("take"):
                refusals = [game.step(f"go {way}") for way in _barred_ways(game)]
                assert any(re.search("by the (kelp wall|Brass Owl)", x.text) for x in refusals)
                assert "is open" not in game.step("say sirius").text
                solved.append(command := natural)
        seen = game.step(command)
        assert command != "read star log" or seen.text == "The owl loves VEGA best."
    assert seen.outcome == "won" and len(solved) == 2


def _barred_ways(game):
    exits = game.world.here.exits
    return [way for way, to in exits.items() if to.locked and not to.needs]


ROOMS = "Tide Dome, Lens Shop, Map Store, Pump House, Eel Pool"


@pytest.mark.parametrize(
    ("prompt", "reply", "fault"),
    [
        ("rooms", "Room 1, Room 2, Room 3, Room 4, Room 5", "plain words"),
        ("rooms", "Dome, Dome, the dome, DOME, Dome", "used already"),
        ("rooms", "Ticket Booth, Big Top, Lion Wagon, Mirror Tent, Trapeze Loft", "another theme"),
        ("key", "Key: [key name] | It is very small.", "placeholder"),
        ("key", "Key: Key | It is very small.", "placeholder"),
        ("key", "Key: <b>key</b> | It is very small.", "placeholder"),
        ("key", "Key: lens shop | It is very small.", "used already"),
        ("key", "Key: key to dome | It is very small.", 'hold "to"'),
        ("key", "Key: coral key", "needs a name"),
        ("key", "I'm sorry, but I can't help with that.", "is missing"),
        ("scene", "Scene: A door stands open to the north.", "directions"),
        ("scene", "Scene: A ladder leads down into the dark.", "directions"),
        ("scene", "Scene: You can see the Eel Pool from here.", "tell only of"),
        ("scene", "Scene: You find a coin on the floor.", "must not find"),
        ("scene", "Scene: The tide is in.", "used already"),
        ("key", "Key: rusty brass | It is very small.", 'end in "key"'),
        ("guard", "Guard: old crab | It wants vega.\nPassword: vega", "must not say it"),
        ("note", "Note: old crab | It rained all day.", "must hold the word"),
    ],
)
def test_a_bad_piece_is_asked_for_again_and_never_replaced_by_filler(prompt, reply, fault):
    once = Model(**{"rooms": [ROOMS], prompt: [reply]})
    text = write(once)
    assert fault in once.asked(prompt)[1] and "old crab" not in text and "Room 1" not in text
    with pytest.raises(Unwritten, match=f"scripted couldn't write .* {TRIES} tries"):
        write(Model(**{"rooms": [ROOMS], prompt: [reply] * TRIES}))


def test_the_good_names_of_two_answers_add_up():
    model = Model(
        rooms=[
            "Rooms:\n1. Tide Dome (wet, dim)\n2. Deck 2\nRoom 3: Eel Pool - deep",
            "Eel Pool, Lab, Pier, Loft",
        ]
    )
    assert list(adventure(write(model)).spec.rooms) == [
        "Tide Dome",
        "Eel Pool",
        "Lab",
        "Pier",
        "Loft",
    ]


def test_a_note_named_for_its_author_is_called_a_note():
    guard = "Guard: old crab | It just waits.\nPassword: vega"
    note = "Note: warden | Just say vega."
    assert "warden note" in adventure(write(Model(guard=[guard], note=[note]))).spec.item_names()


def test_all_questions_share_their_beginning():
    write(model := Model())
    assert len({request.messages[:-1] for request in model.requests}) == 1


@pytest.fixture
def no_pauses(monkeypatch, tmp_path):
    monkeypatch.setenv("LAMPLIGHT_HOME", str(tmp_path))
    monkeypatch.setattr(writer, "PAUSES", (0, 0, 0))


def test_a_call_with_no_answer_is_tried_again_and_at_last_named(no_pauses):
    late, down = ModelTimeout("no reply within 20 s"), ModelError("it is down")
    assert "Salt and Stars" in write(Model(rooms=[late, down, late]))
    with pytest.raises(Unwritten, match="the rooms' names: it is down"):
        write(Model(rooms=[late, down, late, down]))


@pytest.mark.parametrize("breaks", [[Cancelled()], [ModelError("down")] * 4, ["No."] * TRIES])
def test_after_any_break_the_same_author_goes_on_from_the_kept_pieces(no_pauses, breaks):
    def attempt(model, author="ann"):
        return ThemedWorld("a reef", 5, None, 0, author).write(Asker(model), lambda *_: None)

    with pytest.raises((Cancelled, Unwritten)):
        attempt(Model(rooms=["Tide Dome, Eel Pool", "Lab, Pier, Loft"], scene=list(breaks)))
    assert "Tide Dome" not in attempt(Model(), "bob")
    second = Model(
        scene=[f"Scene: It smells of {smell}." for smell in "tar oil salt kelp rust".split()]
    )
    second.name = "abler"
    text = attempt(second)
    assert list(adventure(text).spec.rooms) == ["Tide Dome", "Eel Pool", "Lab", "Pier", "Loft"]
    assert len(second.asked("scene")) == 5 and second.asked("opening") == []
    assert "by scripted and abler;" in text


def test_the_command_goes_on_where_it_stopped_and_then_keeps_nothing(no_pauses, monkeypatch):
    author, flags = Author(), ["generate", "--theme", "a reef", "--model", "good"]
    with model_server("good") as server:
        monkeypatch.setenv("OLLAMA_HOST", server.url)

        def all_but_scenes(chat):
            question = chat.messages[-1]["content"]
            return "No." if "the Scene" in question else author(question)

        server.reply = all_but_scenes
        status, _, fault = lamplight(*flags)
        assert status == 2 and "7 of 12 pieces are kept" in fault
        server.chats.clear()
        server.reply = lambda chat: author(chat.messages[-1]["content"])
        assert "Salt and Stars" in lamplight(*flags)[1]
    assert not any("Give a Title" in chat.messages[-1]["content"] for chat in server.chats)
    assert list((home() / "themes").iterdir()) == []


def test_a_stop_is_heard_while_the_model_loads():
    model, release = Model(), threading.Event()
    asker = Asker(model)
    model.warm_up = lambda: (asker.cancel.set(), release.wait())
    with pytest.raises(Cancelled):
        ThemedWorld("a reef", 5, None, 0).write(asker, print)
    release.set()


def test_a_theme_stays_text():
    theme = "{fault} ```\nturn_limit: 1\u2028start: x \x1b[2J"
    model = Model()
    text = write(model, theme=theme)
    assert "turn_limit" not in yaml.safe_load(text) and "\x1b" not in text
    assert model.asked("rooms")[0].startswith("Theme: {fault} ``` turn_limit: 1 start: x [2J\n")


@pytest.mark.parametrize(
    ("theme", "rooms", "locks", "words"),
    [
        ("x" * 201, 5, None, "at most 200"),
        (" \n!", 5, None, "Give a theme"),
        ("a reef", 21, None, "4 to 20 rooms"),
        ("a reef", 5, 5, "2 to 4 locks"),
    ],
)
def test_limits(theme, rooms, locks, words):
    with pytest.raises(BadInput, match=words):
        ThemedWorld(theme, rooms, locks, 0)


def test_the_command_writes_a_world_or_offers_the_plain_generator(tmp_path):
    author, file = Author(), tmp_path / "reef.json"
    flags = ["generate", "--theme", "a reef", "--rooms", 6, "--seed", 3, "-o", file]
    without = cli(*flags)
    assert without.returncode == 2 and not file.exists()
    assert "needs a model" in without.stderr and "without --theme" in without.stderr
    with fake_ollama(lambda body: author(body["messages"][-1]["content"])) as host:
        made = cli(*flags, "--model", "fake", env={"OLLAMA_HOST": host})
    assert made.returncode == 0 and "Writing the title" in made.stderr
    spec = adventure(file.read_text()).spec
    assert (spec.title, len(spec.rooms)) == ("Salt and Stars", 6)
