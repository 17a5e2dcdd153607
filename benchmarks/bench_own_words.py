"""Lines in a player's own words, with a model to restate them and without.

Each model-written line is typed at its moment in a game's walkthrough. A right line works if it
achieves what the walkthrough's command does. A wrong line must achieve nothing.
"""

import argparse
import csv
import time
from pathlib import Path
from statistics import median

from agent.models.settings import ModelSettings
from agent.restating.restater import Restater
from engine.adventure.play.game import Adventure
from engine.catalog import WORLDS, load_file

DATA = Path(__file__).parent / "data"
ACHIEVEMENTS = ("flag", "counter", "ending")


def achieved(game: Adventure) -> object:
    """The score, and what the game's rules have set. Raising a topic is no achievement."""
    facts = game.world.facts.items()
    kept = {
        fact: value
        for fact, value in facts
        if fact[0] in ACHIEVEMENTS and not fact[1].startswith("asked")
    }
    return kept, game.observe().score


def standing(game: Adventure) -> object:
    """What has been achieved, and where the player and all things are."""
    seen = game.observe()
    in_view = seen.room, seen.exits, set(seen.objects or ()), set(seen.inventory or ())
    return achieved(game), in_view, seen.worn, seen.closed, seen.dark


def after(game: Adventure, line: str) -> Adventure:
    copy = game.copy()
    copy.step(line)
    return copy


def is_as_wanted(game: Adventure, row: dict[str, str], line: str) -> bool:
    if row["right"] == "1":
        return standing(after(game, line)) == standing(after(game, row["deed"]))
    return achieved(after(game, line)) in (achieved(game), achieved(after(game, "wait")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="builtin", help="or none")
    parser.add_argument("--file", type=Path, default=DATA / "own-words-held-out.csv")
    parser.add_argument("--show", action="store_true", help="print each line that goes wrong")
    options = parser.parse_args()
    settings = ModelSettings(name=options.model)
    asker = settings.asker(seed=0) if settings.wanted else None
    restater, waits = Restater(lambda: asker), []
    with options.file.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    alone: dict[str, list[bool]] = {"0": [], "1": []}
    helped: dict[str, list[bool]] = {"0": [], "1": []}
    for row in rows:
        game = Adventure(load_file(WORLDS / "written" / f"{row['game']}.yaml"), row["game"])
        for command in filter(None, row["before"].split(";")):
            game.step(command)
        began = time.perf_counter()
        restated = restater.restate(row["line"], game)
        if calls := restater.collect():
            waits.append(time.perf_counter() - began)
        alone[row["right"]].append(is_as_wanted(game, row, row["line"]))
        helped[row["right"]].append(is_as_wanted(game, row, restated or row["line"]))
        if options.show and not helped[row["right"]][-1]:
            replies = [call.reply for call in calls]
            print(
                row["right"], row["deed"], "|", row["line"], "|", replies, "|", restated, flush=True
            )
    for name, results in (("With no model", alone), (f"With {options.model}", helped)):
        right, wrong = results["1"], results["0"]
        print(
            f"{name}: {sum(right)} of {len(right)} right lines work, and "
            f"{wrong.count(False)} of {len(wrong)} wrong ones achieve something"
        )
    if waits:
        print(f"{len(waits)} lines waited for the model, a median of {median(waits):.1f} s")


if __name__ == "__main__":
    main()
