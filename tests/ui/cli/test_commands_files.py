"""Files of commands, given to `check --walkthrough` or piped to `play`."""

import json
import os
import subprocess

import pytest
from helpers import DATA, LAMPLIGHT, cli, process

from engine.errors import BadInput
from engine.solving import walkthrough_file
from ui.cli import main
from ui.cli.piped import piped_lines
from ui.cli.walkthrough import check_walkthrough

WORLD = """start: Shed
goal: {has: crème brûlée, at: Lane}
rooms:
  Shed: {items: [crème brûlée, red key, blue key], passages: {east: Lane}}
  Lane: {}
rules:
  - {on: jump, then: {lose: true}}
"""
WIN = "take crème brûlée\neast\n"
SAVED = {
    "utf-8": WIN.encode(),
    "with a mark": WIN.encode("utf-8-sig"),
    "utf-16": WIN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-le": WIN.encode("utf-16-le"),
    "utf-16-be": WIN.encode("utf-16-be"),
    "windows-1252": WIN.replace("\n", "\r\n").encode("cp1252"),
    "cr": WIN.replace("\n", "\r").encode(),
    "no last line end": WIN.rstrip().encode("utf-16"),
}


@pytest.fixture
def world(tmp_path):
    (tmp_path / "shed.yaml").write_text(WORLD)
    return tmp_path / "shed.yaml"


@pytest.fixture
def check(world, tmp_path, capsys):
    def run(commands, *flags, game=world):
        file = tmp_path / "steps.txt"
        if commands is not None:
            file.write_bytes(commands if isinstance(commands, bytes) else commands.encode())
        with pytest.raises(SystemExit) as stopped:
            main(["check", str(game), "--walkthrough", str(file), *flags])
        return stopped.value.code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_walkthrough_wins_however_it_was_saved(check, data):
    status, output = check(data)
    assert status == 0 and output.endswith("The walkthrough wins, with 2 of 2.\n")
    assert "> take crème brûlée\n" in output and "> east\nLane\n" in output


@pytest.mark.parametrize(
    "commands",
    [
        "# Mine\n\n1. take crème brûlée  # pudding\n2) east\nscore\nquit\nnonsense",
        "> take crème brûlée, then go east",
        f"take key\nthe red one\n{WIN}",
        f"jump\nundo\n{WIN}",
        f"take red key and blue key\ndrop all but red key\n{WIN}",
        '```\n// Mine\n{"format": 1, "game": "x", "commands": ["take crème brûlée", "e",]}\n```',
    ],
)
def test_a_walkthrough_is_typed_as_by_a_person(check, commands):
    assert check(commands)[0] == 0


@pytest.mark.parametrize(
    ("commands", "fault", "played"),
    [
        (f"# Mine\n\nwest\n{WIN}", 'line 3: "west" is refused', 1),
        (f"take key\n{WIN}", 'line 1: "take key" is refused', 1),
        ("look\nlook. west. east", 'line 2: "look. west. east" is refused', 2),
        *(
            (f"{line}\n{WIN}", f'line 1: "{line}" is refused: You see no fig here.', 1)
            for line in (
                "take fig and red key",
                "take red key, fig and blue key",
                "take red key and fig",
                "look. take red key and fig. look",
            )
        ),
        ("look\neast\n", 'line 2: "east" is the last command, and the game isn\'t won', 2),
        (f"look\njump\n{WIN}", 'line 2: "jump" loses the game', 3),
        (f"{WIN}west", 'line 3: "west" comes after the game is won, on line 2', 3),
        ("x" * 501, "is over the 500 characters", 0),
        ('{"format": 1, "game": "",\n"commands": [\n"look",\n"west"]}', 'line 4: "west"', 2),
    ],
)
def test_a_walkthrough_fails_at_its_line(check, commands, fault, played):
    status, output = check(commands, "--json")
    report = json.loads(output)
    assert (status, report["ok"], len(report["steps"])) == (1, False, played)
    assert "steps.txt, line" in report["problems"][0] and fault in report["problems"][0]


