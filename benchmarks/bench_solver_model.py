"""Whether a model's odds would help the solver, at equal time. The solver itself has no model.

Each story is searched twice from one seed. In the second search, whenever the score has stalled,
the model is asked what to do with each of a few things, and its likeliest verbs are tried early.
"""

import argparse
import time
from contextlib import closing
from statistics import mean
from unittest.mock import patch

from bench_solver import share

from agent.models.asker import Asker
from agent.models.settings import ModelSettings
from agent.planning.odds import NOTHING, read_odds
from agent.planning.questions import Question
from engine.catalog import find_named
from engine.story.search import proposals
from engine.story.search.commands import StoryNoun
from engine.story.search.runner import Runner
from engine.story.search.search import Search
from engine.story.search.uses import verbs_on

STALL = 5.0
"""Seconds of search with no new points."""
THINGS_AT_A_STALL, VERBS_KEPT = 3, 4


class Adviser:
    """Adds a model's verbs to those that the solver's table has for a thing."""

    def __init__(self, asker: Asker) -> None:
        self._asker = asker
        self._met: dict[StoryNoun, None] = {}
        self.verbs: dict[StoryNoun, frozenset[str]] = {}

    def verbs_on(self, noun: StoryNoun) -> frozenset[str]:
        self._met[noun] = None
        return verbs_on(noun) | self.verbs.get(noun, frozenset())

    def ask_about_the_latest(self) -> None:
        unasked = [noun for noun in self._met if noun not in self.verbs and noun.number > 0]
        for noun in unasked[-THINGS_AT_A_STALL:]:
            question = Question("deed", None, noun.phrase, " ".join(sorted(noun.words)))
            exchange = self._asker.ask_for_odds(question.prompt, question.values())
            guesses = read_odds(question, exchange.reply, exchange.tokens)[:VERBS_KEPT]
            self.verbs[noun] = frozenset(guess.words for guess in guesses) - {NOTHING}


def searched(name: str, seconds: float, adviser: Adviser | None) -> float:
    """The share of the points that one search finds."""
    code = find_named(name).read_bytes()
    advice = adviser.verbs_on if adviser else verbs_on
    with closing(Runner(code, 0, [])) as runner, patch.object(proposals, "verbs_on", advice):
        search, began = Search(code, runner, seed=0), time.perf_counter()
        score, scored_at = search.best.score, began
        while time.perf_counter() < began + seconds and not search.is_complete:
            search.step(lambda: True)
            if search.best.score > score:
                score, scored_at = search.best.score, time.perf_counter()
            elif adviser and time.perf_counter() > scored_at + STALL:
                adviser.ask_about_the_latest()
                scored_at = time.perf_counter()
        return share(search.best.score, search.max_score)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stories", nargs="+")
    parser.add_argument("--model", default="builtin")
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    asker = ModelSettings(name=options.model).asker(seed=0)
    first = Question("deed", None, "stone", "A stone.")
    asker.ask_for_odds(first.prompt, first.values())  # Loading isn't counted.
    pairs = []
    for name in options.stories:
        adviser = Adviser(asker)
        alone, advised = (searched(name, options.seconds, who) for who in (None, adviser))
        print(
            f"{name}: {alone:.1%} alone, {advised:.1%} with {len(adviser.verbs)} calls", flush=True
        )
        pairs.append((alone, advised))
    alone, advised = map(mean, zip(*pairs, strict=True))
    print(f"Means: {alone:.1%} alone, and {advised:.1%} with the model")


if __name__ == "__main__":
    main()
