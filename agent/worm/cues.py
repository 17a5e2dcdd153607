"""Narrowing a loose order by its words, since a small model does badly with a long menu."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

_IDIOMS = re.compile(r"\b(?:all right|right (?:now|away|there|here))\b")
_NEGATION = re.compile(r"\b(?:don't|do not|not|never|no|stop|quit|enough)\b")
_SILENCE = re.compile(r"\b(?:off|mute|kill|cut|quiet|silence|shut|without)\b")
_HELD = re.compile(r"\b(?:keep|hold|circl|spin|loop|seconds?\b|a while)")
_ASKING = re.compile(r"^(?:what|why|how|where|who|which|when|is|are|does|am)\b")


def is_question(order: str) -> bool:
    return bool(_ASKING.match(order))


def shortlist(order: str, cues: Mapping[str, Sequence[str]]) -> list[str]:
    """The calls that the order's words point to most; none if the words can't be trusted."""
    text = _IDIOMS.sub("", order)
    votes: Counter[str] = Counter()
    for label, phrases in cues.items():
        for phrase in phrases:
            if found := re.search(rf"\b{re.escape(phrase.lower())}", text):
                # "Don't attack them" must not attack, while "don't die" does mean survive.
                denied = _NEGATION.search(text[max(0, found.start() - 14) : found.start()])
                if not denied or label.endswith(("survive", "avoid")) or "Music" in label:
                    votes[label] += len(phrase.split()) + ("Music" in label)
    best = [label for label, count in votes.items() if count == max(votes.values())]
    if is_question(text):
        return ["Status" if "Status" in best else "Answer"]
    if _HELD.search(text):
        best = [re.sub(r"^Turn", "HoldTurn", label) for label in best]
    if _NEGATION.search(text) or _SILENCE.search(text):
        best = [label.replace("EnableMusic on", "EnableMusic off") for label in best]
    return best
