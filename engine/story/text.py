"""What goes into an interpreter, and what comes out."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from engine.directions import OPPOSITE, SHORT
from engine.words import unaccented

MAX_COMMAND = 198
_MOVES = "|".join([*OPPOSITE, *SHORT])
_ALONE = f"{_MOVES}|look|l|i|z|g|wait|enter|exit|inventory|again"
_VERBS = (
    "go|take|get|drop|open|close|read|x|examine|put|eat|push|pull|turn|move|climb|kill|attack|wear"
    "|give|search|light|unlock"
)
_UP_TO = r'(?i)(?:"[^"]*"|(?<=\d)\.(?=\d)|\b(?:mrs?|ms|dr|st)\.|(?!\bthen\b)[^{}\n\r])*'
_FIRST_MOVE = re.compile(_UP_TO.format("."))
# Only some parsers divide at these. A person may mean them as words, but code must not slip past.
_FIRST_SURE_MOVE = re.compile(_UP_TO.format(".;!?"))
# "Take rope and light" names two things, and "take rope and light lamp" is two moves.
_JOINED = re.compile(
    rf"\s*(?:,\s*|\band\s+)+(?=(?:{_ALONE})\b|(?:{_VERBS}) +(?!and )\w)", re.IGNORECASE
)
_COMMAND = re.compile(rf"\s*(?:{_ALONE}|{_VERBS})\b", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:[\s.,]|\b(?:and|then)\b)*", re.IGNORECASE)
_STATUS_LINE = re.compile(
    r"^>?.*? {12,}\S*(?:Score|Moves|Turns|Time)\b.*$|^>.*$| {20,}\S+\d+/\d+ *$| +> *\Z", re.M
)
_NOT_UNDERSTOOD = re.compile(
    r"\W*(?:.{0,40}(?:not a verb|n't (?:know the word|understand|see any)|only understood)"
    r"|(?:which|what|whom?) [\w ]{0,30}do you (?:mean|want))",
    re.IGNORECASE,
)


def moves(line: str) -> Iterator[str]:
    """Each move on a line. In "guard, go north. wait" the comma addresses all that follows."""
    while line := line[_length(_BETWEEN, line) :]:
        first = _first(line, _FIRST_MOVE)
        if "," in first and not _COMMAND.match(first) and " " not in first.partition(",")[0]:
            first = line
        yield first.strip(" ,")
        line = line[len(first) or 1 :]


@lru_cache(maxsize=1024)
def first_move(line: str) -> str:
    """The first move on a line, cut wherever any story's parser might divide it."""
    first = _first(line.lstrip(" .\n"), _FIRST_SURE_MOVE).strip(" ,")
    return re.sub(r"\b(mrs?|ms|dr|st)\.", r"\1", first, flags=re.IGNORECASE)


def _first(line: str, move: re.Pattern[str]) -> str:
    """The start of a line, up to where `move` ends or a second command is joined on."""
    first = line[: _length(move, line)]
    # Unless the line starts with a command, its first comma may only address someone.
    start = 0 if _COMMAND.match(first) else first.find(",") + 1
    joined = _JOINED.search(first, start)
    return first[: joined.start()] if joined else first


def _length(pattern: re.Pattern[str], text: str) -> int:
    """The length of the pattern's match at the start of the text, or 0."""
    return found.end() if (found := pattern.match(text)) else 0


def breaks_chain(answer: str) -> bool:
    """Whether the story didn't understand a move, so that the rest of the line is dropped."""
    return bool(_NOT_UNDERSTOOD.match(answer))


def typeable(line: str, extra: str = "") -> str:
    """Make a line safe for the interpreter: one line of Latin-1 and the story's `extra` characters.

    A NUL would crash it, and a backslash would open its menu.
    """

    def spelt(letter: str) -> str:
        if letter in extra or letter.lower() in extra:
            return letter
        return re.sub(r"[^\0-\xff]", " ", letter if letter <= "\xff" else unaccented(letter))

    line = ". ".join(filter(str.strip, line.splitlines()))
    if not line.isascii():
        line = unicodedata.normalize("NFC", line).translate(str.maketrans("“”‘’", "\"\"''"))
        line = "".join(map(spelt, line))
    return " ".join(re.sub(r"[\0-\x1f\x7f-\xa0\\]", " ", line).split())


def readable(output: str) -> str:
    """The story's text without the prompt and the status line."""
    if ">" in output or "            " in output:
        output = _STATUS_LINE.sub("", output)
        output = re.sub(r"(?<=\S) +$|^ +$", "", output, flags=re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", output).strip("\n ")


def status_line(drawn: str) -> str:
    """The fields of a drawn status line, from left to right and two spaces apart."""
    return "  ".join(filter(None, map(str.strip, re.split(r"[\t\n]| {2,}", drawn))))
