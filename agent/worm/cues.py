"""A guide's cue words, which point to calls. A cue inside a longer order is only a hint."""

import re
from collections import Counter

from agent.worm.guide_file import GuideFile, built_in_guide
from agent.worm.orders import normal
from agent.worm.proposals import read_proposal
from agent.worm.steps import Step, in_words
from engine.words import fold

MOST_HINTS = 5
_IDIOMS = re.compile(r"\b(?:all right|right (?:now|away|there|here))\b")
_NEGATION = re.compile(r"\b(?:don't|do not|not|never|no|stop|quit|enough)\b")


class Cues:
    """The cue words of one guide's file, each with the steps that it stands for."""

    def __init__(self, file: GuideFile) -> None:
        self._steps: dict[str, list[Step]] = {}
        for label, cues in file.cues.items():
            steps = read_proposal(label)
            if steps and all(step.tool in file.tools for step in steps):
                self._steps |= {fold(cue): steps for cue in cues if normal(cue)}
        stock = {fold(cue) for cues in built_in_guide().cues.values() for cue in cues}
        self.own = {normal(cue): steps for cue, steps in self._steps.items() if cue not in stock}
        """The cues that the guide's author added.

        One that makes up a whole order needs no model.
        """

    def hints(self, order: str) -> str:
        """Explain to the model the author's own cues that occur in `order`.

        The stock cues are left out: they are plain English, and would only mislead it.
        """
        found = [cue for cue in self.own if _find(cue, normal(order))][:MOST_HINTS]
        return "; ".join(f'"{cue}" means {in_words(self.own[cue])}' for cue in found)

    def guesses(self, order: str) -> list[list[Step]]:
        """Return the meanings that the order's cues support best, to ask the player about."""
        text = _IDIOMS.sub("", fold(order))
        votes: Counter[str] = Counter()
        meanings = {}
        for cue, steps in self._steps.items():
            found = _find(cue, text)
            if found and not _NEGATION.search(text[max(0, found.start() - 14) : found.start()]):
                meanings[in_words(steps)] = steps
                votes[in_words(steps)] += len(cue.split())
        return [meanings[words] for words, count in votes.items() if count == max(votes.values())]


def _find(cue: str, text: str) -> re.Match[str] | None:
    """Find `cue` at the start of a word, so that "hunt" also matches "hunting"."""
    return re.search(rf"(?<!\w){re.escape(cue)}", text)
