"""What goes into an interpreter, and what comes out."""

import re

from engine.directions import OPPOSITE, SHORT
from engine.words import unaccented

MAX_COMMAND = 198
_MOVES = "|".join([*OPPOSITE, *SHORT])
_VERBS = (
    "go|take|get|drop|open|close|read|look|l|x|i|z|g|examine|put|wait|eat|enter|exit|push|pull|turn"
    "|move|climb|kill|attack|wear|give|search|light|unlock|inventory|again"
)
_FIRST_MOVE = re.compile(r'(?:"[^"]*"|(?<=\d)\.(?=\d)|(?!\bthen\b)[^.;!?\n\r])*', re.IGNORECASE)
_JOINED = re.compile(rf"\s*(?:,\s*|\band\s+)+(?:{_MOVES}|{_VERBS})\b", re.IGNORECASE)
_COMMAND = re.compile(rf"\s*(?:{_MOVES}|{_VERBS})\b", re.IGNORECASE)
_STATUS_LINE = re.compile(
    r"^>?.*? {12,}\S*(?:Score|Moves|Turns|Time)\b.*$|^>.*$| {20,}\S+\d+/\d+ *$", re.M
)
_SCORE = re.compile(
    r"(?:score (?:is|would be|of)|scored|score:|you have(?: achieved| earned)?)\s*(-?\d+)"
    r"(?:\D{0,30}?(?:out of|total of|possible|of)\D{0,24}(\d+))?",
    re.IGNORECASE,
)
_ENDED = re.compile(r"\brestart\b.{0,40}\brestore\b.{0,120}\bquit\b", re.IGNORECASE | re.DOTALL)
_DIED = re.compile(r"\*{3,}\s*you (?:have )?(?:died|lost)", re.IGNORECASE)
_WON = re.compile(r"\*{3,}\s*you (?:have )?w[oi]n", re.IGNORECASE)


def first_move(line: str) -> str:
    """The first of several moves on a line. In "guard, go north" the comma only addresses."""
    line = re.sub(r"\b(mrs?|ms|dr|st)\.", r"\1", line.lstrip(" .\n"), flags=re.IGNORECASE)
    move = _FIRST_MOVE.match(line)
    first = move[0] if move else ""
    skip = 0 if _COMMAND.match(first) else first.find(",") + 1
    joined = _JOINED.search(first, skip)
    return first[: joined.start() if joined else None].strip(" ,")


def typeable(line: str) -> str:
    """One line of plain ASCII. A NUL crashes the interpreter, a backslash opens its menu."""
    line = ". ".join(filter(str.strip, line.splitlines()))
    line = unaccented(line).translate(str.maketrans("“”‘’", "\"\"''"))
    return " ".join(re.sub(r"[^ -~]|\\", " ", line).split())


def readable(output: str) -> str:
    """The story's text without the prompt and the status line."""
    if ">" in output or "            " in output:
        output = _STATUS_LINE.sub("", output)
        output = re.sub(r"(?<=\S) +$|^ +$", "", output, flags=re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", output).strip("\n ")


def read_score(text: str) -> tuple[int | None, int | None]:
    """The score and the maximum that a game states, where it does."""
    found = [match for match in _SCORE.finditer(text) if match[2] or "score" in match[0].lower()]
    return (int(found[-1][1]), int(found[-1][2] or 0) or None) if found else (None, None)


def has_ended(text: str, answer_to_score: str) -> bool:
    """A game that has ended won't give its score when asked; one that prints its help will."""
    asking = _ENDED.search(text) and read_score(answer_to_score)[0] is None
    return bool(asking or _DIED.search(text) or _WON.search(text))


def says_won(text: str) -> bool:
    return bool(_WON.search(text))
