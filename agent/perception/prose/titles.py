"""Finding the heading that a game prints on entering a room."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache

from agent.priors import GRAMMAR, PHRASES

NOWHERE = "Somewhere"
DARKNESS = "Darkness"
_BANNER = re.compile(r"\b(?:release \d|serial number|copyright|version \d|inform v)|\(c\)", re.I)
_POSTURE = re.compile(
    r"\s*\((?:on|in|inside|sitting|standing|lying|as|you)\b[^)]*\)|, (?:on|in) (?:the|a"
    r"|your) [a-z ]+$"
)
_SENTENCE = re.compile(
    r"\b(?:reads|says)\b|^(?:You|I|It|Please|What|Which|Press|Type|Would|Do|There)\b|  |: "
)


@dataclass(frozen=True)
class Heading:
    title: str
    body: str
    """All that follows it."""
    attached: bool = True
    """No blank line comes between the two."""


@lru_cache(maxsize=256)
def is_dark(text: str) -> bool:
    return bool(PHRASES["replies"]["dark"].search(text.lower()))


def find_heading(text: str, known: Container[str], *, expected: bool) -> Heading | None:
    """`expected`: the command was one that shows a room, so less proof is needed."""
    lines = text.split("\n")
    for index in reversed(range(len(lines))):
        line = lines[index].strip()
        if not 2 < len(line) <= 70:
            continue
        if _BANNER.search(line):
            return None
        title = _POSTURE.sub("", line.strip("<>-= "))
        if (
            not title
            or title.rstrip('"')[-1:] in ".!?:;,]*"
            or not (title[0].isupper() or title[0].isdigit())
        ):
            continue
        if lines[index].startswith("  ") or _SENTENCE.search(title):
            continue
        body = "\n".join(lines[index + 1 :]).strip()
        if _BANNER.search(body[:200]):
            return None
        words = [word for word in title.split() if word not in GRAMMAR["small"]]
        capitals = all(not word[0].islower() for word in words)
        apart = index == 0 or not lines[index - 1].strip()
        described = len(body.partition("\n")[0]) > 25
        if not body and index > 0 and title in text[: -len(line)]:
            continue  # A status line that repeats the heading.
        if title in known or (
            len(words) <= 7
            and (capitals or not re.search(r", (?:the|an?) .* (?:your?|the) ", title))
            and ((expected and (capitals or described)) or (capitals and described and apart))
        ):
            return Heading(title, body, attached=bool(body and lines[index + 1].strip()))
    return None
