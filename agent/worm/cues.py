"""A guide's cue words. One that merely occurs in an order is a hint, and never decides it."""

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
    def __init__(self, file: GuideFile) -> None:
        self._steps = {
            fold(cue): steps
            for label, cues in file.cues.items()
            if (steps := read_proposal(label)) and all(x.tool in file.tools for x in steps)
            for cue in cues
            if normal(cue)
        }
        stock = {fold(cue) for cues in built_in_guide().cues.values() for cue in cues}
        self.own = {normal(cue): steps for cue, steps in self._steps.items() if cue not in stock}
        """The author's own words, which no model could know. Each is a plain order when whole."""

    def hints(self, order: str) -> str:
        """For the model. The stock cues are plain English, and would only mislead it."""
        found = [cue for cue in self.own if _find(cue, normal(order))][:MOST_HINTS]
        return "; ".join(f'"{cue}" means {in_words(self.own[cue])}' for cue in found)

    def guesses(self, order: str) -> list[list[Step]]:
        """What the order's words point to most, to ask the player about."""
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
    """A cue may start a longer word."""
    return re.search(rf"(?<!\w){re.escape(cue)}", text)
