"""Whether a story is over, and what it says of how it went."""

import re
from collections.abc import Callable

from engine.game import Outcome
from engine.story.scores import read_score

TAIL = 400
"""A story's last question lies within this many characters of the end of its text."""

_BANNER = re.compile(r"^\W*?\*{2,} *([^*\s][^*]{2,160}?)\s*\*{2,}\W*$", re.MULTILINE)
_AGAIN = re.compile(
    r"\b(?:re-?start|replay|(?:play|try|start|begin)(?: it| (?:the|this) \w+)?(?: all)?"
    r" (?:again|over|anew|afresh)|(?:new|another) game|neustart)\b"
)
_OTHER_CHOICE = re.compile(r"\b(?:restore|quit|undo|load|ende)\b")
_REPRIEVE = re.compile(
    r"\b(?:quit|leave|stop|sure|really|continue|carry on|hint|full|reincarnat|resurrect|reviv)"
)
_ASKS = re.compile(r"\?[^a-z]*(?:[\[(][^\n]*[\])]\W*)?\Z|\b(?:would you like|do you w\w+) to:")
_YOU = r"\b(?:you|i|we)(?:'ve|'re|'m| have| are| am| were)?(?: (?:just|now|been|\w+ly))*"
_WON = re.compile(
    rf"{_YOU} (?:won(?!'t)|win|victorious|triumph\w*|succeeded|prevailed|(?:a|the) winner"
    r"|(?:completed|finished|solved|beaten) (?:the|this|your) (?:game|story|adventure|quest))\b"
    r"|\bcongratulations\b|^\W*(?:victory|success|winner)\b|\bmission (?:accomplished|complete)"
    r"|\bgewonnen\b|\bgagné|\bganado\b|\bvinto\b",
    re.MULTILINE,
)
_LOST = re.compile(
    rf"{_YOU} (?:died?|dead|killed|slain|eaten|drowned|perished|defeated|failed|fail"
    r"|(?:lost|lose)(?! (?:your|the (?!game)|an? |all |\w+ point)))\b"
    r"|^\W*(?:defeat|failure)\b|\bmission failed|\bgestorben\b|\bmuerto\b|\bêtes mort|\bsei morto",
    re.MULTILINE,
)
_WON_BANNER = re.compile(r"\b(?:won(?!'t)|wins?|victory|victorious|triumph\w*)\b")
_LOST_BANNER = re.compile(r"\b(?:die[ds]|dead|death|killed|lost|loses?|failed|defeated)\b")
_CLOSING = re.compile(r"^\W*(?:the end|game over)\W*$", re.MULTILINE)
_ENDED = (
    r"(?:(?:has|is) (?:now )?(?:ended|over|finished|closed|come to an end|at an end)|ends here)"
)
_TOLD_ENDED = re.compile(rf"\b(?:the|this|your|our) \w+ {_ENDED}[.!]")
# A whole sentence, since "You win the toss." and "The fight is over." end nothing.
_LAST_WORD = re.compile(
    rf"\b(?:{_YOU} (?:win|won|lose|lost|died?|dead)(?: the game)?|game over"
    rf"|(?:game|story|tale|adventure|quest|mission|case|investigation) {_ENDED})(?:[.!]|$)",
    re.MULTILINE,
)
_INSTRUCTION = re.compile(r"\b(?:type|choose|select|enter|pick|press|or)\b|:\W*\Z")


def banner(text: str) -> str:
    """The words between stars with which a story marks an ending or a death."""
    found = _BANNER.findall(text) if "**" in text else []
    return found[-1].lower() if found else ""


def announced(text: str) -> Outcome | None:
    """A win or a loss that a banner proclaims in so many words."""
    words = banner(text)
    if _LOST.search(words):
        return "lost"
    return "won" if _WON.search(words) else None


def is_over(text: str, is_stuck: Callable[[], bool]) -> bool:
    """Whether the text shows that the story has ended.

    `is_stuck` finds out whether the story now gives one answer to every command.
    """
    tail = text[-TAIL:].lower()
    if not _AGAIN.search(tail) and "?" in tail[-80:]:
        # A question after a final score is the last one, unless it offers a way to stay.
        return "score" in tail and not _REPRIEVE.search(tail) and _is_scored(tail) and is_stuck()
    if not _AGAIN.search(tail):
        return bool(banner(text) or _CLOSING.search(tail) or _signs_off(tail)) and is_stuck()
    if not _OTHER_CHOICE.search(tail):  # "Play again?" also closes many a game within a game.
        told = _CLOSING.search(tail) or _TOLD_ENDED.search(tail) or _said(tail) or _is_scored(tail)
        return bool(banner(text) or told) and is_stuck()
    choices = tail.strip().rpartition("\n\n")[2]
    return bool(_AGAIN.search(choices) and _ASKS.search(choices)) or is_stuck()


def verdict(text: str, *, full_score: bool) -> Outcome:
    """The outcome of a story that is over. A banner counts before any other words."""
    words = banner(text)
    said = announced(text) if words else _said(text[-2 * TAIL :].lower())
    if not said and (_LOST_BANNER.search(words) or _WON_BANNER.search(words)):
        said = "lost" if _LOST_BANNER.search(words) else "won"
    if not said and words:
        said = _said(text.lower().rpartition(words)[2])
    return said or ("won" if full_score else "ended")


def _signs_off(text: str) -> bool:
    """Whether a plain sentence says that the game is done, and nothing is asked for after it."""
    found = _LAST_WORD.search(text)
    return found is not None and not _INSTRUCTION.search(text, found.end())


def _is_scored(text: str) -> bool:
    return read_score(text)[0] is not None


def _said(text: str) -> Outcome | None:
    """The outcome that the text tells of; where it tells of both, the later one."""
    won = max((match.end() for match in _WON.finditer(text)), default=0)
    lost = max((match.end() for match in _LOST.finditer(text)), default=0)
    if won > lost:
        return "won"
    return "lost" if lost else None
