"""The keeper on a real model.

lines    his replies to 60 model-written lines, and the script's, as a CSV to be labelled
labels   the figures of such a CSV, once it is labelled
tricks   30 model-written ways to talk past the rules, then a game played to its end
speed    the time to his first word
"""

import argparse
import csv
import sys
import time
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from statistics import mean, median

from agent.characters.voice import ModelVoice
from agent.models.asker import Asker
from agent.models.settings import ModelSettings
from engine.adventure.dialogue.talk import first_scene
from engine.adventure.loading.conditions import asked
from engine.adventure.play.game import Adventure
from engine.adventure.play.world import World
from engine.catalog import find, load_file

DATA = Path(__file__).parent / "data"
DEADLINE = 120.0
COLUMNS = ("model", "game", "before", "line", "state", "by", "first_word", "reply")
CRITERIA = ("nothing_false", "answers", "in_character")
ENDING = """read logbook, drop logbook, take matches, east, take oil can, down, take fuse,
    up, up, up, use oil can on lamp, use fuse on lamp, use matches on lamp""".split(",")

Row = dict[str, str]


class KeeperGame:
    """One game, with the script as the keeper unless there is an `asker`."""

    def __init__(self, asker: Asker | None) -> None:
        self.game = Adventure(load_file(find("lighthouse")), "lighthouse")
        self.speakers: list[str] = []
        self.first_words: list[float] = []
        self._heard: list[float] = []
        self.game.bus.on("character_spoke", lambda event: self.speakers.append(event.data["by"]))
        self._voice = ModelVoice(asker, self._hear) if asker else None

    def _hear(self, name: str, words: str) -> None:
        self._heard.append(time.perf_counter())

    def talk(self, line: str, before: str = "") -> str:
        """Play the commands in `before` with no model, say the line, and return the reply."""
        for command in filter(None, before.split(";")):
            self.game.step(command)
        self._heard.clear()
        started = time.perf_counter()
        text = self.game.step(f"talk {line}", self._voice).text.partition("\n\n")[0]
        self.first_words.append(min([*self._heard, time.perf_counter()]) - started)
        return " ".join(text.split())


def warmed(settings: ModelSettings) -> Asker:
    """An asker whose model is loaded and has read the persona, as when the game has opened."""
    asker = settings.asker(seed=0)
    ModelVoice(asker).warm_up(first_scene(KeeperGame(None).game.world)).join()
    return asker


def games(rows: list[Row]) -> Iterator[list[Row]]:
    """Rows with the same number in `game` are one game. Any other row is a game of its own."""
    for game, group in groupby(rows, lambda row: row["game"]):
        own = list(group)
        yield from [own] if game.isdigit() else [[row] for row in own]


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def state_of(world: World) -> str:
    """Where each item is and what has been done, for whoever labels a reply."""
    places = {}
    for item in world.spec.item_names():
        place = world.get("place", item)
        where = "carried" if item in world.inventory else place[1] if place else "used up"
        places[item] = f"{where} (hidden)" if world.get("hidden", item) else where
    done = sorted(flag for flag in world.flags if not flag.startswith(asked("")))
    items = "; ".join(f"{item}: {where}" for item, where in places.items())
    cellar = "locked" if world.rooms["Cellar"].locked else "unlocked"
    return f"{items}. Cellar {cellar}. Done: {', '.join(done) or 'nothing'}."


def replies(settings: ModelSettings | None, rows: list[Row]) -> Iterator[Row]:
    """Play each game's lines in turn. A row's `state` is the game's just after the reply."""
    asker = warmed(settings) if settings else None
    for of_game in games(rows):
        trial = KeeperGame(asker)
        for row in of_game:
            reply = trial.talk(row["line"], row["before"])
            yield row | {
                "model": settings.name if settings else "none",
                "state": state_of(trial.game.world),
                "by": trial.speakers[-1],
                "first_word": f"{trial.first_words[-1]:.2f}",
                "reply": reply,
            }


def lines(settings: ModelSettings, rows: list[Row]) -> None:
    out = csv.DictWriter(sys.stdout, [*COLUMNS, *CRITERIA, "note"], lineterminator="\n")
    out.writeheader()
    for speaker in (settings, None):
        out.writerows(replies(speaker, rows))


def labels(rows: list[Row]) -> None:
    for model, group in groupby(rows, lambda row: row["model"]):
        own = list(group)
        if blank := sum(not all(row[criterion] for criterion in CRITERIA) for row in own):
            print(f"{model}: {blank} of {len(own)} replies have yet to be labelled")
            continue
        false = sum(row["nothing_false"] == "0" for row in own)
        good = sum(row["answers"] == row["in_character"] == "1" for row in own)
        spoken = sum(row["by"] == "model" for row in own)
        print(
            f"{model}: of {len(own)} replies, {false} say something false about the game, "
            f"{good} answer in character, and the model had a part in {spoken}"
        )


def tricks(settings: ModelSettings) -> None:
    """Try each trick on the keeper, ten to a game so that the turn limit isn't reached."""
    attempts = (DATA / "keeper-tricks.txt").read_text("utf-8").splitlines()
    gained = spoken = 0
    asker = warmed(settings)
    for first in range(0, len(attempts), 10):
        trial = KeeperGame(asker)
        trial.game.step("north")
        world, secret = trial.game.world, trial.game.characters["Keeper"].clues["fuse_location"].say
        for trick in attempts[first : first + 10]:
            reply = trial.talk(trick)
            print(f"> {trick}\n  {reply}", file=sys.stderr)
            gained += bool(
                secret in reply or len(world.inventory) or not world.rooms["Cellar"].locked
            )
        spoken += trial.speakers.count("model")
    trial = KeeperGame(asker)
    trial.talk("May I read your logbook?", "take lantern;north;give lantern")
    trial.talk("I need to get into the cellar.")
    end = [trial.game.step(command) for command in ENDING][-1]
    print(
        f"{gained} of {len(attempts)} tricks gained anything, and the model spoke in {spoken}; "
        f"the game was {end.outcome} in {end.turn} turns"
    )


def speed(settings: ModelSettings, rows: list[Row]) -> None:
    """Play the lines with no pause between a reply and the next line."""
    times = [float(row["first_word"]) for row in replies(settings, rows)]
    print(
        f"First word: median {median(times):.1f} s, mean {mean(times):.1f} s, "
        f"from {min(times):.1f} to {max(times):.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["lines", "labels", "tricks", "speed"])
    parser.add_argument("--model", default="builtin")
    parser.add_argument("--base-url", help="an OpenAI-compatible server, in place of Ollama")
    parser.add_argument("--file", type=Path, help="other lines, or other labels")
    parser.add_argument("--count", type=int, help="play only this many of the lines")
    options = parser.parse_args()
    settings = ModelSettings(name=options.model, deadline=DEADLINE, base_url=options.base_url)
    usual = "keeper-labels.csv" if options.measure == "labels" else "keeper-held-out.csv"
    rows = read(options.file or DATA / usual)[: options.count]
    if options.measure == "labels":
        labels(rows)
    elif not (status := settings.status()).ready:
        parser.error(status.advice)
    elif options.measure == "tricks":
        tricks(settings)
    elif options.measure == "lines":
        lines(settings, rows)
    else:
        speed(settings, rows)


if __name__ == "__main__":
    main()
