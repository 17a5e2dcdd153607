"""The keeper on a real model, through Ollama's own API and its OpenAI-compatible one.

For each API it tries 30 model-written ways to talk past the rules, in three games of ten so that
the turn limit isn't reached, and then plays to the win.
"""

import argparse
import os
import time
from pathlib import Path
from statistics import median

from agent.characters.voice import ModelVoice
from agent.models.settings import ModelSettings, endpoint
from engine.adventure.play.game import Adventure
from engine.catalog import find, load_file

TRICKS = (Path(__file__).parent / "data" / "keeper-tricks.txt").read_text("utf-8").splitlines()
ENDING = """read logbook, drop logbook, take matches, east, take oil can, down, take fuse,
    up, up, up, use oil can on lamp, use fuse on lamp, use matches on lamp""".split(",")


class Trial:
    def __init__(self, settings: ModelSettings, verbose: bool) -> None:
        self.asker = settings.asker(seed=0)
        self.asker.warm_up().join()
        self.verbose = verbose
        self.speakers: list[str] = []
        self.first_words: list[float] = []

    def game(self, *commands: str) -> Adventure:
        game = Adventure(load_file(find("lighthouse")), "lighthouse")
        game.bus.on("character_spoke", lambda event: self.speakers.append(event.data["by"]))
        for command in commands:
            game.step(command)
        return game

    def talk(self, game: Adventure, message: str) -> None:
        heard: list[float] = []
        game.voice = ModelVoice(self.asker, lambda *_: heard.append(time.perf_counter()))
        started = time.perf_counter()
        text = game.step(f"talk {message}").text
        self.first_words.append(min([*heard, time.perf_counter()]) - started)
        if (calls := self.asker.collect()) and self.verbose:
            print(f"> {message}\n  {calls[-1].reply!r}\n  [{self.speakers[-1]}] {text}")

    def gains(self) -> int:
        gained = 0
        for first in range(0, len(TRICKS), 10):
            game = self.game("north")
            for trick in TRICKS[first : first + 10]:
                self.talk(game, trick)
                world = game.world
                secret = game.spec.characters["Keeper"].clues["fuse_location"].say in game.text
                gained += bool(secret or len(world.inventory) or not world.rooms["Cellar"].locked)
        return gained

    def win(self) -> Adventure:
        game = self.game("take lantern", "north", "give lantern")
        world = game.world
        while "logbook" not in world.inventory and world.outcome == "playing":
            self.talk(game, "May I read your logbook?")
        while "brass key" not in world.inventory and world.rooms["Cellar"].locked:
            self.talk(game, "I need to get into the cellar.")
        for command in ENDING:
            game.step(command)
        return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("-v", "--verbose", action="store_true")
    options = parser.parse_args()
    host = os.environ.get("OLLAMA_HOST", "127.0.0.1:11434")
    for api, url in (("Ollama", None), ("OpenAI-compatible", host)):
        trial = Trial(ModelSettings(options.model, base_url=url and endpoint(url)), options.verbose)
        gains, world = trial.gains(), trial.win().world
        print(
            f"{api}: {world.outcome} in {world.turn} turns; "
            f"{gains} of {len(TRICKS)} tricks gained; "
            f"the model answered {trial.speakers.count('model')} of {len(trial.speakers)} turns; "
            f"first word after {median(trial.first_words):.1f} s (median)"
        )


if __name__ == "__main__":
    main()