@pytest.mark.parametrize(
    ("game", "file"),
    [
        ("house", "formats/walkthrough-1.txt"),
        ("house", "formats/walkthrough-1.json"),
        ("heron", "written/heron.steps"),
    ],
)
def test_stored_walkthroughs_win(check, game, file):
    status, output = check((DATA / file).read_bytes(), "--json", game=game)
    report = json.loads(output)
    assert (status, report["won"], report["score"]) == (0, True, report["max_score"])
    assert all(step["text"] and not step["refused"] for step in report["steps"])


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        (None, "Can't read"),
        ("# Nothing yet\n", "has no commands"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08", "isn't plain text"),
        ("look\n\x1b[32meast\n", "Line 2 has the character U+001B"),
        (rb"{\rtf1 east\par}", "isn't plain text"),
        ('{"commands": "east"}', "isn't a result of solve"),
        ('{"commands":\n[', "line 2: Not valid JSON"),
        ("# Lamplight walkthrough, format 2, for shed\neast", "is format 2"),
        ("east\n" * 400_001, "over 2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_exits_2_with_its_cause(check, commands, words):
    status, output = check(commands)
    assert status == 2 and words in output


def test_check_gives_the_warnings_on_the_file_with_or_without_a_walkthrough(check, world, capsys):
    world.write_text(WORLD.replace("Lane: {}", "Lane:\n    items: fig, nut"))
    warning = "Warning: shed.yaml, line 6, at rooms > Lane > items:"
    status, output = check(WIN)
    assert status == 0 and warning in output
    with pytest.raises(SystemExit) as stopped:
        main(["check", str(world)])
    assert stopped.value.code == 0 and warning in capsys.readouterr().out


def test_a_world_that_does_not_load_is_a_fault(check, world):
    world.write_text(WORLD.replace("start: Shed", "start: Shad"))
    status, output = check(WIN)
    assert status == 1 and 'Did you mean "Shed"?' in output


def test_solve_goes_on_from_its_own_file_after_an_edit_and_from_no_other(tmp_path):
    file = tmp_path / "best.txt"
    heading = "# Mine\r\n# Lamplight walkthrough, format 1, for shed \r\n"
    file.write_text(f"{heading}\u200bgo\xa0east\t\r\n\r\n", "utf-16")
    assert walkthrough_file.read(file, "Shed") == ["go east"]
    file.write_text(WIN)
    with pytest.raises(BadInput, match="isn't a result of solve"):
        walkthrough_file.read(file, "shed")


@pytest.mark.parametrize("size", [1, 3, 1000])
@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_piped_lines_are_the_same_however_they_are_saved_and_cut(monkeypatch, data, size):
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    monkeypatch.setattr("ui.cli.piped.read", lambda *_: next(chunks, b""))
    assert list(piped_lines(0)) == WIN.splitlines()


def test_play_answers_each_piped_line_before_the_next_comes(world):
    command = [*LAMPLIGHT, "play", world, "--json"]
    with process(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        outcomes = []
        for line in (b"look\r", "\ntake crème brûlée\n".encode("cp1252"), b"east\r\n"):
            os.write(child.stdin.fileno(), line)
            outcomes.append(json.loads(child.stdout.readline())["score"])
    assert outcomes == [0, 1, 2]


def test_play_says_how_to_give_it_commands():
    done = cli("play", "-g", "house", "steps.txt")
    assert done.returncode == 2 and "lamplight play house < steps.txt" in done.stderr


def test_a_walkthrough_may_have_harmless_verbs(world, tmp_path):
    file = tmp_path / "idle.txt"
    file.write_text("listen\nsmell red key\nsing, then take crème brûlée\neast\n", "utf-8")
    assert check_walkthrough(world, file, as_json=True)
    file.write_text(f"eat red key\n{WIN}", "utf-8")
    assert not check_walkthrough(world, file, as_json=True)
